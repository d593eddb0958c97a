"""A proof, as cells to draw and plain sentences."""

from ..protocol.coach import Reason, Step
from ..text import Text
from .patterns import Deduction
from .position import Clue, Position, union
from .proof import Proof
from .sentences import fields, paragraph, place


def reason_of(position: Position, proof: Proof) -> Reason:
    points = position.grid.points
    main = _main_steps(proof)
    left = _mines_left(position, proof)
    return Reason(
        pattern=_named_step(proof).pattern,
        numbers=points(union(1 << clue.at for step in main for clue in step.clues)),
        safe=points(proof[-1].safe),
        mines=points(union(step.mines for step in main)),
        known=points(union(step.mines for step in proof if step not in main)),
        premises=[position.point(step.clues[0].at) for step in _premises(position, proof)],
        steps=[
            Step(
                pattern=step.pattern,
                numbers=[position.point(clue.at) for clue in step.clues],
                safe=points(step.safe),
                mines=points(step.mines),
                **fields(text=_describe(position, step, left)),
            )
            for step in proof
        ],
        **fields(text=explain(position, proof)),
    )


def explain(position: Position, proof: Proof) -> Text:
    """Why the unflagged known mines are mines, then the pattern, then what follows from it."""
    named, last = _named_step(proof), proof[-1]
    consequence = Text(
        "coach.in_turn",
        ("That in turn leaves the marked cell safe.", "That in turn leaves the marked cells safe."),
        count=last.safe.bit_count(),
    )
    return paragraph(
        _known_mines(position, _premises(position, proof)),
        _describe(position, named, _mines_left(position, proof)),
        None if named is last else consequence,
    )


def _main_steps(proof: Proof) -> Proof:
    """`full` steps only supply the known mines, unless the proof has no other step."""
    return [step for step in proof if step.pattern != "full"] or proof


def _named_step(proof: Proof) -> Deduction:
    return proof[-1] if proof[-1].pattern in ("counter", "deep") else _main_steps(proof)[0]


def _premises(position: Position, proof: Proof) -> Proof:
    """The `full` steps that prove known mines which the player has not flagged."""
    main = _main_steps(proof)
    return [step for step in proof if step not in main and step.mines & ~position.flags]


def _mines_left(position: Position, proof: Proof) -> int:
    return position.total - union(step.mines for step in proof).bit_count()


def _known_mines(position: Position, premises: Proof) -> Text | None:
    if not premises:
        return None
    if len(premises) > 1:
        return Text(
            "coach.known.several",
            "Each known mine is beside a number that touches only as many covered cells "
            "as it counts.",
        )
    (clue,) = premises[0].clues
    return Text(
        "coach.known.one",
        (
            "The {count} at row {row}, column {column} touches only one covered cell, "
            "so that cell is a mine.",
            "The {count} at row {row}, column {column} touches only {count} covered cells, "
            "so all are mines.",
        ),
        count=clue.need,
        **place(position.point(clue.at)),
    )


def _describe(position: Position, step: Deduction, left: int) -> Text:
    numbers = [int(position.characters[clue.at]) for clue in step.clues]
    subtracted = numbers != [clue.need for clue in step.clues]
    match step.pattern:
        case "full":
            return Text(
                "coach.full",
                (
                    "This {count} touches only one covered cell, so that cell is a mine.",
                    "This {count} touches only {count} covered cells, so all are mines.",
                ),
                count=numbers[0],
            )
        case "satisfied":
            return _satisfied(numbers[0], step.safe.bit_count())
        case "1-1" | "1-2-1" | "1-2-2-1":
            return _reduced_wall(step, "-".join(map(str, numbers))) if subtracted else _wall(step)
        case "pair":
            subtract = Text("coach.pair.subtract", "Subtract the known mines first.")
            return paragraph(subtract if subtracted else None, *_pair(step, *numbers))
        case "counter":
            return _counter(step, left)
        case _:
            return Text(
                "coach.deep",
                "A mine in the marked cell would leave no way to satisfy all the marked numbers "
                "together, so it is safe.",
            )


def _satisfied(number: int, safe: int) -> Text:
    if number == 0:
        return Text(
            "coach.satisfied.zero",
            (
                "This 0 touches no mine, so its covered neighbour is safe.",
                "This 0 touches no mine, so its covered neighbours are safe.",
            ),
            count=safe,
        )
    if safe == 1:
        return Text(
            "coach.satisfied.one_safe",
            (
                "This {count} already touches its mine, so its other neighbour is safe.",
                "This {count} already touches its {count} mines, so its other neighbour is safe.",
            ),
            count=number,
        )
    return Text(
        "coach.satisfied.several_safe",
        (
            "This {count} already touches its mine, so its other neighbours are safe.",
            "This {count} already touches its {count} mines, so its other neighbours are safe.",
        ),
        count=number,
    )


