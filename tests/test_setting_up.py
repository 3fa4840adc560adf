"""Settings, `module install` and `doctor`."""

import asyncio
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from aiohttp import web
from click.testing import CliRunner

from savage_bridge import __version__, module_package
from savage_bridge.cli import main
from savage_bridge.server.serve import listen
from tests.deploy.processes import free_port


def run(*arguments, **env):
    return CliRunner().invoke(main, list(map(str, arguments)), env=env)


def test_a_flag_outranks_the_environment_and_that_the_file(tmp_path):
    file = tmp_path / "настройки.toml"
    file.write_bytes("port = 1\r\nhost = 'file.test'\r\ndata-dir = 'данные'\r\n".encode("cp1251"))
    ports = [
        run("pair", "--config", file),
        run("pair", SAVAGE_BRIDGE_CONFIG=str(file), SAVAGE_BRIDGE_PORT="2"),
        run("pair", "--port", 3, "--config", file, SAVAGE_BRIDGE_PORT="2"),
    ]
    assert [result.output.split("http://file.test:")[1][0] for result in ports] == ["1", "2", "3"]
    assert (tmp_path / "данные" / "journal.sqlite3").is_file()


def test_a_settings_file_may_be_pasted_from_a_web_page(tmp_path):
    (tmp_path / "s.toml").write_text('\xa0port\xa0=\xa0"8731"\n', encoding="utf-8")
    assert ":8731/login" in run("pair", "--config", tmp_path / "s.toml", "--data-dir", tmp_path).output


def test_a_preset_may_be_named_in_any_case(tmp_path):
    assert run("rules", "init", tmp_path / "r.toml", "--preset", "House").exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prot = 1", 'Did you mean "port"'),
        ("port = 70000", "port: Input should be less"),
        ('data_dir = "C:\\Users"', "single quotes"),
        ('data_dir = "C:\\temp"', "single quotes"),
        ("url = 'example.org'", "give an address such as"),
    ],
)
def test_a_bad_settings_file_is_explained(tmp_path, text, message):
    (tmp_path / "s.toml").write_text(text)
    result = run("pair", "--config", tmp_path / "s.toml", "--data-dir", tmp_path)
    assert (result.exit_code, message in result.output) == (2, True), result.output


@pytest.mark.parametrize("given", ["", "Data", "Data/modules", None])
def test_the_module_goes_into_foundrys_data_however_that_is_named(tmp_path, given):
    moved, usual = tmp_path / "Игры", tmp_path / "usual"
    old = moved / "Data/modules/savage-bridge"
    for folder in (old, usual / "Config", usual / "Data"):
        folder.mkdir(parents=True)
    (usual / "Config/options.json").write_text(json.dumps({"dataPath": str(moved)}))
    (old / "module.json").write_text('{"id": "savage-bridge", "version": "0.0.1"}')
    (old / "stale.js").touch()
    result = run(
        "module", "install", *([] if given is None else [moved / given]), FOUNDRY_VTT_DATA_PATH=str(usual)
    )
    assert result.exit_code == 0, result.output
    assert module_package.installed_version(old.parent) == __version__
    assert ((old / "stale.js").exists(), [path.name for path in (moved / "Data").iterdir()]) == (
        False,
        ["modules"],
    )


def test_installing_touches_nothing_that_is_not_ours(tmp_path):
    assert "Data folder is not in" in run("module", "install", tmp_path).output
    notes = tmp_path / "Data/modules/savage-bridge/notes.txt"
    notes.parent.mkdir(parents=True)
    notes.touch()
    assert ("left as it is" in run("module", "install", tmp_path).output, notes.exists()) == (True, True)


def test_the_zip_points_at_no_server(tmp_path):
    assert run("module", "zip", tmp_path).exit_code == 0
    with zipfile.ZipFile(tmp_path / "savage-bridge.zip") as archive:
        manifest = json.loads(archive.read("module.json"))
        assert ("download" in manifest, "scripts/main.js" in archive.namelist()) == (False, True)


async def doctor(server, *arguments):
    result = await asyncio.to_thread(server.run, "doctor", *arguments)
    return result.exit_code, [line[6:] for line in result.output.splitlines() if line.startswith("FAIL")]


async def test_the_doctor_passes_a_good_server_and_names_each_fault(server, tmp_path):
    assert await doctor(server, server.url) == (0, [])
    for arguments, fault in [
        ([f"http://127.0.0.1:{free_port()}"], "Nothing listens"),
        ([server.url.replace("http", "https")], "gives no TLS"),
        ([f"{server.url}/bridge"], "Check the path"),
        ([server.url, "--rules", tmp_path / "none.toml"], "cannot be read"),
    ]:
        status, (failure,) = await doctor(server, *arguments)
        assert (status, fault in failure) == (1, True), failure
    await server.stop()
    (server.data_dir / "journal.sqlite3").write_text("notes" * 999)
    assert "savage-bridge restore" in (await doctor(server, server.url))[1][0]


@pytest.mark.parametrize(("protocol", "fault"), [(1, "Upgrade and Connection"), (2, "Update the older")])
async def test_the_doctor_finds_a_proxy_without_websockets_and_another_protocol(server, protocol, fault):
    async def answer(_request):
        return web.json_response({"version": __version__, "protocol": protocol})

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    runner = await listen(app, "127.0.0.1", 0)
    _, (failure,) = await doctor(server, f"http://127.0.0.1:{runner.addresses[0][1]}")
    await runner.cleanup()
    assert fault in failure


@pytest.mark.parametrize("command", [["pairings"], ["revoke", "--all"]])
def test_a_mistyped_data_folder_is_not_taken_for_an_empty_one(tmp_path, command):
    result = run(*command, "--data-dir", tmp_path / "typo")
    assert (result.exit_code, "no journal" in result.output, list(tmp_path.iterdir())) == (1, True, [])


def refuse_renaming(monkeypatch, is_held):
    """As Windows does for a file that another program has open."""
    rename = Path.rename

    def unless_held(path, target):
        if is_held(path):
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", unless_held)


def test_a_failed_update_leaves_the_module_that_was_there(tmp_path, monkeypatch):
    (tmp_path / "Data").mkdir()
    run("module", "install", tmp_path)
    refuse_renaming(monkeypatch, lambda path: path.name.endswith("-new"))
    assert "Access is denied" in run("module", "install", tmp_path).output
    assert module_package.installed_version(tmp_path / "Data/modules") == __version__


def test_a_failed_restore_leaves_the_journal_that_was_there(tmp_path, monkeypatch):
    data = ("--data-dir", tmp_path / "data")
    run("pair", *data)
    run("backup", tmp_path / "copy", *data)
    refuse_renaming(monkeypatch, lambda path: path.parent != tmp_path / "data")
    assert "Close what has it open" in run("restore", tmp_path / "copy", *data).output
    assert [path.name for path in (tmp_path / "data").glob("journal*sqlite3")] == ["journal.sqlite3"]


@pytest.mark.skipif(
    sys.platform != "linux", reason="other systems spell paths in Unicode whatever the locale"
)
def test_a_path_that_the_locale_cannot_spell_is_explained(tmp_path):
    (tmp_path / "s.toml").write_text("data_dir = 'данные'", "utf-8")
    command = [sys.executable, "-m", "savage_bridge", "tables", "--config", tmp_path / "s.toml"]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = subprocess.run(command, env=ascii_only, capture_output=True, text=True, check=False)
    assert (result.returncode, "Set PYTHONUTF8=1" in result.stderr) == (2, True)
