"""The copy of the token that outlasts Safari's deletion of localStorage."""

import json
from http.cookies import SimpleCookie


async def session(node, **headers):
    """The status, the token given back, and the cookie that is set."""
    status, answered, body = await node.get("/api/session", {"Origin": node.url} | headers, "POST")
    cookie = next(iter(SimpleCookie(answered.get("Set-Cookie", "")).values()), None)
    assert status != 200 or answered["Cache-Control"] == "no-store"
    return status, json.loads(body).get("token"), cookie


async def cookie_of(node, wire):
    _, _, cookie = await session(node, Authorization=f"Bearer {wire.token}")
    return f"{cookie.key}={cookie.value}"


async def test_the_cookie_gives_the_token_back_on_any_node_and_is_renewed(
    connect, node, other_node
):
    player = await connect(node)
    assert await session(node) == (200, None, None)
    cookies = f'broken="; {await cookie_of(node, player)}; other=1'
    _, token, cookie = await session(other_node, Cookie=cookies)
    assert token == cookie.value == player.token
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "strict", "")
    assert (int(cookie["max-age"]), cookie["path"]) == (400 * 86_400, "/api/session")
    behind_tls = {"Origin": "https://mines.example", "Host": "mines.example"}
    assert (await session(node, Cookie=cookies, **behind_tls))[2]["secure"]


async def test_only_a_post_from_the_sites_own_page_reads_it(connect, node):
    player = await connect(node)
    cookie = {"Cookie": await cookie_of(node, player)}
    for origin in ("", "null", "http://127.0.0.1:1", "https://friend.example"):
        assert await session(node, Origin=origin, **cookie) == (403, None, None)
    assert (await node.get("/api/session", cookie | {"Origin": node.url}))[0] == 405
    assert (await connect(node, headers=cookie)).id != player.id


async def test_signing_out_and_deletion_clear_it(connect, node):
    here, there = await connect(node), await connect(node)
    key = (await here.ask("new_secret", kind="recovery_key"))["secret"]
    token = (await there.ask("sign_in", secret=key))["token"]
    own = await cookie_of(node, here)
    for request, void in (("sign_out_others", token), ("delete_player", here.token)):
        await here.ask(request)
        _, given, cookie = await session(node, Cookie=own.replace(here.token, void))
        assert (given, cookie.value, cookie["max-age"]) == (None, "", "0")


async def test_two_installations_on_one_host_leave_each_others_alone(connect, node, empty_site):
    cookie = await cookie_of(node, await connect(node))
    assert await session(empty_site.node, Cookie=cookie) == (200, None, None)
