"""What a solver's process runs. It imports no store, so that a new process starts quickly."""

from importlib.metadata import version

import msgpack

from _livemines_core.events import Header, unpack_event
from _livemines_core.formats.evf import write_evf
from _livemines_core.game import Game
from _livemines_core.pointer import joined, pack, samples_of, unpack
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.pointers import PointerPath


def evf_of(header: Header, records: list[bytes], packed: bytes, name: str) -> bytes:
    path = list(samples_of(unpack(packed))) if packed else []
    events = list(map(unpack_event, records))
    return write_evf(header, events, path, name, f"livemines {version('livemines')}")


def join_batches(batches: bytes, packed: bytes, width: int, height: int, end_ms: int) -> bytes:
    unpacker = msgpack.Unpacker()
    unpacker.feed(batches)
    path = joined([unpack(packed) if packed else [], *unpacker], width, height, end_ms)
    return pack(path) if path else b""


def export_path(
    player: str, batches: bytes, packed: bytes, now: int, game: Game, page: ExportPage
) -> None:
    header, seat = game.facts.header, game.seat_of(player)
    if batches:
        packed = join_batches(batches, packed, *header.size[:2], game.clock_at(now))
    if packed and seat is not None:
        path = PointerPath.model_construct(game=header.id, seat=seat, path=unpack(packed))
        page.pointers.append(path)
