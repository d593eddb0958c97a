"""The pictures on the Learn screen, checked by brute force and by the coach."""

import json
import re
from contextlib import suppress
from importlib.resources import files

import pytest

from _livemines_core.coach.hint import advise
from _livemines_core.refusal import Refusal
from tests.core.coach.brute_force import around, arrangements, cells, certain

SOURCE = (files("_livemines_web") / "coach/diagrams.js").read_text()
DIAGRAMS = {
    name: json.loads(rows) for name, rows in re.findall(r'^  "?([\w-]+)"?: (.*),$', SOURCE, re.M)
}
assert len(DIAGRAMS) == SOURCE.count(": [") > 0


def as_position(diagram):
    return [re.sub(r"[sm?!*x]", "#", row) for row in diagram]


@pytest.mark.parametrize("name", DIAGRAMS)
def test_a_diagram_can_arise_in_a_game_and_its_marks_are_proved(name):
    diagram = DIAGRAMS[name]
    rows = as_position(diagram)
    covered = set(cells(rows, "#F"))
    assert not any(around(blank) & covered for blank in cells(rows, "0"))
    if name == "lost":
        mines = set(cells(diagram, "!*F"))
        assert mines in arrangements(rows, len(mines))[0]
        return
    safe, mines = certain(rows, total=1 if name == "counter" else None)
    assert set(cells(diagram, "s")) <= safe
    assert set(cells(diagram, "mF")) <= mines


@pytest.mark.parametrize("name", ["satisfied", "1-1", "pair", "counter", "guess"])
def test_the_coach_gives_a_diagram_its_name(name):
    rows, named = as_position(DIAGRAMS[name]), set()
    for total in range(1, 8):
        with suppress(Refusal):
            named.add(advise(rows, total).pattern)
    assert name in named
