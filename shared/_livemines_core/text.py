"""Sentences for people: English for programs and logs, and a key by which the page translates."""

from typing import TypeAlias

from pydantic import BaseModel

English: TypeAlias = str | tuple[str, str]
"""A template with `{name}` for each parameter, or its singular and plural, chosen by `count`."""


class Phrase(BaseModel):
    """A sentence's key in the page's catalogue, and the values that go in it."""

    key: str
    params: dict[str, "str | int | float | Phrase"]


class Text:
    """Write the key and the English as literals: scripts/server_texts.py collects them."""

    __slots__ = ("english", "key", "params")

    def __init__(self, key: str, english: English, /, **params: "str | float | Text") -> None:
        self.key = key
        self.english = english
        self.params = params

    def __str__(self) -> str:
        english = self.english
        template = english if isinstance(english, str) else english[self.params["count"] != 1]
        return template.format_map(self.params)

    def phrase(self) -> Phrase:
        params = {k: v.phrase() if isinstance(v, Text) else v for k, v in self.params.items()}
        return Phrase(key=self.key, params=params)
