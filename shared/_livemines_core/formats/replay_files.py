"""Other programs' replays, as games of ours.

ms_toollib decodes them. It aborts its process on some damaged files, so `read_replay` belongs in a
worker. It is not asked to play them: our own rules do that.
"""

import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..events import Event, Header, Kind, Origin
from ..game import Game, begin
from ..layout import Layout
from ..levels import LEVELS
from ..pointer import LEFT, MIDDLE, RIGHT, UNITS, Sample
from ..refusal import Refusal
from ..text import Text
from .clone import CELL_PIXELS, is_late_clone, read_clone
from .evf import VIA
from .gestures import Buttons, play_gestures
from .replay_detection import PROGRAMS, ReplayFormat, replay_format
from .rows import refusal

MOST_BYTES = 1_000_000

_MOST_CLICKS = 20_000
_MOST_SAMPLES = 30_000
_SAMPLE_MS = 25
_LONGEST_MS = 24 * 3_600_000
_CLOCK_SLACK_MS = 1000
_LONGEST_NAME = 64
_RECURSIVE_MODES = range(11, 17)
_EVF_COMPLETED = 0x80
_METASWEEPER = "元"  # How it signs a file, before its version.

# In ms_toollib's names: the buttons that each event presses, releases and toggles.
_EFFECTS = {
    "lc": (LEFT, 0, 0),
    "rc": (RIGHT, 0, 0),
    "mc": (MIDDLE, 0, 0),
    "cc": (LEFT | RIGHT, 0, 0),
    "sc": (MIDDLE, 0, 0),  # Shift and left, which chords when left is released.
    "lr": (0, LEFT, 0),
    "rr": (0, RIGHT, 0),
    "mr": (0, MIDDLE, 0),
    "l": (0, 0, LEFT),
    "r": (0, 0, RIGHT),
    "m": (0, 0, MIDDLE),
}


class Recording(NamedTuple):
    """An ended game with no id and no owner. Its times count from the file's start."""

    header: Header
    events: list[Event]
    path: list[Sample]


class _Decoded(NamedTuple):
    rows: list[str]
    time_ms: int
    player: str
    software: str
    mode: int
    mouse: list[tuple[int, str, int, int]]  # The time, the event's name, and its place in UNITS.


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise refusal(
            Text(
                "replay_file.too_large",
                "This file is too large: a replay may have up to {most} KB.",
                most=MOST_BYTES // 1000,
            )
        )


def readable_format(content: bytes) -> ReplayFormat:
    """The checks that need no worker."""
    check_size(len(content))
    if not content:
        raise refusal(Text("replay_file.empty", "This file is empty."))
    if not (name := replay_format(content)):
        raise refusal(
            Text("replay_file.unknown", "This is not a replay in AVF, EVF, RMV or MVF format.")
        )
    if name == "MVF" and not content.startswith(b"\x11M"):
        raise refusal(
            Text(
                "replay_file.too_old",
                "This MVF file is too old: it takes Minesweeper Clone 0.97 or later.",
            )
        )
    return name


def damaged(name: ReplayFormat) -> Refusal:
    return refusal(
        Text(
            "replay_file.damaged",
            "This {format} file is damaged or cut short, or its version is unknown.",
            format=name,
        )
    )


def read_replay(content: bytes) -> Recording:
    name = readable_format(content)
    decoded = _decode(name, content)
    if decoded.mode in _RECURSIVE_MODES:
        raise refusal(
            Text("replay_file.recursive", "This game has recursive chords, which ours does not.")
        )
    layout = Layout.from_rows(decoded.rows)
    header = Header(
        format=1,
        id="",
        owner="",
        created_at=0,
        level=next((level for level, size in LEVELS.items() if size == layout.size), "custom"),
        size=layout.size,
        mode="imported",
        listed=False,
        bitmap=layout.bitmap().hex(),
        origin=_origin(name, decoded, content),
    )
    states = list(_button_states(decoded, layout))
    if states and states[-1][0].ms > _LONGEST_MS:
        raise damaged(name)
    game, events = _play(header, [buttons for buttons, _ in states])
    started_at = game.facts.started_at
    # Only EVF can hold a game that was given up.
    given_up = name == "EVF" and not content[1] & _EVF_COMPLETED
    if started_at is None or not (game.ended or given_up):
        raise refusal(
            Text(
                "replay_file.no_ending",
                "This {format} file is damaged or unfinished: its clicks do not end the game.",
                format=name,
            )
        )
    if not game.ended:
        events.append(Event(Kind.FORFEIT, states[-1][0].ms))
    # Programs round their clocks in different ways, and the file's own time is the known one.
    end = events[-1].at
    if game.clock_ms and abs(started_at + decoded.time_ms - end) <= _CLOCK_SLACK_MS:
        end = started_at + decoded.time_ms
    events = [event._replace(at=min(event.at, end)) for event in events[:-1]] + [
        events[-1]._replace(at=end)
    ]
    return Recording(header, events, _thinned([it for _, it in states], started_at, end))


