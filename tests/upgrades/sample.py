"""A sample store as JSON lines: its keys, its archive, then what a node answered about them.

Redis's own files would not do. They hold the dates on which the keys expire.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, create_engine, inspect

from livemines._archive.migrating import migrate, revision_of

_LIFETIME_SECONDS = 3600


def path_of(version):
    return Path(__file__).with_name(f"format-{version}.jsonl")


def _spelt(word):
    if not isinstance(word, bytes):
        return word
    text = word.decode(errors="replace")
    return text if text.isprintable() and "\ufffd" not in text else {"hex": word.hex()}


def _contents(client, key):
    """The command that writes a key, and its arguments."""
    match client.type(key):
        case b"string":
            return "SET", [client.get(key)]
        case b"list":
            return "RPUSH", client.lrange(key, 0, -1)
        case b"set":
            return "SADD", sorted(client.smembers(key))
        case b"hash":
            return "HSET", [word for pair in client.hgetall(key).items() for word in pair]
        case b"zset":
            rows = client.zrange(key, 0, -1, withscores=True, score_cast_func=bytes.decode)
            return "ZADD", [word for member, score in rows for word in (score, member)]
        case b"stream":
            position, fields = client.xrevrange(key, count=1)[0]
            return "XADD", [position, *(word for pair in fields.items() for word in pair)]


def save(version, client, archive, exchanges):
    lines = []
    for key in sorted(client.keys()):
        command, words = _contents(client, key)
        write = [command, *map(_spelt, (key, *words))]
        lines.append({"write": write, "expires": client.ttl(key) >= 0})
    with closing(sqlite3.connect(archive)) as connection:
        lines += [{"sql": statement} for statement in connection.iterdump()]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines + exchanges)
    path_of(version).write_text(text, "utf-8")


def load(version, client, archive=None):
    """Write the keys, and the archive if there is a file for it. Gives the exchanges."""
    lines = list(map(json.loads, path_of(version).read_text("utf-8").splitlines()))
    for line in lines:
        if write := line.get("write"):
            client.execute_command(
                *(bytes.fromhex(w["hex"]) if type(w) is dict else w for w in write)
            )
            if line["expires"]:
                client.expire(write[1], _LIFETIME_SECONDS)
    if archive:
        with closing(sqlite3.connect(archive)) as connection:
            connection.executescript("\n".join(line["sql"] for line in lines if "sql" in line))
    return [line for line in lines if "request" in line]


async def copy_to_postgresql(archive, url):
    """The same tables and rows, as a server that had PostgreSQL from the start would have them."""
    source, target = (create_engine(it) for it in (f"sqlite:///{archive}", url))
    with source.connect() as old, target.begin() as new:
        if revision := revision_of(old):
            migrate(new, revision)
            (tables := MetaData()).reflect(new)
            for table in tables.sorted_tables:
                if not inspect(old).has_table(table.name):
                    # A node drops a release's table once it has moved the rows.
                    table.drop(new)
                    continue
                new.execute(table.delete())
                if rows := old.execute(table.select()).mappings().all():
                    new.execute(table.insert(), rows)
    for engine in (source, target):
        engine.dispose()
