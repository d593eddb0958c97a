"""The client's own tests, which run in Node, and what the server must agree with it on."""

import json
import subprocess
from pathlib import Path

import playwright

from livemines._web.catalogues import catalogue_files
from livemines._web.screens import SCREEN_PATHS
from tests.support.programs import ROOT

# Playwright ships with Node, so the tests need none installed.
NODE = Path(playwright.__file__).parent / "driver/node"


def run_node(*arguments, env=None):
    done = subprocess.run(
        [NODE, *arguments],
        cwd=ROOT,
        env=env,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_clients_modules():
    files = sorted((ROOT / "tests/client").glob("*.test.js"))
    assert files
    run_node("--test", *files)


def test_the_server_knows_every_screens_path():
    script = """import { PATHS } from "./client_web/lib/addresses.js";
        console.log(Object.values(PATHS).join(" "))"""
    paths = run_node("--input-type=module", "--eval", script).split()
    assert sorted(path.partition("#")[0] for path in paths) == sorted(SCREEN_PATHS)


def test_a_language_is_two_files_with_english_in_its_gaps(tmp_path):
    for name, texts in {"en/a": {"a": "A"}, "en/b": {"b": "B"}, "de/a": {"a": "Ä"}}.items():
        file = tmp_path / f"locales/{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(texts))
    assert {path: json.loads(it) for path, it in catalogue_files(tmp_path, {"b"}).items()} == {
        "locales/en.json": {"a": "A"},
        "locales/en.later.json": {"b": "B"},
        "locales/de.json": {"a": "Ä"},
        "locales/de.later.json": {"b": "B"},
    }