def _decode(name: ReplayFormat, content: bytes) -> _Decoded:
    if is_late_clone(content):
        return _decode_clone(content)
    import ms_toollib  # Late, so that only a worker loads it.

    try:
        video: Any = getattr(ms_toollib, f"{name.title()}Video")(raw_data=content)
        video.parse()
        rows = ["".join("*" if cell == -1 else "." for cell in row) for row in video.board]
        mouse, pixels, ms = [], video.pix_size, 0
        for record in video.events:
            if record.event.is_mouse():
                event, ms = record.event.unwrap_mouse(), max(ms, round(record.time * 1000))
                mouse.append(
                    (ms, event.mouse, event.x * UNITS // pixels, event.y * UNITS // pixels)
                )
        decoded = _Decoded(
            rows, video.rtime_ms, video.player_identifier, video.software, video.mode, mouse
        )
    except Exception:
        raise damaged(name) from None
    if not rows or not mouse:
        raise damaged(name)
    return decoded


def _decode_clone(content: bytes) -> _Decoded:
    try:
        rows, time_ms, player, samples = read_clone(content)
    except ValueError:
        raise damaged("MVF") from None
    if not rows or not samples:
        raise damaged("MVF")
    mouse, ms, held = [], 0, 0
    for sample in samples:
        ms = max(ms, sample.ms)
        x, y = (it * UNITS // CELL_PIXELS for it in (sample.x, sample.y))
        toggled = [name for name in "lrm" if (held ^ sample.held) & _EFFECTS[name][2]]
        mouse += [(ms, name, x, y) for name in toggled or ["mv"]]
        held = sample.held
    try:
        name = player.decode()
    except UnicodeDecodeError:  # As ms_toollib reads the other formats.
        name = player.decode("gb18030", "surrogateescape")
    return _Decoded(rows, time_ms, name, "", 0, mouse)


def _origin(name: ReplayFormat, decoded: _Decoded, content: bytes) -> Origin:
    program, player = PROGRAMS[name], decoded.player
    if name == "EVF" and not decoded.software.startswith(_METASWEEPER):
        program = _plain(decoded.software.partition(VIA)[0]) or name
    # Older formats state no encoding, and what is not UTF-8 has been read as Chinese if it can be.
    guessed = player.encode(errors="replace") not in content
    if guessed and not _is_common_chinese(player):
        stored = player.encode("gb18030", "surrogateescape")
        player = stored.decode("cp1252", "replace") if stored in content else player
    return Origin(format=name, program=program, player=_plain(player), name_guessed=guessed or None)


def _is_common_chinese(text: str) -> bool:
    return text.encode("gb2312", "replace").decode("gb2312") == text


def _button_states(decoded: _Decoded, layout: Layout) -> Iterator[tuple[Buttons, Sample]]:
    """Files do not say where a pointer is off the board, so it stays where it left."""
    width, height = layout.grid.width * UNITS, layout.grid.height * UNITS
    held, shifted, place = 0, False, (0, 0)
    for ms, name, x, y in decoded.mouse:
        cell = None
        if 0 <= x < width and 0 <= y < height:
            cell, place = (x // UNITS, y // UNITS), (x, y)
        if name == "pf":  # A flag from before the recording began.
            states = [RIGHT, 0]
        else:
            pressed, released, toggled = _EFFECTS.get(name, (0, 0, 0))
            if shifted and name == "lr":
                released |= MIDDLE
            shifted = name == "sc" or (shifted and name != "lr")
            states = [((held | pressed) & ~released) ^ toggled]
        for held in states:
            yield Buttons(ms, cell, held), Sample(ms, *place, held)


def _play(header: Header, states: list[Buttons]) -> tuple[Game, list[Event]]:
    """The library does not say whether question marks were on, so the outcome has to tell."""
    before = [0, *(state.held for state in states)]
    changes = [state for state, held in zip(states, before, strict=False) if state.held != held]
    if len(changes) > 2 * _MOST_CLICKS:
        raise refusal(
            Text(
                "replay_file.too_long",
                "This game is too long: it has over {most} clicks.",
                most=_MOST_CLICKS,
            )
        )
    plays = [play_gestures(begin(header), changes, question_marks=on) for on in (False, True)]
    # A wrong reading never ends, or sets off a mine before the recording is over.
    return max(plays, key=lambda play: (play[0].ended, play[0].at, play[0].status == "won"))


def _thinned(samples: list[Sample], start: int, end: int) -> list[Sample]:
    interval = max(_SAMPLE_MS, (end - start) // _MOST_SAMPLES)
    path: list[Sample] = []
    for sample, following in zip(samples, [*samples[1:], samples[-1]], strict=True):
        if start <= sample.ms <= end:
            ms = sample.ms - start
            rests = following.ms - sample.ms > 2 * interval
            if (
                not path
                or rests
                or sample.buttons != path[-1].buttons
                or ms - path[-1].ms >= interval
            ):
                path.append(sample._replace(ms=ms))
    return path


def _plain(name: str) -> str:
    """Without control characters, which could steer a terminal or reorder a line."""
    printable = (it for it in name if not unicodedata.category(it).startswith("C"))
    return " ".join("".join(printable).split())[:_LONGEST_NAME]