def _wall(step: Deduction) -> Text:
    if step.pattern == "1-2-1":
        return Text(
            "coach.wall.121",
            "This is a 1-2-1: the mines are beside the 1s, and the cell beside the 2 is safe.",
        )
    if step.pattern == "1-2-2-1":
        return Text(
            "coach.wall.1221",
            "This is a 1-2-2-1: the mines are beside the 2s, and the cells beside the 1s are safe.",
        )
    return Text(
        "coach.wall.11",
        (
            "This is a 1-1: one 1 has its mine in cells that the other touches too, "
            "so the other's remaining cell is safe.",
            "This is a 1-1: one 1 has its mine in cells that the other touches too, "
            "so the other's remaining cells are safe.",
        ),
        count=step.safe.bit_count(),
    )


def _reduced_wall(step: Deduction, numbers: str) -> Text:
    """The board shows other digits than the pattern's, so numbers are named by their place."""
    if step.pattern == "1-2-1":
        return Text(
            "coach.reduced.121",
            "With known mines subtracted, this {numbers} is a 1-2-1: the mines are beside "
            "the outer numbers, and the cell beside the middle one is safe.",
            numbers=numbers,
        )
    if step.pattern == "1-2-2-1":
        return Text(
            "coach.reduced.1221",
            "With known mines subtracted, this {numbers} is a 1-2-2-1: the mines are beside "
            "the middle numbers, and the cells beside the outer ones are safe.",
            numbers=numbers,
        )
    return Text(
        "coach.reduced.11",
        (
            "With known mines subtracted, this {numbers} is a 1-1: one number has its last mine "
            "in cells that the other touches too, so the other's remaining cell is safe.",
            "With known mines subtracted, this {numbers} is a 1-1: one number has its last mine "
            "in cells that the other touches too, so the other's remaining cells are safe.",
        ),
        numbers=numbers,
        count=step.safe.bit_count(),
    )


def _pair(step: Deduction, other: int, number: int) -> list[Text]:
    """`number` is the one that needs every cell that it does not share with `other`."""
    low, high = step.clues
    own_safe = Text(
        "coach.pair.safe",
        (
            "The cell that only the other number touches is safe.",
            "The cells that only the other number touches are safe.",
        ),
        count=step.safe.bit_count(),
    )
    if not step.mines:
        return [_pair_inside(number, other, high.need), own_safe]
    own_mines = Text(
        "coach.pair.mines",
        (
            "So the cell that it does not share is a mine.",
            "So the cells that it does not share are mines.",
        ),
        count=step.mines.bit_count(),
    )
    sentences = [_pair_overlap(number, other, high.need, low.need), own_mines]
    return [*sentences, own_safe] if step.safe else sentences


def _pair_inside(number: int, other: int, need: int) -> Text:
    if number == other:
        return Text(
            "coach.pair.inside_twin",
            (
                "Both {number}s need {count} mine, and one touches only cells that they share.",
                "Both {number}s need {count} mines, and one touches only cells that they share.",
            ),
            number=number,
            count=need,
        )
    return Text(
        "coach.pair.inside",
        (
            "The {number} and the {other} both need {count} mine, "
            "and the {number} touches only cells that they share.",
            "The {number} and the {other} both need {count} mines, "
            "and the {number} touches only cells that they share.",
        ),
        number=number,
        other=other,
        count=need,
    )


def _pair_overlap(number: int, other: int, need: int, shared: int) -> Text:
    if number == other:
        return Text(
            "coach.pair.overlap_twin",
            (
                "One {number} needs {count} mine and can share only {shared} with the other.",
                "One {number} needs {count} mines and can share only {shared} with the other.",
            ),
            number=number,
            count=need,
            shared=shared,
        )
    return Text(
        "coach.pair.overlap",
        (
            "The {number} needs {count} mine and can share only {shared} with the {other}.",
            "The {number} needs {count} mines and can share only {shared} with the {other}.",
        ),
        number=number,
        other=other,
        count=need,
        shared=shared,
    )


def _counter(step: Deduction, left: int) -> Text:
    if left == 0:
        return Text(
            "coach.counter.none",
            "Every mine on the counter is accounted for, so all other covered cells are safe.",
        )
    to_find = Text(
        "coach.counter.left",
        ("The counter leaves {count} mine to find.", "The counter leaves {count} mines to find."),
        count=left,
    )
    if _disjoint(step.clues) and sum(clue.need for clue in step.clues) == left:
        conclusion = Text(
            "coach.counter.needed",
            (
                "This number needs that many, so every covered cell elsewhere is safe.",
                "These numbers need that many, so every covered cell elsewhere is safe.",
            ),
            count=len(step.clues),
        )
    else:
        conclusion = Text(
            "coach.counter.fitted",
            (
                "Every way to fit that many to these numbers leaves the marked cell safe.",
                "Every way to fit that many to these numbers leaves the marked cells safe.",
            ),
            count=step.safe.bit_count(),
        )
    return paragraph(to_find, conclusion)


def _disjoint(clues: tuple[Clue, ...]) -> bool:
    sets = [clue.cells for clue in clues]
    return sum(sets) == union(sets)
