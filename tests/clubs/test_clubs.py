import asyncio
import json

from _livemines_core.calendar import DAY_MS
from tests.support.archives import sql
from tests.support.boards import lose, reveals_to_win, stored_game, win
from tests.support.processes import until

SHORT = {"levels": ["beginner"] * 2, "no_guess": False}


async def club_of(owner, *members, **choices):
    made = await owner.ask("new_club", name="Lunch", **SHORT | choices)
    for member in members:
        await member.ask("join_club", club=made["club"], invite=made["invite"])
    return made["club"]


async def begin(wire, club, board=0):
    return (await wire.ask("play_club_board", club=club, board=board))["game"]


def table(state):
    return [(it["player"], it["place"], it["points"]) for it in state["week"]["standings"]]


async def test_members_play_one_hidden_board_and_score_as_in_a_race(
    node, other_node, redis, connect
):
    ann, bob, cat, stranger = [await connect(it) for it in (node, other_node, node, node)]
    club = await club_of(ann, bob, cat, no_guess=True)
    first, again, bobs = await asyncio.gather(
        *(it.ask("play_club_board", club=club, board=0) for it in (ann, ann, bob))
    )
    assert (first["status"], first["no_guess"]) == ("playing", True)
    assert (first["game"], first["rows"]) == (again["game"], bobs["rows"])
    assert (await ann.ask("hint", game=first["game"]))["code"] == "forbidden"
    assert (await ann.ask("play_club_board", club=club, board=2))["code"] == "not_found"
    await win(ann, redis, anns := first["game"])
    state = await cat.ask("club", club=club)
    assert table(state) == [(ann.id, 1, 2), (bob.id, 2, 0)]
    assert [it["playing"] for it in state["members"]] == [True, True, False]

    for wire in (bob, cat, stranger):
        for kind in ("club", "club_season", "club_news", "club_bests"):
            assert ("code" in await wire.ask(kind, club=club)) == (wire is stranger)
        await wire.ask("profile", player=ann.id)
        await wire.ask("follow", player=ann.id)
        assert anns not in json.dumps(wire.heard)
        for kind in ("watch", "replay", "retry", "review"):
            assert (await wire.ask(kind, game=anns))["code"] == "forbidden"
    assert (await stranger.ask("play_club_board", club=club, board=0))["code"] == "forbidden"

    await lose(bob, redis, bobs["game"])
    await lose(cat, redis, await begin(cat, club))
    assert (await bob.ask("replay", game=anns))["type"] == "replay"
    state = await bob.ask("club", club=club)
    assert sorted(it[1:] for it in table(state)) == [(1, 3), (2, 0), (2, 0)]
    assert state["week"]["standings"][0]["runs"][0]["game"] == anns

    await bob.ask("leave_club", club=club)
    await bob.ask("join_club", club=club, invite=state["invite"])
    assert (await bob.ask("play_club_board", club=club, board=0))["status"] == "lost"
    assert [it["to_play"] for it in (await bob.ask("clubs"))["clubs"]] == [1]

    race = (await ann.ask("new_race", level="beginner", listed=False))["race"]
    await ann.ask("call_club", club=club, race=race)
    assert (await bob.expect("club_call"))["race"] == race
    other = (await cat.ask("new_race", level="beginner", listed=False))["race"]
    assert (await cat.ask("call_club", club=club, race=other))["race"] == race
    assert race not in json.dumps(stranger.heard)


async def test_what_only_the_owner_can_do(node, connect):
    ann, bob, cat = [await connect(node) for _ in range(3)]
    for bad in ({"name": " "}, {"name": "Admin"}, {"name": "A", "time_zone": "../Mars"}):
        assert (await ann.ask("new_club", **bad))["type"] == "error"
    club = await club_of(ann, bob, cat)
    invite = (await bob.ask("club", club=club))["invite"]
    wide = "".join(chr(ord(it) + 0xFEE0) for it in invite.lower())
    assert (await cat.ask("find_club", invite=f"{wide[:5]}ー{wide[5:]}"))["club"] == club
    powers = {
        "change_club": {"name": "Mine"},
        "remove_club_member": {"player": cat.id},
        "replace_club_invite": {},
        "hand_over_club": {"player": bob.id},
        "delete_club": {},
    }
    for kind, fields in powers.items():
        assert (await bob.ask(kind, club=club, **fields))["code"] == "forbidden"

    changed = await ann.ask("change_club", club=club, name="<b>=1", levels=["beginner"])
    assert (changed["name"], changed["week"]["levels"]) == ("<b>=1", ["beginner"])
    await begin(cat, club)
    changed = await ann.ask("change_club", club=club, handicap=True)
    assert (changed["week"]["handicap"], changed["settings"]["from_week"]) == (False, 2)

    await ann.ask("remove_club_member", club=club, player=cat.id)
    assert (await cat.ask("join_club", club=club, invite=invite))["code"] == "forbidden"
    new = (await ann.ask("replace_club_invite", club=club))["invite"]
    assert (await cat.ask("join_club", club=club, invite=invite))["code"] == "forbidden"
    assert (await cat.ask("join_club", club=club, invite=new))["type"] == "club"
    assert (await ann.ask("hand_over_club", club=club, player=cat.id))["owner"] == cat.id
    assert (await cat.ask("delete_club", club=club))["type"] == "done"
    assert (await ann.ask("club", club=club))["code"] == "not_found"


