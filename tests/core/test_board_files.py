from random import Random

import pytest

from _livemines_core.deal import deal
from _livemines_core.formats.board_text import read_file, read_layout, read_text
from _livemines_core.formats.mbf import read_mbf, write_mbf
from _livemines_core.formats.replay_detection import replay_format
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


def keycaps(digits):
    return "".join(f"{digit}\ufe0f\u20e3" for digit in digits)


def board_file(*blocks):
    head = (
        "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: a: b\nrows: 1\ncolumns: 4\nmines: 1"
    )
    return "\n\n".join([head, *blocks])


@pytest.mark.parametrize(
    "text",
    [
        "04 01 00 01 02 00",
        "040100010200",
        "00*0",
        "RawVF_Version: Rev5\nWidth: 4\nBoard:\n00*0\nEvents:\n0.00 start",
        "01*1",
        ".1*1\n1 mine",
        "||:zero:|| ||:one:|| ||:boom:|| ||:one:||",
        ":zero:||:one:||||:bomb:||||:one:||",
        f"{keycaps('01')}💣{keycaps('1')}",
        "```\n0,1,*,1\n```",
        board_file("[real]\n01*1", "# A note\n[view]\n01UU"),
        board_file(f"[real]\n{keycaps('01')}💣{keycaps('1')}"),
    ],
)
def test_a_board_is_read_as_other_programs_write_it(text):
    assert read_layout(text).rows() == ["..*."]
    assert read_file(text.encode("utf-16")).board().rows() == ["..*."]


@pytest.mark.parametrize(
    ("text", "rows", "counts"),
    [
        ("4x1x1\n01HH", ["01##"], {1}),
        ("4x1x1\r\n01FH\r\n", ["01F#"], {1}),
        (".1xx", ["01##"], set()),
        (".1??", ["01##"], set()),
        (".1##", ["01##"], set()),
        ("1x1x1\nxxxxx\nxxxxx", ["1#1#1", "#####", "#####"], set()),
        ("[[0, 1, 10, 10]]", ["01##"], set()),
        ("```json\n[[0.0, 1.0, 10.0, 10.0]]\n```", ["01##"], set()),
        ('"0";"1";"10";"10"\n;;;', ["01##"], set()),
        ("0\t1\t11\t10", ["01F#"], set()),
        ("mines: 1\n[[ 0  1 11]\n [ 0  1 10]]", ["01F", "01#"], {1}),
        (f"{keycaps('01')}🚩⬜", ["01F#"], set()),
        ("01 F1\n01 11", ["01F1", "0111"], set()),
        (board_file("[real]\n01*1", "[view]\n01U?"), ["01##"], {1}),
        (board_file("[view]\n#1X@\n# A note"), ["F1##"], {1}),
        (board_file(f"[view]\n❌{keycaps('1')}💥⬜"), ["F1##"], {1}),
    ],
)
def test_a_position_is_read_as_other_programs_write_it(text, rows, counts):
    contents = read_text(text)
    assert (contents.position(), contents.mine_counts) == (rows, counts)


@pytest.mark.parametrize(
    ("wanted", "text", "cause"),
    [
        ("board", "..x.", "could be a mine .* or a covered cell"),
        ("position", "..x.", "could be a mine .* or a covered cell"),
        ("board", "..#.", "could be a mine .* or a covered cell"),
        ("position", "[[0, 1, -1, 1]]", "could be a mine .* or a covered cell"),
        ("board", "0010", "could be a mine, or an open cell"),
        ("position", "121\n...", "could be an open 0 or a covered cell"),
        ("position", "5x1x1\n01xxx", "could be the width.* or a row"),
        ("position", "01*#", "as in a position.* as on a board"),
        ("board", "4x1x1\n01HH", "This is a position"),
        ("position", "01*1", "This is a board"),
        ("position", "04 01 00 01 02 00", "This is a board"),
        ("board", "04 01 00 02 02 00", "2 mines take 8 bytes"),
        ("board", "02*1", "The 2 at row 1, column 2 touches 1 mine"),
        ("board", "mines: 2\n..*.", "gives 2 as its mine count"),
        ("position", "4x2x1\n01HH", "4×2"),
        ("board", board_file("[real]\n01*1\n0111"), "4×1"),
        ("position", "[[0, 1, 10], [0, 1", "Row 1 has"),
        ("position", "1,,#", "Row 1 has an empty cell"),
    ],
)
def test_unclear_text_is_refused_with_its_meanings_or_its_fault(wanted, text, cause):
    with pytest.raises(Refusal, match=cause):
        getattr(read_text(text), wanted)()


def test_no_board_file_is_taken_for_a_replay_even_if_cut_short():
    random = Random(0)
    for size in LEVELS.values():
        content = write_mbf(deal(size, 0, 0, random))
        assert read_file(content).board().size == size
        assert not any(replay_format(content[:end]) for end in range(len(content) + 1))


def test_a_replay_file_is_named_by_its_content(corpus):
    files = [file for file in (corpus / "replays").iterdir() if file.suffix != ".jsonl"]
    assert files
    for file in files:
        content, name = file.read_bytes(), file.suffix[1:].upper()
        assert replay_format(content) == replay_format(content[:2000]) == name, file
        with pytest.raises(Refusal, match=f"a replay .{name}"):
            read_mbf(content)
        with pytest.raises(Refusal, match=f"a replay .{name}"):
            read_file(content).position()
