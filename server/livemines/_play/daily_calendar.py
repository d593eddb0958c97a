"""A player's streak of daily boards, and a month of them."""

from calendar import monthrange

from _livemines_core.calendar import DAY_MS, day_of
from _livemines_core.career import streaks
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.daily import CalendarBoard, DailyCalendar, GetDailyCalendar
from _livemines_core.visibility import daily_embargo

from .._games.attempts import Attempts
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._rankings.history import History
from .._redis.clock import Clock


class DailyCalendars:
    def __init__(self, history: History, attempts: Attempts, clock: Clock) -> None:
        self._attempts = attempts
        self._history = history
        self._clock = clock

    @handles(GetDailyCalendar, slow=True)
    async def daily_calendar(self, visitor: Visitor, request: GetDailyCalendar) -> DailyCalendar:
        player, today = visitor.player.id, day_of(now := self._clock.now())
        outcomes = await self._history.outcomes(player, own=True, mode="daily")
        in_time = {
            it.game: it.ended_at // DAY_MS
            for it in outcomes
            if it.status == "won"
            and it.game in await self._ids(day_of(it.ended_at), it.level, player)
        }
        streak, best_streak = streaks(set(in_time.values()), now // DAY_MS)

        month, attempts = request.month or today[:7], {it.game: it for it in outcomes}
        _, length = monthrange(*map(int, month.split("-")))
        slots = [(f"{month}-{n:02}", level) for n in range(1, length + 1) for level in LEVELS]
        boards = []
        for day, level in slots:
            board = CalendarBoard(day=day, level=level, playable=day < today)
            present, released = await self._ids(day, level, player)
            if attempt := attempts.get(present) or attempts.get(released):
                board.game, board.time_ms = attempt.game, attempt.time_ms
                if attempt.status == "won":
                    board.outcome = "won" if attempt.game in in_time else "late"
                else:
                    board.outcome = "lost"
            if board.playable or attempt:
                boards.append(board)
        return DailyCalendar(
            month=month, today=today, streak=streak, best_streak=best_streak, boards=boards
        )

    async def _ids(self, day: str, level: str, player: str) -> tuple[str, str]:
        return await self._attempts.daily_ids(daily_embargo(day, level).board, player)
