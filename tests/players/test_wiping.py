"""What the stores' files hold of a player who has deleted themselves."""

from contextlib import suppress

import pytest
from redis import Redis

from livemines._games.logs import log_keys
from livemines._jobs.queue import enqueue
from livemines._players.wiping import RESTING, WIPE
from tests.support.boards import CORNER
from tests.support.processes import until
from tests.support.replay_files import small_evf, upload


def files_with(folder, text):
    found = []
    for file in folder.rglob("*"):
        with suppress(OSError):  # A folder, a socket, or a file that a rewrite has just replaced.
            found += [file.name] * (text.lower().encode() in file.read_bytes().lower())
    return found


@pytest.mark.slow
async def test_no_file_keeps_a_deleted_players_name_or_games_nor_anyones_address(
    start_node, connect, tmp_path
):
    data = tmp_path / "data"
    node = await start_node("--data-dir", data, "--trusted-proxies", "127.0.0.1")
    headers = {"X-Forwarded-For": "203.0.113.77"}
    ann, bob, eve = [
        await connect(node, name=name, headers=headers)
        for name in ("Annabelle", "Bobbington", "Evangeline")
    ]
    await ann.move(game := await ann.new_game(layout=CORNER), "reveal", 0, 0)
    await upload(node, ann, small_evf("Ann of the file"))
    await ann.ask("sign_in", secret="WRONGCODE")
    await ann.ask("find_race", code="WRONGCODE")
    await until(lambda: "archive.sqlite3-wal" in files_with(data, game), "the game to be archived")
    assert files_with(data, "Annabelle")
    assert files_with(data, "203.0.113.77") == []
    assert [name for name in files_with(data, "127.0.0.1") if name != "redis.log"] == []

    await ann.ask("delete_player")
    await ann.close()
    for trace in ("Annabelle", "Ann of the file", log_keys(game).log):
        await until(lambda: not files_with(data, trace), f"{trace} to go")  # noqa: B023
    await until(lambda: not any("sqlite" in name for name in files_with(data, game)))
    assert files_with(data, "Bobbington")

    # The next deletion waits for its turn, which comes within the hour.
    with Redis(unix_socket_path=(data / "redis.socket-path").read_text()) as redis:
        await until(lambda: redis.exists(RESTING))
        await bob.ask("delete_player")
        (_, queue, *_), _ = enqueue(WIPE, "files", 0)
        soon, hour = ((redis.time()[0] + it) * 1000 for it in (60, 3600))
        await until(lambda: redis.zcount(queue, soon, hour), "the wipe to be put off")
        redis.delete(RESTING)
        for command in enqueue(WIPE, "files", 1):
            redis.execute_command(*command)
    await until(lambda: not files_with(data, "Bobbington"), "the second wipe")
    assert (await eve.ask("ping"))["type"] == "pong"
