"""With the database down, known players still race, and their results count once it is back."""

from tests.support.boards import lose, win
from tests.support.processes import until
from tests.support.races import games_in, start


async def test_known_players_race_seek_and_meet_a_bot(
    start_site, start_proxy, postgres, connect, paired
):
    proxy, url = await start_proxy(postgres.port), await postgres.new_database()
    proxied = url.replace(f":{postgres.port}", f":{proxy.port}")
    redis, node = await start_site("--database-url", proxied)
    ann, ben = await connect(node), await connect(node)
    proxy.refusing = True
    proxy.cut()

    race = (await ann.ask("new_race", level="beginner"))["race"]
    await ben.ask("join_race", race=race)
    for wire, game in zip((ann, ben), await start(ann, race, ben), strict=True):
        await lose(wire, redis, game)
    await ann.expect("race", race=race, status="finished")

    race, (hers, his) = await paired(ann, ben)
    await lose(ben, redis, his)
    await win(ann, redis, hers)
    await ann.expect("race", race=race, status="finished", rated=True)

    ann.forget()
    assert (await ann.ask("ladder", level="beginner"))["code"] == "unavailable"
    race = (await ann.ask("seek_bot", level="beginner"))["race"]
    await win(ann, redis, *await games_in(1, ann))
    await ann.expect("race", race=race, status="finished")

    proxy.refusing = False
    await until(lambda: not redis.client.keys("*:race-unreported:*"))
    exported = await ann.ask("export")
    assert (exported["ratings"][0]["games"], exported["ladder"][0]["bot"]) == (1, "puddle")
