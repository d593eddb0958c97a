"""Quick match, challenges and reactions."""

from typing import Literal

from ..levels import RankedLevel
from .base import Id, Person, Reply, Request

ReactionKind = Literal["good_luck", "well_played", "wow", "oops", "close", "thanks"]
ChallengeStatus = Literal["pending", "accepted", "declined", "expired"]


class Seek(Request):
    """Look for an opponent. Answer: `seeking`; once paired, `race` and then `game`.

    A player has one search, which ends with its connection. One whose match is still being
    played is returned to it, and one who is playing another race is refused.
    """

    type: Literal["seek"]
    level: RankedLevel
    listed: bool = True
    """Let strangers see the match in one's history, if the opponent agrees."""


class SeekBot(Request):
    """End one's search with an unrated match against a bot of the `ladder`. Answer: `race`."""

    type: Literal["seek_bot"]
    level: RankedLevel
    bot: Id | None = None
    """One that is open. By default it is the highest of those."""
    listed: bool = True


class Unseek(Request):
    """Answer: `done`. If the pairing was quicker, its `race` comes first."""

    type: Literal["unseek"]


class Seeking(Reply):
    """Sent again on every change."""

    type: Literal["seeking"] = "seeking"
    level: RankedLevel
    delayed_ms: int | None = None
    """How long repeated voids still hold the search back."""
    bot_offered: bool = False
    """Nobody else could be paired now, or the search is long, so `seek_bot` is worth offering."""
    race: str | None = None
    """The search is over, and this is its match."""
    replaced: Literal[True] | None = None
    """The search is over, because the player began another one, or a race of theirs began."""
    racing: str | None = None
    """That race."""


class WatchSeekers(Request):
    """Answer: `seekers`, again on every change."""

    type: Literal["watch_seekers"]


class Seekers(Reply):
    type: Literal["seekers"] = "seekers"
    counts: dict[RankedLevel, int]
    """Of people for a person, and of bots for a bot."""


class Challenge(Request):
    """Ask a player for an unrated match. Answer: `challenge_sent`, again when it is settled.

    If it is accepted, `race` follows. `unfollow` withdraws it.
    """

    type: Literal["challenge"]
    player: Id
    level: RankedLevel
    listed: bool = True


class ChallengeSent(Reply):
    type: Literal["challenge_sent"] = "challenge_sent"
    status: ChallengeStatus
    race: str | None = None


class WatchChallenges(Request):
    """Only a player who has asked this can be challenged. Answer: `challenged`, on every change."""

    type: Literal["watch_challenges"]


class Challenged(Reply):
    """The challenge that awaits an answer. With none, it has no fields."""

    type: Literal["challenged"] = "challenged"
    challenge: str | None = None
    by: Person | None = None
    level: RankedLevel | None = None


class AnswerChallenge(Request):
    """Answer: `race` if one accepts, and otherwise `done`."""

    type: Literal["answer_challenge"]
    challenge: Id
    accept: bool
    listed: bool = True


class React(Request):
    """Show a preset reaction to a race's racers and spectators. Answer: `done`."""

    type: Literal["react"]
    race: Id
    reaction: ReactionKind


class WatchReactions(Request):
    """Answer: `done`, and then a `reaction` for each."""

    type: Literal["watch_reactions"]
    race: Id


class Reaction(Reply):
    type: Literal["reaction"] = "reaction"
    race: str
    player: Person
    reaction: ReactionKind
