"""A fault before each step of an ending, a round, a rename and a deletion.

The client sends its last request once and never looks again, since asking again is what hides a
lost effect. The request must then have happened whole, or not at all. Only the stores are watched
until every job is done, and only then is the node asked anything.
"""

import json
import re
import time
from functools import partial
from itertools import count

import pytest

from livemines._games.logs import log_keys
from livemines._players.store import gone_key, player_key
from livemines._races.store import race_key
from tests.faults.tripwire import Tripwire, postgres_steps, redis_steps
from tests.support.archives import sql
from tests.support.boards import mines_of, plant_game, reveals_to_win, stored_game, win
from tests.support.processes import until
from tests.support.races import start

FAULTS = {
    "kill before Redis": ("redis", "kill"),
    "cut Redis": ("redis", "cut"),
    "lose Redis's answer": ("redis", "lose"),
    "kill before the database": ("database", "kill"),
    "cut the database": ("database", "cut"),
}
_SOON_MS = 8000


class Rig:
    """A node whose Redis and PostgreSQL are each behind a tripwire."""

    def __init__(self, redis, url, node, wires, connect):
        self.redis, self.url, self.node, self.wires = redis, url, node, wires
        self._connect = connect
        self.numbers = count()

    def name(self):
        return f"Player {next(self.numbers)}"

    async def connect(self, **fields):
        return await self._connect(self.node, **fields)

    async def rows(self, table, column, value):
        return len(await sql(self.url, f"SELECT 1 FROM {table} WHERE {column} = '{value}'"))

    def jobs(self):
        """Those that are running, or due soon."""
        client, soon = self.redis.client, time.time() * 1000 + _SOON_MS
        queues = client.keys("*:jobs:*")
        pipe = client.pipeline()
        for queue in queues:
            pipe.zrangebyscore(queue, 0, soon, withscores=True)
        found = {(q, *job) for q, jobs in zip(queues, pipe.execute(), strict=True) for job in jobs}
        return found if set(client.keys("*:jobs:*")) <= set(queues) else {(b"", b"a new queue", 0)}

    async def settle(self, tripwire=None):
        """Wait for the jobs. The leases that a fault strands are ended, to spare five seconds."""
        stranded = None

        async def is_done():
            nonlocal stranded
            if tripwire and tripwire.struck and stranded is None:
                stranded = {job for job in self.jobs() if job[1].startswith(b"!")}
                if not self.node.running:
                    await self.node.start()
                await until(self.node.is_healthy)
                for queue, job, _ in stranded & self.jobs():
                    self.redis.client.zadd(queue, {job: 1}, xx=True)
            jobs = self.jobs()
            for queue in {queue for queue, _, due in jobs if due == 1}:
                self.redis.client.spublish(queue.rpartition(b":")[0], "")
            return self.node.running and not jobs

        await until(is_done, "the jobs to be done")
        assert not self.redis.client.keys("*:jobs-set-aside")


async def ending(rig):
    ann = await rig.connect()
    time_ms = 9_000_000 - next(rig.numbers) * 60_000  # A record each time.
    game = plant_game(rig.redis, ann.player, "beginner", time_ms, left=1)
    state = await ann.ask("watch", game=game)
    ((x, y),) = reveals_to_win(stored_game(rig.redis, game))
    yield ann, "move", {"game": game, "n": state["n"] + 1, "action": "reveal", "x": x, "y": y}

    won = int(stored_game(rig.redis, game).ended)
    assert await rig.rows("games", "id", game) == await rig.rows("results", "game", game) == won
    assert (rig.redis.client.ttl(log_keys(game).log) == -1) == won
    profile = await (await rig.connect()).ask("profile", player=ann.id)
    record = profile["levels"][0]
    assert [profile["total"], record["played"], record["win_streak"], len(record["best"])] == [
        won
    ] * 4
    # All time, the week and the day, each again without flags.
    held = [key for key in rig.redis.client.keys("*:time:*:beginner") if _holds(rig, key, game)]
    assert len(held) == won * 6, held
    yield won


async def last_round(rig):
    ann, ben = await rig.connect(), await rig.connect()
    race = (await ann.ask("new_race", level="beginner"))["race"]
    await ben.ask("join_race", race=race)
    games = await start(ann, race, ben)
    await win(ann, rig.redis, games[0])
    x, y = mines_of(rig.redis, games[1])[0]
    yield ben, "move", {"game": games[1], "n": 1, "action": "reveal", "x": x, "y": y}

    ended = stored_game(rig.redis, games[1]).ended
    if ended:
        assert json.loads(rig.redis.client.get(race_key(race)))["status"] == "finished"
        assert not any(stored_game(rig.redis, game).facts.sealed for game in games)
        assert [await rig.rows("results", "game", game) for game in games] == [1, 1]
        archived = await sql(rig.url, f"SELECT body FROM documents WHERE id LIKE '{race}%'")
        assert len(archived) == 2, "the race and its round"
        assert "finished" in [json.loads(body).get("status") for (body,) in archived]
        viewer = await rig.connect()
        placings = (await viewer.ask("race_round", race=race, round=1))["rows"]
        assert [(it["player"], it["points"]) for it in placings] == [(ann.id, 2), (ben.id, 0)]
        state = await viewer.ask("watch_race", race=race)
        assert sorted(it["points"] for it in state["players"]) == [0, 2]
        await viewer.close()
    await ann.close()
    yield ended


