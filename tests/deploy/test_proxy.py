"""deploy/Caddyfile, with a real Caddy on loopback."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.refereed import cards, click
from tests.browser.table import Table
from tests.deploy.processes import COMMAND, ROOT, free_port, run, running, told, tool

ON_LOOPBACK_ONLY = """{{
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	skip_install_trust
}}
import {caddyfile}
"""


@asynccontextmanager
async def behind_caddy(folder, prefix):
    port, upstream = free_port(), free_port()
    url = f"https://localhost:{port}{prefix}"
    (folder / "Caddyfile").write_text(ON_LOOPBACK_ONLY.format(caddyfile=ROOT / "deploy" / "Caddyfile"))
    env = {
        "BRIDGE_DOMAIN": f"localhost:{port}",
        "BRIDGE_PREFIX": prefix,
        "BRIDGE_UPSTREAM": f"127.0.0.1:{upstream}",
    }
    env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    serve = (*COMMAND, "serve", "--port", str(upstream), "--url", url, "--data-dir", folder / "data")
    async with (
        running(tool("caddy"), "run", until="certificate obtained successfully", env=env, cwd=folder),
        running(*serve, until="Ctrl+C") as server,
    ):
        yield url, server


@pytest.mark.parametrize("prefix", ["", "/games/bridge"])
async def test_an_https_page_pairs_and_plays_over_wss(page, tmp_path, prefix):
    async with behind_caddy(tmp_path, prefix) as (url, server):
        tab, sockets = (
            await page.context.browser.new_page(ignore_https_errors=True, viewport=page.viewport_size),
            [],
        )
        tab.on("websocket", lambda socket: sockets.append(socket.url))
        table = await Table.open(tab, told(server, r"(\S+/login\S+)"))
        await expect(cards(table.gm, "status")).to_have_count(1)
        await table.player.drag("Aldo", (7, 4))
        await click(cards(table.gm, "prompt"), "Strike")
        await expect(cards(table.player, "attack")).to_contain_text("Free attack")
        assert set(sockets) == {f"wss{url.removeprefix('https')}/ws"}

        await table.gm.run("await game.modules.get('savage-bridge').api.pair('http://bridge.test:8730', '1')")
        await expect(table.gm.notifications.last).to_contain_text("mixed content")

        await tab.goto(url)
        await tab.get_by_role("link", name="What if…").click()
        await tab.get_by_role("button", name="Compare").click()
        await expect(tab.locator(".verdict")).to_contain_text("No difference")
        (cookie,) = await tab.context.cookies()
        assert (cookie["secure"], cookie["path"]) == (True, prefix or "/")
        manifest = await (await tab.goto(f"{url}/module/module.json")).json()
        assert manifest["download"] == f"{url}/module/savage-bridge.zip"


async def test_the_doctor_tells_a_bad_certificate_a_wrong_path_and_a_dead_server_apart(tmp_path):
    async with behind_caddy(tmp_path, "/bridge") as (url, server):
        trusting = {"SSL_CERT_FILE": str(tmp_path / "caddy/pki/authorities/local/root.crt")}

        async def doctor(address, env=trusting):
            status, output = await run(*COMMAND, "doctor", address, "--data-dir", tmp_path / "data", env=env)
            return status, output.splitlines()[-1]

        good, untrusted, astray = await asyncio.gather(
            doctor(url), doctor(url, {}), doctor(url.removesuffix("/bridge"))
        )
        server.terminate()
        assert await server.wait() == 0
        dead = await doctor(url)
    assert [status for status, _ in (good, untrusted, astray, dead)] == [0, 1, 1, 1]
    assert "refuse this certificate" in untrusted[1]
    assert "not Savage Bridge" in astray[1]
    assert "proxy cannot reach the server" in dead[1]
