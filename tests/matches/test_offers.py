"""Challenges and reactions. Neither uses the queue, so these share the usual nodes."""

from livemines._redis.keys import central
from tests.support.processes import until
from tests.support.races import games_in


async def listening(redis, wire):
    await wire.ask("watch_challenges")
    channel = central(f"challenge-to:{wire.id}")
    await until(lambda: redis.client.pubsub_shardnumsub(channel)[0][1])


async def challenge(wire, rival):
    return await wire.ask("challenge", player=rival.id, level="beginner")


async def incoming(wire):
    return await wire.expect("challenged", lambda m: "challenge" in m)


async def test_an_accepted_challenge_is_one_unrated_match(connect, node, other_node, redis):
    ann, ben, third = await connect(node), await connect(other_node), await connect(node)
    await listening(redis, ben)
    assert (await challenge(ann, ben))["status"] == "pending"
    assert "another offer" in (await challenge(third, ben))["message"]
    asked = await incoming(ben)
    assert (asked["by"], asked["level"]) == (ann.player, "beginner")
    answer = {"challenge": asked["challenge"], "accept": True}
    assert (await third.ask("answer_challenge", **answer))["code"] == "not_found"
    race, again = [await ben.ask("answer_challenge", **answer) for _ in range(2)]
    assert (race["rated"], race["match"], race["race"]) == (False, True, again["race"])
    await ann.expect("challenge_sent", status="accepted", race=race["race"])
    await games_in(1, ann, ben)
    assert "in a match" in (await challenge(third, ben))["message"]


async def test_a_challenge_can_be_declined_withdrawn_or_turned_off(
    connect, node, other_node, redis
):
    ann, cat, ben = await connect(node), await connect(node), await connect(other_node)
    assert "not taking" in (await challenge(ann, ben))["message"]
    assert (await challenge(ann, ann))["code"] == "bad_message"
    await listening(redis, ben)
    await challenge(ann, ben)
    await ben.ask("answer_challenge", challenge=(await incoming(ben))["challenge"], accept=False)
    await ann.expect("challenge_sent", status="declined")
    assert "Wait a minute" in (await challenge(ann, ben))["message"]

    await challenge(cat, ben)
    withdrawn = (await incoming(ben))["challenge"]
    ben.forget()
    await cat.close()
    await ben.expect("challenged", challenge=None)
    late = await ben.ask("answer_challenge", challenge=withdrawn, accept=True)
    assert late["code"] == "not_found"

    await ben.send("unfollow", topic="challenges")
    await until(
        lambda: not redis.client.pubsub_shardnumsub(central(f"challenge-to:{ben.id}"))[0][1]
    )
    assert "not taking" in (await challenge(await connect(node), ben))["message"]


async def test_reactions_are_presets_that_cross_nodes_and_are_limited_for_each_player(
    connect, node, other_node, redis
):
    host, fan, muted = await connect(node), await connect(other_node), await connect(other_node)
    race = (await host.ask("new_race", level="beginner", listed=False))["race"]
    for wire in (fan, muted):
        await wire.ask("watch_reactions", race=race)
    await muted.send("unfollow", topic="reactions")
    await muted.ask("ping")
    await until(lambda: redis.client.pubsub_shardchannels(f"*:reactions:{race}"))
    assert (await host.ask("react", race=race, reaction="you stink"))["code"] == "bad_message"
    assert (await host.ask("react", race="nowhere", reaction="wow"))["code"] == "not_found"
    for _ in range(3):
        await host.ask("react", race=race, reaction="wow")
    assert (await fan.expect("reaction", reaction="wow"))["player"] == host.player
    second_tab = await connect(other_node, token=host.token)
    assert (await second_tab.ask("react", race=race, reaction="wow"))["code"] == "rate_limited"
    await muted.ask("ping")
    assert "reaction" not in [message["type"] for message in muted.heard]
