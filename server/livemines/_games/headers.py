"""The header of a new game."""

from typing import Any

from _livemines_core.events import Header
from _livemines_core.protocol.base import Person

from .._redis.ids import new_id
from .._redis.keys import FORMAT


def new_header(owner: Person, now: int, **fields: Any) -> Header:
    common = {"format": FORMAT, "id": new_id(), "owner": owner.id, "bot": owner.bot}
    return Header.model_validate(common | {"created_at": now} | fields)
