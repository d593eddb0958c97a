"""What racers and hosts can ask for."""

from collections.abc import Callable
from itertools import count

from _livemines_core.protocol import races as requests
from _livemines_core.race import Race, Seat
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.dealer import Dealer
from .._games.live_games import LiveGames
from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscriptions
from .._messaging.visitor import Visitor
from .._players.accounts import house_bot
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import new_id
from .._redis.keys import FORMAT
from .races import Races, race_game_id
from .room import RaceRoom


class RaceRequests:
    def __init__(
        self,
        races: Races,
        players: PlayerStore,
        live_games: LiveGames,
        subscriptions: Subscriptions,
        dealer: Dealer,
        clock: Clock,
        countdown_seconds: float,
    ) -> None:
        self._races = races
        self._players = players
        self._live_games = live_games
        self._subscriptions = subscriptions
        self._dealer = dealer
        self._clock = clock
        self._countdown_ms = int(countdown_seconds * 1000)

    @handles(requests.NewRace, limit="games")
    async def new_race(self, visitor: Visitor, request: requests.NewRace) -> None:
        race = Race(
            format=FORMAT,
            id=new_id(),
            seats=[Seat(player=visitor.player.id, seen_at=self._clock.now())],
            **request.model_dump(include={"level", "no_guess", "listed", "open_boards"}),
        )
        if race.no_guess:
            self._dealer.expect_no_guess()
        await self._races.create(race)
        await self._follow(visitor, race.id, request.ref)

    @handles(requests.JoinRace)
    async def join_race(self, visitor: Visitor, request: requests.JoinRace) -> None:
        player, now = visitor.player.id, self._clock.now()
        await self._races.advance(await self._races.read(request.race))
        await self._races.change(request.race, lambda race: race.join(player, now))
        await self._follow(visitor, request.race, request.ref)

    @handles(requests.WatchRace)
    async def watch_race(self, visitor: Visitor, request: requests.WatchRace) -> None:
        await self._follow(visitor, request.race, request.ref)

    @handles(requests.LeaveRace)
    async def leave_race(self, visitor: Visitor, request: requests.LeaveRace) -> None:
        await self._races.change(request.race, lambda race: race.leave(visitor.player.id))
        await self._follow(visitor, request.race, request.ref)
        self._subscriptions.unfollow(visitor, "race")

    @handles(requests.StartRace)
    async def start_race(self, visitor: Visitor, request: requests.StartRace) -> None:
        seen = await self._as_host(visitor, request.race, Race.check_between_rounds)
        bitmap, start = await self._dealer.deal_contest(seen.level, seen.no_guess)
        now = self._clock.now()
        await self._as_host(
            visitor,
            request.race,
            lambda race: race.count_down(now, now + self._countdown_ms, bitmap, start),
        )
        await self._follow(visitor, request.race, request.ref)

    @handles(requests.RemoveSeat)
    async def remove_seat(self, visitor: Visitor, request: requests.RemoveSeat) -> None:
        if request.player == visitor.player.id:
            raise Refusal(
                "bad_message",
                Text("races.remove_self", "To give up your own seat, leave the race."),
            )
        race = await self._as_host(visitor, request.race, lambda race: race.remove(request.player))
        if race.under_way and await self._live_games.peek(
            game := race_game_id(race, request.player)
        ):
            await self._races.forfeit(game)
        await self._follow(visitor, request.race, request.ref)

    @handles(requests.OpenBoards)
    async def open_boards(self, visitor: Visitor, request: requests.OpenBoards) -> None:
        def edit(race: Race) -> None:
            race.check_between_rounds()
            race.open_boards = request.open

        await self._as_host(visitor, request.race, edit)
        await self._follow(visitor, request.race, request.ref)

    @handles(requests.AddBot)
    async def add_bot(self, visitor: Visitor, request: requests.AddBot) -> None:
        seen = await self._as_host(visitor, request.race, Race.check_between_rounds)
        for number in count(1):
            bot = await house_bot(self._players, f"Race Bot {number}", self._clock.now())
            if seen.seat_of(bot.id) is None:
                break
        now = self._clock.now()
        await self._as_host(
            visitor, request.race, lambda race: race.join(bot.id, now, request.pace)
        )
        await self._follow(visitor, request.race, request.ref)

    async def _as_host(
        self, visitor: Visitor, identifier: str, edit: Callable[[Race], None]
    ) -> Race:
        def if_host(race: Race) -> None:
            if self._races.host_of(race) != visitor.player.id:
                raise Refusal(
                    "forbidden", Text("races.not_host", "Only the race's host can do that.")
                )
            edit(race)

        return await self._races.change(identifier, if_host)

    async def _follow(self, visitor: Visitor, race: str, ref: int | None) -> None:
        await self._subscriptions.follow(
            visitor,
            "race",
            race,
            lambda: RaceRoom(self._races, self._players, self._live_games, self._clock, race),
            ref,
        )
