"""The ladder of bots: how they move, and what beating one opens."""

from functools import cache
from math import dist
from random import Random
from statistics import mean, median

import pytest

from _livemines_core import view
from _livemines_core.coach.no_guess import deal_no_guess
from _livemines_core.events import Event, Header, Kind
from _livemines_core.fairness import LEAST_BBBV
from _livemines_core.game import apply, begin
from _livemines_core.ladder import LADDER, next_step
from _livemines_core.levels import LEVELS
from _livemines_core.stats import difficulty
from tests.support.archives import sql
from tests.support.boards import lose, stored_game, win
from tests.support.processes import until
from tests.support.races import games_in


@cache
def board(level, seed):
    """As a match deals it."""
    size, random = LEVELS[level], Random(seed)
    start = size.width // 2, size.height // 2
    while True:
        bitmap = deal_no_guess(size, *start, random).hex()
        fields = {"level": level, "size": size, "bitmap": bitmap, "start": start}
        game = begin(Header(format=1, id="g", owner="bot", created_at=0, mode="race", **fields))
        if difficulty(game.facts.layout).bbbv >= LEAST_BBBV[level]:
            return game


def play(bot, level, seed):
    """The ended game, and each move's wait in milliseconds and distance in cells."""
    game, last, moves = board(level, seed), None, []
    while not game.ended:
        seen = view.rows(game), LEVELS[level].mines, last
        x, y, effort = next_step(*seen, bot.slip_chance(level), f"{bot.id}:{seed}:{len(moves)}")
        moves.append((wait := round(1000 * effort / bot.pace(level)), dist(last or (x, y), (x, y))))
        game, last = apply(game, Event(Kind.REVEAL, game.at + wait, 0, x, y)), (x, y)
    return game, moves


@pytest.mark.parametrize(
    ("level", "boards"),
    [
        ("beginner", 100),
        pytest.param("intermediate", 60, marks=pytest.mark.long),
        pytest.param("expert", 25, marks=pytest.mark.long),
    ],
)
def test_each_bots_median_time_is_within_15_percent_of_its_card(level, boards):
    cleared = []
    for bot in LADDER.values():
        games = [play(bot, level, seed)[0] for seed in range(boards)]
        times = [game.at for game in games if game.status == "won"]
        assert median(times) == pytest.approx(bot.time_ms(level), rel=0.15), bot
        cleared.append(len(times) / boards)
    assert 0.5 < cleared[0] < 0.9
    assert cleared[-1] == 1


def test_a_bot_takes_longer_to_go_far_and_to_think():
    moves = [move for seed in range(5) for move in play(LADDER["quasar"], "expert", seed)[1]]
    near = [wait for wait, cells in moves if cells < 2]
    assert mean(wait for wait, cells in moves if cells > 6) > 1.5 * mean(near)
    # The same cell is safe in both: by one number, and then only by the 1-2-1.
    easy = next_step(["###", "000"], 0, (1, 0), 0, "seed")
    hard = next_step(["###", "121"], 2, (1, 0), 0, "seed")
    assert easy[:2] == hard[:2]
    assert hard.effort > 3 * easy.effort


async def test_beating_a_bot_opens_the_next_at_that_level_for_good(start_site, connect):
    redis, node = await start_site()
    ann = await connect(node)

    async def opened(level="beginner"):
        bots = (await ann.ask("ladder", level=level))["bots"]
        return [(bot["bot"], bot["beaten"]) for bot in bots if bot["open"]]

    assert (await ann.ask("seek", level="beginner"))["bot_offered"]
    assert "Beat Puddle" in (await ann.ask("seek_bot", level="beginner", bot="teapot"))["message"]
    assert (await ann.ask("seek_bot", level="beginner", bot="\0"))["type"] == "error"
    assert (await ann.ask("watch_seekers"))["counts"]["beginner"] == 1

    race = await ann.ask("seek_bot", level="beginner")
    bot = race["players"][1]
    assert (bot["name"], bot["bot"], race["rated"]) == ("Puddle Bot", True, False)
    assert (await ann.ask("seek_bot", level="beginner"))["race"] == race["race"]
    await win(ann, redis, *await games_in(1, ann))
    result = await ann.expect("race", status="finished")  # The bot does not play on.
    assert (result["winner"]["id"], result["next_bot"]["bot"]) == (ann.id, "thimble")
    assert await opened() == [("puddle", True), ("thimble", False)]
    assert await opened("expert") == [("puddle", False)]

    ann.forget()
    race = await ann.ask("seek_bot", level="beginner")
    assert race["players"][1]["name"] == "Thimble Bot"
    await lose(ann, redis, *await games_in(1, ann))
    result = await ann.expect("race", status="finished", race=race["race"])
    assert stored_game(redis, result["players"][1]["game"]).counts[0]
    assert result.get("winner", {}).get("id") != ann.id
    await until(lambda: not redis.client.keys("*:race-unreported:*"))
    assert await opened() == [("puddle", True), ("thimble", False)]
    assert [(it["level"], it["bot"]) for it in (await ann.ask("export"))["ladder"]] == [
        ("beginner", "puddle")
    ]
    assert (await ann.ask("profile", player=ann.id))["ratings"] == []

    assert await sql(redis.database_url, "SELECT bot FROM ladder_wins")
    await ann.ask("delete_player")

    async def erased():
        return not await sql(redis.database_url, "SELECT bot FROM ladder_wins")

    await until(erased)
