import psutil
from playwright.async_api import expect

from tests.support.boards import stored_game
from tests.support.processes import until


async def test_a_page_says_busy_and_gets_its_hard_board_by_itself(
    visit, start_node, connect, redis
):
    flags = "--analysis-workers", "1", "--analysis-queue", "1", "--analysis-seconds", "120"
    node = await start_node(*flags)
    wire = await connect(node)
    await wire.move(await wire.new_game("beginner", hard=True), "reveal", 4, 4)
    (worker,) = psutil.Process(node.process.pid).children()
    worker.suspend()
    try:
        # One is dealt and one waits, so the third's refusal shows that there is no more room.
        crowd = [await connect(node) for _ in range(3)]
        for other in crowd:
            game = await other.new_game("beginner", hard=True)
            await other.send("move", game=game, n=1, action="reveal", x=4, y=4)
        await until(lambda: any(it["type"] == "error" for other in crowd for it in other.heard))
        tab = await visit(url=node.url)
        await tab.button("Hard").click()
        await tab.says("Hard, with no guessing")
        await tab.click(4, 4)
        await expect(tab.notices).to_contain_text("busy")
    finally:
        worker.resume()
    await tab.shows(4, 4, "0")
    await expect(tab.notices).not_to_contain_text("busy")
    assert stored_game(redis, await tab.game_id()).facts.header.sort == "hard"
