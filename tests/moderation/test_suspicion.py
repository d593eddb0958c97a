"""What `suspicious` makes of people's recorded games, and of scripts. `-s` prints the counts."""

import json
from itertools import pairwise
from math import dist
from random import Random

import pytest

from _livemines_core import view
from _livemines_core.coach.strategy import next_reveal
from _livemines_core.deal import deal
from _livemines_core.events import KIND_OF_ACTION, Event, Kind
from _livemines_core.formats.replay_files import read_replay
from _livemines_core.game import apply, begin
from _livemines_core.levels import LEVELS
from _livemines_core.pointer import UNITS, Sample
from _livemines_core.suspicion import signs_of_a_program
from tests.support.replay_files import header_of

GAMES = 10
LEVEL_OF_SIZE = {size: level for level, size in LEVELS.items()}


def keys(header, events, path=()):
    level = LEVEL_OF_SIZE.get(header.size, "custom")
    header = header.model_copy(update={"level": level})
    return {sign.key.partition(".")[2] for sign in signs_of_a_program(header, events, path)}


def solved(seed, *, peeks=False):
    """An intermediate board and the reveals that win it, by deduction or by knowing the mines."""
    random = Random(seed)
    while True:
        layout = deal(LEVELS["intermediate"], 3, 3, random)
        game, points = begin(header := header_of(layout.rows())), [(3, 3)]
        while not (game := apply(game, Event(Kind.REVEAL, 0, 0, *points[-1]))).ended:
            if peeks:
                points.append(random.choice(layout.grid.points(layout.safe & ~game.opened)))
            else:
                points.append(next_reveal(view.rows(game), 40, points[-1]))
        if game.status == "won":
            return header, points


def played(header, points, wait, *, wastes=False, pointer=False):
    if wastes:
        points = [it for n, point in enumerate(points) for it in [point] * (1 + (n % 8 == 1))]
    events = [Event(Kind.REVEAL, 0, 0, *points[0])]
    for a, b in pairwise(points):
        events.append(Event(Kind.REVEAL, events[-1].at + round(wait(dist(a, b))), 0, *b))
    path = [Sample(e.at, e.x * UNITS + 8, e.y * UNITS + 8, 0) for e in events if pointer]
    return header, events, path


@pytest.mark.slow
def test_scripts_of_several_styles_are_flagged():
    random = Random(1)

    def varied(cells):
        return random.uniform(80, 500)

    def handlike(cells):
        return (150 + 40 * cells) * random.lognormvariate(0, 0.4)

    fair = [solved(seed) for seed in range(GAMES)]
    peeking = [solved(seed, peeks=True) for seed in range(GAMES)]
    styles = {  # Each with the least that must be flagged.
        "steady": ([played(*it, lambda cells: 250) for it in fair], 10),
        "varied pace": ([played(*it, varied) for it in fair], 10),
        "paced like a hand": ([played(*it, handlike) for it in fair], 10),
        "wastes clicks": ([played(*it, varied, wastes=True) for it in fair], 8),
        "fakes a pointer": ([played(*it, varied, pointer=True) for it in fair], 8),
        "both": ([played(*it, handlike, wastes=True, pointer=True) for it in fair], 0),
        "knows the mines": (
            [played(*it, handlike, wastes=True, pointer=True) for it in peeking],
            8,
        ),
    }
    for style, (games, least) in styles.items():
        flagged = sum(bool(keys(*game)) for game in games)
        print(f"{style}: {flagged} of {len(games)}")
        assert flagged >= least, style


def test_the_pace_of_resent_moves_is_ignored():
    header, points = solved(0, peeks=True)
    random = Random(2)
    waits = (
        wait for _ in points for wait in (9000, *[1] * 20, *random.sample(range(900, 4000), 9))
    )
    assert not {"hand", "rhythm"} & keys(*played(header, points, lambda cells: next(waits)))


def test_a_flag_does_not_turn_a_guess_into_a_deduction():
    header, events, path = played(*solved(0, peeks=True), lambda cells: 250)
    layout = begin(header).facts.layout
    flags = [Event(Kind.FLAG, 0, 0, *point) for point in layout.grid.points(layout.mines)]
    assert "luck" in keys(header, flags + events, path)


@pytest.mark.corpus
@pytest.mark.long
def test_people_are_flagged_only_for_luck_on_boards_with_more_mines_than_any_level(corpus):
    games = []
    for game in map(json.loads, (corpus / "games.jsonl").read_text().splitlines()):
        events = [Event(KIND_OF_ACTION[a], ms, 0, x, y) for ms, a, x, y in game["moves"]]
        games.append((header_of(game["layout"]), events))
    games += [read_replay(file.read_bytes()) for file in (corpus / "replays").glob("[0-9]*")]
    flagged = [(game[0].size, signs) for game in games if (signs := keys(*game))]
    print(f"people: {len(flagged)} of {len(games)}", flagged)
    assert len(games) > 40
    for (width, height, mines), signs in flagged:
        assert "luck" in signs
        assert mines > 200 or 2 * mines > width * height
