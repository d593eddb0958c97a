"""People play, rename, rate, ban and delete, while each part dies and Redis loses its data."""

from itertools import count
from random import Random

import pytest

from tests.support.archives import ArchiveSite, sql
from tests.support.boards import lose, plant_win, win
from tests.support.processes import until
from tests.support.snapshots import emptying, rebuilt, snapshot


class Person:
    """What one player has been told."""

    def __init__(self, wire):
        self.wire, self.name = wire, wire.player["name"]
        self.history, self.times = [], []
        self.rating, self.state = None, "here"


class Story:
    def __init__(self, site, cut_database, connect, livemines, seed):
        self.site, self.redis, self.node = site, site.redis, site.node
        self.cut_database, self.connect, self.livemines = cut_database, connect, livemines
        self.random, self.numbers, self.people = Random(seed), count(), []

    @property
    def here(self):
        return [it for it in self.people if it.state == "here"]

    async def act(self):
        """One of everything. Two newcomers make up for the two who go."""
        self.people += [Person(await self.connect(self.node)) for _ in range(4 - len(self.here))]
        winner, loser, banned, deleted = self.random.sample(self.here, 4)
        for person in (winner, banned, deleted):
            await self.win(person)
        await self.match(winner, loser)
        loser.name = f"Player {next(self.numbers)}"
        assert (await loser.wire.ask("rename", name=loser.name))["type"] == "welcome"
        assert (
            await self.livemines("admin", *self.site.flags, "ban", banned.wire.id)
        ).returncode == 0
        assert (await deleted.wire.ask("delete_player"))["type"] == "done"
        banned.state, deleted.state = "banned", "deleted"

    async def win(self, person):
        time_ms = 9000 + self.random.randrange(90) * 100 + next(self.numbers)
        person.history.append((await plant_win(person.wire, self.redis, time_ms=time_ms))["game"])
        person.times.append(time_ms)

    async def match(self, winner, loser):
        for person in (winner, loser):
            person.wire.forget()
            await person.wire.ask("seek", level="beginner")
        for person, end in ((loser, lose), (winner, win)):
            game = (await person.wire.expect("game", mode="race"))["game"]
            await end(person.wire, self.redis, game)
            person.history.append(game)
        race = await winner.wire.expect(
            "race", status="finished", where=lambda it: "rating_change" in it["players"][0]
        )
        for person in (winner, loser):
            person.rating = next(
                it["rating"] for it in race["players"] if it["player"] == person.wire.id
            )
            await person.wire.ask("leave_race", race=race["race"])

    async def stored(self):
        """Only results that have yet to reach the database may be lost."""
        games = {game for it in self.people if it.state != "deleted" for game in it.history}

        async def has_all():
            found = await sql(self.site.url, "SELECT id FROM games JOIN results ON id = game")
            return games <= {game for (game,) in found}

        await until(has_all, "the results to reach the database")

    async def kill_the_node(self):
        await self.act()
        await self.node.kill()
        await self.node.start()

    async def kill_redis(self):
        await self.act()
        await self.redis.kill()
        await self.redis.start()

    async def lose_the_database_for_a_while(self):
        await self.act()
        async with self.cut_database():
            await self.win(self.here[0])

    async def empty_redis(self):
        await self.act()
        await self.stored()
        await rebuilt(emptying(self.redis), self.node)

    async def roll_redis_back(self):
        roll_back = snapshot(self.redis)
        await self.act()
        await self.stored()
        await rebuilt(roll_back, self.node)

    async def check(self):
        await until(self.node.is_healthy)
        await self.stored()
        for person in self.people:
            wire = await self.connect(self.node, hello=False)
            answer = await wire.ask("hello", protocol=1, token=person.wire.token)
            assert (answer["type"] == "welcome") == (person.state == "here"), answer
            await person.wire.close()
            person.wire = wire if person.state == "here" else person.wire
        viewer = self.here[0].wire
        rows = (await viewer.ask("leaderboard", level="beginner"))["rows"]
        expected = sorted((min(it.times), it.name) for it in self.here if it.times)
        assert [(row["time_ms"], row["name"]) for row in rows] == expected
        streaks = (await viewer.ask("leaderboard", level="beginner", by="streak"))["rows"]
        assert {it["name"] for it in streaks} == {name for _, name in expected}
        for person in self.people:
            profile = await viewer.ask("profile", player=person.wire.id)
            assert (profile.get("code") == "not_found") == (person.state == "deleted")
        for person in self.here:
            export = await person.wire.ask("export")
            profile = export["profile"]
            for games in (export["history"], export["games"], profile["history"]):
                assert sorted(it["game"] for it in games) == sorted(person.history)
            assert profile["levels"][0]["won"] == len(person.times)
            assert [it["rating"] for it in profile["ratings"]] == [person.rating][
                : bool(person.rating)
            ]


@pytest.mark.parametrize("rounds", [1, pytest.param(4, marks=pytest.mark.long)])
@pytest.mark.timeout(600)
async def test_the_record_agrees_with_what_clients_were_told(
    start_redis, start_node, breakable_database, connect, livemines, seed, rounds
):
    url, cut = breakable_database
    site = ArchiveSite(await start_redis("--appendfsync", "always"), None, url)
    node = await start_node(*site.flags, "--rate-limits", "off", "--race-countdown-seconds", 0.05)
    story = Story(site._replace(node=node), cut, connect, livemines, seed)
    faults = story.kill_the_node, story.kill_redis, story.lose_the_database_for_a_while
    faults += story.empty_redis, story.roll_redis_back
    for fault in story.random.sample(faults * rounds, len(faults) * rounds):
        print(fault.__name__)
        await fault()
        await story.check()
