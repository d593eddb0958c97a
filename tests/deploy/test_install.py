"""Every way to get livemines gives a game that runs outside the checkout."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from livemines._archive.migrating import REVISIONS
from tests.deploy.stack import DOCKERFILE
from tests.support.processes import output_of, run
from tests.support.programs import ROOT

PACKAGES = {"server/": "", "shared/": "", "client_web/": "_livemines_web/"}


@pytest.fixture
async def checkout(tmp_path):
    """What a clone would hold if everything were committed."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This is not a git checkout")
    listed = await output_of("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).exists():
            (copy := tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
    return tmp_path / "checkout"


async def check_fonts_and_languages(node, prefix):
    fonts = list((ROOT / "client_web/fonts").glob("*.woff2"))
    subjects = list((ROOT / "client_web/locales").glob("*/play.json"))
    assert fonts
    assert len(subjects) > 1
    for font in fonts:
        assert (await node.get(f"{prefix}fonts/{font.name}"))[2] == font.read_bytes()
    for subject in subjects:
        served = {}
        for part in ("json", "later.json"):
            path = f"{prefix}locales/{subject.parent.name}.{part}"
            served |= json.loads((await node.get(path))[2])
        assert json.loads(subject.read_bytes()).items() <= served.items()


@pytest.fixture
def check_it_plays(start_node, connect, tmp_path):
    async def check(*program, env=None):
        node = await start_node("--data-dir", tmp_path / "data", program=program, env=env)
        script = re.search(r'src="(.*?main.js)"', (await node.get("/"))[2].decode())[1]
        assert (await node.get(script))[0] == 200
        await check_fonts_and_languages(node, script.removesuffix("main.js"))
        assert (await node.get("/service-worker.js"))[0] == 200
        with closing(sqlite3.connect(tmp_path / "data/archive.sqlite3")) as archive:
            assert archive.execute("SELECT * FROM alembic_version").fetchall() == [(REVISIONS[-1],)]
        player = await connect(node)
        game = await player.new_game("intermediate", no_guess=True)
        assert (await player.move(game, "reveal", 8, 8))["type"] == "update"
        return node

    return check


async def installed(what, tmp_path):
    """The command, in a new environment."""
    uv, environment = find_uv_bin(), tmp_path / "environment"
    await output_of(uv, "venv", "--python", sys.executable, environment, cwd=tmp_path)
    await output_of(uv, "pip", "install", "--python", environment, what, cwd=tmp_path)
    return environment / "bin/livemines"


async def test_a_wheel_built_from_the_sdist_is_whole_and_plays(checkout, tmp_path, check_it_plays):
    sources = {
        inside + file.relative_to(checkout / folder).as_posix()
        for folder, inside in PACKAGES.items()
        for file in (checkout / folder).rglob("*")
        if file.is_file() and not file.name.endswith(".d.ts")
    }
    # With no flags, uv builds the sdist and then the wheel from that.
    await output_of(find_uv_bin(), "build", "--out-dir", tmp_path, cwd=checkout)
    shutil.rmtree(checkout)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources
    await check_it_plays(await installed(wheel, tmp_path))


@pytest.mark.long
async def test_an_install_from_a_git_url_plays(checkout, tmp_path, check_it_plays):
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (("init",), ("add", "."), ("commit", "--no-verify", "-m", "Everything")):
        await output_of("git", *author, *step, cwd=checkout)
    command = await installed(f"git+{checkout.as_uri()}", tmp_path)
    shutil.rmtree(checkout)
    await check_it_plays(command)


@pytest.mark.long
async def test_the_dockerfiles_steps_build_a_server_from_its_pins(
    checkout, tmp_path, check_it_plays
):
    (source := tmp_path / "source").mkdir()
    admitted = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    stage = DOCKERFILE.split("FROM")[1].replace("/opt/livemines", str(tmp_path / "image"))
    for step, operands in re.findall(r"^(COPY|RUN) (.*)", stage, re.M):
        if step == "RUN":
            await output_of("sh", "-c", operands, cwd=source)
            continue
        *names, target = shlex.split(operands)
        for name in names:
            assert name in admitted
            copy = shutil.copytree if (checkout / name).is_dir() else shutil.copy
            copy(checkout / name, source / target)
    pins = (source / "requirements.txt").read_text()
    for line in (await output_of(tmp_path / "image/bin/pip", "freeze")).splitlines():
        assert line.startswith("livemines") or line.lower().replace("_", "-") in pins
    shutil.rmtree(source)
    await check_it_plays(tmp_path / "image/bin/livemines")


@pytest.fixture
def only_python(tmp_path):
    """An environment with a Python and no uv, Node or Redis."""
    (programs := tmp_path / "bin").mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    return {"PATH": str(programs), "VIRTUAL_ENV": "", "UV_PROJECT_ENVIRONMENT": ""}


@pytest.mark.long
@pytest.mark.parametrize("pip", [{}, {"PIP_REQUIRE_VIRTUALENV": "1"}], ids=["willing", "refusing"])
async def test_the_launcher_needs_only_python(checkout, only_python, check_it_plays, pip):
    node = await check_it_plays(checkout / "run", "livemines", env=only_python | pip)
    await node.kill()
    await node.start()
    assert node.log.count("Installing uv") == 1
    assert (checkout / ".uv/pyvenv.cfg").exists() == bool(pip)


@pytest.mark.long
async def test_the_launcher_says_when_it_cannot_get_uv(checkout, only_python):
    offline = {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    done = await run(checkout / "run", "livemines", "serve", env=only_python | offline)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Could not install uv. Check the network")
