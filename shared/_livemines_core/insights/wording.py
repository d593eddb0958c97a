"""Findings and moments in plain words, and what to practise for each."""

from ..protocol.coach import DrillPattern
from ..protocol.insights import Cause, TimePart
from ..text import Text

DRILLS: dict[TimePart | Cause, DrillPattern | None] = {
    "full": "full",
    "satisfied": "satisfied",
    "1-1": "1-1",
    "1-2-1": "1-2-1",
    "1-2-2-1": "1-2-2-1",
    "pair": "pair",
    "counter": "counter",
    "deep": "deep",
    "guess": "guess",
    "flagging": "chord",
    "wasted": "chord",
    "travel": "satisfied",
    "wrong_chord": "chord",
    "poor_guess": "guess",
    # No one pattern is behind these. The page offers the player's own mistakes instead.
    "slip": None,
    "misread": None,
    "needless_guess": None,
}


def part_finding(part: TimePart, ms_per_game: int) -> Text:
    s = _seconds(ms_per_game)
    match part:
        case "full":
            return Text("insights.full", "Looking for plain mines costs you {s} s a game.", s=s)
        case "satisfied":
            return Text(
                "insights.satisfied", "Looking for the next easy move costs you {s} s a game.", s=s
            )
        case "pair":
            return Text("insights.pair", "Comparing two numbers costs you {s} s a game.", s=s)
        case "counter":
            return Text("insights.counter", "Counting the last mines costs you {s} s a game.", s=s)
        case "deep":
            return Text("insights.deep", "Longer deductions cost you {s} s a game.", s=s)
        case "guess":
            return Text("insights.guess", "Deciding on guesses costs you {s} s a game.", s=s)
        case "flagging":
            return Text("insights.flagging", "Flags that buy no chord cost you {s} s a game.", s=s)
        case "travel":
            return Text("insights.travel", "Travel past nearer moves costs you {s} s a game.", s=s)
        case "wasted":
            return Text("insights.wasted", "Clicks that do nothing cost you {s} s a game.", s=s)
        case _:
            return Text("insights.wall", "{pattern} costs you {s} s a game.", pattern=part, s=s)


def cause_finding(cause: Cause, lost: int, games: int) -> Text:
    match cause:
        case "slip":
            return Text(
                "insights.slip",
                "A slip of the hand ended {lost} of your {games} games.",
                lost=lost,
                games=games,
            )
        case "wrong_chord":
            return Text(
                "insights.wrong_chord",
                "A chord on a wrong flag ended {lost} of your {games} games.",
                lost=lost,
                games=games,
            )
        case "misread":
            return Text(
                "insights.misread",
                "A misread pattern ended {lost} of your {games} games.",
                lost=lost,
                games=games,
            )
        case "needless_guess":
            return Text(
                "insights.needless_guess",
                "A needless guess ended {lost} of your {games} games.",
                lost=lost,
                games=games,
            )
        case _:
            return Text(
                "insights.poor_guess",
                "A poor choice of guess ended {lost} of your {games} games.",
                lost=lost,
                games=games,
            )


def moment_text(part: TimePart, cost_ms: int) -> Text:
    s = round(cost_ms / 1000, 2 if cost_ms < 100 else 1)
    match part:
        case "flagging":
            return Text(
                "insights.moment.flagging", "This flag took {s} s and bought no chord.", s=s
            )
        case "travel":
            return Text("insights.moment.travel", "A nearer move would have saved {s} s.", s=s)
        case "wasted":
            return Text("insights.moment.wasted", "This click took {s} s and opened nothing.", s=s)
        case "guess":
            return Text(
                "insights.moment.guess", "This guess took {s} s more than an easy move.", s=s
            )
        case _:
            return Text("insights.moment.slow", "This took {s} s more than an easy move.", s=s)


def _seconds(ms: int) -> float:
    """A tenth of a second is more than the figure knows once it reaches ten."""
    seconds = round(ms / 1000, 1)
    return round(seconds) if seconds >= 10 or seconds.is_integer() else seconds
