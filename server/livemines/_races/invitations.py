"""Ways into a race beside its link: a code to type, and a QR code to scan."""

import asyncio
import re
import secrets
import unicodedata

import segno

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.races import FindRace, FoundRace, GetQrCode, QrCode
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.caller import Caller
from .._redis.keys import spread

# No vowels, so that it spells no word, and nothing that looks like something else: 27^8 codes.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
_LENGTH = 8
_LIFETIME_MS = 30 * DAY_MS
# For one address, which may be a whole classroom's. With 1,000 races open, a guess at this rate
# finds one in about nine years.
_WRONG_CODES = 60
_WINDOW_MS = 60_000


async def issue_code(caller: Caller, race: str) -> str:
    while True:
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
        if await caller.get("SET", spread("race-code", code), race, "NX", "PX", _LIFETIME_MS):
            return code


class Invitations:
    def __init__(self, caller: Caller, players: PlayerStore) -> None:
        self._caller = caller
        self._players = players

    @handles(FindRace)
    async def find_race(self, visitor: Visitor, request: FindRace) -> FoundRace:
        code = re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", request.code).upper())
        race = await self._caller.get("GET", spread("race-code", code))
        who = f"race-code:{visitor.address}"
        wrong, left_ms = await self._players.addresses.wrong_attempts(who, _WINDOW_MS, add=not race)
        if wrong >= _WRONG_CODES:
            text = Text("races.too_many_codes", "Too many wrong codes. Try again in a minute.")
            raise Refusal("rate_limited", text, left_ms)
        if not race:
            raise Refusal("not_found", Text("races.wrong_code", "No race has that code."))
        return FoundRace(race=race.decode())

    @handles(GetQrCode, slow=True, limit="games")
    async def qr_code(self, visitor: Visitor, request: GetQrCode) -> QrCode:
        symbol = await asyncio.to_thread(segno.make_qr, request.link, error="m")
        return QrCode(rows=["".join(".#"[dark] for dark in row) for row in symbol.matrix])
