"""Being the same player again without signing up: tokens, device codes and recovery keys.

Each is random, and stored only as its digest. Tokens and keys start with the player's id.
"""

import re
from collections.abc import Awaitable, Callable
from secrets import choice, token_urlsafe

from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.connection import Hello, Welcome
from _livemines_core.protocol.players import (
    AccountState,
    ConfirmKey,
    GetAccount,
    NewSecret,
    Rename,
    Secret,
    SignIn,
    SignOutOthers,
)
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.visitor import Dismissal, Visitor
from .._redis.clock import Clock
from .._redis.ids import digest, new_id
from .account_changes import NAME_LOCKED, AccountChanges
from .accounts import create_player
from .addresses import Addresses
from .name_rules import NameRules
from .names import clean_name
from .notices import Notices
from .roster import BANNED, Roster, ban_of
from .store import Account, PlayerStore

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Nothing that is misread as another.
_CODE_LENGTH = 8
_CODE_MS = 600_000
_ATTEMPTS_WINDOW_MS = 600_000


class Identity:
    def __init__(
        self,
        players: PlayerStore,
        notices: Notices,
        changes: AccountChanges,
        rules: NameRules,
        addresses: Addresses,
        clock: Clock,
        roster: Roster,
        leave: Callable[[Visitor], Awaitable[None]],
        sign_in_attempts: int | None,
    ) -> None:
        self._players = players
        self._notices = notices
        self._changes = changes
        self._rules = rules
        self._addresses = addresses
        self._clock = clock
        self._roster = roster
        self._leave = leave
        self._sign_in_attempts = sign_in_attempts

    async def hello(self, visitor: Visitor, request: Hello) -> Welcome:
        if request.token is None:
            return await self._admit_guest(visitor, request)
        account = await self.account_of(request.token)
        if account is None:
            raise Refusal(
                "forbidden",
                Text(
                    "identity.unknown_token",
                    "That token is unknown. Say hello without one to start anew.",
                ),
            )
        if account.banned:
            visitor.dismiss(Dismissal.BANNED, str(BANNED))
            raise ban_of(account)
        await self._players.renew(account)
        await self._addresses.note(account.person.id, visitor.closable_address)
        return self._admit(visitor, account.person, request.token)

    async def _admit_guest(self, visitor: Visitor, request: Hello) -> Welcome:
        if await self._addresses.is_closed(visitor.closable_address):
            text = Text(
                "identity.address_closed",
                "New players cannot join from your network for now. Try again later.",
            )
            visitor.dismiss(Dismissal.BANNED, str(text))
            raise Refusal("forbidden", text)
        # Like a name that is taken, one that is not allowed keeps nobody out: they get another.
        name = request.name and await self._rules.if_allowed(clean_name(request.name))
        now = self._clock.now()
        person = await create_player(self._players, new_id(), name, now, bot=request.bot)
        await self._addresses.note(person.id, visitor.closable_address)
        return self._admit(visitor, person, await self._issue(person.id, "token"))

    async def account_of(self, token: str) -> Account | None:
        return await self._holder_of(token, "token")

    def _admit(self, visitor: Visitor, person: Person, token: str) -> Welcome:
        visitor.player, visitor.token = person, token
        self._roster.add(visitor)
        return Welcome(player=person, token=token)

    @handles(Rename)
    async def rename(self, visitor: Visitor, request: Rename) -> Welcome:
        player = visitor.player.id
        account = await self._players.require(player)
        if account.name_locked:
            raise Refusal("forbidden", NAME_LOCKED)
        if (name := clean_name(request.name)) != account.person.name:
            await self._rules.check(name)
        await self._changes.rename(player, name)
        visitor.player = account.person.model_copy(update={"name": name})
        return Welcome(player=visitor.player, token=visitor.token)

    @handles(NewSecret)
    async def new_secret(self, visitor: Visitor, request: NewSecret) -> Secret:
        player = visitor.player.id
        account = await self._players.require(player)
        former = [held for held, kind in account.secrets.items() if kind == request.kind]
        if request.kind == "recovery_key":
            key = await self._issue(player, request.kind, None if request.keep_former else former)
            return Secret(kind=request.kind, secret=key)
        code = "".join(choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        await self._players.change_secrets(player, {digest(code): request.kind}, former)
        await self._players.offer_code(digest(code), player, _CODE_MS)
        return Secret(kind=request.kind, secret=f"{code[:4]}-{code[4:]}", expires_in_ms=_CODE_MS)

    @handles(ConfirmKey)
    async def confirm_key(self, visitor: Visitor, request: ConfirmKey) -> Done:
        key = digest(request.secret)
        if not await self._players.keep_only_secret(visitor.player.id, key, "recovery_key"):
            raise Refusal(
                "forbidden",
                Text("identity.void_key", "This key does not work: another has taken its place."),
            )
        return Done()

    @handles(GetAccount)
    async def account(self, visitor: Visitor, request: GetAccount) -> AccountState:
        account = await self._players.require(visitor.player.id)
        has_key = "recovery_key" in account.secrets.values()
        return AccountState(has_recovery_key=has_key, moderator=account.moderator or None)

    @handles(SignIn)
    async def sign_in(self, visitor: Visitor, request: SignIn) -> Welcome:
        person, token = await self._redeem(visitor, request)
        await self._leave(visitor)
        visitor.present = True
        return self._admit(visitor, person, token)

    async def _redeem(self, visitor: Visitor, request: SignIn) -> tuple[Person, str]:
        """The player whom a code or key stands for, and a new token of theirs."""
        typed = "".join(request.secret.split())
        if not typed:
            raise Refusal("forbidden", Text("identity.no_secret", "Enter a code or key first."))
        code = None if "." in typed else digest(re.sub(r"\W", "", typed).upper())
        attempt = digest(request.attempt) if request.attempt else None
        if code:
            account = await self._holder_of_code(code, attempt)
        else:
            account = await self._holder_of(typed, "recovery_key")
        await self._limit_guessing(visitor.address, wrong=account is None)
        if account is None or (code and not await self._players.use_code(code, attempt)):
            raise Refusal(
                "forbidden",
                Text("identity.wrong_secret", "That code or key is wrong, used or out of date."),
            )
        if account.banned:
            raise ban_of(account)
        await self._players.renew(account)
        await self._addresses.note(account.person.id, visitor.closable_address)
        return account.person, await self._issue(account.person.id, "token")

    async def _limit_guessing(self, address: str, *, wrong: bool) -> None:
        """Past the limit a right guess is refused like a wrong one, however many came at once."""
        if self._sign_in_attempts is None:
            return
        earlier, left = await self._players.wrong_attempts(address, _ATTEMPTS_WINDOW_MS, add=wrong)
        if earlier >= self._sign_in_attempts:
            raise Refusal(
                "rate_limited",
                Text("identity.too_many_attempts", "Too many wrong codes. Wait a few minutes."),
                left,
            )

    @handles(SignOutOthers)
    async def sign_out_others(self, visitor: Visitor, request: SignOutOthers) -> Done:
        player, own = visitor.player.id, digest(visitor.token)
        secrets = (await self._players.require(player)).secrets
        void = [held for held, kind in secrets.items() if held != own and kind != "recovery_key"]
        await self._players.change_secrets(player, {}, void)
        await self._notices.post(player)
        return Done()

    async def _issue(self, player: str, kind: str, instead_of: list[str] | None = None) -> str:
        secret = f"{player}.{token_urlsafe(24)}"
        await self._players.change_secrets(player, {digest(secret): kind}, instead_of or ())
        return secret

    async def _holder_of(self, secret: str, kind: str) -> Account | None:
        account = await self._players.read(secret.partition(".")[0])
        return account if account and account.secrets.get(digest(secret)) == kind else None

    async def _holder_of_code(self, code: str, attempt: str | None) -> Account | None:
        player = await self._players.holder_of_code(code, attempt)
        account = await self._players.read(player) if player else None
        return account if account and code in account.secrets else None
