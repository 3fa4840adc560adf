// Imitates how Better Rolls 2 stores a roll: a card without dice, then updates of its flags.

const ID = "betterrolls-swade2";

const dataOf = (id) => structuredClone(game.messages.get(id).flags[ID].br_data);

function save(id, card) {
  const flags = { [ID]: { br_data: card, render_data: { update_uid: foundry.utils.randomID() } } };
  return game.messages.get(id).update({ flags });
}

export async function show({ version, token, weapon, skill, whisper = [] }) {
  const { actor } = token;
  const skillId = actor.items.find((item) => item.system.swid === skill).id;
  const { id } = await ChatMessage.create({ content: "Card", speaker: { token: token.id }, whisper });
  await save(id, {
    type: weapon ? 3 : 2,
    actor_id: actor.id,
    token_id: token.actorLink ? undefined : token.id,
    item_id: actor.items.find((item) => item.system.swid === weapon)?.id,
    ...(version === 4 ? { skill_id: skillId, attribute_name: "" } : { trait: { id: skillId } }),
    target_ids: [...game.user.targets].map(({ document }) => (version === 4 ? document.id : document.uuid)),
    trait_roll: { rolls: [], modifiers: [], tn: 4, selected_roll_index: null },
  });
  return id;
}

/** A second call is a reroll. `modifiers` are pairs of name and value. */
export async function roll(id, { totals, wild, modifiers = [] }) {
  const card = dataOf(id);
  const roll = card.trait_roll;
  roll.modifiers.push(...modifiers.map(([name, value]) => ({ name, value, dice: null })));
  const bonus = roll.modifiers.reduce((sum, { value }) => sum + value, 0);
  const die = (sides, total, isWild) => ({ sides, raw_total: total, modifiers: bonus, wild_die: isWild });
  const dice = [...totals.map((total) => die(8, total, false)), ...(wild ? [die(6, wild, true)] : [])];
  roll.selected_roll_index = roll.rolls.push({ dice, is_fumble: false }) - 1;
  await save(id, card);
}

export async function edit(id, total) {
  const card = dataOf(id);
  card.trait_roll.rolls.at(-1).dice[0].raw_total = total;
  await save(id, card);
}

/** The copy is posted with the old dice, and only then emptied. */
export async function repeat(id) {
  const card = dataOf(id);
  const copy = await ChatMessage.create({ content: "Card", flags: { [ID]: { br_data: card } } });
  await save(copy.id, { ...card, trait_roll: { rolls: [], modifiers: [] } });
  return copy.id;
}
