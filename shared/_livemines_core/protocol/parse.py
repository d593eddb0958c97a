"""From a frame to a request, or to the error that says what is wrong with it."""

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from .base import Error, Request
from .messages import AnyRequest

_validate = TypeAdapter[Request](AnyRequest).validator.validate_json
_MOST_FAULTS = 3
_LONGEST_ECHO = 64


def parse(frame: str | bytes) -> Request | Error:
    if isinstance(frame, bytes):
        return Error(code="bad_message", message="Send JSON in text frames, not binary ones.")
    try:
        request: Request = _validate(frame)
    except ValidationError as invalid:
        faults = invalid.errors(include_url=False, include_input=False)[:_MOST_FAULTS]
        return _addressed(frame, "; ".join(map(_describe, faults)) + ".")
    return request


def _describe(fault: ErrorDetails) -> str:
    if fault["type"] == "union_tag_not_found":
        return "The message has no `type`"
    if fault["type"] == "union_tag_invalid":
        return f"There is no message `type` {fault['ctx']['tag'][:_LONGEST_ECHO]!r}"
    field = ".".join(map(str, fault["loc"][1:]))[:_LONGEST_ECHO]
    if fault["type"] == "extra_forbidden":
        return f"`{fault['loc'][0]}` has no field `{field}`"
    return f"`{field}`: {fault['msg']}" if field else fault["msg"]


def _addressed(frame: str, message: str) -> Error:
    """Repeat whichever of `ref`, `game` and `n` can be read, so the sender knows what failed."""
    error = Error(code="bad_message", message=message)
    try:
        fields = from_json(frame)
    except ValueError:
        return error
    if isinstance(fields, dict):
        for name, kind in (("ref", int), ("game", str), ("n", int)):
            if type(value := fields.get(name)) is kind and len(str(value)) <= _LONGEST_ECHO:
                setattr(error, name, value)
    return error
