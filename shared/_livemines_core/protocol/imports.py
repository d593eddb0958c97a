"""The replay files that a player has brought. They are uploaded over HTTP."""

from typing import Literal

from ..events import Origin
from ..game import Status
from ..levels import Level
from .base import Count, Id, Part, Reply, Request


class GetImports(Request):
    """Answer: `imports`, a page of one's own, the latest first."""

    type: Literal["imports"]
    offset: Count = 0


class ImportedGame(Part):
    game: str
    origin: Origin
    level: Level
    status: Status
    time_ms: int
    bbbv: int
    imported_at: int


class Imports(Reply):
    type: Literal["imports"] = "imports"
    games: list[ImportedGame]
    offset: int
    page_size: int
    total: int


class DeleteImport(Request):
    """Answer: `done`, also if one has no such import."""

    type: Literal["delete_import"]
    game: Id
