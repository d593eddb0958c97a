"""The paths that are answered with the page. A test holds them against `lib/addresses.js`."""

import re

SCREEN_PATHS = (
    "/",
    "/retry/{game}",
    "/join/{game}",
    "/daily",
    "/daily/{level}",
    "/race",
    "/race/{race}",
    "/live",
    "/watch/{game}",
    "/tv",
    "/follow/{player}",
    "/ranks",
    "/player/{player}",
    "/replay/{game}",
    "/replays/{games}",
    "/learn",
    "/drill/{pattern}",
    "/settings",
)
_SCREEN = re.compile("|".join(re.sub(r"\{\w+\}", "[^/]+", path) + "/?" for path in SCREEN_PATHS))


def is_screen(path: str) -> bool:
    return _SCREEN.fullmatch(path) is not None
