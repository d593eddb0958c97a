"""Hypothesis strategies for messages: mostly near enough to valid to get past the first check."""

import json
from typing import get_args

from hypothesis import strategies as st

from _livemines_core.protocol.messages import AnyRequest

_REQUESTS = get_args(get_args(AnyRequest)[0])
_TEXT = st.text(st.characters(), max_size=12) | st.sampled_from(["", "\ud800", "{1}:*", "x" * 300])
_NUMBERS = st.integers(-2, 12) | st.sampled_from([99, 100, 2**31, 2**63, -(10**30)])
_JSON = st.recursive(
    st.none() | st.booleans() | _NUMBERS | st.floats() | _TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_TEXT, inner, max_size=3),
    max_leaves=6,
)
_ROWS = st.lists(st.text("*.", min_size=2, max_size=3), max_size=3)


def _fitting(name, schema, known):
    schema = schema.get("anyOf", [schema])[0]
    if "const" in schema or "enum" in schema:
        return st.sampled_from(schema.get("enum") or [schema["const"]])
    if name in known:
        return st.sampled_from(known[name])
    kinds = {"boolean": st.booleans(), "array": _ROWS, "string": _TEXT | _ROWS.map("\n".join)}
    return kinds.get(schema["type"], _NUMBERS)


def _requests_of(model, known):
    schema = model.model_json_schema()
    fields = {name: _fitting(name, field, known) for name, field in schema["properties"].items()}
    required = {name: fields.pop(name) for name in schema["required"]}
    return st.fixed_dictionaries(required, optional=fields)


@st.composite
def _damaged(draw, requests):
    request = draw(requests)
    name = draw(st.sampled_from([*request, "extra"]))
    if draw(st.booleans()):
        return json.dumps(request | {name: draw(_JSON)})
    text = json.dumps({key: value for key, value in request.items() if key != name})
    return text[: draw(st.none() | st.integers(0, len(text)))]


def frames(without=(), **known):
    """`known` gives real values for fields, such as game=[its id]."""
    requests = st.one_of(_requests_of(model, known) for model in _REQUESTS if model not in without)
    noise = _JSON.map(json.dumps) | st.text() | st.binary() | st.just("[" * 50_000)
    return st.integers(0, 5).flatmap(
        lambda die: {4: _damaged(requests), 5: noise}.get(die, requests.map(json.dumps))
    )
