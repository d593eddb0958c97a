"""What someone who is banned, renamed or behind a closed address can still do."""

import re

from tests.support.archives import sql


async def test_a_banned_player_takes_their_data_and_the_address_stays_closed(
    empty_site, connect, livemines
):
    redis, node = empty_site
    cheat, neighbour = await connect(node, name="Cheat"), await connect(node)
    key = (await neighbour.ask("new_secret", kind="recovery_key"))["secret"]
    assert re.fullmatch(r"([^O0I1L\W]{4}-){5}[^O0I1L\W]{4}", key)
    await livemines("admin", "--redis-url", redis.url, "ban", "Cheat", "--address-hours", 1)

    own = await connect(node, token=cheat.token, own_data=True)
    assert (await own.ask("new_game", level="beginner"))["code"] == "forbidden"
    assert (await own.ask("export"))["moderation"]["actions"][0]["action"] == "ban"
    assert (await own.ask("delete_player"))["type"] == "done"
    newcomer, phone = [await connect(node, hello=False) for _ in range(2)]
    assert "your network" in (await newcomer.ask("hello", protocol=1))["message"]
    full_width = "".join("ー" if it == "-" else chr(ord(it) + 0xFEE0) for it in key.lower())
    assert (await phone.ask("sign_in", secret=full_width))["player"] == neighbour.player
    assert (await phone.ask("new_game", level="beginner"))["type"] == "game"


async def test_reported_and_former_names_stay_until_their_player_goes(
    empty_site, connect, livemines
):
    redis, node = empty_site
    rude, moderator = await connect(node, name="Rude"), await connect(node, name="Mo")
    await livemines("admin", "--redis-url", redis.url, "promote", "Mo")
    await moderator.ask("report", about="name", id=rude.id)
    await rude.ask("rename", name="Ruder")
    (case,) = (await moderator.ask("cases", source="reports"))["cases"]
    assert (case["reported_name"], case["player"]["name"]) == ("Rude", "Ruder")

    await moderator.ask("moderate", action="rename", player=rude.id)
    told = await rude.expect("welcome", name_locked=True)
    entry = (await moderator.ask("audit"))["entries"][0]
    assert (entry["former_name"], entry["new_name"]) == ("Ruder", told["player"]["name"])
    await rude.ask("delete_player")
    entry = (await moderator.ask("audit"))["entries"][0]
    assert (entry["action"], "former_name" in entry) == ("rename", False)
    assert await sql(redis.database_url, "SELECT * FROM audit_names") == []
