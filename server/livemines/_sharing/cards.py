"""The preview of each kind of screen, as a stranger may see it."""

from _livemines_core import view
from _livemines_core.calendar import day_of
from _livemines_core.durations import in_seconds
from _livemines_core.game import Game
from _livemines_core.levels import LEVELS, Level, Size
from _livemines_core.protocol.board_challenges import BoardChallenge
from _livemines_core.protocol.rankings import Profile
from _livemines_core.race import Race
from _livemines_core.result import result_of
from _livemines_core.visibility import embargo_of, is_secret

from .._games.live_games import LiveGames
from .._games.secrecy import STRANGER
from .._players.store import PlayerStore
from .._races.store import RaceStore
from .._rankings.profiles import Profiles
from .._redis.clock import Clock
from .card import Card
from .challenges import ChallengeRequests

_MOST_ROWS = 6
_HIDDEN = {
    "race": ("Race", "a race board"),
    "daily": ("Daily", "the daily board"),
    "challenge": ("Challenge", "a challenge's board"),
    "club": ("Club", "a club's board"),
}
_SAMPLE = (
    "0001F####",
    "00012####",
    "11001####",
    "F10012###",
    "121101###",
    "01F101F##",
    "1221012##",
    "##1001###",
    "##1001###",
)


def _screen(title: str, headline: str, *lines: str) -> Card:
    return Card(title, " ".join(lines), headline, lines, rows=_SAMPLE)


def _home(site: str) -> Card:
    title = f"{site}: Minesweeper, live"
    return _screen(title, "Minesweeper", "Play, race, watch", "and learn, live.")


SCREENS = {
    "join": _screen("Clear a board together", "Co-op", "You are invited to", "share a board."),
    "race": _screen("Minesweeper races", "Race", "The same board for all.", "The fastest wins."),
    "clubs": _screen("Join a Minesweeper club", "Club", "A league among friends.", "Any time."),
    "live": _screen("Live Minesweeper games", "Live", "Watch games", "as they are played."),
    "tv": _screen("Minesweeper TV", "TV", "The best game", "that is on right now."),
    "ranks": _screen("Minesweeper rankings", "Rankings", "The fastest times,", "with replays."),
    "replays": _screen("Minesweeper replays", "Replays", "Games side by side,", "on one clock."),
    "learn": _screen("Learn Minesweeper", "Learn", "The patterns that", "fast players know."),
    "puzzles": _screen("Minesweeper puzzles", "Puzzles", "One cell is safe.", "Can you find it?"),
    "drill": _screen(
        "A Minesweeper drill", "Drill", "Practise a pattern", "until you just see it."
    ),
}


