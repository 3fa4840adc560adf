"""The systemd unit, and the parts of the Dockerfile that run without a Docker engine."""

import json
import re
import sys
from pathlib import Path

from tests.deploy.processes import COMMAND, ROOT, free_port, run, running, tool


async def test_systemd_accepts_the_unit_and_rates_it_as_hardened(tmp_path):
    unit = tmp_path / "savage-bridge.service"
    text = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(text.replace("=/opt/savage-bridge/bin", f"={Path(sys.executable).parent}"))
    assert await run(tool("systemd-analyze"), "verify", unit) == (0, "")
    status, report = await run(tool("systemd-analyze"), "security", "--offline=true", "--threshold=20", unit)
    assert status == 0, report


async def test_the_units_settings_file_is_valid(tmp_path):
    text = re.sub(r"(?m)^# (?=\w+ = )", "", (ROOT / "deploy" / "settings.toml").read_text())
    (tmp_path / "settings.toml").write_text(text)
    _, output = await run(*COMMAND, "pair", "--config", tmp_path / "settings.toml", "--data-dir", tmp_path)
    assert "https://bridge.example.org/login" in output


async def test_the_images_settings_and_health_check_work(tmp_path):
    dockerfile = (ROOT / "deploy" / "Dockerfile").read_text()
    _, *check = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", dockerfile, re.S)[1])
    env = dict(re.findall(r"(SAVAGE_BRIDGE_\w+)=(\S+)", dockerfile))
    ours = {
        "SAVAGE_BRIDGE_HOST": "127.0.0.1",
        "SAVAGE_BRIDGE_PORT": str(free_port()),
        "SAVAGE_BRIDGE_DATA_DIR": str(tmp_path),
    }
    assert env.keys() == ours.keys()
    async with running(*COMMAND, "serve", until="Ctrl+C", env=ours):
        assert (await run(sys.executable, *check, env=ours))[0] == 0
    assert (await run(sys.executable, *check, env=ours))[0] == 1
    assert (tmp_path / "journal.sqlite3").is_file()
