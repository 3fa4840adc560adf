/** Records what each hook saw at the moment it fired, in `probe.seen[hook]`. */
const ID = "savage-bridge";
const probe = { seen: {}, order: [] };
globalThis.probe = probe;

function note(name, value) {
  probe.order.push(name);
  probe.seen[name].push(JSON.parse(JSON.stringify(value)));
}

function watch(hook, describe = () => true) {
  probe.seen[hook] = [];
  Hooks.on(hook, (...args) => note(hook, describe(...args)));
}

for (const hook of ["init", "i18nInit", "setup", "ready"]) {
  watch(hook, () => ({
    user: game.user?.name ?? null,
    users: game.users.size,
    text: game.i18n.localize("PROBE.englishOnly"),
  }));
}
for (const hook of [
  "preMoveToken",
  "combatStart",
  "combatTurn",
  "combatRound",
  "updateActor",
  "renderPlayers",
])
  watch(hook);
watch("moveToken", (token, movement, options, user) => ({
  ...movement,
  shownX: token.x,
  sourceX: token._source.x,
  isUndo: !!options.isUndo,
  userName: user.name,
  frozen: Object.isFrozen(movement),
}));
watch("updateToken", (_token, changed) => Object.keys(changed));
watch("updateCombat", (combat, changed) => ({
  changed,
  dealt: combat.turns.every((c) => c.initiative !== null),
}));
watch("combatTurnChange", (combat, prior, current) =>
  [prior, current].map((state) => combat.combatants.get(state.combatantId)?.name),
);
watch("createActiveEffect", (effect) => [...effect.statuses]);
watch("userConnected", (user, connected) => [user.name, connected]);
watch("renderChatMessageHTML", (_message, html) => html.isConnected);
watch("renderTokenHUD", (app, html) => [
  app.object.name,
  html.querySelectorAll(".col.left, .col.right").length,
]);
watch("swadeCalculateDefaultAttackMods", (source, target) => [source?.name, target?.name]);
watch("swadePreRollSkill", (_actor, skill, roll, _modifiers, options) => {
  roll.options.marker = "lost";
  roll.terms[0].options.marker = "kept";
  return [skill.system.swid, options.item?.name];
});
watch("swadeRollSkill", (_actor, _skill, roll) => roll._evaluated);
watch("swadeAction", (_actor, item, action) => [item.name, action]);
watch("swadeTakeDamage", (actor, context) => [actor.name, context]);
watch("chatMessage", (_log, text) => text);
Hooks.on("chatMessage", (_log, text) => !text.includes("/probe"));

CONFIG.statusEffects.push({ id: "too-early", name: "Too early", img: "" });

Hooks.once("init", () => {
  game.settings.register(ID, "pairing", { type: Object, default: {} });
  game.settings.register(ID, "shared", { scope: "world", type: Number, default: 0 });
  probe.seen.socket = [];
  game.socket.on(`module.${ID}`, (payload, sender) => note("socket", [payload, sender]));
  probe.seen.link = [];
  for (const event of ["connect", "disconnect"]) game.socket.on(event, () => note("link", event));
  probe.seen.shaken = [];
  const prompt = game.swade.effectCallbacks.get("shaken");
  game.swade.effectCallbacks.set("shaken", (effect) => {
    note("shaken", effect.parent.name);
    return prompt(effect);
  });
  game.modules.get(ID).api = {
    isPaired: () => game.settings.get(ID, "pairing").world === game.world.id,
    pair: (address, code) => game.settings.set(ID, "pairing", { world: game.world.id, address, code }),
  };
});
