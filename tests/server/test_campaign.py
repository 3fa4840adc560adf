import csv
import io

import pytest
from click.testing import CliRunner

from savage_bridge.cli import main
from tests.foundry_data import ANN, actor, command, item, roll, scene, token
from tests.server.client import Client, text_of


def character(name="aldo", **sheet):
    data = actor(name, wild_card=True, bennies={"value": 3}, **sheet) | {"type": "character"}
    return {"uuid": f"Actor.{name}", "name": name, "owners": ["ann"], "actor": data}


def characters(*some, whole=True):
    return {"type": "characters", "characters": list(some), "whole": whole}


async def say(gm, line, **fields):
    return await gm.event(command(f"/sb {line}", **fields))


async def test_madness_belongs_to_the_character_with_or_without_a_map(server):
    gm = await Client.pair(server)
    await gm.event(characters(character(items=[item("edge", "Block", swid="block")])))
    server.queue_dice(1, 2)
    shown, _ = await say(gm, "glow party 8", scene=None)
    assert (shown["type"], shown["token"], shown["level"]) == ("madness", "Actor.aldo", 1)
    spirit = roll(faces=(4,), tag={"swid": "spirit"}, targets=[])
    assert "Failure" in text_of(await gm.event(spirit))

    await gm.event(scene([token("aldo", 1, 1, scene="far", owners=["ann"])], scene_id="far"))
    server.queue_dice(4)
    assert "Madness" in text_of(await say(gm, "roll aldo spirit", scene="far"))
    await say(gm, "advances aldo block", scene=None)
    shown, _ = await say(gm, "madness aldo 3", scene="far")
    assert (shown["suspended"], shown["gained"]) == (["Block"], [{"swid": "berserk", "name": "Berserk"}])

    await gm.event({"type": "scene_deleted", "id": "far"})
    server.queue_dice(5, 2)
    spent, *_ = await say(gm, "benny #2", scene=None, user=ANN)
    assert (spent["token"], spent["counter"], spent["by"]) == ("Actor.aldo", "bennies", -1)
    (restored,) = await gm.event(characters(character(statuses=["madness_1"]), whole=False))
    assert restored["level"] == 3


async def test_unlinked_tokens_of_one_actor_go_mad_apart(server):
    gm = await Client.pair(server)
    await gm.event(
        scene([token(name, x, 1, linked=False, actor=actor()) for x, name in enumerate(["grok", "snag"])])
    )
    await say(gm, "madness grok 2")
    assert ["angry" in text_of(await say(gm, f"character {name}")) for name in ("grok", "snag")] == [
        True,
        False,
    ]


async def test_power_points_and_the_source_come_from_the_sheet(gm):
    edge = item("edge", "Мистический дар (Мать)")
    pools = {"general": {"value": 0, "max": 0}, "Miracles": {"value": 5, "max": 10}}
    await gm.event(
        {
            "type": "tokens",
            "tokens": [token("aldo", 4, 5, actor=actor("aldo", items=[edge], powerPoints=pools))],
        }
    )
    assert "does not suit" in text_of(await say(gm, "learn aldo bolt trapping=necromancy"))
    await say(gm, "learn aldo bolt trapping=fire")
    paid, *_ = await say(gm, "cast aldo bolt orc")
    assert (paid["counter"], paid["item"], paid["by"]) == ("power_points", "Miracles", -2)


@pytest.mark.parametrize(("delimiter", "half"), [(",", "0.5"), (";", "0,5")])
async def test_the_export_opens_in_a_spreadsheet(server, gm, delimiter, half):
    server.queue_dice(3, 99)
    for line in (
        "purse 100",
        'island "=Остров(1;2)"',
        "salvage poor goods=@лес",
        "purse spend=40 for=-порт",
        "sell-item 10 +меч",
        "undo",
    ):
        await say(gm, line)
    flags = ["--data-dir", str(server.data_dir), "--delimiter", delimiter]
    result = CliRunner().invoke(main, ["export", *flags])
    assert result.stdout_bytes.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig")), delimiter=delimiter))
    assert [(r["What"], r["Money"], r["Purse"], r["Spaces"], r["Undone"]) for r in rows] == [
        ("", "100", "100", "0", ""),
        ("'=Остров(1;2)", "0", "100", "0", ""),
        ("poor, @лес", "0", "100", half, ""),
        ("'-порт", "-40", "60", "0", ""),
        ("'+меч", "0", "60", "0", "Yes"),
    ]
    assert rows[-1]["Island"] == "'=Остров(1;2)"
    assert "No table is called" in CliRunner().invoke(main, ["export", *flags, "--table", "x"]).output


def test_exporting_from_a_mistyped_folder_makes_none(tmp_path):
    result = CliRunner().invoke(main, ["export", "--data-dir", str(tmp_path / "typo")])
    assert (result.exit_code, "no journal" in result.output, list(tmp_path.iterdir())) == (1, True, [])
