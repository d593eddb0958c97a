"""Showing ratings, and their part in a player's profile and export."""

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
from .._players.account import Account
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .store import RatingStore

_CHARTED = 200


def _shown(level: RankedLevel, skill: Skill) -> Rating:
    return Rating(
        level=level, rating=skill.rating, games=skill.games, provisional=skill.provisional
    )


def ratings_of(account: Account) -> list[Rating]:
    return [_shown(level, account.skills[level]) for level in LEVELS if level in account.skills]


def _row(person: Person, level: RankedLevel, skill: Skill, rank: int | None) -> RatingRow:
    return RatingRow(
        rank=rank,
        player=person.id,
        name=person.name,
        face=person.face,
        **dict(_shown(level, skill)),
    )


class RatingRequests(DataHolder):
    def __init__(self, store: RatingStore, players: PlayerStore) -> None:
        self._store = store
        self._players = players

    @handles(GetRatings, slow=True)
    async def ratings(self, visitor: Visitor, request: GetRatings) -> PlayerRatings:
        return PlayerRatings(ratings=await self._records(request.player, _CHARTED))

    @handles(GetRatingRanking, slow=True)
    async def ranking(self, visitor: Visitor, request: GetRatingRanking) -> RatingRanking:
        level, offset, viewer = request.level, request.offset, visitor.player
        page = await self._store.page(request.bots, level, offset, request.limit)
        people = enumerate(await self._players.people(page.skills), offset + 1)
        rows = [_row(person, level, page.skills[person.id], rank) for rank, person in people]
        skill, you = (await self._store.read(viewer.id)).at(level), None
        if skill.games and viewer.bot == request.bots:
            you = _row(viewer, level, skill, await self._store.rank(viewer, level))
        return RatingRanking(total=page.total, offset=offset, rows=rows, you=you)

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.ratings = await self._records(person.id, None)

    async def _records(self, player: str, most: int | None) -> list[RatingRecord]:
        account = await self._players.require(player)
        return [
            RatingRecord(
                rank=await self._store.rank(account.person, rating.level),
                changes=[
                    RatingChange(
                        at=it.at, rating=it.rating, change=it.change, refund=it.refund or None
                    )
                    for it in await self._store.changes(player, rating.level, most)
                ],
                **dict(rating),
            )
            for rating in ratings_of(account)
        ]
