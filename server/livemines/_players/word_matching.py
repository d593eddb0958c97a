"""Finding listed words in a name, through look-alikes, without finding them inside other words."""

import re
import unicodedata
from collections.abc import Iterator

from .names import plain, skeleton

_LEET = {"0": "o", "3": "e", "4": "a", "5": "s", "7": "t", "@": "a", "$": "s"}
# An upright stroke may stand for i or for l.
_STROKES = [
    str.maketrans(_LEET | dict.fromkeys(strokes, letter))
    for strokes, letter in (("1!|", "i"), ("1!|l", "i"), ("1!|I", "l"))
]
_SPLITTERS = [re.compile(word) for word in (r"[^\W\d_]+", r"(?:[^\W_]|[@$!|])+")]
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STRETCHED = re.compile(r"(.)\1{2,}")
_LEAST_JOINED = 6  # Shorter words turn up by chance across a space, as in "Ana L".
_MOST_JOINED = 16


def key_of(word: str) -> str:
    """The form in which a listed word is looked for."""
    return "".join(filter(str.isalpha, _latin(word.casefold()).translate(_STROKES[0]))).lower()


def words_in(name: str) -> set[str]:
    """The keys of all that a reader could take for a word of the name."""
    found: set[str] = set()
    for text in {latin := _latin(name), _CAMEL_HUMP.sub(" ", latin), _latin(name.casefold())}:
        for splitter in _SPLITTERS:
            found.update(_joined(splitter.findall(text)))
    return {reading for word in found for reading in _readings(word)}


def whole_of(name: str) -> set[str]:
    """The keys that the whole name can be read as, without a number at its end."""
    letters = re.sub(r"[^\w@$!|]|_", "", _latin(name))
    return {*_readings(letters), *_readings(letters.rstrip("0123456789!"))}


def _latin(text: str) -> str:
    """Without accents, and with Latin letters for those that look like them."""
    parts = unicodedata.normalize("NFD", " ".join(map(plain, text.split())))
    shapes = "".join(it if it.isascii() else skeleton(it) for it in parts)
    return "".join(it for it in shapes if not unicodedata.combining(it))


def _joined(words: list[str]) -> Iterator[str]:
    for first, word in enumerate(words):
        yield word
        for end in range(first + 2, min(len(words), first + _MOST_JOINED) + 1):
            run = "".join(words[first:end])
            if len(run) >= _LEAST_JOINED or len(run) == end - first:
                yield run


def _readings(word: str) -> Iterator[str]:
    if word.isdecimal():
        return
    for strokes in _STROKES:
        reading = word.translate(strokes).lower()
        yield from (reading, reading.replace("rn", "m"))
        if _STRETCHED.search(reading):
            yield from (_STRETCHED.sub(r"\1", reading), _STRETCHED.sub(r"\1\1", reading))
