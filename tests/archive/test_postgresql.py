"""PostgreSQL as managed hosts offer it: behind TLS, a password and PgBouncer."""

import asyncio
import os
import shutil
import signal
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from sqlalchemy import literal, select

from livemines._archive.database import Database
from livemines._archive.engines import lock
from livemines._archive.errors import ArchiveUnavailable, WrongSettings
from livemines._archive.migrating import migrate
from tests.support.archives import PostgresServer, sql
from tests.support.processes import Process, free_port, output_of, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def managed(postgres):
    """A URL with a password, and the certificate that the server shows."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        server = await PostgresServer(folder).start()
        admin = await server.new_database()
        await sql(admin, "CREATE ROLE mines LOGIN PASSWORD 'hush'")
        await sql(admin, "CREATE DATABASE mines OWNER mines")
        await server.stop()
        data = folder / "data"
        await output_of(
            *("openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=test"),
            *("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "server.key"),
            *("-out", "server.crt"),
            cwd=data,
        )
        shutil.chown(data / "server.key", data.owner())
        (data / "pg_hba.conf").write_text(
            "host all test 127.0.0.1/32 trust\nhostssl all mines 127.0.0.1/32 scram-sha-256\n"
        )
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        await server.start()
        yield f"postgresql://mines:hush@127.0.0.1:{server.port}/mines", data / "server.crt"
        await server.stop()


def set_up(connection):
    lock(connection, exclusive=True)
    migrate(connection)


async def open_once(url):
    database = Database(url, epochs=None)
    try:
        await database.run(set_up, "set up", 60)
    finally:
        await database.close()


async def test_a_managed_hosts_url_works_as_it_is(managed, monkeypatch):
    url, certificate = managed
    await open_once(f"{url}?sslmode=require&channel_binding=require&connect_timeout=10")
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, "")  # This has the variable restored afterwards.
        monkeypatch.delenv(variable)
    system = ssl.get_default_verify_paths()._replace(cafile=str(certificate), capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: system)
    await open_once(f"{url}?sslrootcert=system".replace("postgresql:", "postgres:"))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("hush", "hushed", "password authentication failed"),
        (":hush", "", "no password supplied"),
        ("/mines?", "/mine?", 'database "mine" does not exist'),
        ("/mines?", "/postgres?", "permission denied for schema"),
        ("?", "?sslmode=disable", "pg_hba.conf"),
        ("?", "?sslmode=requir", "invalid sslmode value"),
        ("?", "?sslrootcert=system", "certificate verify failed"),
        ("?", "?sslmode=verify-full&sslrootcert=missing.pem", "missing.pem"),
        ("?", "?connect_timeout=soon", "connect_timeout"),
        ("?", "?pgbouncer=true", "the option pgbouncer"),
        ("hush", "hush%zz", "cannot be read"),
        ("hush", "a?hush=1", "cannot be read"),
        ("hush", "a@hush", "cannot be read"),
    ],
)
async def test_a_wrong_setting_is_named(managed, right, wrong, cause):
    with pytest.raises(WrongSettings, match=cause) as refusal:
        await open_once(f"{managed[0]}?".replace(right, wrong))
    assert "hush" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


async def test_a_server_that_is_down_is_no_wrong_setting():
    with pytest.raises(ArchiveUnavailable):
        await open_once(f"postgresql://mines:hush@127.0.0.1:{free_port()}/mines")


async def test_a_wrong_password_stops_a_first_start(managed, start_redis, refusal_to_serve):
    wrong, redis = managed[0].replace("hush", "hushed"), await start_redis()
    said = await refusal_to_serve("--redis-url", redis.url, "--database-url", wrong)
    assert "password authentication failed" in said


@pytest.fixture
async def pooled(postgres, cleanup):
    """A database's URL through PgBouncer, which shares two sessions among all transactions."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    port, bouncer = free_port(), Process()
    url = (await postgres.new_database()).replace(str(postgres.port), str(port))

    async def answers():
        assert bouncer.running
        with suppress(psycopg.OperationalError):
            return await sql(url, "SELECT 1")

    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # noqa: ASYNC240
        (config := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=test\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        bouncer.process = subprocess.Popen([program, "-q", config], user=user)  # noqa: ASYNC220
        cleanup(bouncer.end, signal.SIGKILL)
        await until(answers, "PgBouncer")
    return url


async def test_pgbouncer_may_give_each_transaction_another_session(pooled, cleanup):
    await open_once(pooled)
    cleanup((database := Database(pooled, epochs=None)).close)
    database.is_ready = True

    async def use(n):
        query = select(literal(n))
        for _ in range(20):  # psycopg would prepare a statement at its sixth use.
            assert await database.read(query) == [(n,)]
            assert await database.writing(lambda connection: connection.scalar(query)) == n

    await asyncio.gather(*map(use, range(5)))
