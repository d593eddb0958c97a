"""The compose file's services as processes on loopback addresses, for want of a Docker engine."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.processes import Process, clean_environment, free_port, output_of, until
from tests.support.programs import ROOT, fetched, found_or_fetched

DOCKERFILE = (ROOT / "Dockerfile").read_text()
HEALTH_CHECK, COMMAND = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))


async def compose_config(dotenv=""):
    """The stack as Compose reads it, beside a `.env` with this text."""
    with TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docker-compose.yml", folder)
        shutil.copytree(ROOT / "deploy", Path(folder, "deploy"))
        Path(folder, ".env").write_text(dotenv)  # noqa: ASYNC240
        program = await found_or_fetched("docker-compose")
        return json.loads(await output_of(program, "config", "--format", "json", cwd=folder))


async def caddy_program():
    """As new as the image's. Older ones forget which of the nodes found by DNS have failed."""
    return await fetched("caddy", ">=2.11.2")


async def caddy_config(service, **env):
    """What the service's own command would run."""
    shell, flag, line = service["command"]
    line = line.replace("$$", "$").replace("caddy run", f"'{await caddy_program()}' adapt")
    line = line.replace("/etc/caddy/", "")
    env = service["environment"] | env
    return json.loads(await output_of(shell, flag, line, cwd=ROOT / "deploy", env=env))


class Names(asyncio.DatagramProtocol):
    """Stands in for Docker's DNS, which answers a service's name with each replica's address."""

    def __init__(self):
        self.addresses = []

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, asker):
        question = query[12 : query.index(0, 12) + 5]
        known = question == b"\x06server\x00\x00\x01\x00\x01"
        record = b"\xc0\x0c\x00\x01\x00\x01\x00\x00\x00\x00\x00\x04"
        answers = [record + socket.inet_aton(address) for address in self.addresses if known]
        head = query[:2] + b"\x85\x80\x00\x01" + len(answers).to_bytes(2) + bytes(4)
        self.transport.sendto(head + question + b"".join(answers), asker)


class Caddy(Process):
    """The Caddyfile as it is, but for the ports and whom it asks for the nodes' addresses."""

    def __init__(self, directory):
        self.port = free_port()
        self.names = Names()
        self.authority = directory / "caddy/pki/authorities/local/root.crt"
        self._directory = directory

    async def start(self, service, host, node_port):
        self._dns, _ = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: self.names, ("127.0.0.1", 0)
        )
        resolver = {"addresses": [f"udp/127.0.0.1:{self._dns.get_extra_info('sockname')[1]}"]}

        def on_loopback(part):
            if part.get("source") == "a":
                assert part["port"] == COMMAND[-1]
                part |= {"port": str(node_port), "resolver": resolver}
            if "listen" in part:
                part["listen"] = [f"127.0.0.1:{self.port}"]
                part["automatic_https"] = {"disable_redirects": True}
            return part

        config = await caddy_config(service, SITE=f"{host}:{self.port}")
        config = json.loads(json.dumps(config), object_hook=on_loopback)
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (file := self._directory / "caddy.json").write_text(json.dumps(config))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._directory))
        with (self._directory / "caddy.log").open("w") as log:
            self.process = subprocess.Popen(
                [await caddy_program(), "run", "--config", file],
                stderr=log,
                env=clean_environment(**homes),
            )
        await until(self._listens, "Caddy")
        return self

    async def close(self):
        await self.kill()
        self._dns.close()

    def _listens(self):
        assert self.running, (self._directory / "caddy.log").read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
