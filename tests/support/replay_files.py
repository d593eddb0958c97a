"""Replay files for tests: made by our writer, sent over HTTP, and read back by ms_toollib."""

import asyncio
import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import ms_toollib

from _livemines_core.events import KIND_OF_ACTION, Event, Header
from _livemines_core.formats.evf import write_evf
from _livemines_core.layout import Layout
from _livemines_core.pointer import Sample

ROWS = ["..*.", "....", "..*."]
WIN = [(0, "reveal", 0, 0), (400, "flag", 2, 0), (900, "reveal", 2, 1)]
WIN += [(1000 + 100 * y, "reveal", 3, y) for y in range(3)]


def header_of(rows, **fields):
    layout = Layout.from_rows(rows)
    fixed = {"format": 1, "id": "game", "owner": "owner", "created_at": 0, "level": "custom"}
    return Header(size=layout.size, bitmap=layout.bitmap().hex(), **fixed, **fields)


def small_evf(player="Ann", moves=WIN):
    events = [Event(KIND_OF_ACTION[action], ms, 0, x, y) for ms, action, x, y in moves]
    path = [Sample(100 * i, 8 + 4 * i, 8 + i, 0) for i in range(12)]
    return write_evf(header_of(ROWS), events, path, player, "test")


def read_back(content):
    video = ms_toollib.EvfVideo(raw_data=content)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    return video


def rows_of(video):
    return ["".join("*" if cell == -1 else "." for cell in row) for row in video.board]


async def fetch(node, path, token=None, body=None):
    """Gives the status, and the JSON or the bytes."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(node.url.rstrip("/") + path, body, headers)

    def ask():
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=30)
        except HTTPError as error:
            response = error
        with response:
            is_json = response.headers["Content-Type"] == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    return await asyncio.to_thread(ask)


async def upload(node, wire, content):
    status, answer = await fetch(node, "/api/replays", wire.token, content)
    assert status == 201, answer
    return answer["game"]
