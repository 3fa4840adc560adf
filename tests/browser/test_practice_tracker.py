"""The practice table's tracker must be as awkward as the game system's, with no referee at the table."""

import pytest
from playwright.async_api import expect

from tests.browser.refereed import sit_down
from tests.browser.tracker import ORDER, answer_next_round, group, mark_is, with_combatants

RECORD = """window.writes = [];
const note = (what) => (_, changed) => {
  const { round, turn, turns, system } = game.combat;
  const numbers = turns.filter((c) => c.initiative !== null).length;
  writes.push(what === "combatant" ? numbers : [round, turn, numbers, !!system.awaitingNextRound]);
};
Hooks.on("updateCombatant", note("combatant"));
Hooks.on("updateCombat", note("combat"));"""
NUMBER_ALL = """await game.combat.updateEmbeddedDocuments("Combatant",
  game.combat.combatants.map(({ id }, place) => ({ _id: id, initiative: 50 - place })), arg);"""


async def end_round(gm):
    await gm.run("game.combat.nextRound(); game.combat.nextRound();")
    await expect(gm.frame.locator("dialog.next-round")).to_have_count(1)
    await answer_next_round(gm, "yes")


async def sit_down_alone(page, server, version):
    gm = (await sit_down(page, server, v=version, pair=0)).gm
    await gm.run("await game.settings.set('swade', 'autoInit', false); await game.combat.update({turn: 5});")
    return gm


async def test_v13_clears_every_number_in_one_write_and_then_begins_the_round(page, server):
    gm = await sit_down_alone(page, server, 13)
    await gm.run(RECORD)
    await end_round(gm)
    await gm.until("game.combat.round === 2")
    assert await gm.get("writes") == [[1, 0, 0, False], [2, 0, 0, False]]


async def test_v14_clears_them_one_by_one_and_only_a_later_update_ends_its_wait(page, server):
    gm = await sit_down_alone(page, server, 14)
    await gm.run(RECORD)
    await end_round(gm)
    await gm.until("game.combat.system.awaitingNextRound")
    assert await gm.get("writes.splice(0)") == [5, 4, 3, 2, 1, 0, [1, 0, 0, False], [1, 0, 0, True]]
    await gm.run(NUMBER_ALL, {})
    await gm.until("game.combat.round === 2")
    assert await gm.get("writes.slice(-2)") == [[1, 5, 6, False], [2, 0, 6, False]]

    await gm.run("await game.combat.update({'system.awaitingNextRound': true})")
    await gm.run(NUMBER_ALL, {})
    await gm.run("await game.combat.nextTurn()")
    await expect(gm.notifications.last).to_contain_text("waits until everyone")
    await gm.run(NUMBER_ALL, {"diff": False})
    await gm.until("game.combat.round === 3")


@pytest.mark.parametrize("version", [13, 14])
async def test_a_groups_card_and_the_systems_hold_outrank_a_number(page, server, version):
    gm = await sit_down_alone(page, server, version)
    await group(gm, "Orc", "Wolf")
    await with_combatants(gm, "await one('Wolf').update({initiative: 99}); await one('Mira').toggleHold();")
    assert await gm.get(ORDER) == ["Aldo", "Orc", "Wolf", "Mira", "Goblin", "Lurker"]
    await gm.run("await game.settings.set('swade', 'autoInit', true)")
    await end_round(gm)
    await mark_is(gm, 2, "Mira")
    await gm.until("game.combat.isDealt")
    assert await gm.get(ORDER) == ["Mira", "Aldo", "Orc", "Wolf", "Goblin", "Lurker"]