async def test_limits_hold_for_those_who_join_at_once(node, other_node, redis, connect):
    ann, bob, cat = await connect(node), await connect(node), await connect(other_node)
    clubs = [await club_of(ann) for _ in range(20)]
    assert "20 clubs" in (await ann.ask("new_club", name="More"))["message"]
    invite = (await ann.ask("club", club=clubs[0]))["invite"]
    crowd = ", ".join(f"('{clubs[0]}', 'member{n}', {n}, 0)" for n in range(198))
    await sql(redis.database_url, f"INSERT INTO club_members VALUES {crowd}")
    joining = (it.ask("join_club", club=clubs[0], invite=invite) for it in (bob, cat))
    assert sorted(it["type"] for it in await asyncio.gather(*joining)) == ["club", "error"]


async def test_the_longest_standing_takes_over_and_results_outlast_their_player(
    node, redis, connect, livemines
):
    ann, bob, cat, dan = [await connect(node) for _ in range(4)]
    club = await club_of(ann, bob, cat, dan)
    await win(cat, redis, game := await begin(cat, club))

    async def owner():
        return (await dan.ask("club", club=club))["owner"]

    await ann.ask("leave_club", club=club)
    assert await owner() == bob.id
    assert (await livemines("admin", "ban", bob.id, "--redis-url", redis.url)).returncode == 0
    assert await owner() == cat.id

    await until(
        lambda: sql(
            redis.database_url, f"SELECT 1 FROM attempts WHERE game = '{game}' AND status = 'won'"
        )
    )
    [record] = (await cat.ask("export"))["clubs"]
    assert (record["name"], record["owner"], record["results"][0]["game"]) == ("Lunch", True, game)
    await cat.ask("delete_player")
    state = await dan.ask("club", club=club)
    [kept] = state["week"]["standings"]
    assert (state["owner"], kept["name"], kept["points"]) == (dan.id, "Deleted player", 1)
    assert cat.id not in json.dumps(state)

    await dan.ask("delete_club", club=club)

    async def is_gone():
        query = f"SELECT id FROM given_boards WHERE series = '{club}'"
        return not await sql(redis.database_url, query)

    await until(is_gone)
    assert not await sql(redis.database_url, f"SELECT 1 FROM attempts WHERE board LIKE '%{club}%'")


async def test_a_clubs_name_can_be_reported(node, redis, connect, livemines):
    ann, bob, moderator = [await connect(node) for _ in range(3)]
    club = await club_of(ann, bob)
    await livemines("admin", "promote", moderator.id, "--redis-url", redis.url)
    assert (await bob.ask("report", about="club", id=club))["type"] == "done"

    async def cases():
        found = (await moderator.ask("cases", source="reports"))["cases"]
        return [(it["reported_name"], it["player"]["id"]) for it in found if it.get("club") == club]

    assert await cases() == [("Lunch", ann.id)]
    await moderator.ask("moderate", action="rename", player=ann.id, club=club)
    state = await bob.ask("club", club=club)
    assert (state["name"][:5], state["members"][0]["name"]) == ("Club ", ann.player["name"])
    assert await cases() == []


