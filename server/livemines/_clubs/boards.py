"""Playing a club's boards. Each is dealt when a member first plays it."""

from functools import partial

from _livemines_core.protocol.clubs import PlayClubBoard
from _livemines_core.protocol.games import GameState
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._cache import Cache
from .._games.attempts import Attempts
from .._games.dealer import Dealer
from .._games.given_boards import GivenBoard, bbbv_of, dealt_fields
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .._redis.ids import new_id
from .club import Club, board_id
from .store import ClubStore
from .weeks import Weeks


class ClubBoards:
    def __init__(
        self,
        store: ClubStore,
        weeks: Weeks,
        attempts: Attempts,
        dealer: Dealer,
        watching: Watching,
        clock: Clock,
    ) -> None:
        self._store = store
        self._weeks = weeks
        self._attempts = attempts
        self._dealer = dealer
        self._watching = watching
        self._clock = clock
        self._dealing = Cache[GivenBoard](most=0)

    @handles(PlayClubBoard)
    async def play_club_board(self, visitor: Visitor, request: PlayClubBoard) -> GameState:
        player, number = visitor.player, request.board
        club = await self._store.read_as(player.id, request.club)
        week = request.week or club.calendar.week_at(self._clock.now())
        identifier = board_id(club.id, week, number)
        attempt = await self._attempts.table.read(identifier, player.id)
        if not (attempt and attempt.status):
            self._check_open(club, week, number)
        if not (attempt or request.begin):
            raise Refusal("not_found", Text("clubs.not_begun", "You have not begun this board."))

        if club.begun_week < week:
            club = await self._store.change(club.id, partial(self._settle_plan, week, number))
        deal = partial(self._deal, club, week, number)
        board = await self._attempts.boards.read(identifier)
        board = board or await self._dealing.get(identifier, deal)
        par = await self._weeks.par(club, week, player.id)
        return await self._watching.show(
            visitor, await self._attempts.begin(player, board, par=par)
        )

    def _check_open(self, club: Club, week: int, number: int) -> None:
        if week != (this_week := club.calendar.week_at(self._clock.now())):
            text = Text(
                "clubs.other_week",
                "The boards of week {week} cannot be begun: this is week {now}.",
                week=week,
                now=this_week,
            )
            raise Refusal("forbidden", text)
        if number >= (count := len(club.board_ids(week))):
            text = Text("clubs.no_board", "This week's boards are 0 to {last}.", last=count - 1)
            raise Refusal("not_found", text)

    def _settle_plan(self, week: int, number: int, club: Club) -> None:
        """From here on, the owner's changes wait for the next week."""
        self._check_open(club, week, number)
        club.begun_week = max(club.begun_week, week)

    async def _deal(self, club: Club, week: int, number: int) -> GivenBoard:
        plan, until = club.calendar.plan_of(week), club.calendar.end_of(week)
        identifier, level = board_id(club.id, week, number), plan.levels[number]
        header = dealt_fields(level, plan.sort, *await self._dealer.deal_contest(level, plan.sort))
        header |= {"mode": "club", "embargo": (identifier, until)}
        board = GivenBoard(identifier, club.id, level, bbbv_of(header), until, new_id(), header)
        return await self._attempts.boards.add(board)
