"""What racers and hosts can ask for."""

import re
from collections.abc import Callable
from itertools import count

from _livemines_core.protocol import races as requests
from _livemines_core.race import Race
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._games.dealer import Dealer
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.accounts import house_bot
from .._players.name_rules import Blocklist
from .._redis.caller import Caller
from .._redis.ids import new_id
from .._redis.keys import FORMAT
from .invitations import issue_code
from .listing import OpenRaces
from .referee import Referee
from .room import Rooms

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean_race_name(wished: str | None) -> str | None:
    name = " ".join((wished or "").split())
    if _CONTROLS.search(name):
        raise Refusal(
            "bad_message", Text("races.bad_name", "A race's name cannot hold control characters.")
        )
    return name or None


class RaceRequests:
    def __init__(
        self, caller: Caller, rooms: Rooms, referee: Referee, listing: OpenRaces, dealer: Dealer
    ) -> None:
        self._caller = caller
        self._rooms = rooms
        self._blocklist = Blocklist(rooms.players.database)
        self._store = rooms.store
        self._clock = rooms.clock
        self._referee = referee
        self._listing = listing
        self._dealer = dealer

    @handles(requests.NewRace, limit="games")
    async def new_race(self, visitor: Visitor, request: requests.NewRace) -> None:
        player, now = visitor.player.id, self._clock.now()
        race = Race(
            format=FORMAT,
            id=new_id(),
            seats=[],
            name=clean_race_name(request.name),
            level=request.levels[0] if request.levels else request.level,
            levels=request.levels or [],
            pause_ms=round(request.pause_seconds * 1000),
            hosted_by=player if request.rounds or not request.host_plays else None,
            **flags_of(request.sort),
            **request.model_dump(include={"listed", "open_boards", "rounds"}),
        )
        if race.name:
            await self._blocklist.check(race.name)
        if request.round_seconds:
            race.limit_ms = round(request.round_seconds * 1000)
        if request.starts_in_seconds is not None:
            race.begins_at = now + round(request.starts_in_seconds * 1000)
        if request.host_plays:
            race.join(player, now)
        self._dealer.expect(race.sort)
        race.code = await issue_code(self._caller, race.id)
        await self._store.create(race)
        await self._listing.update(race, [player])
        await self._rooms.follow(visitor, race.id, request.ref)

    @handles(requests.JoinRace)
    async def join_race(self, visitor: Visitor, request: requests.JoinRace) -> None:
        player, now = visitor.player.id, self._clock.now()
        await self._store.change(request.race, lambda race: race.join(player, now))
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.WatchRace)
    async def watch_race(self, visitor: Visitor, request: requests.WatchRace) -> None:
        compact = self._rooms.compact
        (compact.add if request.compact else compact.discard)(visitor)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.LeaveRace)
    async def leave_race(self, visitor: Visitor, request: requests.LeaveRace) -> None:
        race = await self._store.change(request.race, lambda race: race.leave(visitor.player.id))
        await self._rooms.games.forfeit_player(race, visitor.player.id)
        await self._rooms.follow(visitor, request.race, request.ref)
        self._rooms.subscriptions.unfollow(visitor, "race")

    @handles(requests.StartRace)
    async def start_race(self, visitor: Visitor, request: requests.StartRace) -> None:
        player, now = visitor.player.id, self._clock.now()

        def ask(race: Race) -> None:
            if not (race.is_match and race.seat_of(player)):
                self._check_host(race, player)
            elif race.status not in ("lobby", "countdown"):
                race.ask_for_rematch(player, now)

        race = await self._store.change(request.race, ask)
        if not race.is_match and race.status != "countdown":  # That is a double click.
            await self._referee.count_down(race)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.RemoveSeat)
    async def remove_seat(self, visitor: Visitor, request: requests.RemoveSeat) -> None:
        if request.player == visitor.player.id:
            raise Refusal(
                "bad_message",
                Text("races.remove_self", "To give up your own seat, leave the race."),
            )
        race = await self._as_host(visitor, request.race, lambda race: race.remove(request.player))
        await self._rooms.games.forfeit_player(race, request.player)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.OpenBoards)
    async def open_boards(self, visitor: Visitor, request: requests.OpenBoards) -> None:
        def edit(race: Race) -> None:
            race.check_between_rounds()
            race.open_boards = request.open

        await self._as_host(visitor, request.race, edit)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.AddBot)
    async def add_bot(self, visitor: Visitor, request: requests.AddBot) -> None:
        seen = await self._as_host(visitor, request.race, Race.check_between_rounds)
        seated, now = {seat.player for seat in seen.seats}, self._clock.now()
        for number in count(1):
            bot = await house_bot(self._rooms.players, f"Race Bot {number}", now)
            if bot.id not in seated:
                break
        await self._as_host(
            visitor, request.race, lambda race: race.join(bot.id, now, request.pace)
        )
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.EndRound)
    async def end_round(self, visitor: Visitor, request: requests.EndRound) -> None:
        def edit(race: Race) -> None:
            if race.status == "running":
                race.cut_at = race.cut_at or self._clock.now()

        await self._as_host(visitor, request.race, edit)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.HoldRace)
    async def hold_race(self, visitor: Visitor, request: requests.HoldRace) -> None:
        def edit(race: Race) -> None:
            race.held = request.hold

        await self._as_host(visitor, request.race, edit)
        await self._rooms.follow(visitor, request.race, request.ref)

    @handles(requests.HandOver)
    async def hand_over(self, visitor: Visitor, request: requests.HandOver) -> None:
        await self._as_host(visitor, request.race, lambda race: race.hand_over(request.player))
        await self._rooms.follow(visitor, request.race, request.ref)

    async def _as_host(
        self, visitor: Visitor, identifier: str, edit: Callable[[Race], None]
    ) -> Race:
        def if_host(race: Race) -> None:
            self._check_host(race, visitor.player.id)
            edit(race)

        return await self._store.change(identifier, if_host)

    def _check_host(self, race: Race, player: str) -> None:
        now = self._clock.now()
        if (seat := race.seat_of(player)) and not seat.left:
            race.join(player, now)  # They are here, whether or not the race has heard so yet.
        if race.host(now) != player:
            raise Refusal("forbidden", Text("races.not_host", "Only the race's host can do that."))
