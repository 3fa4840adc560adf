"""A large frame or table is read as a small one is, and the event loop goes on turning meanwhile."""

import json
import sys

import pytest

from savage_bridge.journal import history, pauses
from savage_bridge.server import parsing, protocol
from tests.foundry_data import command, roll, scene
from tests.load import large_frames
from tests.load.sheets import fighter
from tests.server.test_faults import AWAY


def test_sharing_sheets_changes_none_of_them():
    crowd = [fighter(f"t{n}", n, 0) for n in range(90)]
    for token, value in zip(crowd, [1, True, 1.0, 2] * 30, strict=False):
        token["actor"]["system"]["encumbered"] = value
    text = json.dumps({"type": "event", "id": "e", "event": scene(crowd)})
    large, plain = parsing.parse(text), protocol.AFTER_HELLO.validate_json(text)
    assert large.model_dump_json() == plain.model_dump_json()
    assert large.event.tokens[0].actor["items"] is large.event.tokens[4].actor["items"]


async def test_a_state_is_read_the_same_with_pauses(server, gm, monkeypatch):
    orders = ["rules gang_up.cap 3", "rules grid.diagonals 1.5", "strike orc", "set outcome hit", "damage"]
    await gm.events(roll(), AWAY, *(command(f"/sb {order}") for order in orders))
    _, state = history.state_at(server.database, 1)
    monkeypatch.setattr(pauses, "_LARGE", 0)
    assert history.state_at(server.database, 1)[1] == state
    stored = history.STATE.dump_json(state)
    assert history.STATE.validate_json(stored) == state and len(state.ledger.rulings) > 3


@pytest.mark.skipif(sys.platform != "linux", reason="The meter reads /proc.")
@pytest.mark.parametrize("name", ["largest scene, 50 different sheets", "most values, as wrong ids"])
async def test_the_largest_frames_stay_within_memory_and_are_read_with_pauses(tmp_path, name):
    cost = await large_frames.frame_cost(tmp_path, name)
    assert cost["mb"] < 150
    # As a share, so that it holds on a slow machine too.
    assert cost["stall_ms"] < max(100, cost["cpu_ms"] / 5)
