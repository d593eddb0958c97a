import pytest

from _livemines_core.refusal import Refusal
from livemines._players.names import clean_name, forms_of, variants

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def clash(one, other):
    return any(map(str.__eq__, forms_of(clean_name(one)), forms_of(clean_name(other))))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "aLICE"),
        ("Alice", "\u0410lice"),
        ("alice", "\u0430li\u0441\u0435"),
        ("Alice", "AIice"),
        ("Alice", "\uff21\uff4c\uff49\uff43\uff45"),
        ("Alice", "Ali\u200dce"),
        ("Alice", "A l i c e"),
        ("BOB", "B0B"),
        ("Ian", "lan"),
        ("modern", "rnodern"),
        ("Straße", "STRASSE"),
        ("José", "Jose\u0301"),
        ("Дима", "ДИМА"),
    ],
)
def test_names_that_look_alike_clash(one, other):
    assert clash(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ian", "Lan"),
        ("Sila", "Sıla"),
        ("Ann", "Anna"),
        ("José", "Jose"),
        ("小明", "小红"),
        ("Mole 2", "Mole 3"),
    ],
)
def test_other_names_do_not(one, other):
    assert not clash(one, other)


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=f()>", "=1+1", "小明", "علی\u200cرضا", "नमस्ते", "{0}:*", "🙂"]
)
def test_any_visible_text_is_a_name(name):
    assert clean_name(name) == name


def test_control_and_direction_characters_are_removed():
    assert clean_name(" a\u202eb\x00c\x1b\u2066 \n d ") == "abc d"
    assert len(clean_name("x" + "\u0330" * 50)) == 5


@pytest.mark.parametrize("name", ["", "  ", "\u202e", "\u3164", "\u200d\ufe0f", "x" * 33])
def test_an_invisible_or_overlong_name_is_refused(name):
    with pytest.raises(Refusal, match="A name"):
        clean_name(name)


def test_scotlands_flag_is_one_character_and_other_tags_are_removed():
    assert clean_name(name := "x" * 31 + SCOTLAND) == name
    assert all(clean_name(variant) == variant for variant in variants(SCOTLAND * 32))
    assert clean_name("Ann\U0001f3f4\U000e0068\U000e0069\U000e007f") == "Ann\U0001f3f4"


async def test_only_true_duplicates_are_refused(connect, empty_site):
    node = empty_site.node
    for name in ("Lan", "Sıla"):
        holder = await connect(node, name=name)
    for name in ("Ian", "Sila", f"Ann {SCOTLAND}"):
        assert (await connect(node, name=name)).player["name"] == name
    other = await connect(node)
    for name in ("Lan", "LAN", "L\u0430n", "sıla", "IAN", "sila"):
        assert (await other.ask("rename", name=name))["code"] == "forbidden", name
    assert (await holder.ask("rename", name="sıla"))["player"]["name"] == "sıla"
