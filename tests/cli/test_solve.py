import json
import subprocess
import sys

import pytest

from _livemines_core.coach.typed import position_in
from _livemines_core.formats.board_text import read_text
from _livemines_core.refusal import Refusal

BOARD = ["121", "###", "###"]


def read_position(text, mines):
    return position_in(read_text(text), mines)


def solve(content, *flags, cwd=None):
    command = [sys.executable, "-m", "livemines", "solve", *flags]
    return subprocess.run(command, input=content, capture_output=True, cwd=cwd, check=False)


def test_json_gives_one_line_for_each_position_whatever_is_wrong_with_it(tmp_path):
    good = json.dumps({"mines": 3, "view": BOARD, "note": "ignored"})
    faults = {
        "{": "Invalid JSON",
        '{"view": ["#"]}': "`mines`",
        '{"mines": 1, "view": []}': "no rows",
        '{"mines": 1, "view": ["#1", "#"]}': "Row 2 has 1 cell",
        '{"mines": 1, "view": ["#9"]}': "'9'",
        '{"mines": 2, "view": ["#1#"]}': "impossible",
        '{"mines": -1, "view": ["##"]}': "impossible",
    }
    done = solve("\r\n".join([good, "", *faults, good]).encode("utf-16"), "--json", cwd=tmp_path)
    first, *errors, last = map(json.loads, done.stdout.splitlines())
    assert first == last
    assert first["probability"][:2] == [[None] * 3, [1, 0, 1]]
    assert (first["safe"], first["mines"], first["pattern"]) == (
        [[1, 1]],
        [[0, 1], [2, 1]],
        "1-2-1",
    )
    assert first["text"]
    for error, cause in zip(errors, faults.values(), strict=True):
        assert cause in error["error"]
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, b"", [])


def test_a_position_that_takes_too_long_is_an_error():
    rows = ["#" * 100, "#2" * 50] * 50
    done = solve(json.dumps({"mines": 2500, "view": rows}).encode(), "--json", "--timeout", "0.01")
    assert "no answer within" in json.loads(done.stdout)["error"]


def test_a_typed_board_gives_a_picture_and_the_reason(tmp_path):
    (file := tmp_path / "board.txt").write_bytes("1 2 1\r\n# # #\r\n# # #\r\n".encode("utf-8-sig"))
    lines = solve(b"", str(file), "--mines", "3").stdout.decode().splitlines()
    assert lines[:4] == ["      1  2  3", "  1  [1][2][1]", "  2   *  S  *", "  3   #  #  #"]
    assert "1-2-1: This is a 1-2-1" in lines[-2]
    assert lines[-1] == "Safe: row 2, column 2."


def test_other_notations_are_read_and_a_board_is_not_taken_for_a_position():
    assert b"Safe: row 1, column 4." in solve(b"4x1x1\r\n01HH\r\n").stdout
    done = solve(bytes([4, 1, 0, 1, 2, 0]))
    assert (done.returncode, b"not a position" in done.stderr) == (1, True)


def test_a_missing_file_is_named():
    done = solve(b"", "no-such-board.txt")
    assert done.returncode == 1
    assert b"Cannot read no-such-board.txt" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "mines: 3\n121\n###\n###",
        "\ufeff3 Mines\r\n\r\n 1 2 1 \r\n#\t#\t#\r\n\r\n###  \r\n\r\n",
        "\uff11\uff12\uff11\r###\r###\rMINES=3",
    ],
)
def test_a_board_is_read_as_people_type_it(text):
    assert read_position(text, None) == (BOARD, 3)


def test_the_mine_count_comes_from_the_flag_or_the_level():
    assert read_position("mines: 3\nf#", 1) == (["F#"], 1)
    assert read_position("#########\n" * 9, None)[1] == 10


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no board"),
        ("1#", "--mines"),
        ("1#\n1.", r"Row 2 has '\.'"),
        ("1 mine\n2 mines\n###", "several mine counts"),
    ],
)
def test_an_unclear_board_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_position(text, None)
