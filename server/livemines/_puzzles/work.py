"""What a solver's process runs. It imports no store, so that a new process starts quickly."""

from random import Random

from _livemines_core.events import Header, unpack_event
from _livemines_core.protocol.coach import Drill, DrillPattern
from _livemines_core.puzzles.drills import with_answers
from _livemines_core.puzzles.making import make_drill
from _livemines_core.puzzles.mistakes import Mistake, mistakes_of


def fresh_drill(pattern: DrillPattern) -> Drill:
    return with_answers(make_drill(pattern, Random()))


def mistakes_in(header: Header, records: list[bytes]) -> list[Mistake]:
    return mistakes_of(header, list(map(unpack_event, records)))
