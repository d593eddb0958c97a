"""Hints, reviews and ZiNi: who may have them. The thinking is done in worker processes."""

from _livemines_core import view
from _livemines_core.coach.clicks import fewest_clicks
from _livemines_core.coach.hint import advise, advise_before_deal
from _livemines_core.events import Event, Kind
from _livemines_core.game import Game
from _livemines_core.protocol.coach import GetHint, GetReview, Hint, Review
from _livemines_core.protocol.replays import FewestClicks, GetFewestClicks
from _livemines_core.refusal import Refusal

from .._games.live_games import LiveGames
from .._games.moves import check_open, seat_in
from .._games.secrecy import Secrecy
from .._jobs.solver_pool import Pool
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .._settings import Settings
from .work import review_within


class Coach:
    def __init__(
        self, live_games: LiveGames, secrecy: Secrecy, clock: Clock, pool: Pool, settings: Settings
    ) -> None:
        self._live_games = live_games
        self._secrecy = secrecy
        self._clock = clock
        self._pool = pool
        self._events_per_game = settings.events_per_game
        # A long review stops early enough to send what it has.
        self._review_seconds = settings.analysis_seconds / 3

    @handles(GetHint, slow=True)
    async def hint(self, visitor: Visitor, request: GetHint) -> Hint:
        seen = await self._live_games.get(request.game).current()
        header, last = seen.facts.header, seen.last_move
        seat = seat_in(seen, visitor.player.id)
        if reason := header.mode_row.why_no_help:
            raise Refusal("forbidden", reason)
        check_open(seen, self._events_per_game)

        rows, mines = view.rows(seen), header.size.mines
        if seen.facts.layout is None:
            advice = await self._pool.run(advise_before_deal, rows, mines)
        else:
            advice = await self._pool.run(advise, rows, mines, (last.x, last.y) if last else None)

        def note_help(game: Game) -> Event | None:
            check_open(game, self._events_per_game)
            at = max(self._clock.now(), game.at)
            return None if game.facts.helped else Event(Kind.HELP, at, seat)

        # After the analysis, so that a failure costs no ranking; before the answer, so that no
        # help goes unrecorded.
        live = self._live_games.get(request.game)
        await live.commit(note_help)
        holds_for = live.game if live.game.opened == seen.opened else seen
        return Hint.model_construct(game=header.id, version=holds_for.version, **dict(advice))

    @handles(GetReview, slow=True)
    async def review(self, visitor: Visitor, request: GetReview) -> Review:
        game, records = await self._secrecy.revealed_log(request.game, visitor.player.id)
        header = game.facts.header
        return await self._pool.run(review_within, self._review_seconds, header, records[1:])

    @handles(GetFewestClicks, slow=True)
    async def fewest_clicks(self, visitor: Visitor, request: GetFewestClicks) -> FewestClicks:
        game, _ = await self._secrecy.revealed_log(request.game, visitor.player.id)
        assert game.facts.layout
        clicks = await self._pool.run(fewest_clicks, game.facts.layout)
        return FewestClicks(game=request.game, clicks=clicks)
