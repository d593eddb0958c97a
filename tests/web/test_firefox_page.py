import json

import pytest

from tests.support.boards import reveals_to_win, stored_game
from tests.support.firefox import LEFT, RIGHT, firefox_tab
from tests.support.tab import ASK, FIELD


@pytest.mark.long
async def test_a_game_is_played_resumed_and_won_in_firefox(node, redis, tmp_path):
    async with firefox_tab(tmp_path) as tab:
        await tab.go(node.url)
        await tab.until("localStorage.getItem('livemines.game')")
        await tab.click(4, 4, LEFT)
        await tab.shows(4, 4, "0")
        await tab.until("navigator.serviceWorker.controller?.state === 'activated'")
        await tab.reload()
        await tab.shows(4, 4, "0")

        request = json.dumps([{"type": "new_game", "level": "custom", "layout": FIELD}, "game"])
        game = (await tab.evaluate(f"({ASK})({request})"))["game"]
        await tab.go(f"{node.url}/watch/{game}")
        await tab.until("document.body.textContent.includes('Your game')")
        await tab.click(0, 0, LEFT)
        await tab.shows(1, 0, "1")
        await tab.click(2, 0, RIGHT)
        await tab.shows(2, 0, "F")
        await tab.click(1, 0, LEFT, RIGHT)
        await tab.shows(2, 1, "1")

        await tab.reload()
        await tab.shows(2, 0, "F")
        await tab.shows(2, 1, "1")
        for x, y in reveals_to_win(stored_game(redis, game)):
            await tab.click(x, y, LEFT)
        await tab.until(
            "document.querySelector('[aria-label=Result]')?.textContent.includes('Cleared')"
        )
