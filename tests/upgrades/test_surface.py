"""Programs written against a release keep working. Never edit a surface-N.txt."""

import re
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.version import Version

from tests.support.programs import ROOT
from tests.upgrades.surface import LOWER_BOUNDS, UPPER_BOUNDS, surface

TODAY = {name: set(it) for name, it in surface(ROOT / "docs/protocol.schema.json").items()}
# The changelog has the step for each of these.
GONE = re.compile(r"levels\[]\.(best_)?streak$|/forget-archive|^reply:drill\.later_probability")
NO_LONGER_REQUIRED = re.compile(
    r"^reply:.*(rows\[]|you|best\[]|parts\[]|records\[]|\.best|players\[])\.game$"
)
TYPES = {"null", "boolean", "integer", "number", "string", "array", "object"}


@pytest.fixture(params=[1, 2])
def released(request):
    lines = Path(__file__).with_name(f"surface-{request.param}.txt").read_text().splitlines()
    return {name: set(traits) for name, *traits in map(str.split, lines)}


@pytest.fixture
def kept(released):
    """Each name that is still there, with its traits then and now."""
    then = {
        name: traits - {"required", "null"} if NO_LONGER_REQUIRED.search(name) else traits
        for name, traits in released.items()
    }
    return [(name, then[name], TODAY[name]) for name in then if name in TODAY]


def bounds(traits):
    pairs = (trait.partition("=") for trait in traits)
    return {key: float(it) for key, _, it in pairs if key in LOWER_BOUNDS + UPPER_BOUNDS}


def test_pip_sees_this_as_an_upgrade():
    assert Version(version("livemines")) > Version("0.2.0")


def test_no_message_field_command_flag_or_client_name_is_gone(released):
    assert {name for name in released.keys() - TODAY.keys() if not GONE.search(name)} == set()


def test_each_keeps_its_types_values_defaults_and_parameters(kept):
    def lost(name, released, today):
        may_go = {it for it in released if bounds([it])}
        return released - today - may_go - (set() if name.startswith("reply:") else {"required"})

    assert {name: it for name, *both in kept if (it := lost(name, *both))} == {}


def test_no_reply_field_can_have_another_type(kept):
    replies = (it for it in kept if it[0].startswith("reply:"))
    changed = [name for name, then, now in replies if (now - then) & TYPES]
    assert [name for name in changed if not NO_LONGER_REQUIRED.search(name)] == []


def test_no_request_or_command_needs_more(released):
    for name, traits in TODAY.items():
        owner = name.rpartition("/" if "/" in name else ".")[0]
        if "required" in traits and owner in released and not name.startswith("reply:"):
            assert "required" in released.get(name, ()), name


def test_no_request_has_tighter_bounds(kept):
    for name, released, today in kept:
        for key, bound in bounds(today).items() if name.startswith("request:") else ():
            before = bounds(released).get(key)
            assert before is not None, (name, key)
            assert bound <= before if key in LOWER_BOUNDS else bound >= before, (name, key)
