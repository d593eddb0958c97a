"""Writing EVF version 4, by "evf format (evf标准).md" in eee555/ms-toollib.

A file holds presses and releases, not moves. They are made from the moves, whatever device made
those, and the recorded pointer only fills the time between them.
"""

import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..events import CHORD, FLAG, REVEAL, UNFLAG, Event, Header, Kind
from ..game import Game, apply, begin, fold
from ..pointer import UNITS, Sample
from ..protocol.base import Point
from ..stats import difficulty

VIA = " via "
"""In the name of the software, it parts the program of an imported game from its converter."""

_VERSION = 4
_COMPLETED, _NO_FLAG = 0x80, 0x10  # The bits for "official" and "fair" are never set.
_NO_QUESTION_MARKS = 0x80
_KNOWN_BOARD, _OPENING_FIRST, _NO_GUESS = 1, 4, 5  # Modes.
_MOVE, _LEFT_DOWN, _LEFT_UP, _RIGHT_DOWN, _RIGHT_UP, _PAUSE = 1, 2, 3, 4, 5, 255

# What comes before the moment of a click, and at it.
_GESTURES = {
    REVEAL: ((_LEFT_DOWN,), (_LEFT_UP,)),
    FLAG: ((), (_RIGHT_DOWN, _RIGHT_UP)),
    CHORD: ((_LEFT_DOWN, _RIGHT_DOWN), (_LEFT_UP, _RIGHT_UP)),
}


class _Click(NamedTuple):
    ms: int
    kind: Kind  # FLAG is the right button, which toggles.
    cell: Point


def write_evf(
    header: Header, events: Sequence[Event], path: Sequence[Sample], player: str, software: str
) -> bytes:
    """For an ended game with one player."""
    game = fold(begin(header), events)
    layout, (width, height, mines) = game.facts.layout, header.size
    assert layout
    summary = _COMPLETED * (game.status == "won") | _NO_FLAG * (not game.facts.flagged)
    known = header.bitmap and header.rules.clock_starts != "creation"
    mode = _KNOWN_BOARD if known else _NO_GUESS if header.no_guess else _OPENING_FIRST
    if header.origin:
        software = header.origin.program + VIA + software
    ended_at = game.facts.ended_at or game.at
    bits = "".join(layout.rows()).replace("*", "1").replace(".", "0")
    bits += "0" * (-len(bits) % 8)
    return b"".join(
        (
            struct.pack(
                ">5BHB", _VERSION, summary, _NO_QUESTION_MARKS, height, width, mines, UNITS
            ),
            struct.pack(">HHI", mode, difficulty(layout).bbbv, min(game.clock_ms, 2**32 - 1)),
            b"XX",  # No country.
            struct.pack(">QQ", (ended_at - game.clock_ms) * 1000, ended_at * 1000),
            *(text.replace("\0", "").encode() + b"\0" for text in (software, player, "", "")),
            bytes(2),  # No device id.
            int(bits, 2).to_bytes(len(bits) // 8),
            bytes(2),  # No custom metrics.
            *_encoded(_mouse_events(list(_clicks(header, events)), path, header, game.clock_ms)),
            bytes(3),  # The end of the events, and no checksum.
        )
    )


def _clicks(header: Header, events: Sequence[Event]) -> Iterator[_Click]:
    """Clicks that have the moves' effects by the classic rules, one for each."""
    game = begin(header)
    if header.start:
        yield _Click(0, REVEAL, header.start)
    for event in events:
        before, game = game, apply(game, event)
        if event.kind > CHORD or not game.opened:
            continue
        ms, point = game.clock_ms, (event.x, event.y)
        if before.opened:
            yield _Click(ms, _gesture(before, game, event), point)
            continue
        # Readers forget other clicks from before the first reveal, so those come just after it.
        flags = before.facts.grid.points(before.flags)
        yield from (_Click(ms, FLAG, flag) for flag in flags)
        yield from [_Click(ms, REVEAL, point)] * (1 if game.ended else game.counts[0] - len(flags))


def _gesture(before: Game, after: Game, move: Event) -> Kind:
    if move.kind not in (FLAG, UNFLAG):
        return move.kind
    toggles = before.flags != after.flags or before.opened & before.facts.grid.cell(move.x, move.y)
    return FLAG if toggles else CHORD  # A chord on a covered cell is a click that does nothing.


def _mouse_events(
    clicks: list[_Click], path: Sequence[Sample], header: Header, end_ms: int
) -> Iterator[tuple[int, int, int, int]]:
    right, bottom = header.size.width * UNITS - 1, header.size.height * UNITS - 1
    path = [it._replace(x=min(max(it.x, 0), right), y=min(max(it.y, 0), bottom)) for it in path]
    times = [sample.ms for sample in path]
    passed, place = bisect_right(times, 0), (0, 0)
    if not clicks or clicks[0].ms:  # ms_toollib aborts on a file that begins with a pause.
        yield 0, _MOVE, *place
    for ms, kind, cell in clicks:
        since = path[passed : (passed := bisect_right(times, ms))]
        near = [it for it in path[max(passed - 1, 0) : passed + 1] if it.cell == cell]
        place = (
            near[0][1:3] if near else (cell[0] * UNITS + UNITS // 2, cell[1] * UNITS + UNITS // 2)
        )
        presses, releases = _GESTURES[kind]
        pressed = [i for i in range(1, len(since)) if since[i].buttons > since[i - 1].buttons]
        for index, sample in enumerate(since):
            yield sample.ms, _MOVE, sample.x, sample.y
            if pressed and index == pressed[-1]:
                yield from ((sample.ms, code, sample.x, sample.y) for code in presses)
        yield from ((ms, code, *place) for code in (() if pressed else presses) + releases)
    if not clicks or clicks[-1].ms < end_ms:  # It was given up.
        yield end_ms, _MOVE, *place


def _encoded(events: Iterator[tuple[int, int, int, int]]) -> Iterator[bytes]:
    last_ms = last_x = last_y = 0
    for ms, code, x, y in events:
        waited = ms - last_ms
        while waited > 0xFF:
            yield struct.pack(">BH", _PAUSE, pause := min(waited, 0xFFFF))
            waited -= pause
        yield struct.pack(">BBhh", code, waited, x - last_x, y - last_y)
        last_ms, last_x, last_y = ms, x, y
