"""Being the same player again without signing up: tokens, device codes and recovery keys.

Each is random, and stored only as its digest. A token starts with its player's id.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from secrets import token_urlsafe

from sqlalchemy import Connection

from _livemines_core.protocol.base import Done
from _livemines_core.protocol.connection import Hello, Welcome
from _livemines_core.protocol.players import (
    AccountState,
    ConfirmKey,
    GetAccount,
    NewSecret,
    Rename,
    Secret,
    SetFace,
    SignIn,
    SignOutOthers,
)
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.visitor import Dismissal, Visitor
from .._redis.client import Redis
from .._redis.ids import digest, new_id
from .account import Account
from .account_changes import AccountChanges, take_name
from .accounts import create_guest
from .codes import CODE_LENGTH, CODE_MS, KEY_LENGTH, DeviceCodes, as_issued, digest_of, new_code
from .guests import Guests
from .name_rules import NameRules
from .names import clean_name
from .player_table import add_secrets, holder_of_secret, load, set_columns, void_secrets
from .roster import BANNED, Roster, ban_of, welcome
from .store import PlayerStore, no_player

_ATTEMPTS_WINDOW_MS = 600_000
_NAME_LOCKED = Text("names.locked", "A moderator chose your name, and it cannot be changed.")


def _new_token(player: str) -> str:
    return f"{player}.{token_urlsafe(24)}"


def _held(connection: Connection, player: str) -> Account:
    if account := load(connection, [player]).get(player):
        return account
    raise no_player(player)


class Identity:
    def __init__(
        self,
        redis: Redis,
        players: PlayerStore,
        changes: AccountChanges,
        rules: NameRules,
        guests: Guests,
        roster: Roster,
        leave: Callable[[Visitor], Awaitable[None]],
        sign_in_attempts: int | None,
    ) -> None:
        self._clock = redis.clock
        self._codes = DeviceCodes(redis.caller)
        self._players = players
        self._addresses = players.addresses
        self._changes = changes
        self._rules = rules
        self._guests = guests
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
        if request.own_data:
            visitor.player, visitor.token = account.person, request.token
            return welcome(account, request.token)
        if account.banned:
            visitor.dismiss(Dismissal.BANNED, str(BANNED))
            raise ban_of(account)
        await self._note_visit(visitor, account)
        return self._admit(visitor, account, request.token)

    async def _admit_guest(self, visitor: Visitor, request: Hello) -> Welcome:
        if await self._addresses.is_closed(visitor.closable_address):
            text = Text(
                "identity.address_closed",
                "New players cannot join from your network for now. Try again later.",
            )
            visitor.dismiss(Dismissal.BANNED, str(text))
            raise Refusal("forbidden", text)
        # Like a name that is taken, one that is not allowed keeps nobody out: they get another.
        name = await self._rules.if_allowed(clean_name(request.name)) if request.name else None
        token, now = _new_token(player := new_id()), self._clock.now()
        account = await create_guest(
            self._players, player, name, digest(token), now, bot=request.bot
        )
        await self._addresses.note(player, visitor.closable_address)
        return self._admit(visitor, account, token)

    async def account_of(self, token: str) -> Account | None:
        account = await self._players.read(token.partition(".")[0])
        return account if account and account.secrets.get(digest(token)) == "token" else None

    async def _note_visit(self, visitor: Visitor, account: Account) -> None:
        await self._guests.note_visit(account)
        await self._addresses.note(account.person.id, visitor.closable_address)

    def _admit(self, visitor: Visitor, account: Account, token: str) -> Welcome:
        visitor.player, visitor.token = account.person, token
        self._roster.add(visitor)
        return welcome(account, token)

    @handles(Rename)
    async def rename(self, visitor: Visitor, request: Rename) -> Welcome:
        player, name = visitor.player.id, clean_name(request.name)
        if name != visitor.player.name:
            await self._rules.check(name)

        def rename(connection: Connection) -> None:
            if _held(connection, player).name_locked:
                raise Refusal("forbidden", _NAME_LOCKED)
            take_name(connection, player, [name])

        await self._changes.apply(player, rename)
        visitor.player = visitor.player.model_copy(update={"name": name})
        return Welcome(player=visitor.player, token=visitor.token)

    @handles(SetFace)
    async def set_face(self, visitor: Visitor, request: SetFace) -> Welcome:
        player = visitor.player.id
        await self._changes.apply(player, partial(set_columns, player=player, face=request.face))
        account = await self._players.require(player)
        visitor.player = account.person
        return welcome(account, visitor.token)

    @handles(NewSecret)
    async def new_secret(self, visitor: Visitor, request: NewSecret) -> Secret:
        player, kind = visitor.player.id, request.kind
        if kind == "recovery_key":
            key = new_code(KEY_LENGTH)
            await self._issue(player, digest_of(key), kind, alone=not request.keep_former)
            return Secret(kind=kind, secret=key)
        code = new_code(CODE_LENGTH)
        await self._issue(player, digest_of(code), kind, alone=True)
        await self._codes.offer(digest_of(code), player)
        return Secret(kind=kind, secret=code, expires_in_ms=CODE_MS)

    @handles(ConfirmKey)
    async def confirm_key(self, visitor: Visitor, request: ConfirmKey) -> Done:
        player, key = visitor.player.id, digest_of(request.secret)

        def confirm(connection: Connection) -> None:
            if holder_of_secret(connection, key, "recovery_key") != player:
                raise Refusal(
                    "forbidden",
                    Text(
                        "identity.void_key", "This key does not work: another has taken its place."
                    ),
                )
            void_secrets(connection, player, "recovery_key", but=key)

        await self._players.change([player], confirm)
        return Done()

    @handles(GetAccount)
    async def account(self, visitor: Visitor, request: GetAccount) -> AccountState:
        account = await self._players.require(visitor.player.id)
        has_key = "recovery_key" in account.secrets.values()
        return AccountState(has_recovery_key=has_key, moderator=account.moderator or None)

    @handles(SignIn)
    async def sign_in(self, visitor: Visitor, request: SignIn) -> Welcome:
        account = await self._redeem(visitor, request)
        await self._note_visit(visitor, account)
        await self._issue(
            account.person.id, digest(token := _new_token(account.person.id)), "token"
        )
        if visitor.token:
            await self._leave(visitor)
        visitor.present = True
        return self._admit(visitor, account, token)

    async def _redeem(self, visitor: Visitor, request: SignIn) -> Account:
        """The player whom a code or key stands for."""
        if not request.secret.strip():
            raise Refusal("forbidden", Text("identity.no_secret", "Enter a code or key first."))
        is_code, secret = len(as_issued(request.secret)) == CODE_LENGTH, digest_of(request.secret)
        attempt = digest(request.attempt) if request.attempt else None
        # A code is looked up too, so that it is not used up while the database is down.
        find = partial(
            holder_of_secret, digest=secret, kind="device_code" if is_code else "recovery_key"
        )
        player = await self._players.database.reading(find)
        if is_code and player != await self._codes.holder(secret, attempt):
            player = None
        account = await self._players.read(player) if player else None
        await self._limit_guessing(visitor.address, wrong=account is None)
        if account is None or (is_code and not await self._codes.use(secret, attempt)):
            raise Refusal(
                "forbidden",
                Text("identity.wrong_secret", "That code or key is wrong, used or out of date."),
            )
        if account.banned:
            raise ban_of(account)
        return account

    async def _limit_guessing(self, address: str, *, wrong: bool) -> None:
        """Past the limit a right guess is refused like a wrong one, however many came at once."""
        if self._sign_in_attempts is None:
            return
        earlier, left = await self._addresses.wrong_attempts(
            address, _ATTEMPTS_WINDOW_MS, add=wrong
        )
        if earlier >= self._sign_in_attempts:
            raise Refusal(
                "rate_limited",
                Text("identity.too_many_attempts", "Too many wrong codes. Wait a few minutes."),
                left,
            )

    @handles(SignOutOthers)
    async def sign_out_others(self, visitor: Visitor, request: SignOutOthers) -> Done:
        player, own = visitor.player.id, digest(visitor.token)
        await self._changes.apply(
            player,
            lambda connection: void_secrets(connection, player, "token", "device_code", but=own),
        )
        return Done()

    async def _issue(self, player: str, secret: str, kind: str, *, alone: bool = False) -> None:
        def issue(connection: Connection) -> None:
            _held(connection, player)
            if alone:
                void_secrets(connection, player, kind)
            add_secrets(connection, player, {secret: kind})

        await self._players.change([player], issue)