async def test_weeks_turn_with_nobody_there_and_after_redis_is_emptied(
    settable_redis, start_node, connect
):
    redis, flags = settable_redis, ("--redis-url", settable_redis.url, "--rate-limits", "off")
    node = await start_node(*flags)
    ann, bob, cat = [await connect(node) for _ in range(3)]
    club = await club_of(ann, bob, cat, handicap=True, season_weeks=3)

    await win(ann, redis, await begin(ann, club))
    await lose(bob, redis, await begin(bob, club))
    late = await begin(cat, club)
    await cat.move(late, "reveal", *reveals_to_win(stored_game(redis, late))[0])
    await redis.step(7 * DAY_MS, node)
    await win(cat, redis, late)
    assert (await cat.ask("play_club_board", club=club, board=1, week=1))["code"] == "forbidden"
    query = "SELECT status FROM attempts WHERE progress > 0 ORDER BY 1"

    async def recorded():
        return await sql(redis.database_url, query) == [("lost",), ("lost",), ("won",)]

    await until(recorded)
    first_week = [(ann.id, 1, 3), (cat.id, 2, 1), (bob.id, 3, 0)]
    assert table(await ann.ask("club", club=club, week=1)) == first_week
    await win(bob, redis, second := await begin(bob, club))
    await until(
        lambda: sql(
            redis.database_url, f"SELECT 1 FROM attempts WHERE game = '{second}' AND status = 'won'"
        )
    )

    await node.stop()
    redis.client.flushall()
    await redis.step(15 * DAY_MS)
    node = await start_node(*flags)
    ann = await connect(node, token=ann.token)
    state = await ann.ask("club", club=club)
    assert (state["week"]["number"], state["week"]["season"], table(state)) == (4, 2, [])
    assert table(await ann.ask("club", club=club, week=1)) == first_week
    season = await ann.ask("club_season", club=club, season=1)
    assert [it["id"] for it in season["champions"]] == [ann.id]
    assert season["standings"][0]["weeks"] == [3, None, None]

    news = await ann.ask("club_news", club=club)
    won = [(it.get("week_of_season"), it["by"][0]["id"]) for it in news["weeks"] + news["seasons"]]
    assert won == [(2, bob.id), (1, ann.id), (None, ann.id)]
    await ann.ask("club_seen", club=club, until=news["until"])
    news = await ann.ask("club_news", club=club)
    assert news["weeks"] == news["seasons"] == []
    rivalry = await ann.ask("club_rivalry", club=club, player=ann.id, rival=bob.id)
    assert (rivalry["won"], rivalry["lost"]) == (1, 0)


async def test_a_handicap_comes_from_earlier_weeks_and_both_orders_show(
    settable_redis, start_node, connect, database_url
):
    redis = settable_redis
    node = await start_node(
        "--redis-url", redis.url, "--rate-limits", "off", "--database-url", database_url
    )
    ann, bob = await connect(node), await connect(node)
    club = await club_of(ann, bob, handicap=True)

    async def clear_in(wire, seconds, later_ms=0):
        await win(wire, redis, game := await begin(wire, club))
        times = f"time_ms = {seconds}000, begun_at = begun_at + {later_ms}"
        change = f"UPDATE attempts SET {times} WHERE game = '{game}'"
        await until(lambda: sql(database_url, f"{change} AND status = 'won' RETURNING 1"))

    await clear_in(bob, 60)
    await clear_in(ann, 20, later_ms=60_000)
    [beaten] = (await bob.ask("club_news", club=club))["beaten"]
    assert (beaten["by"]["id"], beaten["time_ms"]) == (ann.id, 20_000)
    await redis.step(7 * DAY_MS, node)
    await clear_in(ann, 20)
    await clear_in(bob, 50)
    standings = (await ann.ask("club", club=club))["week"]["standings"]
    # Ann's par is a third of Bob's, and is cut by 8% for the week that she won.
    assert [(it["player"], it["place"], it["plain_place"], it["handicap"]) for it in standings] == [
        (bob.id, 1, 2, round(0.92 / 3, 4)),
        (ann.id, 2, 1, 1),
    ]
    bests = (await ann.ask("club_bests", club=club))["members"]
    assert [it["times_ms"] for it in bests] == [{"beginner": 20_000}, {"beginner": 50_000}]

    await ann.ask("delete_player")
    standings = (await bob.ask("club_season", club=club))["standings"]
    assert [it["weeks"] for it in standings if it["name"] == "Deleted player"] == [[2, 1]]
    assert [it["members"] for it in (await bob.ask("clubs"))["clubs"]] == [1]
    assert len((await bob.ask("export"))["clubs"][0]["results"]) == 2
    await bob.ask("leave_club", club=club)

    async def is_gone():
        return not await sql(database_url, "SELECT id FROM given_boards")

    await until(is_gone)
    assert await sql(database_url, "SELECT board FROM attempts") == []