class Cards:
    def __init__(
        self,
        live_games: LiveGames,
        players: PlayerStore,
        profiles: Profiles,
        races: RaceStore,
        challenges: ChallengeRequests,
        clock: Clock,
        site_name: str,
    ) -> None:
        self.site_name = site_name
        self._live_games = live_games
        self._players = players
        self._profiles = profiles
        self._races = races
        self._challenges = challenges
        self._clock = clock

    def general(self, screen: str) -> Card:
        """The card that needs no store. `screen` is the first part of a path."""
        if screen != "daily":
            return SCREENS.get(screen) or _home(self.site_name)
        day = day_of(self._clock.now())
        description = "The same boards for everyone, with no guessing and one attempt at each."
        lines = day, "No guessing.", "One attempt."
        rows = _covered(LEVELS["beginner"])
        return Card(f"Daily Minesweeper, {day}", description, "Daily", lines, rows=rows)

    async def read(self, screen: str, identifier: str) -> Card:
        match screen:
            case "replay" | "watch" | "retry":
                if game := await self._live_games.peek(identifier, archived=True):
                    return await self._game(game, unplayed=screen == "retry")
            case "player" | "follow":
                return _player(await self._profiles.read(identifier, 0, 1), self.site_name)
            case "race":
                if race := await self._races.read(identifier, archived=True):
                    return await self._race(race)
            case "challenge":
                return _challenge(await self._challenges.read(identifier, STRANGER))
        return self.general(screen)

    async def _game(self, game: Game, *, unplayed: bool) -> Card:
        """`unplayed` is for a link that invites its reader to play the board."""
        header = game.facts.header
        name = ", ".join(person.name for person in await self._players.people(game.facts.players))
        board, size, rows = _board(header.level, header.size), header.size, _covered(header.size)
        about = _size(size)
        lines: tuple[str, ...] = (board.capitalize(),)
        if is_secret(game, self._clock.now()):
            embargo = embargo_of(header)
            headline, which = _HIDDEN[embargo.kind if embargo else "race"]
            title = f"{name} on {which}"
            about = "The board is hidden while others play it."
            return Card(title, about, headline, (*lines, "The board is hidden."), name, rows)
        if not unplayed:
            rows = tuple(view.rows(game))
        time, percent = in_seconds(game.clock_ms), f"{int(game.progress * 100 + 1e-9)}%"
        if game.status == "won":
            title, headline, result = f"{name} cleared {board} in {time}", time, result_of(game)
            speed = f" · {result.bbbv_per_second:.2f} 3BV/s" if result.bbbv_per_second else ""
            lines += (f"3BV {result.bbbv}{speed}",)
        elif game.ended:
            title, headline = f"{name} cleared {percent} of {board}", percent
            lines += (f"Lost after {time}",)
        else:
            title, headline = f"Watch {name} play {board}", "Live"
            lines += (f"{percent} cleared",)
        if header.rules.imported:  # Someone else may have played it.
            title, lines = f"{name} imported a replay: {board}, {headline}", (*lines, "Imported")
        elif game.facts.helped:
            title, lines = f"{title}, with hints", (*lines, "With hints")
        return Card(title, " · ".join((about, *lines[1:])), headline, lines, name, rows)

    async def _race(self, race: Race) -> Card:
        places = race.standings()
        seats = sorted(race.seats, key=lambda seat: places[seat.player])[:_MOST_ROWS]
        people = await self._players.people(seat.player for seat in seats)
        scored = any(seat.points for seat in seats)
        table = tuple(
            (str(places[seat.player]), person.name, _count(seat.points, "point"))
            if scored
            else ("·", person.name, "")
            for seat, person in zip(seats, people, strict=True)
        )
        stage = f"Round {race.round} is on" if race.under_way else f"After round {race.round}"
        if race.over or not race.round:
            stage = "Final standings" if race.over else "About to start"
        lines = race.level.capitalize(), _count(len(race.seats), "racer"), stage
        title = race.name or f"A Minesweeper race on {race.level}"
        if people:
            title += f", with {', '.join(person.name for person in people[:3])}"
        rows = _covered(LEVELS[race.level])
        return Card(title, " · ".join(lines), "Race", lines, race.name or "", rows, table)


def _player(profile: Profile, site: str) -> Card:
    name, levels = profile.player.name, profile.levels
    table = tuple(
        (
            f"#{record.rank}" if record.rank else "·",
            record.level.capitalize() + f" {record.sort}" * (record.sort != "classic"),
            in_seconds(record.best[0].time_ms),
        )
        for record in levels
        if record.best
    )
    wins = _count(sum(record.won for record in levels), "win")
    lines: tuple[str, ...] = (f"in {_count(sum(record.played for record in levels), 'game')}",)
    about = " · ".join([f"{wins} {lines[0]}", *(f"{label} {time}" for _, label, time in table)])
    lines += ("A bot",) * profile.player.bot
    return Card(f"{name} on {site}", about, wins, lines, name, _SAMPLE, table)


def _challenge(challenge: BoardChallenge) -> Card:
    size = Size(challenge.width, challenge.height, challenge.mines)
    name, time = challenge.challenger.player.name, in_seconds(challenge.challenger.time_ms)
    board = _board(challenge.level, size)
    title = f"{name} challenges you: {board} in {time}"
    about = f"{_size(size)} · One attempt at the same board, against their ghost."
    return Card(title, about, time, (board.capitalize(), "Can you beat it?"), name, _covered(size))


def _covered(size: Size) -> tuple[str, ...]:
    return ("#" * size.width,) * size.height


def _board(level: Level, size: Size) -> str:
    return f"a {size.width} × {size.height} board" if level == "custom" else level


def _size(size: Size) -> str:
    return f"{size.width} × {size.height}, {_count(size.mines, 'mine')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
