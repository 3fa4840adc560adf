/** The tracker's documents, with the game system's way of starting a round. */
import { NO_CARD, stackedCard } from "../../common/cards.js";
import { byInitiative } from "../../common/store.js";
import { t } from "../../common/text.js";
import { Hooks } from "../core/hooks.js";
import { expireAtTurnStart } from "../swade/expiry.js";
import { DialogV2 } from "../ui/dialog.js";
import { ClientDocument } from "./document.js";

const dealsByItself = () => game.settings.get("swade", "autoInit");

export class Combat extends ClientDocument {
  static documentName = "Combat";

  /** @param {Data} source */
  _initialize(source) {
    super._initialize(source);
    this.turns = this.combatants.contents.sort(byInitiative);
    const { id = null, tokenId = null } = this.combatant ?? {};
    const state = { round: this.round, turn: this.turn, combatantId: id, tokenId };
    if (
      this.current &&
      (state.round !== this.current.round || state.combatantId !== this.current.combatantId)
    ) {
      this.previous = this.current;
      this._turnChanged = true;
    }
    this.previous ??= { round: null, turn: null, combatantId: null, tokenId: null };
    this.current = state;
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  /** @returns {Data} */
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  /** @param {Data} token a document or an id */
  getCombatantsByToken(token) {
    return this.combatants.filter(
      (/** @type {Data} */ { tokenId, sceneId }) =>
        tokenId === (token.id ?? token) && (!token.parent || !sceneId || sceneId === token.parent.id),
    );
  }

  /** @param {string} id @param {number} initiative */
  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  /** Deals to whoever has no card. */
  async rollAll() {
    const round = Math.max(1, this.round + (this.system.awaitingNextRound ? 1 : 0));
    const cards = this.combatants.contents.flatMap(
      (/** @type {Data} */ { id, initiative }, /** @type {number} */ place) =>
        initiative === null ? [{ _id: id, ...stackedCard(place, round) }] : [],
    );
    await this.updateEmbeddedDocuments("Combatant", cards);
    if (this.system.awaitingNextRound || cards.length < this.turns.length) return this;
    if (this.started) await this.update({ turn: 0 });
    // In v13 only a deal does this for the round's first combatant.
    if (game.release.generation < 14) await expireAtTurnStart(this.turns[0]);
    return this;
  }

  async startCombat() {
    if (dealsByItself()) await this.rollAll();
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    await this.update(changes);
    return this;
  }

  async endCombat() {
    if (
      await DialogV2.confirm({
        window: { title: t("tracker.end") },
        content: `<p>${t("tracker.end")}?</p>`,
        classes: ["end-combat"],
      })
    )
      await this.delete();
    return this;
  }

  /** The hook fires only here, before the write. @param {string} hook @param {Data} changes @param {number} direction */
  async #advance(hook, changes, direction) {
    const options = { direction };
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  async nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (turn >= this.turns.length || this.system.awaitingNextRound) return this.nextRound();
    await this.#advance("combatTurn", { round: this.round, turn }, 1);
    if (game.release.generation < 14) await expireAtTurnStart(this.combatant);
    return this;
  }

  async previousTurn() {
    return this.turn
      ? this.#advance("combatTurn", { round: this.round, turn: this.turn - 1 }, -1)
      : this.previousRound();
  }

  async previousRound() {
    const round = Math.max(0, this.round - 1);
    return this.#advance("combatRound", { round, turn: round ? this.turns.length - 1 : null }, -1);
  }

  /** Asks the GM, then clears every initiative, whether or not new cards will be dealt. */
  async nextRound() {
    if (this.system.awaitingNextRound) ui.notifications.warn(t("tracker.awaiting"));
    else if (!game.user.isGM) game.socket.emit("system.swade", { type: "newRound", combatId: this.id });
    else if (
      await DialogV2.confirm({
        window: { title: t("tracker.round", { round: this.round + 1 }) },
        content: `<p>${t("tracker.nextRound")}</p>`,
        classes: ["next-round"],
      })
    ) {
      await this.updateEmbeddedDocuments(
        "Combatant",
        this.combatants.map((/** @type {Data} */ { id }) => ({ _id: id, ...NO_CARD })),
      );
      if (game.release.generation >= 14) await this.update({ "system.awaitingNextRound": true });
      else await this.#advance("combatRound", { round: this.round + 1, turn: 0 }, 1);
      if (dealsByItself()) await this.rollAll();
    }
    return this;
  }

  /** Foundry starts every turn that was passed over, too, and none when going back.
   * @param {Data} previous @param {Data} current */
  async #startTurns(previous, current) {
    if (current.round < previous.round) return;
    const first = current.round > previous.round ? current.turn : (previous.turn ?? -1) + 1;
    for (const combatant of this.turns.slice(first, current.turn + 1)) await expireAtTurnStart(combatant);
  }

  _afterOperation() {
    if (this._turnChanged) {
      this._turnChanged = false;
      if (this.started) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
      if (game.user.isActiveGM) this.combatant?.token?.clearMovementHistory();
      if (this.started && game.user.isActiveGM && game.release.generation >= 14)
        this.#startTurns(this.previous, this.current);
    }
    // The system for v14 waits between rounds, and goes on by itself when everyone has an initiative.
    const dealt = this.turns.every(
      (/** @type {Data} */ combatant) => combatant.isDefeated || combatant.initiative !== null,
    );
    if (!this.system.awaitingNextRound) this._advancing = false;
    else if (dealt && game.user.isActiveGM && !this._advancing) {
      this._advancing = true;
      this.#advance(
        "combatRound",
        { round: this.round + 1, turn: 0, system: { awaitingNextRound: false } },
        1,
      );
    }
  }
}

export class Combatant extends ClientDocument {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  get token() {
    return (game.scenes.get(this.sceneId) ?? this.parent.scene)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get group() {
    return this.parent.groups.get(this._source.group) ?? null;
  }

  /** An incapacitated Extra is out of the fight, a Wild Card is not. */
  get isDefeated() {
    const { actor } = this;
    return (
      this.defeated ||
      (!!actor && (actor.statuses.has("dead") || (actor.statuses.has("incapacitated") && !actor.isWildcard)))
    );
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  _preCreate() {
    this.updateSource({ name: this.name || (this.token?.name ?? this.actor?.name ?? "") });
  }
  _afterOperation() {
    this.parent._afterOperation();
  }
}

export class CombatantGroup extends ClientDocument {
  static documentName = "CombatantGroup";

  get members() {
    return new Set(
      this.parent.combatants.filter((/** @type {Data} */ combatant) => combatant.group === this),
    );
  }
}
