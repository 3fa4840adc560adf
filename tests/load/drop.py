"""From letting go of a token at the practice table to the frame that shows its card, by the page's clock."""

import shutil

from playwright.async_api import async_playwright

from tests.browser.conftest import BROWSER_NAMES, QUIET_FLAGS
from tests.browser.refereed import light_is
from tests.browser.table import Table

DROPS = 7

_STOPWATCH = """
const card = () => [...document.querySelectorAll("#chat-log .sb-card.sb-move")].at(-1);
const before = card()?.textContent;
window.dropToCard = null;
addEventListener("pointerup", ({ timeStamp }) => {
  const look = () => {
    const took = performance.now() - timeStamp;
    if (card()?.checkVisibility() && card().textContent !== before) window.dropToCard = took;
    else if (took < 15000) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}, { capture: true, once: true });
"""


async def drops_to_cards(server):
    """The server must have just started, since the login link is read from what it prints."""
    link = (await server.printed(r"http://127\.0\.0\.1:\d+/login\S+"))[0]
    on_path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=on_path, args=QUIET_FLAGS)
        page = await browser.new_page(viewport={"width": 1600, "height": 950}, locale="en-US")
        player = (await Table.open(page, f"{link}&v=14&lang=en")).player
        await light_is(player, "live")
        squares, times = [(7, 4), await player.square_of("Aldo")], []
        for drop in range(DROPS):
            await player.run(_STOPWATCH)
            await player.drag("Aldo", squares[drop % 2])
            await player.until("window.dropToCard")
            times.append(await player.get("window.dropToCard"))
        await browser.close()
    return times
