"""A face that a player chose is the same wherever they are named."""

from tests.support.boards import plant_win
from tests.support.snapshots import emptying, rebuilt


async def test_a_face_shows_everywhere_and_outlives_redis(empty_site, connect):
    redis, node = empty_site
    ann, viewer = await connect(node), await connect(node)
    assert "face" not in ann.player
    await plant_win(ann, redis)
    for wrong in ("9996", "012", "0120\n", 1234):
        assert (await ann.ask("set_face", face=wrong))["code"] == "bad_message"
    assert (await ann.ask("set_face", face="0185"))["player"]["face"] == "0185"

    race = await ann.ask("new_race", level="beginner")
    club = await ann.ask("new_club", name="Lunch")
    ranking = await viewer.ask("leaderboard", level="beginner")
    exported = (await ann.ask("export"))["profile"]["player"]
    for shown in (race["players"][0], club["members"][0], ranking["rows"][0], exported):
        assert shown["face"] == "0185"

    await rebuilt(emptying(redis), node)
    profile = await (await connect(node)).ask("profile", player=ann.id)
    assert profile["player"]["face"] == "0185"
