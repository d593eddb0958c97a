"""A store written by any released format still opens. Never edit a sample to make this pass."""

import time
from typing import get_args

import pytest

from _livemines_core.calendar import day_of
from _livemines_core.events import Header, Kind, unpack_event
from _livemines_core.modes import Mode
from livemines._redis.keys import STORE_FORMAT, central, spread
from tests.support.archives import AT_ONCE, ArchiveSite
from tests.support.boards import win
from tests.upgrades import sample

VERSIONS = range(1, STORE_FORMAT + 1)


def cut_to(answer, recorded):
    """The answer without the fields that have been added since."""
    if type(answer) is type(recorded) is dict:
        return {name: cut_to(answer.get(name), value) for name, value in recorded.items()}
    if type(answer) is type(recorded) is list and len(answer) == len(recorded):
        return list(map(cut_to, answer, recorded))
    return answer


@pytest.mark.parametrize(("version", "archives"), [(1, False), *((it, True) for it in VERSIONS)])
async def test_a_node_answers_as_the_one_that_wrote_the_store(
    connect, start_redis, start_node, tmp_path, version, archives
):
    redis, archive = await start_redis(), tmp_path / "archive.sqlite3"
    exchanges = sample.load(version, redis.client, archive)
    site = ArchiveSite(redis, None, f"sqlite:///{archive}")
    flags = (*site.flags, *AT_ONCE) if archives else ("--redis-url", redis.url)
    node = await start_node(*flags, "--rate-limits", "off")
    await site.settled()
    assert redis.client.get(central("format")) == b"%d" % STORE_FORMAT

    wire = await connect(node, hello=False)
    for exchange in exchanges:
        fields = dict(exchange["request"])
        answer = await wire.ask(fields.pop("type"), **fields)
        assert cut_to(answer, exchange["answer"]) == exchange["answer"], exchange["request"]

    ann = await connect(node, token=exchanges[0]["request"]["token"])
    (paused,) = (game for game, state in wire.games.items() if state["status"] == "paused")
    await ann.ask("watch", game=paused)
    assert (await win(ann, redis, paused))["result"]["clicks"] > 4
    assert (await ann.ask("rename", name="GUEST"))["code"] == "forbidden"

    (daily,) = (state for state in wire.games.values() if state["mode"] == "daily")
    days = daily["day"], day_of(int(time.time() * 1000))
    redis.client.rename(*(spread("daily", f"{day}:beginner") for day in days))
    newcomer = await connect(node)
    await win(newcomer, redis, game := (await newcomer.ask("play_daily", level="beginner"))["game"])
    assert newcomer.rows(game) == wire.rows(daily["game"])


def test_the_present_sample_holds_every_mode_and_every_kind_of_event(empty_site):
    client = empty_site.redis.client
    sample.load(STORE_FORMAT, client)
    logs = [client.lrange(key, 0, -1) for key in client.scan_iter("*:game:*", _type="list")]
    assert {Header.model_validate_json(log[0]).mode for log in logs} == set(get_args(Mode))
    assert {unpack_event(record).kind for log in logs for record in log[1:]} == set(Kind)
