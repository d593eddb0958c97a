from playwright.async_api import expect


async def test_the_details_count_each_kind_of_click_and_sum_up_the_sitting(visit):
    tab = await visit()

    async def shows(figures):
        for name, value in figures.items():
            await expect(tab.result.locator(f"dt:text-is('{name}') + dd")).to_have_text(value)

    game = await tab.play()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    for click in [(1, 0), (2, 0, "right"), (1, 0), (2, 3)]:
        await tab.click(*click)
    await expect(tab.result).to_be_visible()
    assert "replay" not in {it["type"] for it in tab.sent}
    await tab.result.get_by_text("Details").click()
    await shows({"Left": "2", "Right": "1", "Chords": "2", "Wasted": "1", "Won": "0/1"})
    await expect(tab.result).to_contain_text("Estimated time")
    fewest = await tab.ask("fewest_clicks", type="fewest_clicks", game=game)
    await shows({"Fewest clicks (ZiNi)": str(fewest["clicks"])})

    await tab.play()
    await expect(tab.result).to_be_hidden()
    await tab.click(2, 0)
    await shows({"Left": "1", "Won": "0/2"})
