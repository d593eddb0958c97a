"""Starting games: dealt, loaded, retried or shared."""

from base64 import b64decode
from typing import Any

from _livemines_core.coach.no_guess import check_density
from _livemines_core.formats.board_text import read_file, read_layout
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, Size, custom_size
from _livemines_core.protocol.games import GameState
from _livemines_core.protocol.play import ImportBoard, NewGame, Retry
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._archive.errors import ArchiveUnavailable
from .._games.attempts import Attempts
from .._games.dealer import Dealer
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.same_board import known_board, same_board
from .._games.secrecy import Secrecy
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .._redis.ids import new_id


class Play:
    def __init__(
        self,
        live_games: LiveGames,
        dealer: Dealer,
        secrecy: Secrecy,
        attempts: Attempts,
        clock: Clock,
    ) -> None:
        self._live_games = live_games
        self._dealer = dealer
        self._secrecy = secrecy
        self._attempts = attempts
        self._clock = clock

    @handles(NewGame, limit="games")
    async def new_game(self, visitor: Visitor, request: NewGame) -> GameState:
        board = _board_of(request)
        fields = known_board(board) if isinstance(board, Layout) else {"size": board}
        self._dealer.expect(request.sort)
        if request.coop:
            fields |= {"mode": "coop", "invite": new_id()}
        state = await self._start(
            visitor, level=request.level, listed=request.listed, **flags_of(request.sort), **fields
        )
        visitor.aliases = {request.alias: state.game}
        return state

    @handles(ImportBoard, limit="games")
    async def import_board(self, visitor: Visitor, request: ImportBoard) -> GameState:
        if request.text is not None and request.mbf is None:
            layout = read_layout(request.text)
        elif request.mbf is not None and request.text is None:
            try:
                layout = read_file(b64decode(request.mbf, validate=True)).board()
            except ValueError:
                raise Refusal(
                    "bad_message", Text("play.not_base64", "`mbf` is not base64.")
                ) from None
        else:
            raise Refusal("bad_message", Text("play.text_or_mbf", "Give either `text` or `mbf`."))
        return await self._start(
            visitor, level="custom", listed=request.listed, **known_board(layout)
        )

    @handles(Retry, limit="games")
    async def retry(self, visitor: Visitor, request: Retry) -> GameState:
        log = await self._secrecy.revealed_log(request.game, visitor.player.id)
        original, listed = log.game.facts.header, request.listed
        try:
            embargo = await self._attempts.embargo_on(log.game)
        except ArchiveUnavailable:  # It may be a challenge's board, so it stays out of the lists.
            embargo, listed = None, False
        return await self._start(
            visitor,
            retry_of=original.id,
            day=original.day,
            embargo=embargo,
            listed=listed and not embargo,
            **await same_board(log),
        )

    async def _start(self, visitor: Visitor, **fields: Any) -> GameState:
        header = new_header(visitor.player, self._clock.now(), **fields)
        live = await self._live_games.create(header, visitor.player)
        self._live_games.follow(visitor, live, seat=0)
        return live.state(0, visitor)


def _board_of(request: NewGame) -> Size | Layout:
    width, height, mines, rows = request.width, request.height, request.mines, request.layout
    if request.level != "custom":
        if (width, height, mines, rows) != (None, None, None, None):
            raise Refusal(
                "bad_message",
                Text("play.needs_custom", "A size or a layout needs the level `custom`."),
            )
        return LEVELS[request.level]
    if request.hard:
        raise Refusal(
            "bad_message", Text("play.hard_needs_level", "A custom board cannot be `hard`.")
        )
    if rows is not None:
        if request.sort != "classic":
            raise Refusal(
                "bad_message",
                Text("play.layout_no_guess", "A layout has its mines, so it cannot be `no_guess`."),
            )
        layout = Layout.from_rows(rows)
        for name, given, real in zip(
            Size._fields, (width, height, mines), layout.size, strict=True
        ):
            if given not in (None, real):
                raise Refusal(
                    "bad_message",
                    Text(
                        "play.layout_differs",
                        "`{name}` is {given}, but the layout's is {real}.",
                        name=name,
                        given=given,
                        real=real,
                    ),
                )
        return layout
    if width is None or height is None or mines is None:
        raise Refusal(
            "bad_message",
            Text(
                "play.custom_incomplete",
                "A custom game needs `width`, `height` and `mines`, or `layout`.",
            ),
        )
    size = custom_size(width, height, mines)
    if request.sort != "classic":
        check_density(size)
    return size
