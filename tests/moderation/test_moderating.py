import pytest

from livemines._players.store import gone_key
from livemines._rankings.store import _BARRED
from tests.support.archives import sql
from tests.support.boards import plant_win
from tests.support.processes import until


@pytest.fixture
def admin(empty_site, livemines):
    async def run(*arguments):
        done = await livemines("admin", *arguments, "--redis-url", empty_site.redis.url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
async def moderator(connect, empty_site, admin):
    wire = await connect(empty_site.node, name="Meg")
    await admin("promote", wire.id)
    return wire


async def done(wire, action, player, **fields):
    answer = await wire.ask("moderate", action=action, player=player.id, **fields)
    assert answer["type"] == "done", answer


async def hello(connect, node, **fields):
    return await (await connect(node, hello=False)).ask("hello", protocol=1, **fields)


async def test_the_blocklist_holds_for_new_names_and_events_only(connect, empty_site, admin):
    node = empty_site.node
    earlier = await connect(node, name="Turnip")
    await admin("block", "turnip*")
    assert (await earlier.ask("rename", name="Turnip"))["type"] == "welcome"
    for name in ("Admin", "Big Turn1ps"):
        guest = await connect(node, name=name)
        assert name not in guest.player["name"]
        assert (await guest.ask("rename", name=name))["code"] == "forbidden"
    assert (
        "not allowed"
        in (await guest.ask("new_race", level="beginner", name="Turnip cup"))["message"]
    )
    await admin("allow", "turnips")
    assert (await guest.ask("rename", name="Big Turnips"))["type"] == "welcome"


async def test_only_the_command_line_makes_a_moderator_and_all_is_logged(
    connect, empty_site, admin
):
    meg, rude = [await connect(empty_site.node, name=name) for name in ("Meg", "Rude")]

    async def codes():
        return {
            (await meg.ask("cases", source="reports")).get("code"),
            (await meg.ask("audit")).get("code"),
            (await meg.ask("moderate", action="rename", player=rude.id)).get("code"),
        }

    assert await codes() == {"forbidden"}
    await admin("promote", "Meg")
    assert await codes() == {None}
    assert (await meg.ask("moderate", action="ban", player=meg.id))["code"] == "forbidden"
    await admin("demote", "Meg")
    assert await codes() == {"forbidden"}
    promoted, renamed, demoted = (await admin("audit")).splitlines()
    assert "command line: promote Meg" in promoted
    assert f"Meg ({meg.id}): rename" in renamed
    assert "demote" in demoted


async def test_an_imposed_name_is_locked(connect, empty_site, admin):
    player = await connect(empty_site.node, name="Rude")
    await admin("rename", "Rude", "Polite")
    assert "cannot be changed" in (await player.ask("rename", name="Rude"))["message"]
    await admin("unlock", "Polite")
    assert (await player.ask("rename", name="Kind"))["type"] == "welcome"


async def test_a_timed_ban_lifts_by_itself_unless_another_replaced_it(
    connect, empty_site, moderator
):
    redis, node = empty_site
    ann, ben = await connect(node), await connect(node)
    await plant_win(ann, redis)
    await done(moderator, "ban", ben, hours=0.0002)
    await done(moderator, "ban", ben, hours=1)
    await done(moderator, "ban", ann, hours=0.0003)
    await until(lambda: not redis.client.sismember(_BARRED, ann.id))
    assert (await hello(connect, node, token=ann.token))["type"] == "welcome"
    assert (await moderator.ask("leaderboard", level="beginner"))["total"] == 1
    assert "banned until" in (await hello(connect, node, token=ben.token))["message"]


async def test_a_ban_can_stop_new_guests_but_not_other_players(connect, empty_site, moderator):
    redis, node = empty_site
    cheat = await connect(node)
    await cheat.close()
    await done(moderator, "ban", cheat, address_hours=1)
    guest = await connect(node, hello=False)
    await guest.send("hello", protocol=1)
    assert await guest.closed() == 4401
    assert "your network" in guest.heard[0]["message"]
    assert (await hello(connect, node, token=moderator.token))["type"] == "welcome"
    for key in redis.client.keys("*came-from*"):
        assert 0 < redis.client.ttl(key) <= 7 * 86_400
        assert b"127.0.0.1" not in key + redis.client.dump(key)
    await done(moderator, "unban", cheat)
    assert (await hello(connect, node))["type"] == "welcome"


async def test_a_win_that_ended_under_a_ban_is_ranked_after_it(connect, empty_site, moderator):
    redis, node = empty_site
    ann = await connect(node)
    await done(moderator, "ban", ann)
    moderator.player, own = ann.player, moderator.player
    await plant_win(moderator, redis)
    moderator.player = own
    assert (await moderator.ask("leaderboard", level="beginner"))["total"] == 0
    await done(moderator, "unban", ann)
    record = (await moderator.ask("profile", player=ann.id))["levels"][0]
    assert (record["rank"], record["won"]) == (1, 1)


async def test_reports_wait_for_a_moderator_and_go_with_their_players(
    connect, empty_site, moderator
):
    redis, node = empty_site
    cheat, ann, ben = [await connect(node) for _ in range(3)]
    game = (await plant_win(cheat, redis, "expert", 25_000))["game"]

    async def cases(source="reports"):
        found = (await moderator.ask("cases", source=source))["cases"]
        return [(it["reports"], it.get("win", {}).get("game")) for it in found]

    for wire in (ann, ann, ben):
        assert (await wire.ask("report", about="result", id=game))["type"] == "done"
    await ann.ask("report", about="name", id=cheat.id)
    assert (await ann.ask("report", about="name", id="nobody"))["code"] == "not_found"
    assert await cases() == [(2, game), (1, None)]
    assert len((await ann.ask("export"))["moderation"]["reports"]) == 2
    await ann.ask("delete_player")
    assert await cases() == [(1, game)]
    assert redis.client.keys(f"*{ann.id}*") == [gone_key(ann.id).encode()]

    assert await cases("suspicious") == [(0, game)]
    await done(moderator, "dismiss", cheat, game=game)
    assert await cases() == await cases("suspicious") == []
    (action,) = (await cheat.ask("export"))["moderation"]["actions"]
    assert (action["action"], "by" in action) == ("dismiss", False)


async def test_a_cheats_victim_gets_the_rating_back_once(connect, empty_site, moderator):
    redis, node = empty_site
    cheat, victim = await connect(node), await connect(node)
    won = f"'{cheat.id}', 'm', false, 'expert', 1, 1, 1530, 30, '{victim.id}', -30"
    await sql(redis.database_url, f"INSERT INTO rating_changes VALUES ({won})")
    rating = f"""'{victim.id}', 'expert', '{{"mu": 1470}}', NULL, 1470"""
    await sql(redis.database_url, f"INSERT INTO ratings VALUES ({rating})")
    for _ in range(2):
        await done(moderator, "refund", cheat)
    assert (await victim.ask("profile", player=victim.id))["ratings"][0]["rating"] == 1500


async def test_a_moderators_timed_ban_does_not_shorten_a_ban_for_good(
    connect, empty_site, moderator
):
    rude = await connect(empty_site.node)
    await done(moderator, "ban", rude)
    late = await moderator.ask("moderate", action="ban", player=rude.id, hours=168)
    assert late.get("code") == "forbidden"
    assert "until" not in (await hello(connect, empty_site.node, token=rude.token))["message"]
