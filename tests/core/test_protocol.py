import json

from hypothesis import given, settings

from _livemines_core.protocol.base import Error
from _livemines_core.protocol.parse import parse
from _livemines_core.protocol.schema import protocol_schema
from tests.support.junk import frames
from tests.support.programs import ROOT


@settings(max_examples=600)
@given(frames())
def test_any_frame_is_read_as_it_was_sent_or_refused_briefly(frame):
    parsed = parse(frame)
    if isinstance(parsed, Error):
        assert json.loads(parsed.encode())["code"] == "bad_message"
        assert 10 < len(parsed.message) < 1000
    else:
        assert parsed.model_dump(exclude_unset=True) == json.loads(frame)


def test_the_published_schema_is_the_models_own():
    published = json.loads((ROOT / "docs/protocol.schema.json").read_text())
    assert published == protocol_schema(), "Run `npm run types`."
