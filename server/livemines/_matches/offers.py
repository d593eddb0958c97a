"""One player asks another for an unrated match. A player has one offer to answer at a time."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from _livemines_core.levels import RankedLevel
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.matches import (
    AnswerChallenge,
    Challenge,
    Challenged,
    ChallengeSent,
    ChallengeStatus,
    WatchChallenges,
)
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.subscriptions import SharedReply, Subscriptions
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.caller import Caller, Check, Command
from .._redis.clock import Clock
from .._redis.ids import new_id
from .._redis.keys import central
from .queue import Match, giving
from .seating import Seating

_OPEN_MS = 30_000
_AGAIN_AFTER_MS = 60_000  # Between one player's offers to another, unless one is accepted.
_IDLE_POLL_SECONDS = 600.0
_TO, _FROM = central("challenge-to"), central("challenge-from")


class _Offer(BaseModel):
    id: str  # Also that of its race.
    by: str
    to: str
    level: RankedLevel
    listed: bool
    expires_at: int
    status: ChallengeStatus = "pending"
    match: Match | None = None

    @property
    def asked_key(self) -> str:
        return central(f"challenged:{self.by}:{self.to}")

    def storing(self) -> list[Command]:
        key = f"{_TO}:{self.to}"
        return [
            ("SET", key, self.model_dump_json(), "PX", 2 * _OPEN_MS),
            ("SPUBLISH", key, ""),
            ("SPUBLISH", f"{_FROM}:{self.id}", ""),
        ]


@dataclass(frozen=True)
class Offers:
    caller: Caller
    players: PlayerStore
    seating: Seating
    subscriptions: Subscriptions
    clock: Clock

    @handles(WatchChallenges)
    async def watch_challenges(self, visitor: Visitor, request: WatchChallenges) -> None:
        player = visitor.player.id
        await self.subscriptions.follow(
            visitor, "challenges", player, lambda: _Inbox(self, player), request.ref
        )

    @handles(Challenge, limit="games")
    async def challenge(self, visitor: Visitor, request: Challenge) -> None:
        rival = (await self.players.require(request.player)).person
        await self._check_reachable(visitor.player, rival)
        offer = _Offer(
            id=new_id(),
            by=visitor.player.id,
            to=rival.id,
            level=request.level,
            listed=request.listed,
            expires_at=self.clock.now() + _OPEN_MS,
        )
        if await self.caller.get("EXISTS", offer.asked_key):
            raise Refusal(
                "forbidden",
                Text(
                    "matches.offer_too_soon",
                    "You have just offered {name} a match. Wait a minute.",
                    name=rival.name,
                ),
            )
        other, unchanged = await self.read(rival.id)
        asking = "SET", offer.asked_key, 1, "PX", _AGAIN_AFTER_MS
        if (other and other.status == "pending") or not await self.caller.run_if(
            [unchanged], asking, *offer.storing()
        ):
            raise Refusal(
                "forbidden",
                Text("matches.other_offer", "{name} has another offer to answer.", name=rival.name),
            )
        await self.subscriptions.follow(
            visitor, "challenge", offer.id, lambda: _Sent(self, visitor, offer), request.ref
        )

    @handles(AnswerChallenge)
    async def answer_challenge(self, visitor: Visitor, request: AnswerChallenge) -> Done | None:
        while True:
            offer, unchanged = await self.read(visitor.player.id)
            if offer and offer.id == request.challenge and offer.match and request.accept:
                await self.seating.seat(visitor, offer.match, request.ref)
                return None
            if not request.accept:
                await self.close(visitor.player.id, request.challenge, "declined")
                return Done()
            if not (
                offer
                and (offer.id, offer.status) == (request.challenge, "pending")
                and await self.caller.call("listened", [_FROM], [offer.id])
            ):
                raise Refusal(
                    "not_found", Text("matches.offer_gone", "That offer is no longer open.")
                )
            await self._accept(offer, unchanged, listed=request.listed)

    async def read(self, player: str) -> tuple[_Offer | None, Check]:
        """The latest offer to a player."""
        stored = await self.caller.get(*(reading := ("GET", f"{_TO}:{player}")))
        offer = _Offer.model_validate_json(stored) if stored else None
        if offer and offer.status == "pending" and offer.expires_at <= self.clock.now():
            offer.status = "expired"
        return offer, (reading, stored)

    async def close(self, player: str, challenge: str, status: ChallengeStatus) -> None:
        offer, unchanged = await self.read(player)
        if offer and (offer.id, offer.status) == (challenge, "pending"):
            offer.status = status
            await self.caller.run_if([unchanged], *offer.storing())

    def seconds_left(self, offer: _Offer) -> float:
        return max(0, offer.expires_at - self.clock.now()) / 1000

    async def _check_reachable(self, player: Person, rival: Person) -> None:
        if rival.id == player.id:
            raise Refusal(
                "bad_message", Text("matches.own_offer", "You cannot offer yourself a match.")
            )
        # The same words for one who is away and one who has turned offers off.
        if not await self.caller.call("listened", [_TO], [rival.id]):
            raise Refusal(
                "forbidden",
                Text(
                    "matches.no_offers", "{name} is not taking match offers now.", name=rival.name
                ),
            )
        for person in (player, rival):
            await self.seating.require_free(person)

    async def _accept(self, offer: _Offer, unchanged: Check, *, listed: bool) -> None:
        players = [offer.by, offer.to]
        offer.status = "accepted"
        offer.match = match = Match(
            race=offer.id,
            level=offer.level,
            players=players,
            listed=offer.listed and listed,
            at=self.clock.now(),
        )
        checks, commands = [unchanged], [("DEL", offer.asked_key), *offer.storing()]
        for person in await self.players.people(players):
            standing = await self.seating.require_free(person)
            await self.seating.move_on(person.id, standing.match)
            checks += standing.checks
            commands += giving(match, person.id, standing.entries)
        await self.caller.run_if(checks, *commands)


class _Inbox(SharedReply):
    def __init__(self, offers: Offers, player: str) -> None:
        super().__init__(f"{_TO}:{player}")
        self._offers = offers
        self._player = player

    async def read(self) -> Challenged:
        offer, _ = await self._offers.read(self._player)
        if offer is None or offer.status != "pending":
            self.poll_seconds = _IDLE_POLL_SECONDS
            return Challenged()
        self.poll_seconds = self._offers.seconds_left(offer)
        (by,) = await self._offers.players.people([offer.by])
        return Challenged(challenge=offer.id, by=by, level=offer.level)


class _Sent(SharedReply):
    def __init__(self, offers: Offers, visitor: Visitor, offer: _Offer) -> None:
        super().__init__(f"{_FROM}:{offer.id}")
        self._offers = offers
        self._visitor = visitor
        self._offer = offer

    async def read(self) -> ChallengeSent:
        latest, _ = await self._offers.read(self._offer.to)
        if latest and latest.id == self._offer.id:
            self._offer = latest
        elif self._offer.status == "pending":
            self._offer.status = "expired"
        offer = self._offer
        self.poll_seconds = self._offers.seconds_left(offer)
        if offer.match:
            await self._offers.seating.open(offer.match)
        return ChallengeSent(status=offer.status, race=offer.id if offer.match else None)

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        await super().refresh(asker, ref)
        async with self._reading:
            if self._offer.match and self.followers:
                await self._offers.seating.seat(self._visitor, self._offer.match)
            if self._offer.status != "pending":
                self.end()

    async def run(self) -> None:
        await super().run()
        with suppress(Refusal):  # It expires soon, and cannot be accepted without its sender.
            await self._offers.close(self._offer.to, self._offer.id, "expired")
