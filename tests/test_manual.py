"""The manual's examples and links, against the product."""

import json
import re
import sys

import pytest

from tests.support.processes import output_of
from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
PROTOCOL = (ROOT / "docs/protocol.md").read_text()


async def test_the_short_game_goes_as_written(node, connect):
    wire, game = await connect(node, hello=False), "GAME"
    lines = re.findall(r"^([<>]) (.*)$", PROTOCOL, re.M)
    assert len(lines) == 12
    for direction, text in lines:
        if direction == ">":
            await wire.socket.send(text.replace("GAME", game))
        else:
            heard = await wire.expect()
            game = heard.get("game", game)
            assert json.loads(text.replace("GAME", game)).items() <= heard.items()


def test_every_request_is_in_the_table():
    schema = json.loads((ROOT / "docs/protocol.schema.json").read_text())
    names = (it["$ref"].rpartition("/")[2] for it in schema["$defs"]["Request"]["oneOf"])
    models = [schema["$defs"][name] for name in names]
    table = PROTOCOL[PROTOCOL.index("## Requests") : PROTOCOL.index("## Errors")]
    listed = {
        name for row in re.findall(r"^\|(.*?)\|", table, re.M) for name in row.split("`")[1::2]
    }
    assert listed == {model["properties"]["type"]["const"] for model in models}


async def test_solve_prints_what_the_page_shows():
    page = (ROOT / "docs/coach.md").read_text()
    typed, shown = re.search(
        r"\$ printf '(.*?)' \| ./run livemines solve\n(.*?)```", page, re.S
    ).groups()
    solved = await output_of(
        sys.executable, "-m", "livemines", "solve", input=typed.replace("\\n", "\n")
    )
    assert solved == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)(.+?)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings], link
