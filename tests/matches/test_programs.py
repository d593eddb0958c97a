"""Seeking from `livemines.client` and `livemines bot`."""

import asyncio

from livemines.client import connect as connect_client
from tests.support.boards import mines_of
from tests.support.processes import run_livemines, until


async def test_a_client_seeks_across_a_restart_and_meets_the_built_in_bot(start_site):
    redis, doomed, node = await start_site(nodes=2)
    async with connect_client(doomed.url) as client:
        given_up = asyncio.create_task(client.seek("expert"))
        await until(lambda: redis.client.keys("*:seekers:bots:expert"))
        given_up.cancel()
        await until(lambda: not redis.client.keys("*:seekers:*"))

        seeking = asyncio.create_task(client.seek("beginner"))
        await until(lambda: redis.client.keys("*:seekers:bots:beginner"))
        await doomed.kill()
        await doomed.start()
        flags = "--seek", "--level", "beginner", "--pace", "500", "--games", "1"
        bot = asyncio.create_task(run_livemines("bot", node.url, *flags))
        race = await seeking
        game = await race.next_game()
        await game.reveal(*mines_of(redis, game.id)[0])
        await race.finished()
        assert "Won 1 of 1" in (await bot).stdout
        assert race.rated
        await until(lambda: all(racer.rating != 1500 for racer in race.players))
