import json
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image

from livemines._sharing.card import Card
from livemines._sharing.lettering import can_write
from livemines._sharing.picture import draw
from livemines._web.screens import SCREEN_PATHS
from tests.support.archives import sql
from tests.support.boards import CORNER, lose, plant_win, stored_game, win
from tests.support.processes import until
from tests.support.races import start


async def tags_of(node, path, headers=None):
    status, _, page = await node.get(path, headers)
    assert status == 200
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page.decode())
    assert "img" not in dict(found)
    return {it["property"]: it["content"] for _, it in found if "property" in it}


async def preview(node, path, title=""):
    """The title and the picture. On a busy machine the page may go out before they are read."""

    async def read():
        tags = await tags_of(node, path)
        return title in tags["og:title"] and tags

    tags = await until(read, f"{title!r} in the title of {path}")
    status, headers, png = await node.get(urlsplit(tags["og:image"]).path)
    assert (status, headers.get_content_type()) == (200, "image/png")
    assert Image.open(BytesIO(png), formats=["PNG"]).size == (1200, 630)
    return tags["og:title"], png


def shows_open_cells(png):
    """Open cells are the only light area right of the text."""
    board = Image.open(BytesIO(png)).crop((470, 0, 1200, 630)).convert("L")
    return board.getextrema()[1] > 200


async def test_every_screen_has_a_preview_even_if_its_subject_is_missing(node):
    for path in SCREEN_PATHS:
        title, _ = await preview(node, path.replace("{", "").replace("}", ""))
        assert title
    assert (await preview(node, "/daily/expert"))[0].startswith("Daily Minesweeper, 2")
    assert (await preview(node, "/replay/%22%3E%00%0A"))[0].startswith("livemines")


async def test_previews_and_the_installed_app_have_the_sites_name(node, start_node, connect):
    name = 'Mine "Club"'
    club = await start_node("--site-name", name)
    ann = await connect(club)
    title, png = await preview(club, "/")
    assert title == f"{name}: Minesweeper, live"
    assert png != (await preview(node, "/"))[1]
    await preview(club, f"/player/{ann.id}", f" on {name}")
    installed = json.loads((await club.get("/manifest.webmanifest"))[2])
    assert (installed["name"], installed["short_name"]) == (name, name)
    for path in ("/", "/no/such/page"):
        assert b"livemines" not in (await club.get(path, {"Accept": "text/html"}))[2]


async def test_a_preview_follows_its_game_and_its_player(empty_site, connect):
    redis, node = empty_site
    ann = await connect(node, name='<img src="x">')
    game = await ann.new_game(layout=CORNER)
    title, before = await preview(node, f"/watch/{game}", "Watch")
    assert title == 'Watch <img src="x"> play a 4 × 3 board'
    # Where the mines are makes no difference to the picture.
    other = await ann.new_game(layout=CORNER[::-1])
    assert (await preview(node, f"/watch/{other}", "Watch"))[1] == before
    await ann.move(game, "reveal", 1, 0)
    assert shows_open_cells((await preview(node, f"/watch/{game}", "Watch"))[1])

    await ann.ask("rename", name="Ann")
    won = (await plant_win(ann, redis, time_ms=12_349))["game"]
    title, png = await preview(node, f"/replay/{won}", "Ann")
    assert (title, shows_open_cells(png)) == ("Ann cleared beginner in 12.34 s", True)
    assert not shows_open_cells((await preview(node, f"/retry/{won}", "Ann"))[1])
    await preview(node, f"/player/{ann.id}", "Ann")
    challenge = (await ann.ask("new_board_challenge", game=won))["challenge"]
    _, challenge_png = await preview(node, f"/challenge/{challenge}", "Ann challenges you")
    assert not shows_open_cells(challenge_png)
    assert won not in str(await tags_of(node, f"/challenge/{challenge}"))

    await ann.ask("delete_player")
    await until(lambda: not redis.client.keys(f"*{won}*"))
    for path in (f"/player/{ann.id}", f"/challenge/{challenge}"):
        assert "Ann" not in (await preview(node, path))[0]


async def test_a_board_that_others_have_to_play_is_covered(node, redis, connect):
    ann, bob = await connect(node), await connect(node)
    name = ann.player["name"]
    daily = (await ann.ask("play_daily", level="beginner"))["game"]
    await lose(ann, redis, daily)
    retry = (await ann.ask("retry", game=daily))["game"]
    race = (await ann.ask("new_race", level="beginner"))["race"]
    await bob.ask("join_race", race=race)
    await start(ann, race, bob)
    raced = next(it for it in ann.games if stored_game(redis, it).facts.header.race)
    await win(ann, redis, raced)
    for game in (daily, retry, raced):
        assert not shows_open_cells((await preview(node, f"/replay/{game}", name))[1])
    await preview(node, f"/race/{race}", name)


def test_a_name_that_the_font_lacks_is_left_out_and_a_long_one_stays_in_its_column():
    assert can_write("Zoë Иван 7 × …")
    card = Card("", "", "Live", rows=("#",))
    assert draw(card._replace(name="小明")) == draw(card) != draw(card._replace(name="Zoë"))
    assert not shows_open_cells(draw(card._replace(name="W" * 200)))


async def test_the_address_is_the_public_one_but_only_a_trusted_proxy_says_so(node, start_node):
    headers = {"Host": "inner:8000", "X-Forwarded-Proto": "https"}
    both = headers | {"X-Forwarded-Host": "mines.example, inner"}
    behind = await start_node("--trusted-proxies", "127.0.0.1")
    for asked, sent, origin in [
        (behind, headers, "https://inner:8000"),
        (behind, both, "https://mines.example"),
        (node, both, "http://inner:8000"),
        (node, {"Host": 'a"b/c'}, ""),
    ]:
        image = (await tags_of(asked, "/daily", sent))["og:image"]
        assert image.startswith(f"{origin}/previews/daily.png?")


async def test_the_page_does_not_wait_for_a_frozen_store(start_redis, start_node, connect):
    redis = await start_redis()
    # Longer than the test's own patience, so a page that waited for Redis would fail it.
    node = await start_node("--redis-url", redis.url, "--redis-timeout-seconds", "300")
    ann = await connect(node, name="Ann")
    redis.freeze()
    try:
        assert (await tags_of(node, f"/player/{ann.id}"))["og:title"].startswith("livemines")
    finally:
        redis.thaw()
    await preview(node, f"/player/{ann.id}", "Ann")


async def test_a_failing_archive_costs_only_the_preview(start_archive_site, connect):
    site = await start_archive_site()
    won = (await plant_win(await connect(site.node, name="Ann"), site.redis))["game"]
    await site.moved(won)
    await preview(site.node, f"/replay/{won}", "Ann cleared")
    await sql(site.url, "ALTER TABLE games RENAME TO gone")
    assert (await tags_of(site.node, "/replay/older"))["og:title"].startswith("livemines")
    # Not the general picture, which a chat would keep.
    assert (await site.node.get("/previews/replay/older.png"))[0] == 503
