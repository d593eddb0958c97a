from random import Random

from _livemines_core.calendar import DAY_MS
from _livemines_core.coach.hint import advise
from _livemines_core.coach.logic import propagate
from _livemines_core.coach.odds import odds_of
from _livemines_core.deal import deal
from _livemines_core.events import Event, Kind
from _livemines_core.game import apply
from _livemines_core.levels import LEVELS
from _livemines_core.puzzles.mistakes import AFTER_A_MISS_MS, Schedule, mistakes_of
from _livemines_core.puzzles.puzzle import game_on, position_of


def hesitant_game(level, seed):
    """It waits 3 s whenever single numbers give nothing, and ends on a needless mine."""
    game = game_on(layout := deal(LEVELS[level], 4, 4, Random(seed)), (4, 4))
    events, waits = [], 0
    while True:
        position = position_of(game)
        easy = propagate(position.clues).safe
        safe = easy or odds_of(position).safe
        waits += bool(safe and not easy)
        cells = layout.mines if waits == 5 else safe or layout.safe & ~game.opened
        at = game.at + (300 if easy else 3000)
        events.append(Event(Kind.REVEAL, at, 0, *layout.grid.points(cells)[0]))
        if (game := apply(game, events[-1])).ended:
            return game.facts.header, events


def test_a_fatal_click_and_slow_moments_come_back_disguised_with_the_same_logic():
    fatal, *slow = found = mistakes_of(*(game := hesitant_game("expert", 2)))
    assert (fatal.kind, fatal.move) == ("fatal", len(game[1]) - 1)
    assert [it.kind for it in slow] == ["slow", "slow"]
    for mistake in found:
        showings = [mistake.disguised(number) for number in range(3)]
        assert len({tuple(it.puzzle.rows) for it in [mistake, *showings]}) == 4
        for shown in showings:
            advice = advise(shown.puzzle.rows, shown.puzzle.mines)
            assert sorted(shown.puzzle.answers) == sorted(advice.safe)
            assert advice.pattern != "satisfied"
            (x, y), look = shown.focus, shown.look()
            assert shown.focus in advice.safe
            assert 0 <= look.x <= x < look.x + look.width <= 30
            assert 0 <= look.y <= y < look.y + look.height <= 16


def test_a_square_board_is_also_turned():
    fatal = mistakes_of(*hesitant_game("intermediate", 1))[0]
    showings = [fatal.disguised(number).puzzle for number in range(7)]
    assert len({tuple(it.rows) for it in [fatal.puzzle, *showings]}) == 8
    assert all(sorted(it.answers) == sorted(advise(it.rows, 40).safe) for it in showings)


def test_intervals_grow_until_the_answer_is_quick_and_a_miss_starts_them_again():
    schedule, days = Schedule(0), []
    for ms in 1000, 1000, 9000, None, 9000, 9000:
        schedule = schedule.after(0, right=True, ms=ms)
        days.append(schedule.due_at / DAY_MS)
    assert days == [1, 3, 7, 21, 60, 60]
    assert schedule.after(0, right=True, ms=1000).due_at is None
    missed = schedule.after(0, right=False, ms=1000)
    assert missed.due_at == AFTER_A_MISS_MS
    assert missed.after(0, right=True, ms=1000).due_at == DAY_MS
