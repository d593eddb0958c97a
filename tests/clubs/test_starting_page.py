from tests.support.archives import sql
from tests.support.processes import until


async def test_a_lost_answer_makes_one_club_and_opens_it(visit, node, redis, start_proxy):
    proxy = await start_proxy(node.port)
    tab = await visit("/clubs", url=proxy.url)
    owned = f"SELECT id FROM clubs WHERE owner = '{(await tab.player())['id']}'"
    await tab.page.get_by_label("Club name").fill("Lunch")
    proxy.dropping_replies = True
    await tab.button("Start the club").click()
    [(club,)] = await until(lambda: sql(redis.database_url, owned), "the club to be made")
    proxy.dropping_replies = False
    proxy.cut()
    await tab.says("Season 1")
    assert club in tab.page.url
    assert len(await sql(redis.database_url, owned)) == 1