async def rename(rig):
    old, new = rig.name(), rig.name()
    ann = await _with_a_win(rig, old)
    yield ann, "rename", {"name": new}

    renamed = bool(await rig.rows("players", "name", new))
    assert rig.redis.client.hget(player_key(ann.id), "name").decode() == (new if renamed else old)
    other = await rig.connect()
    assert (await other.ask("rename", name=new if renamed else old))["code"] == "forbidden"
    if renamed:
        assert (await other.ask("rename", name=old))["type"] == "welcome"
    yield renamed


async def deletion(rig):
    ann = await _with_a_win(rig, rig.name())
    yield ann, "delete_player", {}

    client = rig.redis.client
    kept = await rig.rows("players", "id", ann.id)
    assert client.exists(player_key(ann.id)) == kept
    owned = [await rig.rows(*it, ann.id) for it in (("games", "owner"), ("results", "player"))]
    assert owned == [kept, kept]
    (barred,) = client.keys("*:barred") or [b"none"]
    assert client.sismember(barred, ann.id) != kept
    assert client.exists(log_keys(ann.win).log) == kept
    assert (
        any(_holds(rig, key, ann.id) for key in client.keys("*:all-0:time:*:any:beginner")) == kept
    )
    if not kept:
        assert client.keys(f"*{ann.id}*") == [gone_key(ann.id).encode()]
        assert not any(_holds(rig, key, ann.id) for key in client.scan_iter(_type="zset"))
    yield not kept


async def _with_a_win(rig, name):
    ann = await rig.connect(name=name)
    ann.win = plant_game(rig.redis, ann.player)
    return ann


def _holds(rig, key, identifier):
    members = rig.redis.client.zrange(key, 0, -1)
    return identifier.encode() in b" ".join(members)


@pytest.fixture
def strike_each_step(postgres, start_redis, start_node, connect, cleanup):
    async def open_rig():
        redis, url = await start_redis(), await postgres.new_database()
        wires = {
            "redis": await Tripwire(redis.port, redis_steps).start(),
            "database": await Tripwire(postgres.port, postgres_steps).start(),
        }
        for wire in wires.values():
            cleanup(wire.stop)
        node = await start_node(
            *("--redis-url", f"redis://127.0.0.1:{wires['redis'].port}"),
            *("--database-url", re.sub(r":\d+/", f":{wires['database'].port}/", url)),
            *("--rate-limits", "off", "--race-countdown-seconds", "0.05"),
        )
        return Rig(redis, url, node, wires, connect)

    async def strike(scenario, fault, steps):
        """Gives, for each step that it struck, whether the request took effect."""
        rig, (store, how), outcomes = await open_rig(), FAULTS[fault], []
        tripwire = rig.wires[store]
        for step in steps:
            wire, request, fields = await anext(stages := scenario(rig))
            await rig.settle()
            tripwire.arm(step, rig.node.kill if how == "kill" else None, after=how == "lose")
            wire.forget()
            await wire.send(request, ref=0, **fields)
            await until(partial(_is_answered, wire))
            try:
                await rig.settle(tripwire)
                await tripwire.disarm()
                await rig.settle(tripwire)  # It may have struck just as the last job ended.
                happened = await anext(stages)
                await wire.close()
            except Exception as error:
                error.add_note(f"{fault} at step {step}: {tripwire.struck}\n{rig.node.log[-2000:]}")
                raise
            if not tripwire.struck:
                assert happened
                break
            print(scenario.__name__, fault, step, tripwire.struck, happened, sep=" | ")
            outcomes.append(happened)
        return outcomes

    return strike


def _is_answered(wire):
    answers = (it for it in wire.heard if it.get("ref") == 0 or it["type"] == "update")
    return wire.socket.close_code or any(answers)


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("scenario", [ending, last_round, rename, deletion])
async def test_a_fault_at_any_step_leaves_all_or_nothing(strike_each_step, scenario, fault):
    assert any(await strike_each_step(scenario, fault, count(1)))


@pytest.mark.parametrize(
    ("scenario", "fault", "step"),
    [(ending, "kill before Redis", 3), (deletion, "cut Redis", 6)],
)
async def test_a_fault_in_the_middle_is_made_good(strike_each_step, scenario, fault, step):
    assert await strike_each_step(scenario, fault, [step]) == [True]
