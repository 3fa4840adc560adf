"""Many round ends over a slow line: the tracker never hangs, and the referee sees just the turns that were.

`ROUND_ENDS=500 make test ARGS="-k round_ends"` plays that many in each Foundry version.
`ROUND_ENDS_SEED` picks the delays.
"""

import os
from itertools import groupby

import pytest
from playwright.async_api import expect

from savage_bridge.journal.history import entries_after, tables
from savage_bridge.server import table as server_table
from savage_rules.engine.ledger import StartedFight
from savage_rules.engine.replies import Notice
from savage_rules.features.shaken.rulings import Recovery
from savage_rules.features.turns.rulings import Phase
from tests.browser.refereed import cards
from tests.browser.tracker import group, roll_sides, sit_down_to_four

ROUND_ENDS = int(os.environ.get("ROUND_ENDS", "30"))
SEED = int(os.environ.get("ROUND_ENDS_SEED", "1"))
MOST_DELAY_MS = 15

# The GM presses Next Turn through each round, ends every other one with End phase, and agrees to the next.
PLAY = """const { combat } = game;
const until = (condition) => new Promise((resolve, reject) => {
  const state = () => JSON.stringify(
    [combat.round, combat.turn, combat.system, combat.turns.map((c) => [c.name, c.initiative])]);
  const timer = setTimeout(() => reject(new Error(`Hung at ${state()}`)), 20000);
  const check = () => {
    if (!condition()) return;
    clearTimeout(timer);
    removeEventListener("tablechange", check);
    resolve();
  };
  addEventListener("tablechange", check);
  check();
});
new MutationObserver(() => document.querySelector("dialog.next-round [data-action=yes]")?.click())
  .observe(document.body, { childList: true });
const isAtTop = (round) => combat.round === round && combat.turn === 0 &&
  combat.turns.every(({ initiative }) => initiative !== null && initiative > 15 === arg.sides);
const isAnnounced = (side, round) => game.messages.some(({ content }) =>
  [`The ${side}’ phase`, `round ${round}<`, "end-phase"].every((text) => content.includes(text)));

await until(() => isAtTop(1));
for (let round = 1; round <= arg.rounds; round++) {
  while (combat.turn < combat.turns.length - 1) await combat.nextTurn();
  if (arg.sides && round % 2 === 0) {
    await until(() => isAnnounced("heroes", round));
    await ui.chat.processMessage("/sb end-phase");
    await until(() => isAnnounced("foes", round + 1));
  } else {
    await combat.nextTurn();
    await until(() => isAtTop(round + 1));
  }
  // A long chat log would slow the practice table down.
  if (round % 10 === 0)
    await ChatMessage.deleteDocuments(game.messages.contents.slice(0, -20).map(({ id }) => id));
}
while (combat.turn < combat.turns.length - 1) await combat.nextTurn();"""


@pytest.mark.parametrize("version", [13, 14])
@pytest.mark.parametrize(
    ("sides", "deals_cards", "share"),
    [(True, False, 0.6), (True, True, 0.2), (False, True, 0.2)],
    ids=["sides", "sides over cards", "cards"],
)
async def test_round_ends(page, server, monkeypatch, version, sides, deals_cards, share):
    monkeypatch.setattr(server_table, "EVENTS_A_SECOND", 10_000)
    rounds = round(ROUND_ENDS * share)
    table = await sit_down_to_four(page, server, version, deals_cards=deals_cards)
    gm = table.gm
    await group(gm, "Orc", "Goblin")
    for name in ("Orc", "Mira"):
        await gm.run("await token(arg).actor.toggleStatusEffect('shaken', {active: true})", name)
    if sides:
        await roll_sides(table, server)
    # Drawing the tab and saving the world would take most of the time.
    await table.close_view(table.player)
    await page.evaluate("() => { practice.server.save = () => {}; }")
    await gm.run("document.body.style.display = 'none'")
    await page.evaluate("([seed, ms]) => practice.server.slowDown(seed, ms)", [SEED, MOST_DELAY_MS])

    await gm.run(PLAY, {"rounds": rounds, "sides": sides})
    await gm.run("document.body.style.display = ''")
    await gm.say("/sb distance aldo orc")
    await expect(cards(gm, "distance")).to_have_count(1)

    names = await gm.get("Object.fromEntries(canvas.scene.tokens.map((t) => [t.uuid, t.name]))")
    (played,) = tables(server.database)
    entries = [entry for _, _, some in entries_after(server.database, played.id, 0) for entry in some]
    turns = (entry.acting for entry in entries if isinstance(entry, StartedFight) and entry.acting)
    seen = [" ".join(sorted(map(names.get, acting))) for acting, _ in groupby(turns)]
    if sides:
        # Aldo's turn by his card, and then as the winner.
        assert seen == ["Aldo", "Aldo", *["Goblin Orc", "Aldo Mira"] * (rounds + 1)]
    else:
        assert seen == ["Aldo", "Goblin Orc", "Mira"] * (rounds + 1)
    asked = [who.name for entry in entries if isinstance(entry, Recovery) for who, _ in entry.asked]
    assert asked == ["Orc", "Mira"] * (rounds + 1)
    assert sum(isinstance(entry, Phase) for entry in entries) == sides * (2 * rounds + 3)
    assert {entry.what for entry in entries if isinstance(entry, Notice)} <= {"waits_for_round"}
    assert await gm.get("game.combat.round") == rounds + 1
    await expect(gm.shaken_prompt.or_(gm.notifications.filter(has_text="waits"))).to_have_count(0)
