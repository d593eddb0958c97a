"""The one Lua script that nodes run. Each subject keeps its operations in its own folder."""

from hashlib import sha1
from pathlib import Path

_HERE = Path(__file__).parent
_FIRST, _LAST = _HERE / "prologue.lua", _HERE / "dispatch.lua"
_PARTS = sorted({*_HERE.parent.glob("*/*.lua")} - {_FIRST, _LAST})

# A block for each file keeps its locals to itself.
_BODY = b"".join(
    [
        _FIRST.read_bytes(),
        *(b"do\n%s\nend\n" % part.read_bytes() for part in _PARTS),
        _LAST.read_bytes(),
    ]
)


class Script:
    def __init__(self, head: bytes) -> None:
        self.source = head + _BODY
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


# With a first line of `#!lua`, Redis refuses a script up front when it is full or read-only.
USUAL = Script(b"#!lua\nlocal is_full = false\n")
# What was refused for want of memory is run again with this, which refuses call by call.
WHEN_FULL = Script(b"#!lua flags=allow-oom\nlocal is_full = true\n")
