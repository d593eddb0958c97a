"""What all the coach's sentences share."""

from functools import reduce
from typing import Any

from ..text import Text


def fields(**texts: Text) -> dict[str, Any]:
    """A message's fields for each text: `NAME` in English, and `NAME_phrase` to translate."""
    english = {name: str(text) for name, text in texts.items()}
    return english | {f"{name}_phrase": text.phrase() for name, text in texts.items()}


def paragraph(*sentences: Text | None) -> Text:
    """Whole sentences in a row. Not every language puts a space between them."""
    return reduce(
        lambda first, second: Text(
            "coach.paragraph", "{first} {second}", first=first, second=second
        ),
        filter(None, sentences),
    )


def place(point: tuple[int, int]) -> dict[str, int]:
    """A cell's parameters, counted from 1.

    On a turned board the page swaps every parameter whose name ends in `row` or `column`.
    """
    return {"row": point[1] + 1, "column": point[0] + 1}


def percent(risk: float) -> Text:
    """Only a certainty reads 0% or 100%."""
    if 0 < risk < 0.005:
        return Text("coach.percent.tiny", "under 1%")
    if 0.995 <= risk < 1:
        return Text("coach.percent.huge", "over 99%")
    return Text("coach.percent", "{percent}%", percent=round(risk * 100))
