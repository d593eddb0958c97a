"""Programs written against the first release keep working. Never edit surface-1.txt."""

from importlib.metadata import version
from pathlib import Path

from packaging.version import Version

from tests.support.programs import ROOT
from tests.upgrades.surface import LOWER_BOUNDS, UPPER_BOUNDS, surface

LINES = Path(__file__).with_name("surface-1.txt").read_text().splitlines()
RELEASED = {name: set(traits) for name, *traits in map(str.split, LINES)}
TODAY = {name: set(it) for name, it in surface(ROOT / "docs/protocol.schema.json").items()}
KEPT = [(name, RELEASED[name], TODAY[name]) for name in RELEASED if name in TODAY]
TYPES = {"null", "boolean", "integer", "number", "string", "array", "object"}


def bounds(traits):
    pairs = (trait.partition("=") for trait in traits)
    return {key: float(it) for key, _, it in pairs if key in LOWER_BOUNDS + UPPER_BOUNDS}


def test_pip_sees_this_as_an_upgrade():
    assert Version(version("livemines")) > Version("0.1.0")


def test_no_message_field_command_flag_or_client_name_is_gone():
    assert RELEASED.keys() - TODAY.keys() == set()


def test_each_keeps_its_types_values_defaults_and_parameters():
    def lost(name, released, today):
        may_go = {it for it in released if bounds([it])}
        return released - today - may_go - (set() if name.startswith("reply:") else {"required"})

    assert {name: it for name, *both in KEPT if (it := lost(name, *both))} == {}


def test_no_reply_field_can_have_another_type():
    replies = (it for it in KEPT if it[0].startswith("reply:"))
    assert [name for name, released, today in replies if (today - released) & TYPES] == []


def test_no_request_or_command_needs_more():
    for name, traits in TODAY.items():
        owner = name.rpartition("/" if "/" in name else ".")[0]
        if "required" in traits and owner in RELEASED and not name.startswith("reply:"):
            assert "required" in RELEASED.get(name, ()), name


def test_no_request_has_tighter_bounds():
    for name, released, today in KEPT:
        for key, bound in bounds(today).items() if name.startswith("request:") else ():
            before = bounds(released).get(key)
            assert before is not None, (name, key)
            assert bound <= before if key in LOWER_BOUNDS else bound >= before, (name, key)
