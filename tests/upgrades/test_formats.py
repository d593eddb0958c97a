"""A store written by any released format still opens. Never edit a sample to make this pass."""

import time
from typing import get_args

import pytest

from _livemines_core.calendar import day_of
from _livemines_core.events import Header, Kind, unpack_event
from _livemines_core.modes import Mode
from livemines._redis.keys import STORE_FORMAT, central
from tests.support.archives import AT_ONCE, ArchiveSite
from tests.support.boards import win
from tests.upgrades import sample

VERSIONS = range(1, STORE_FORMAT + 1)


# In a profile's levels. Two are gone, and a removed win now ends a streak. See the changelog.
CHANGED = {"streak", "best_streak", "win_streak"}


def cut_to(answer, recorded):
    """The answer without the fields, and the records of hard boards, that have been added since."""
    if type(answer) is type(recorded) is dict:
        if "played" in recorded and "win_streak" in answer:
            answer = answer | {name: recorded[name] for name in CHANGED if name in recorded}
        return {name: cut_to(answer.get(name), value) for name, value in recorded.items()}
    if type(answer) is type(recorded) is list:
        if len(answer) != len(recorded):
            answer = [it for it in answer if not (type(it) is dict and it.get("hard"))]
        return list(map(cut_to, answer, recorded)) if len(answer) == len(recorded) else answer
    return answer


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_node_answers_as_the_one_that_wrote_the_store(
    connect, start_redis, start_node, database_url, tmp_path, version
):
    redis, archive = await start_redis(), tmp_path / "archive.sqlite3"
    exchanges = sample.load(version, redis.client, archive)
    if database_url.startswith("postgresql"):
        await sample.copy_to_postgresql(archive, database_url)
    site = ArchiveSite(redis, None, database_url)
    node = await start_node(*site.flags, *AT_ONCE, "--rate-limits", "off", "--keep-guest-days", 1e5)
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
    newcomer = await connect(node)
    again = await newcomer.ask("play_past_daily", day=daily["day"], level="beginner")
    if daily["day"] == day_of(int(time.time() * 1000)):
        again = await newcomer.ask("play_daily", level="beginner")
    await win(newcomer, redis, again["game"])
    assert newcomer.rows(again["game"]) == wire.rows(daily["game"])


async def test_the_present_sample_holds_every_mode_and_every_kind_of_event(start_redis):
    client = (await start_redis()).client
    sample.load(STORE_FORMAT, client)
    logs = [client.lrange(key, 0, -1) for key in client.scan_iter("*:game:*", _type="list")]
    assert {Header.model_validate_json(log[0]).mode for log in logs} == set(get_args(Mode))
    assert {unpack_event(record).kind for log in logs for record in log[1:]} == set(Kind)
