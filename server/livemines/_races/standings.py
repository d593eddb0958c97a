"""A race at one moment, as each kind of viewer is shown it."""

from collections.abc import Mapping

from _livemines_core.ladder import bot_after
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.ladder import BotCard
from _livemines_core.protocol.races import PodiumStep, Racer, RaceState
from _livemines_core.race import Race
from _livemines_core.race_deadlines import round_ends_at
from _livemines_core.race_scoring import Run, places
from _livemines_core.sorts import flags_of

_COMPACT = 8
_RIVALS = 2  # On each side.
_ON_A_STEP = 4
_CLOCKS = {"starts_in_ms", "ends_in_ms", "next_in_ms"}


class Standings:
    def __init__(
        self,
        race: Race,
        runs: Mapping[str, Run],
        people: Mapping[str, Person],
        now: int,
    ) -> None:
        self._race = race
        self._removed = set(race.removed)
        runs = {seat.player: runs[seat.player] for seat in race.seats if seat.game}
        racers = _racers(race, runs, people, now - race.timing.away_ms)
        self._state = _state(race, racers, people, now)
        hides = race.first_move_ms is not None and race.status == "running" and not race.settled
        self._unmoved = {player for player, run in runs.items() if hides and not run.moves}
        self._in_order = sorted(racers, key=self._order)
        self._index = {racer.player: i for i, racer in enumerate(self._in_order)}
        self._shared: dict[bool, bytes] = {}

    def fingerprint(self) -> object:
        """What has to differ for the standings to be worth sending again."""
        fields = {name: value for name, value in self._state if name not in _CLOCKS}
        return fields, self._unmoved, self._race.begins_at, round_ends_at(self._race)

    def frame(self, viewer: str, compact: bool) -> bytes:
        seated = viewer in self._index
        if self._unmoved or viewer in self._removed or (compact and seated):
            return self.state(viewer, compact).encode()
        if compact not in self._shared:
            self._shared[compact] = self.state("", compact).encode()
        return self._shared[compact]

    def state(self, viewer: str, compact: bool) -> RaceState:
        changes: dict[str, object] = {}
        if viewer in self._removed:
            changes["removed"] = True
        if self._unmoved and (viewer in self._unmoved or viewer not in self._index):
            # Or a racer could wait to see how the rival does, and void the match unpunished.
            players = [_masked(racer, racer.player == viewer) for racer in self._state.players]
            changes |= {"players": players, "done": 0}
        elif compact and len(self._in_order) > _COMPACT:
            changes["players"] = self._nearest(self._index.get(viewer, 0))
        return self._state.model_copy(update=changes)

    def _nearest(self, own: int) -> list[Racer]:
        near = 2 * _RIVALS + 1
        leaders = _COMPACT - near
        first = min(max(own - _RIVALS, leaders), len(self._in_order) - near)
        return self._in_order[:leaders] + self._in_order[first : first + near]

    def _order(self, racer: Racer) -> tuple[int, int]:
        race = self._race
        by_round = race.status == "running" or not race.rounds
        return (racer.position or race.most_seats) if by_round else 0, racer.standing


def _masked(racer: Racer, own: bool) -> Racer:
    hidden = {"status": "playing", "progress": 0, "time_ms": None, "out": None}
    return racer.model_copy(update={"position": None} | ({} if own else hidden))


def _racers(
    race: Race, runs: Mapping[str, Run], people: Mapping[str, Person], present_since: int
) -> list[Racer]:
    standings, positions = race.standings(), places(race.marks(runs))
    racers = []
    for seat in race.seats:
        person, run = people[seat.player], runs.get(seat.player)
        racer = Racer(
            player=person.id,
            name=person.name,
            face=person.face,
            bot=person.bot,
            game=seat.game,
            status=run.status if run else "ready",
            progress=round(run.progress, 4) if run else 0,
            time_ms=run.time_ms if run and run.ended else None,
            place=seat.place,
            score=seat.score,
            away=seat.is_away(present_since),
            points=seat.points,
            standing=standings[seat.player],
            position=seat.place or positions.get(seat.player),
            gained=seat.gained,
            out=seat.out if run and run.forfeited else None,
            left=seat.left or None,
            wants_rematch=seat.wants_rematch or None,
            rating=seat.rating,
            provisional=seat.provisional or None,
            rating_change=seat.rating_change,
            ladder_bot=seat.ladder_bot,
        )
        racers.append(racer)
    return racers


def _podium(race: Race, racers: list[Racer]) -> list[PodiumStep] | None:
    if race.status != "finished" or not (race.scored or race.rounds):
        return None
    steps: dict[int, list[Racer]] = {1: [], 2: [], 3: []}
    for racer in racers:
        place = racer.standing if race.rounds else racer.place
        # A latecomer has a standing too, level with those who have played and earned nothing.
        if place in steps and (racer.game or racer.points):
            steps[place].append(racer)
    return [
        PodiumStep(place=place, racers=tied[:_ON_A_STEP], total=len(tied))
        for place, tied in steps.items()
        if tied
    ]


def _next_bot(race: Race) -> BotCard | None:
    for seat in race.seats:
        if seat.ladder_bot and (bot := bot_after(seat.ladder_bot)):
            return BotCard(bot=bot.id, name=bot.name, time_ms=bot.time_ms(race.level))
    return None


def _state(race: Race, racers: list[Racer], people: Mapping[str, Person], now: int) -> RaceState:
    state = RaceState(
        race=race.id,
        status=race.status,
        players=racers,
        level=race.level,
        **flags_of(race.sort),
        open_boards=race.open_boards,
        host=race.host(now),
        round=race.round,
        seats=len(racers),
        racing=sum(racer.game is not None for racer in racers),
        done=sum(racer.time_ms is not None for racer in racers),
        rated=race.rated,
        match=race.is_match,
        name=race.name,
        code=None if race.over else race.code,
        rounds=race.rounds,
        next_level=race.next_level,
        held=race.held,
        over=race.over,
        winner=people[race.winner] if race.winner else None,
        podium=_podium(race, racers),
        next_bot=_next_bot(race),
        start_missed=race.start_missed or None,
        scored=race.scored,
        ended_by_host=bool(race.cut_at) or None,
        idle_ms=race.timing.idle_ms,
        first_move_ms=race.first_move_ms,
    )
    if race.status == "countdown":
        state.starts_in_ms = max(0, race.starts_at + race.stepped_ms - now)
    elif race.status == "running":
        state.ends_in_ms = max(0, round_ends_at(race) - now)
    elif race.begins_at and not race.held:
        state.next_in_ms = max(0, race.begins_at - now)
    return state
