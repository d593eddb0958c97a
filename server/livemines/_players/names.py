"""Players' names: plain text in any script, and unlike everyone else's."""

import re
import unicodedata
from collections.abc import Iterator
from random import choice, randrange

from confusable_homoglyphs.confusables import confusables_data

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

LONGEST = 32

_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts cannot be written without them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.
_UNSEEN = re.compile(
    f"[\\s{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# The flags of England, Scotland and Wales. Any other tag characters would be hidden text.
_FLAGS = [
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
]
_CHARACTER = re.compile("|".join([*_FLAGS, "."]))
# Unicode lists the dotless i as a look-alike of i, but Turkish names differ by it alone.
_DOTLESS_I = "\u0131"
_MOST_MARKS = 4
_TRAITS = "Brisk Calm Clever Deft Eager Keen Lucky Nimble Quiet Sharp Steady Swift"
_DIGGERS = "Badger Beaver Ferret Fox Gopher Marmot Meerkat Mole Otter Puffin Vole Wombat"


def clean_name(wished: str) -> str:
    """The name without control or direction characters, or marks piled over other rows."""
    kept, marks = [], 0
    for character in _CHARACTER.findall(unicodedata.normalize("NFC", " ".join(wished.split()))):
        category = unicodedata.category(character[0])
        hidden = category in ("Cc", "Cf", "Cs", "Co") and character not in _JOINERS
        if hidden or character in _BLANKS:
            continue
        marks = marks + 1 if category in ("Mn", "Me") or character in _JOINERS else 0
        if marks <= _MOST_MARKS:
            kept.append(character)
    name = " ".join("".join(kept).split())
    if not _UNSEEN.sub("", name):
        raise Refusal(
            "bad_message", Text("names.invisible", "A name needs at least one visible character.")
        )
    if (length := len(_CHARACTER.findall(name))) > LONGEST:
        raise Refusal(
            "bad_message",
            Text(
                "names.too_long",
                "A name has at most {most} characters, not {length}.",
                most=LONGEST,
                length=length,
            ),
        )
    return name


def forms_of(name: str) -> tuple[str, str]:
    """A name without its case, and how it looks as written. Names that share a form clash.

    The two tests are not chained: "Ian" looks like "lan", which is "Lan" but for case, and yet
    nobody confuses "Ian" with "Lan".
    """
    bare = plain(name)
    look = _DOTLESS_I.join(map(skeleton, bare.split(_DOTLESS_I)))
    return bare.casefold(), look


def variants(wished: str | None) -> Iterator[str]:
    """Names to try in turn: the wished one, then ever rarer ones like it."""
    stem = wished or f"{choice(_TRAITS.split())} {choice(_DIGGERS.split())}"
    yield stem
    for digits in (1, 2, 2, 3, 4, 5, 6, 8, 10, 12):
        start = "".join(_CHARACTER.findall(stem)[: LONGEST - digits - 1])
        yield f"{start.rstrip()} {randrange(2, 10**digits)}"


def plain(name: str) -> str:
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", name))


def skeleton(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFD", text)))


def _prototype(character: str) -> str:
    """What stands for this character and its look-alikes in Unicode's table of confusables."""
    # The table brackets right-to-left entries with direction marks.
    entry = confusables_data.get(character) or confusables_data.get(f"\u200e{character}\u200e", [])
    if len(entry) != 1:
        return character
    listed: str = entry[0]["c"]
    other = listed.strip("\u200e")
    is_prototype = len(other) > 1 or len(confusables_data.get(listed, ())) > 1
    return other if is_prototype else min(character, other)
