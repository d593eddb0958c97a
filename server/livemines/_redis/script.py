"""The one Lua script that nodes run. Each subject keeps its operations in its own folder."""

from hashlib import sha1
from pathlib import Path

_HERE = Path(__file__).parent
_FIRST, _LAST = _HERE / "prologue.lua", _HERE / "dispatch.lua"
_PARTS = sorted({*_HERE.parent.glob("*/*.lua")} - {_FIRST, _LAST})

# A block for each file keeps its locals to itself.
SCRIPT = b"".join(
    [
        _FIRST.read_bytes(),
        *(b"do\n%s\nend\n" % part.read_bytes() for part in _PARTS),
        _LAST.read_bytes(),
    ]
)
SHA = sha1(SCRIPT, usedforsecurity=False).hexdigest()
