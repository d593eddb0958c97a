import asyncio
import json

from livemines._players.store import gone_key
from tests.support.boards import lose, plant_win


def everything_in(redis):
    return b"".join(path.read_bytes() for path in redis.directory.rglob("*.aof"))


async def test_a_token_brings_a_guest_back_and_only_its_hash_is_stored(connect, node, redis):
    guest = await connect(node)
    secrets = [guest.token]
    for kind in ("recovery_key", "device_code"):
        secrets.append((await guest.ask("new_secret", kind=kind))["secret"].replace("-", ""))
    back = await connect(node, token=guest.token, name="Ignored", bot=True)
    assert back.player == guest.player
    stored = everything_in(redis)
    assert guest.id.encode() in stored
    assert not [secret for secret in secrets if secret[-8:].encode() in stored]


async def test_hello_must_come_first_with_a_known_token(connect, node):
    wire, known = await connect(node, hello=False), await connect(node)
    key = (await known.ask("new_secret", kind="recovery_key"))["secret"]
    assert "`hello`" in (await wire.ask("live"))["message"]
    assert "`protocol`" in (await wire.ask("hello", protocol=2))["message"]
    for token in ("", "nonsense", f"{known.id}.guess", key):
        assert (await wire.ask("hello", protocol=1, token=token))["code"] == "forbidden"
    await wire.hello()


async def test_a_taken_name_gets_a_variant_on_arrival_and_a_refusal_later(connect, empty_site):
    first = await connect(empty_site.node, name="Alice")
    second = await connect(empty_site.node, name="ALICE")
    assert (first.player["name"], second.player["name"][:6]) == ("Alice", "ALICE ")
    assert "taken" in (await second.ask("rename", name="\u0410lice"))["message"]
    assert (await first.ask("rename", name="alice"))["player"]["name"] == "alice"
    await first.ask("rename", name="Other")
    assert (await second.ask("rename", name="Alice"))["player"]["name"] == "Alice"


async def test_a_rename_reaches_the_players_other_devices(connect, node, other_node):
    here = await connect(node)
    there = await connect(other_node, token=here.token)
    await here.ask("rename", name=here.id)
    assert (await there.expect("welcome"))["player"]["name"] == here.id


async def test_a_device_code_works_once_however_it_is_typed(connect, node, other_node):
    old, new, late = await connect(node), await connect(other_node), await connect(node)
    code = (await old.ask("new_secret", kind="device_code"))["secret"]
    welcome = await new.ask("sign_in", secret=f" {code.lower().replace('-', ' ')}\n")
    assert (welcome["player"], welcome["token"] != old.token) == (old.player, True)
    assert (await late.ask("sign_in", secret=code))["code"] == "forbidden"
    game = await old.new_game("beginner")
    assert (await new.ask("watch", game=game))["seat"] == 0


async def test_a_device_code_expires(connect, empty_site):
    redis, node = empty_site
    await (await connect(node)).ask("new_secret", kind="device_code")
    (key,) = redis.client.keys("*:code:*")
    assert 0 < redis.client.ttl(key) <= 600


async def test_signing_out_others_spares_this_device_and_the_latest_key(connect, node, other_node):
    owner, other = await connect(node), await connect(other_node)
    old_key, key = [(await owner.ask("new_secret", kind="recovery_key"))["secret"] for _ in "12"]
    assert (await other.ask("sign_in", secret=old_key))["code"] == "forbidden"
    await other.ask("sign_in", secret=key)
    code = (await other.ask("new_secret", kind="device_code"))["secret"]

    assert (await owner.ask("sign_out_others"))["type"] == "done"
    assert await other.closed() == 4403
    wire = await connect(node, hello=False)
    assert (await wire.ask("hello", protocol=1, token=other.token))["code"] == "forbidden"
    await wire.hello()
    assert (await wire.ask("sign_in", secret=code))["code"] == "forbidden"
    assert (await wire.ask("sign_in", secret=key))["player"] == owner.player
    assert (await owner.ask("ping"))["type"] == "pong"


