"""The header of a new game."""

from typing import Any

from _livemines_core.events import Header
from _livemines_core.protocol.replies import Person

from .._store.keys import FORMAT
from .ids import new_id


def new_header(owner: Person, now: int, **fields: Any) -> Header:
    common = {"format": FORMAT, "id": new_id(), "owner": owner.id, "bot": owner.bot}
    return Header.model_validate(common | {"created_at": now} | fields)
