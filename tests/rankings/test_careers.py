"""Whole histories and careers."""

import pytest

from _livemines_core.calendar import DAY_MS, day_of, start_of_week
from _livemines_core.career import streaks
from tests.support.boards import CORNER, ending_recorded, lose, plant_game

WEEK_MS = 7 * DAY_MS


@pytest.mark.parametrize(
    ("days", "expected"),
    [((), (0, 0)), ((8, 9), (2, 2)), ((9, 10), (2, 2)), ((8,), (0, 1)), ((1, 2, 3, 10), (1, 3))],
)
def test_a_streak_lasts_until_a_day_ends_without_a_win(days, expected):
    assert streaks(set(days), today=10) == expected


async def test_a_career_holds_old_and_recent_games(start_archive_site, database_url, connect):
    site = await start_archive_site(database_url, keep=("--keep-finished-days", "0.01"))
    redis, node = site.redis, site.node
    ann, stranger = await connect(node), await connect(node)
    hour_ago = 3_600_000
    plan = [(50_000, 3), (70_000, 3), (40_000, 3), (45_000, 1)]
    old = [
        plant_game(redis, ann.player, "beginner", ms, ago_ms=weeks * WEEK_MS + hour_ago - i * 100)
        for i, (ms, weeks) in enumerate(plan)
    ]
    old.append(plant_game(redis, ann.player, "expert", 200_000, ago_ms=hour_ago))
    old.append(plant_game(redis, ann.player, "beginner", 9000, ago_ms=hour_ago, no_guess=True))
    await site.moved(*old)
    hidden = plant_game(redis, ann.player, "beginner", 20_000, listed=False)
    await ending_recorded(redis, hidden)
    practice = await ann.new_game(layout=CORNER)
    await lose(ann, redis, practice)

    async def history(wire, **filters):
        page = await wire.ask("history", player=ann.id, **filters)
        return page["total"], [past["game"] for past in page["games"]]

    assert await history(ann, status="lost") == (1, [practice])
    assert await history(ann, level="expert", mode="solo") == (1, [old[4]])
    assert await history(ann, level="beginner", limit=2) == (6, [hidden, old[5]])
    assert await history(ann, level="beginner", offset=4) == (6, [old[1], old[0]])
    assert await history(stranger, level="beginner", limit=2) == (5, [old[5], old[3]])
    assert await history(stranger, mode="race") == (0, [])

    own = await ann.ask("career", player=ann.id, level="beginner")
    assert [it["game"] for it in own["records"]] == [old[0], old[2], hidden]
    seen = await stranger.ask("career", player=ann.id, level="beginner")
    assert seen["records"] == own["records"][:2]
    assert seen["weeks"] == own["weeks"][:2]
    week = seen["weeks"][0]
    assert (week["wins"], week["best"]["game"], week["median_ms"]) == (3, old[2], 50_000)
    assert week["monday"] == day_of(start_of_week(week["best"]["ended_at"]))
    assert seen["weeks"][1]["bbbv_per_second"] == seen["weeks"][1]["best"]["bbbv_per_second"]
    for request in ("history", "career"):
        assert (await ann.ask(request, player="nobody", level="expert"))["code"] == "not_found"
