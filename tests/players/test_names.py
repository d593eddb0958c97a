import pytest

from _livemines_core.refusal import Refusal
from livemines._players.names import clean_name, forms_of


def clash(one, other):
    return bool(set(forms_of(clean_name(one))) & set(forms_of(clean_name(other))))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "aLICE"),
        ("Alice", "\u0410lice"),
        ("Alice", "\u0430li\u0441\u0435"),
        ("Alice", "AIice"),
        ("Alice", "\uff21\uff4c\uff49\uff43\uff45"),
        ("Alice", "Ali\u200dce"),
        ("Alice", "A l i c e"),
        ("Bob", "B0B"),
        ("modern", "rnodern"),
        ("Straße", "STRASSE"),
        ("José", "Jose\u0301"),
        ("Дима", "ДИМА"),
    ],
)
def test_names_that_look_alike_clash(one, other):
    assert clash(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ann", "Anna"), ("José", "Jose"), ("小明", "小红"), ("Mole 2", "Mole 3")]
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
