"""The wheel, installed into a clean environment, away from the checkout and under a Cyrillic path."""

import sys

from playwright.async_api import expect

from tests.browser.refereed import cards
from tests.browser.table import Table
from tests.deploy.processes import ROOT, run, running, told

# Reading a text file in the system's code page is what would go wrong on Windows.
STRICT = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning", "PYTHONPATH": ""}


async def test_the_installed_wheel_serves_everything_and_referees_a_move(page, tmp_path):
    home = tmp_path / "Мои игры"
    programs = home / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    for line in (
        (sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT),
        (sys.executable, "-m", "venv", "--without-pip", home / "env"),
    ):
        status, output = await run(*line)
        assert status == 0, output
    (wheel,) = tmp_path.glob("*.whl")
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    status, output = await run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel)
    assert status == 0, output

    command, settings = programs / "savage-bridge", STRICT | {"SAVAGE_BRIDGE_DATA_DIR": "данные"}
    (home / "Foundry" / "Data").mkdir(parents=True)
    for arguments in (("rules", "init", "правила.toml"), ("module", "install", "Foundry")):
        status, output = await run(command, *arguments, env=settings, cwd=home)
        assert status == 0, output
    assert (home / "Foundry/Data/modules/savage-bridge/lang/ru.json").is_file()

    serve = (command, "serve", "--port", "0", "--rules", "правила.toml")
    async with running(*serve, until="Ctrl+C", env=settings, cwd=home) as server:
        url = told(server, r"running at (\S+)")
        table = await Table.open(page, told(server, r"(\S+/login\S+)") + "&lang=ru")
        await expect(cards(table.gm, "status")).to_have_count(1)
        await table.player.drag("Альдо", (7, 4))
        await expect(cards(table.player, "prompt")).to_contain_text("Альдо провоцирует")
        await page.goto(f"{url}/ruling?table=1&id=2")
        await expect(page.locator("svg .provoked")).to_have_css("fill-opacity", "0.45")
        status, output = await run(command, "doctor", url, env=settings, cwd=home)
        assert status == 0, output
