"""What a match's finished round does to ratings, and to the next search of whoever voided it."""

from _livemines_core.fairness import LEAST_BBBV, why_unbelievable
from _livemines_core.levels import RankedLevel
from _livemines_core.race import Race
from _livemines_core.race_scoring import Round, Run
from _livemines_core.rating import Bar, Evidence, bar_of

from .._players.store import PlayerStore
from .._races.store import RaceStore
from .._ratings.store import RatingStore
from .._redis.clock import Clock
from .queue import SeekerQueue

_BAR_KEPT_MS = 60_000
_BAR_SAMPLE = 1000


class Settling:
    def __init__(
        self,
        races: RaceStore,
        queue: SeekerQueue,
        ratings: RatingStore,
        players: PlayerStore,
        clock: Clock,
    ) -> None:
        self._races = races
        self._queue = queue
        self._ratings = ratings
        self._players = players
        self._clock = clock
        self._bars: dict[tuple[bool, RankedLevel], tuple[int, Bar]] = {}

    async def settle(self, finished: Round) -> None:
        """A round's effect. Each step is safe to repeat."""
        if finished.scored and finished.rated and len(finished.placings) == 2:
            await self._rate(finished)
        elif not finished.scored:
            await self._note_void(finished)

    async def _rate(self, finished: Round) -> None:
        players = [placing.player for placing in finished.placings]
        people = await self._players.people(players)
        # A deleted player has lost their label, and the two are of one pool.
        bots = any(person.bot for person in people)
        first, second = (_cleared_in(it.run, finished.level, bots) for it in finished.placings)
        receipt = await self._ratings.count_match(
            f"{finished.race}:{finished.number}",
            finished.level,
            finished.started_at,
            [person.model_copy(update={"bot": bots}) for person in people],
            tie=finished.winner is None,
            evidence=Evidence((first, second), await self._bar(bots, finished.level)),
        )
        skills = {it: (await self._ratings.read(it)).at(finished.level) for it in players}

        def show(race: Race) -> None:
            if not receipt.changes:  # They have played each other in another race meanwhile.
                race.rated_left = 0
            if race.round == finished.number:
                race.rated = bool(receipt.changes)
            for seat in race.seats:
                skill = skills[seat.player]
                seat.rating, seat.provisional = skill.rating, skill.provisional
                if race.round == finished.number:
                    seat.rating_change = receipt.changes.get(seat.player)

        if await self._races.read(finished.race):
            await self._races.change(finished.race, show, advance=False)

    async def _bar(self, bots: bool, level: RankedLevel) -> Bar:
        minute, kept = self._clock.now() // _BAR_KEPT_MS, self._bars.get((bots, level))
        if kept is None or kept[0] != minute:
            ranked = await self._ratings.ranked_skills(bots, level, _BAR_SAMPLE)
            kept = self._bars[bots, level] = minute, bar_of(ranked, level)
        return kept[1]

    async def _note_void(self, finished: Round) -> None:
        race = await self._races.read(finished.race)
        if race is None or race.rated_left is None:
            return
        # One who left in the countdown was never dealt in, and has no placing.
        blameless = {it.player for it in finished.placings if it.run.moves or it.out == "void"}
        for player in {seat.player for seat in race.seats} - blameless:
            await self._queue.note_void(player, finished.ended_at)


def _cleared_in(run: Run, level: RankedLevel, bot: bool) -> int | None:
    """A time that is too fast for a person, even on the easiest board, proves nothing."""
    too_fast = why_unbelievable(level, LEAST_BBBV[level], run.time_ms, bot=bot)
    return run.time_ms if run.status == "won" and not too_fast else None
