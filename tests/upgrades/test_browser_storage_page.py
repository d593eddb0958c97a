"""What format 1 keeps in the browser. It has to open in every later release: never edit it."""

import json

from playwright.async_api import expect

from tests.support.tab import FIELD

FORMAT_1 = {
    "settings": {
        "theme": "classic",
        "sound": True,
        "longPressMs": 450,
        "pace": False,
        "listed": False,
    },
    "best": {"beginner": 4560, "intermediate": -1, "expert": 99_990},
    "best-no-guess": {"beginner": 7890, "intermediate": -1, "expert": -1},
    "custom": {"width": 11, "height": 12, "mines": 13},
    "drill.1-1": {"tried": 9, "right": 7, "streak": 2, "bestStreak": 5, "bestMs": 1230},
}


async def test_a_browser_of_format_1_opens_whole(visit, node, connect):
    wire = await connect(node)
    await wire.move(game := await wire.new_game(layout=FIELD), "flag", 2, 0)
    records = FORMAT_1 | {
        "identity": {"token": wire.token},
        "game": {"id": game, "endedAt": 0, "level": "custom", "noGuess": True},
    }
    stored = {f"livemines.{name}": json.dumps(it | {"format": 1}) for name, it in records.items()}
    tab = await visit(script=f"Object.assign(localStorage, {json.dumps(stored)})")

    await tab.shows(2, 0, "F")
    assert await tab.player() == wire.player
    await tab.says("Best 7.89")
    await expect(tab.page.get_by_role("switch", name="Show in lobby")).not_to_be_checked()
    await tab.page.keyboard.press("F2")
    await expect(tab.cells).to_have_count(11 * 12)
    await tab.go("/drill/1-1")
    await tab.says("Right7 of 9Streak2Best streak5Fastest1.23 s")
    await tab.go("/settings")
    await tab.says("Beginner4.56Intermediate–Expert99.99")
    await tab.says("450 ms")
    await expect(tab.page.locator("html")).to_have_attribute("data-theme", "classic")
    await expect(tab.page.get_by_role("switch", name="Sound")).to_be_checked()
    await expect(tab.page.get_by_role("switch", name="Show my pace")).not_to_be_checked()
