"""A connected player, as the subjects know one."""

from abc import ABC, abstractmethod
from enum import IntEnum

from _livemines_core.protocol.base import Error, Person, Reply
from _livemines_core.refusal import Refusal


class Dismissal(IntEnum):
    """Websocket close codes that tell a client not to come back as it is."""

    BANNED = 4401
    SIGNED_OUT = 4403


class Visitor(ABC):
    player: Person
    token = ""
    closable_address: str | None = None
    """The address that a ban may close. None if it is a proxy's, which everyone shares."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.games: dict[str, None] = {}  # The followed games, oldest first.
        self.moved_in = ""  # The game of the latest move, which may not be followed yet.
        self.aliases: dict[str, str] = {}  # The latest new game's id, by the client's name for it.
        self.present = True
        self.looks_ahead = False

    @property
    def congested(self) -> bool:
        """Whether earlier frames are still waiting to go, so that what can be dropped should be."""
        return False

    @abstractmethod
    def send(self, frame: bytes) -> None:
        """Write without waiting, so that no client can hold up another."""

    @abstractmethod
    def send_shared(self, *frames: bytes) -> None:
        """Like `send`, in one write, for frames that many others get too."""

    @abstractmethod
    def dismiss(self, why: Dismissal, reason: str) -> None: ...

    def tell(self, reply: Reply, ref: int | None = None) -> None:
        if ref is not None:
            reply = reply.model_copy(update={"ref": ref})
        self.send(reply.encode())

    def tell_encoded(self, frame: bytes, ref: int | None) -> None:
        """For a reply without a `ref` that was encoded once for many who ask."""
        self.send(frame if ref is None else b'{"ref":%d,%b' % (ref, frame[1:]))

    def refuse(self, refusal: Refusal, request: object = None) -> None:
        self.send_error(
            Error(
                code=refusal.code,
                message=refusal.message,
                phrase=None if isinstance(refusal.text, str) else refusal.text.phrase(),
                retry_ms=refusal.retry_ms,
                ref=getattr(request, "ref", None),
                game=getattr(request, "game", None),
                n=getattr(request, "n", None),
            )
        )

    def send_error(self, error: Error) -> None:
        self.tell(error)
