"""What one game's moves are named, which waits are evidence, and what ended it."""

import json

import pytest

from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.review import played_moves
from _livemines_core.events import KIND_OF_ACTION, Event, Kind, resumption
from _livemines_core.insights.moments import analyse, moments_of
from _livemines_core.insights.picture import time_spent
from _livemines_core.insights.summary import summarise
from tests.support.replay_files import header_of
from tests.support.scripted_player import ScriptedGame

# Opening the top left shows a 1-2-1 against two covered rows.
WALL = ["...", "...", "*.*", "..*"]
SCRIPT = ScriptedGame(1, None, "intermediate", lucky=True)


def events_of(*moves):
    return [Event(KIND_OF_ACTION[it[0]], 300 * n, 0, *it[1:]) for n, it in enumerate(moves)]


def costs(events):
    return {it.part: it.ms for it in time_spent(SCRIPT.header, events, lambda: True).costs}


def delayed(events, by):
    return [event._replace(at=event.at + by) for event in events]


def test_a_deduction_is_needed_once_and_its_mines_stay_known():
    moves = [("reveal", 0, 0), ("flag", 0, 2), ("reveal", 1, 2), ("chord", 0, 0), ("flag", 2, 2)]
    analysis = analyse(header_of(WALL), events_of(*moves))
    assert [move.pattern for move in analysis.moves] == ["1-2-1", "1-2-1", None, "1-2-1"]
    assert analysis.moves[-1].known.bit_count() == 2


def test_a_stall_counts_unless_the_clock_stopped_or_the_moves_were_held_up():
    before, after = SCRIPT.events[:20], SCRIPT.events[20:]
    last, plain = before[-1].at, sum(costs(SCRIPT.events).values())
    assert sum(costs(before + delayed(after, 5000)).values()) == pytest.approx(
        plain + 5000, abs=300
    )

    paused = [Event(Kind.PAUSE, last + 3000), resumption(last + 4000, 0), *delayed(after, 5000)]
    helped = [Event(Kind.HELP, last), *delayed(after[:1], 5000), *delayed(after[1:], 9000)]
    resent = [event._replace(at=after[11].at + n // 4) for n, event in enumerate(after[:12])]
    resent += delayed(after[12:], 3)
    away = delayed(after, 120_000)
    for rest in paused, helped, resent, away:
        assert sum(costs(before + rest).values()) < plain + 300


def test_a_program_with_no_delay_is_not_taken_for_resent_moves():
    game = ScriptedGame(3, "1-1", "intermediate", pause_ms=9000, lucky=True)
    events = [event._replace(at=event.at // 300) for event in game.events]
    spent = summarise(game.header, events).parts["1-1"].ms
    assert spent == pytest.approx(game.planted_ms / 300, rel=0.25)


@pytest.mark.parametrize(
    ("rows", "moves", "cause", "allowed"),
    [
        (WALL, [("reveal", 0, 2)], "misread", True),
        (WALL, [("reveal", 2, 3)], "needless_guess", True),
        (WALL, [("flag", 1, 2), ("chord", 0, 1)], "wrong_chord", True),
        (WALL, [("reveal", 1, 2), ("reveal", 0, 2)], "slip", True),
        (["..", "..", "*."], [("reveal", 0, 2)], "luck", False),
    ],
)
def test_what_ended_a_game(rows, moves, cause, allowed):
    events = events_of(("reveal", 0, 0), *moves)
    found = summarise(header_of(rows), events)
    assert (found.cause, found.fatal_move, found.win_allowed) == (cause, len(moves), allowed)
    [moment] = moments_of(header_of(rows), events)
    assert (moment.fatal, moment.move.number) == (True, len(moves))


def test_games_with_nothing_to_time():
    for first in ("reveal", 0, 0), ("reveal", 2, 0):
        header, events = header_of(["..*"]), events_of(first)
        assert time_spent(header, events, lambda: True).costs == []
    assert summarise(header, events) is None
    assert not time_spent(SCRIPT.header, SCRIPT.events, lambda: False).complete


@pytest.mark.corpus
@pytest.mark.slow
def test_recorded_games_have_true_proofs_and_no_more_cost_than_time(corpus):
    proofs = 0
    for line in (corpus / "games.jsonl").read_text().splitlines():
        game = json.loads(line)
        if game["time_ms"] > 200_000:
            continue
        header = header_of(game["layout"])
        events = [Event(KIND_OF_ACTION[action], ms, 0, x, y) for ms, action, x, y in game["moves"]]
        spent, (_, moves) = time_spent(header, events, lambda: True), played_moves(header, events)
        assert sum(move.cost_ms for move in spent.moves) <= game["time_ms"]
        for moment in spent.moments:
            if reason := moment.reason:
                position, proofs = moves[moment.move].position(), proofs + 1
                odds, points = odds_of(position), position.grid.points
                assert set(reason.safe) <= set(points(odds.safe))
                assert {*reason.mines, *reason.known} <= set(points(odds.mines))
    assert proofs > 50
