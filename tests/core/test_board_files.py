from random import Random

import pytest

from _livemines_core.deal import deal
from _livemines_core.formats.board_text import read_layout
from _livemines_core.formats.mbf import read_mbf, write_mbf
from _livemines_core.levels import LEVELS
from _livemines_core.refusal import Refusal


def test_an_expert_board_goes_through_mbf_unchanged():
    layout = deal(LEVELS["expert"], 3, 3, Random(0))
    content = write_mbf(layout)
    assert (len(content), content[:4].hex()) == (202, "1e100063")
    assert read_mbf(content).rows() == layout.rows()


def test_mbf_gives_x_before_y():
    assert read_mbf(bytes([3, 2, 0, 1, 2, 0])).rows() == ["..*", "..."]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ([9, 9], "header"),
        ([3, 2, 0, 2, 0, 0], "2 mines take 8 bytes, but it has 6"),
        ([3, 2, 0, 1, 0, 0, 10], "but it has 7"),
        ([3, 2, 0, 1, 0, 2], r"\(0, 2\) is outside"),
        ([3, 2, 0, 2, 1, 1, 1, 1], "twice"),
        ([0, 2, 0, 1, 0, 0], "width must be from 1 to 100"),
        ([3, 2, 0, 0], "at least one mine"),
    ],
)
def test_a_damaged_mbf_file_has_its_fault_named(content, fault):
    with pytest.raises(Refusal, match=fault):
        read_mbf(bytes(content))


@pytest.mark.parametrize(
    "text",
    [
        "*...\n..*.",
        "\ufeff*...\r\n..*.\r\n",
        "*...\r..*.",
        "\n\n  *...  \n\t\n  ..*.\t\n\n",
        "* . . .\n.\u00a0. * .",
        "*…\n..*.",
    ],
)
def test_text_is_read_as_people_type_it(text):
    assert read_layout(text).rows() == ["*...", "..*."]


@pytest.mark.parametrize(
    ("text", "fault"), [(" \n", "empty"), ("*..\n.x.", "Row 2 .* 'x'"), ("*..\n..", "2 cells")]
)
def test_damaged_text_has_its_fault_named(text, fault):
    with pytest.raises(Refusal, match=fault):
        read_layout(text)
