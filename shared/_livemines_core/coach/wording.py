"""A proof, as cells to draw and one plain sentence."""

from ..grid import Cells
from ..protocol.coach import Reason, Step
from .patterns import Deduction
from .position import Clue, Position, union
from .proof import Proof


def reason_of(position: Position, proof: Proof) -> Reason:
    points = position.grid.points
    # `full` steps only supply the known mines, unless there is nothing else to tell.
    told = [step for step in proof if step.pattern != "full"] or proof
    last = proof[-1]
    naming = last if last.pattern in ("counter", "deep") else told[0]
    known = union(step.mines for step in proof if step not in told)
    left = position.total - union(step.mines for step in proof).bit_count()
    text = _sentence(position, naming, left)
    if naming is not last:
        text += f", which in turn leaves {_the_cells(last.safe)} safe"
    if last.safe & position.flags:
        text += " (a flag there is wrong)"
    return Reason(
        pattern=naming.pattern,
        numbers=points(union(1 << clue.at for step in told for clue in step.clues)),
        safe=points(last.safe),
        mines=points(union(step.mines for step in told)),
        text=text + ".",
        known=points(known),
        steps=[
            Step(
                pattern=step.pattern,
                numbers=[position.point(clue.at) for clue in step.clues],
                safe=points(step.safe),
                mines=points(step.mines),
                text=_sentence(position, step, left) + ".",
            )
            for step in proof
        ],
    )


def percent(risk: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < risk < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= risk < 1 else f"{risk:.0%}"


def _sentence(position: Position, step: Deduction, left: int) -> str:
    digits = [position.characters[clue.at] for clue in step.clues]
    subtracted = digits != [str(clue.need) for clue in step.clues]
    match step.pattern:
        case "full" if digits == ["1"]:
            return "This 1 touches only one covered cell, so that cell is a mine"
        case "full":
            return f"This {digits[0]} touches only {digits[0]} covered cells, so all are mines"
        case "satisfied":
            return _satisfied(digits[0], step.safe)
        case "1-1":
            rule = (
                "one 1 has its mine in cells that the other touches too, "
                f"so the other's remaining {_are(step.safe, 'cell')} safe"
            )
        case "1-2-1":
            rule = "the mines are beside the 1s, and the cell beside the 2 is safe"
        case "1-2-2-1":
            rule = "the mines are beside the 2s, and the cells beside the 1s are safe"
        case "pair":
            text = _pair(step, *digits)
            return f"With known mines subtracted, {text}" if subtracted else "T" + text[1:]
        case "counter":
            return _counter(step, left)
        case _:
            return (
                f"A mine in the marked cell would leave no way to satisfy these {len(digits)} "
                "numbers together, so it is safe"
            )
    if subtracted:
        return f"With known mines subtracted, this {'-'.join(digits)} is a {step.pattern}: {rule}"
    return f"This is a {step.pattern}: {rule}"


def _satisfied(digit: str, safe: Cells) -> str:
    if digit == "0":
        return f"This 0 touches no mine, so its covered {_are(safe, 'neighbour')} safe"
    mines = "its mine" if digit == "1" else f"its {digit} mines"
    return f"This {digit} already touches {mines}, so its other {_are(safe, 'neighbour')} safe"


def _pair(step: Deduction, low_digit: str, high_digit: str) -> str:
    low, high = step.clues
    giver = f"the other {low_digit}" if low_digit == high_digit else f"the {low_digit}"
    if not step.mines:
        return (
            f"the {high_digit} has its {_mines(high.need)} in cells that {giver} touches too, "
            f"which fills {giver}, so its remaining {_are(step.safe, 'cell')} safe"
        )
    own = "own cell is a mine" if step.mines.bit_count() == 1 else "own cells are mines"
    text = (
        f"the {high_digit} needs {_mines(high.need)} and can share only {low.need} with {giver}, "
        f"so its {own}"
    )
    return f"{text} and {giver}'s own {_are(step.safe, 'cell')} safe" if step.safe else text


def _counter(step: Deduction, left: int) -> str:
    if left == 0:
        return "Every mine on the counter is accounted for, so all other covered cells are safe"
    opening = f"The counter leaves {_mines(left)} to find"
    if _apart(step.clues) and sum(clue.need for clue in step.clues) == left:
        needing = "this number needs" if len(step.clues) == 1 else "these numbers need"
        return f"{opening} and {needing} that many, so every covered cell elsewhere is safe"
    return (
        f"{opening}, and every way to fit that many to these numbers "
        f"leaves {_the_cells(step.safe)} safe"
    )


def _apart(clues: tuple[Clue, ...]) -> bool:
    sets = [clue.cells for clue in clues]
    return sum(sets) == union(sets)


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"


def _are(cells: Cells, noun: str) -> str:
    return f"{noun} is" if cells.bit_count() == 1 else f"{noun}s are"


def _the_cells(cells: Cells) -> str:
    return "the marked cell" if cells.bit_count() == 1 else "the marked cells"
