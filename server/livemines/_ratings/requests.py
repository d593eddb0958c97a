"""Showing ratings, and their part in a player's profile, export, deletion and ban."""

import asyncio

from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.ratings import (
    GetRatingRanking,
    GetRatings,
    PlayerRatings,
    Rating,
    RatingChange,
    RatingRanking,
    RatingRecord,
    RatingRow,
)
from _livemines_core.rating import Skill

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.personal_data import DataHolder
from .._players.store import Account, PlayerStore
from .store import KEPT_CHANGES, RatingStore

_CHARTED = 200


def _shown(level: RankedLevel, skill: Skill) -> Rating:
    return Rating(
        level=level, rating=skill.rating, games=skill.games, provisional=skill.provisional
    )


class RatingRequests(DataHolder):
    def __init__(self, store: RatingStore, players: PlayerStore) -> None:
        self._store = store
        self._players = players

    @handles(GetRatings)
    async def ratings(self, visitor: Visitor, request: GetRatings) -> PlayerRatings:
        person = (await self._players.require(request.player)).person
        return PlayerRatings(ratings=await self._records(person, _CHARTED))

    @handles(GetRatingRanking)
    async def ranking(self, visitor: Visitor, request: GetRatingRanking) -> RatingRanking:
        level, offset, viewer = request.level, request.offset, visitor.player
        page = await self._store.page(request.bots, level, offset, request.limit)
        people = enumerate(await self._players.people(page.players), offset + 1)
        rows = await asyncio.gather(*(self._row(person, level, rank) for rank, person in people))
        own = await self._row(viewer, level, await self._store.rank(viewer, level))
        you = own if own.games and viewer.bot == request.bots else None
        return RatingRanking(total=page.total, offset=offset, rows=rows, you=you)

    async def of_player(self, player: str) -> list[Rating]:
        skills = (await self._store.read(player)).levels
        return [_shown(level, skills[level]) for level in LEVELS if level in skills]

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.ratings = await self._records(person, KEPT_CHANGES)

    async def erase(self, person: Person) -> None:
        await self._store.delete(person.id)

    async def sync_account(self, account: Account) -> None:
        await self._store.set_banned(account.person, account.banned)

    async def _row(self, person: Person, level: RankedLevel, rank: int | None) -> RatingRow:
        rating = _shown(level, (await self._store.read(person.id)).at(level))
        return RatingRow(rank=rank, player=person.id, name=person.name, **dict(rating))

    async def _records(self, person: Person, most: int) -> list[RatingRecord]:
        return [
            RatingRecord(
                rank=await self._store.rank(person, rating.level),
                changes=[
                    RatingChange.model_validate(change, from_attributes=True)
                    for change in await self._store.changes(person.id, rating.level, most)
                ],
                **dict(rating),
            )
            for rating in await self.of_player(person.id)
        ]
