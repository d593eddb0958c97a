"""The face in the header, and the page that it leads to."""

from playwright.async_api import expect

from tests.support.tab import PHONE


async def test_a_guest_is_named_by_the_page_and_changes_their_face(visit):
    tab = await visit(device=PHONE)
    player = await tab.player()
    assert player["name"].startswith(tab.sent[0]["name"])
    await expect(tab.page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Play", "Race", "Live", "Ranks", "Learn"]
    )
    other = await visit("/privacy", beside=tab)
    await other.player()

    await tab.link("your page").tap()
    await tab.button("Change face").tap()
    for choice in ("Colour 4", "Shape 3", "Hat 9", "Detail 1"):
        await tab.button(choice).tap()
    await tab.button("Save").tap()
    for face in (tab.page.locator(".profile .head"), other.page.locator(".whoami .head")):
        await expect(face).to_have_css("fill", "rgb(242, 136, 206)")
    assert (await other.player())["face"] == "3280"

    await tab.link("Settings").tap()
    await expect(tab.page).to_have_title("Settings · livemines")