async def test_guessing_codes_is_limited_across_connections(connect, start_node, start_redis):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--sign-in-attempts", "3")
    code = (await (await connect(node)).ask("new_secret", kind="device_code"))["secret"]
    guesses = ["AAAA-AAAA"] * 3 + [code]
    answers = [await (await connect(node)).ask("sign_in", secret=guess) for guess in guesses]
    assert [answer["code"] for answer in answers] == ["forbidden"] * 3 + ["rate_limited"]
    assert answers[-1]["retry_ms"] > 0


async def test_only_wrong_secrets_count_however_many_come_at_once(connect, start_node, start_redis):
    node = await start_node("--redis-url", (await start_redis()).url)
    wires = [await connect(node) for _ in range(40)]
    key = (await wires[0].ask("new_secret", kind="recovery_key"))["secret"]

    async def outcomes(secret):
        answers = await asyncio.gather(*(wire.ask("sign_in", secret=secret) for wire in wires))
        return sorted(answer.get("code", answer["type"]) for answer in answers)

    assert await outcomes(" ") == ["forbidden"] * 40
    assert await outcomes(key) == ["welcome"] * 40
    assert await outcomes("AAAA-AAAA") == ["forbidden"] * 10 + ["rate_limited"] * 30


async def test_a_used_code_works_again_only_for_the_attempt_that_used_it(connect, node):
    owner, new = await connect(node), await connect(node)
    code = (await owner.ask("new_secret", kind="device_code"))["secret"]
    for _ in range(2):
        assert (await new.ask("sign_in", secret=code, attempt="a" * 16))["player"] == owner.player
    for other in ({}, {"attempt": "b" * 16}):
        assert (await new.ask("sign_in", secret=code, **other))["code"] == "forbidden"


async def test_former_keys_can_be_kept_until_a_new_one_is_confirmed(connect, node):
    owner, other = await connect(node), await connect(node)

    async def working():
        return [key for key in keys if "player" in await other.ask("sign_in", secret=key)]

    assert not (await owner.ask("account"))["has_recovery_key"]
    request = {"kind": "recovery_key", "keep_former": True}
    keys = [(await owner.ask("new_secret", **request))["secret"] for _ in range(3)]
    assert (await owner.ask("account"))["has_recovery_key"]
    assert await working() == keys
    for _ in range(2):
        assert (await owner.ask("confirm_key", secret=keys[1]))["type"] == "done"
    for void in (keys[2], owner.token):
        assert (await owner.ask("confirm_key", secret=void))["code"] == "forbidden"
    assert await working() == [keys[1]]
    assert (await connect(node, token=owner.token)).player == owner.player


async def test_an_export_has_every_game_and_no_hidden_mine(connect, node, redis):
    player = await connect(node)
    won = (await plant_win(player, redis))["game"]
    open_games = [await player.new_game(layout=["*" + "." * 99] * 100) for _ in range(4)]
    pages = [await player.ask("export")]
    while "next" in pages[-1]:
        pages.append(await player.ask("export", after=pages[-1]["next"]))
    exported = {game["game"]: game for page in pages for game in page["games"]}
    assert len(pages) > 1
    assert set(exported) == {won, *open_games}
    assert pages[0]["profile"]["history"][0]["game"] == won
    assert exported[won]["moves"]
    assert "*" not in json.dumps([exported[game] for game in open_games])


async def test_deleting_leaves_nothing_of_the_player_but_shared_games(connect, empty_site):
    redis, node = empty_site
    player, friend = await connect(node, name="Zelda"), await connect(node)
    for level, time_ms in [("beginner", 9000), ("intermediate", 50_000), ("expert", 99_000)]:
        won = (await plant_win(player, redis, level, time_ms))["game"]
    shared = await player.new_game("expert", coop=True)
    await friend.ask("join_game", game=shared, invite=player.games[shared]["invite"])
    await lose(player, redis, shared)

    assert (await player.ask("delete_player"))["type"] == "done"
    assert await player.closed() == 4403
    assert (await friend.ask("replay", game=won))["code"] == "not_found"
    assert (await friend.ask("replay", game=shared))["players"][0]["name"] == "Deleted player"
    assert redis.client.keys(f"*{player.id}*") == [gone_key(player.id).encode()]
    assert redis.client.keys("*:ranks:*-*") == []
    assert (await friend.ask("rename", name="Zelda"))["type"] == "welcome"
