"""A real Chromium for the browser tests. Without one they fail; they never skip."""

import shutil
from collections.abc import AsyncIterator

import pytest
from playwright.async_api import ConsoleMessage, Page, async_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
]


@pytest.fixture
def page_errors() -> list[str]:
    """Uncaught errors and `console.error` calls. A test that expects one checks it and clears the list."""
    return []


@pytest.fixture
async def page(page_errors: list[str]) -> AsyncIterator[Page]:
    def note_console_error(message: ConsoleMessage) -> None:
        # The browser's own reports, such as a refused connection, come without arguments.
        if message.type == "error" and message.args:
            page_errors.append(message.text)

    on_path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=on_path, args=QUIET_FLAGS)
        page = await browser.new_page(viewport={"width": 1600, "height": 950}, locale="en-US")
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: page_errors.append(error.stack or error.message))
        page.on("console", note_console_error)
        yield page
        errors = list(page_errors)
        await browser.close()
    assert not errors, "The page reported errors:\n" + "\n".join(errors)
