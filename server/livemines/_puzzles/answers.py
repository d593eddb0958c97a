"""Players' answers, and the ratings that follow from them. Each function runs in a transaction."""

from typing import NamedTuple

from sqlalchemy import Connection, select, update

from _livemines_core.protocol.base import Person
from _livemines_core.puzzles.rating import Rating, rate
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.rows import Put, put_rows
from .._archive.schema.puzzles import puzzle_answers, puzzle_ratings, puzzles
from .._players.player_table import set_columns


class Tally(NamedTuple):
    rating: Rating = Rating()
    tried: int = 0
    solved: int = 0


class Answered(NamedTuple):
    rating: Rating
    change: int | None
    repeated: bool


def read_tally(connection: Connection, player: str) -> Tally:
    query = select(puzzle_ratings).where(puzzle_ratings.c.player == player)
    row = connection.execute(query).first()
    if row is None or row.rating is None:
        return Tally()
    return Tally(Rating(row.rating, row.deviation), row.tried, row.solved)


def lock_player(connection: Connection, player: str) -> None:
    """Makes one player's writes take turns, from whichever tab or node they come."""
    put_rows(connection, [Put(puzzle_ratings, {"player": player})])
    own = select(puzzle_ratings.c.player).where(puzzle_ratings.c.player == player)
    if connection.scalar(own.with_for_update()) is None:
        raise Refusal("not_found", Text("puzzles.player_deleted", "This player has been deleted."))


def record_answer(
    connection: Connection, person: Person, puzzle: str, now: int, *, right: bool, rated: bool
) -> Answered:
    lock_player(connection, person.id)
    before = read_tally(connection, person.id)
    own = puzzle_answers.c.player == person.id, puzzle_answers.c.puzzle == puzzle
    if earlier := connection.execute(select(puzzle_answers).where(*own)).first():
        return Answered(before.rating, earlier.change, repeated=True)
    rating = _rate(connection, person, before, puzzle, right) if rated else before.rating
    change = round(rating.value) - round(before.rating.value) if rated else None
    row = {"player": person.id, "puzzle": puzzle, "at": now, "solved": right, "change": change}
    connection.execute(puzzle_answers.insert(), row)
    set_columns(connection, person.id, seen_at=None)  # They have a record now, so never expire.
    return Answered(rating, change, repeated=False)


def _rate(connection: Connection, person: Person, tally: Tally, puzzle: str, right: bool) -> Rating:
    this = puzzles.c.id == puzzle
    query = select(puzzles.c.rating, puzzles.c.deviation).where(this).with_for_update()
    own, other = rate(tally.rating, Rating(*connection.execute(query).one()), right=right)
    # What a program finds hard says nothing about people.
    if not person.bot:
        connection.execute(
            update(puzzles).where(this).values(rating=other.value, deviation=other.deviation)
        )
    counts = {"tried": tally.tried + 1, "solved": tally.solved + right}
    connection.execute(
        update(puzzle_ratings)
        .where(puzzle_ratings.c.player == person.id)
        .values(rating=own.value, deviation=own.deviation, **counts)
    )
    return own
