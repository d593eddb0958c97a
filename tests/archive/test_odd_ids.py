"""Ids that a database's text cannot hold."""

import json
import re
from urllib.parse import quote

import pytest

from livemines._sharing.previews import PICTURES
from livemines._web.screens import SCREEN_PATHS
from tests.support.programs import ROOT

NUL = "nul\0in-an-id"
IDS = {"game", "player", "race", "challenge", "club", "puzzle"}
UNANSWERED = {"unwatch"}


def requests_with_ids():
    """Each request that names something by an id, with the least else that it needs."""
    models = json.loads((ROOT / "docs/protocol.schema.json").read_text())["$defs"]
    for option in models["Request"]["oneOf"]:
        model = models[option["$ref"].rpartition("/")[2]]
        fields, needed = model["properties"], set(model["required"]) - {"type"}
        if needed <= IDS and (named := IDS & fields.keys()):
            yield fields["type"]["const"], dict.fromkeys(needed or named, NUL)


@pytest.mark.slow
async def test_an_id_with_a_nul_is_answered_like_any_unknown_one(
    start_redis, start_node, database_url, connect
):
    store = "--redis-url", (await start_redis()).url, "--database-url", database_url
    node = await start_node(*store, "--rate-limits", "off")
    wire, answers = await connect(node), {}
    for kind, ids in requests_with_ids():
        if kind not in UNANSWERED:
            answers[kind] = (await wire.ask(kind, **ids)).get("code")
    assert {answers[kind] for kind in ("replay", "watch", "profile", "watch_race")} == {"not_found"}
    assert [kind for kind, code in answers.items() if code == "unavailable"] == []

    routes = json.loads((await node.get("/api"))[2])["paths"]
    for path in (*routes, *SCREEN_PATHS, PICTURES + "/replay/{game}.png"):
        if (odd := re.sub(r"{\w+}", quote(NUL), path)) != path:
            status, _, body = await node.get(odd)
            # A screen says for itself what is missing, and a preview is then the site's own.
            assert status in ((400, 404) if path in routes else (200,)), (path, body)
