"""The paths that are answered with the page. A test holds them against `lib/addresses.js`."""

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
