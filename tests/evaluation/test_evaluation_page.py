from playwright.async_api import expect

from tests.support.processes import run_livemines


async def test_a_lost_game_replays_and_the_hint_gives_the_exact_chance(visit, tmp_path):
    (tmp_path / "naive.py").write_text(
        "def first(rows, mines):\n    return divmod(''.join(rows).index('#'), 9)[::-1]\n"
    )
    command = "evaluate naive.py:first --level beginner --games 1 --save-lost ."
    await run_livemines(*command.split(), cwd=tmp_path)
    tab = await visit("/")
    await tab.open_menu()
    await tab.button("Load a board").click()
    await tab.page.locator("dialog [type=file]").set_input_files(tmp_path / "first-seed0-game1.evf")
    await tab.button("Play it").click()
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("first Imported")
    await tab.says("A blunder")

    await tab.play(["..", "..", "*."])
    await tab.click(0, 0)
    await tab.shows(0, 1, "1")
    for said in (
        "There is no safe move",
        "Look at rows",
        "so take it now. Best play wins 1 time in 2",
    ):
        await tab.page.keyboard.press("h")
        await expect(tab.speech).to_contain_text(said)
