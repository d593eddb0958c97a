"""Each challenge's record, and each player's list of challenges."""

import asyncio

from pydantic import BaseModel, ConfigDict

from _livemines_core.calendar import DAY_MS
from _livemines_core.levels import Level
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.documents import ArchivedDocuments
from .._players.store import player_key
from .._redis.caller import Caller
from .._redis.keys import FORMAT, spread

_MOST_FRIENDS = 30
_MOST_LISTED = 20
_LISTED_MS = 90 * DAY_MS


class Record(BaseModel):
    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    id: str
    game: str  # This leads to the board, so it is the challenge's secret.
    player: str
    level: Level
    pace: list[int]
    friends: list[str] = []  # Who has begun an attempt, the latest last.


def no_such_challenge() -> Refusal:
    text = Text("challenges.missing", "There is no such challenge. It may have expired.")
    return Refusal("not_found", text)


def _list_key(player: str) -> str:
    return spread("challenges", player)


class ChallengeStore:
    def __init__(self, caller: Caller, documents: ArchivedDocuments) -> None:
        self._caller = caller
        self._documents = documents

    async def read(self, identifier: str) -> Record | None:
        stored = await self._documents.read_through(identifier)
        return Record.model_validate_json(stored) if stored else None

    async def create(self, record: Record) -> None:
        await self._documents.replace(record.id, b"", record.model_dump_json().encode())

    async def add_friend(self, record: Record, friend: str) -> None:
        """If the record has left Redis for the archive, this brings it back."""
        stored = await self._documents.read(record.id)
        while True:
            record = Record.model_validate_json(stored) if stored else record
            if stored and friend in record.friends:
                return
            friends = list(dict.fromkeys([*record.friends, friend]))[-_MOST_FRIENDS:]
            changed = record.model_copy(update={"friends": friends}).model_dump_json().encode()
            stored = await self._documents.replace(record.id, stored, changed)

    async def list_for(self, player: str, identifier: str, now: int) -> None:
        key = _list_key(player)
        await self._caller.run_if_exists(
            player_key(player),
            ("ZADD", key, now, identifier),
            ("ZREMRANGEBYRANK", key, 0, -_MOST_LISTED - 1),
            ("PEXPIRE", key, _LISTED_MS),
        )

    async def listed_for(self, player: str) -> list[Record]:
        listed = await self._caller.get("ZREVRANGE", _list_key(player), 0, -1)
        records = await asyncio.gather(*(self.read(name.decode()) for name in listed))
        return [record for record in records if record]

    async def delete_list(self, player: str) -> None:
        await self._caller.run(("DEL", _list_key(player)))
