import pytest

from _livemines_core.coach.position import Position
from _livemines_core.coach.proof import numbers_proving_mine
from _livemines_core.coach.review import review
from _livemines_core.events import Event, Header, Kind
from _livemines_core.layout import Layout
from tests.core.coach import brute_force
from tests.support.boards import WALL


def reviewed(rows, *moves, in_time=lambda: True, **mode):
    """Each move is (x, y), then a kind if it is no reveal, then the wait before it."""
    layout = Layout.from_rows(rows)
    fields = {"level": "custom", "size": layout.size, "bitmap": layout.bitmap().hex()}
    header = Header(format=1, id="g", owner="p", created_at=0, **fields, **mode)
    events, at = [], 0
    for move in moves:
        x, y, kind, wait = (*move, *(Kind.REVEAL, 200)[len(move) - 2 :])
        events.append(Event(kind, at := at + wait, 0, x, y))
    return review(header, events, in_time)


def test_a_loss_beside_a_safe_move_is_a_blunder_that_names_its_drill():
    report = reviewed(WALL, (0, 0), (2, 3))
    assert (report.verdict, report.move, report.cell) == ("blunder", 1, (2, 3))
    assert report.risk == pytest.approx(1 / 3)
    assert (report.reason.safe, report.reason.pattern, report.drill) == ([(1, 2)], "1-2-1", "1-2-1")


def test_a_forced_guess_that_loses_is_bad_luck_with_its_odds():
    report = reviewed(["..", "..", "*."], (0, 0), (0, 2))
    assert (report.verdict, report.risk, report.drill) == ("bad_luck", 0.5, None)
    assert "50%, the best odds" in report.text
    assert [mark.kind for mark in report.marks] == ["forced_guess"]


def test_a_guess_that_wins_clearly_less_is_a_poor_guess_and_shows_the_better_one():
    report = reviewed([".*..", "....", "..*."], (0, 0), (1, 0))
    assert (report.verdict, report.poor_guess, report.drill) == ("bad_luck", True, "guess")
    assert (report.risk, report.guess.risk, report.guess.win) == pytest.approx(
        (1 / 3, 1 / 8, 7 / 8)
    )
    assert report.text.startswith("A poor guess: the chance of a mine was 33%.")
    assert report.text.endswith("wins 88% of the time, and the click that was made 67%.")
    assert "luck" not in report.text


def test_a_guess_at_twice_the_risk_that_wins_as_often_is_bad_luck():
    report = reviewed([".*...", "....*"], (0, 0), (1, 0))
    assert (report.risk, report.guess.risk) == pytest.approx((1 / 3, 1 / 6))
    assert (report.poor_guess, report.text[:8]) == (False, "Bad luck")


def test_a_certain_mine_is_a_blunder_even_with_no_safe_move():
    report = reviewed([".*.*"], (0, 0), (1, 0))
    assert (report.verdict, report.risk, report.reason) == ("blunder", 1, None)
    assert report.proved_by == [(0, 0)]


def test_the_numbers_named_for_a_certain_mine_prove_it():
    sizes = set()
    for seed in range(60):
        rows, total = brute_force.random_position(seed)
        position = Position.read(rows, total)
        for x, y in brute_force.certain(rows, total)[1]:
            clues = numbers_proving_mine(position, 1 << y * position.grid.stride + x)
            numbers = [position.point(clue.at) for clue in clues]
            # With none named, even all the numbers together fall short without the total.
            proved = brute_force.certain(rows, numbers=numbers or None)[1]
            assert ((x, y) in proved) == bool(numbers), rows
            sizes.add(min(len(numbers), 2))
    assert sizes == {0, 1, 2}


def test_a_chord_is_judged_by_all_the_cells_that_it_opens():
    report = reviewed([".*", ".."], (0, 0), (0, 1, Kind.FLAG), (0, 0, Kind.CHORD))
    assert (report.verdict, report.cell) == ("bad_luck", (1, 0))
    assert report.risk == pytest.approx(2 / 3)
    report = reviewed(WALL, (0, 0), (1, 2, Kind.FLAG), (0, 1, Kind.CHORD))
    assert (report.verdict, report.risk, report.drill) == ("blunder", 1, "chord")


def test_a_mine_under_the_first_click_is_bad_luck():
    report = reviewed(["*."], (0, 0))
    assert (report.verdict, report.risk) == ("bad_luck", 0.5)


def test_a_win_marks_its_needless_guesses_and_hesitations():
    moves = (0, 0), (0, 0), (0, 3), (1, 2, Kind.REVEAL, 5000), (1, 3)
    report = reviewed(WALL, *moves)
    assert (report.verdict, report.drill) == ("won", "1-2-1")
    guess, wait, *_ = report.marks
    assert (guess.kind, guess.move, guess.ms, guess.cell) == ("needless_guess", 2, 400, (0, 3))
    assert (wait.kind, wait.move, wait.ms, wait.waited_ms) == ("hesitation", 3, 5400, 5000)
    assert wait.reason.safe
    assert "1 needless guess." in report.text


def test_a_review_that_runs_out_of_time_says_so_and_still_judges_the_last_click():
    report = reviewed(WALL, (0, 0), (0, 3), (0, 2), in_time=lambda: False)
    assert (report.verdict, report.complete, len(report.marks)) == ("blunder", False, 1)


def test_a_game_that_was_given_up_blames_no_click():
    report = reviewed(WALL, (0, 0), (0, 0, Kind.FORFEIT))
    assert (report.verdict, report.move) == ("unfinished", None)


def test_the_drill_for_a_certain_mine_is_the_pattern_that_proved_it():
    # The 1 at (1, 0) has only that mine left to touch. The safe move needs the next pattern.
    report = reviewed(["..*.", "....", "....", "....", "...*"], (0, 0), (2, 0))
    assert (report.reason.pattern, report.drill) == ("satisfied", "full")
    assert reviewed(WALL, (0, 0), (0, 2)).drill == "1-2-1"


def test_bad_luck_offers_no_drill_for_an_earlier_wait():
    rows = ["..", "..", "..", "*."]
    moves = (0, 2, Kind.FLAG), (0, 0), (0, 2, Kind.UNFLAG), (0, 2, Kind.REVEAL, 5000), (0, 3)
    report = reviewed(rows, *moves)
    assert report.marks[0].reason
    assert (report.verdict, report.poor_guess, report.drill) == ("bad_luck", False, None)


def test_a_wait_before_the_first_move_counts_where_the_clock_was_running():
    moves = (1, 2, Kind.REVEAL, 9000), (0, 3), (1, 3), (2, 3)
    for mode, waits in (("daily", [(0, 9000)]), ("practice", [])):
        marks = reviewed(WALL, *moves, mode=mode, start=(0, 0)).marks
        assert [(it.move, it.waited_ms) for it in marks if it.kind == "hesitation"] == waits
