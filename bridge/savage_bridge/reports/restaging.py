"""The steps that lead to a ruling again: what came before it in the turn, and then its own."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import pairwise

from savage_bridge.journal.past import Origin
from savage_bridge.reports.script import Moment, Script, Table
from savage_rules.dice import Die
from savage_rules.engine import events
from savage_rules.engine.ruling import Attempt, Ruling, RulingId
from savage_rules.engine.state import State
from savage_rules.features.actions.account import is_unrolled_action, roll_of_action
from savage_rules.features.actions.rulings import Action
from savage_rules.features.attacks.attacks import as_interrupted
from savage_rules.features.attacks.rulings import Attack, Untargeted
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.export import Exportable
from savage_rules.features.free_attacks.rulings import FreeAttack, Idle
from savage_rules.features.holds.rulings import Interrupt
from savage_rules.features.movement.rulings import Move
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.figure import Figure, Who
from savage_rules.modifiers import MODIFIER_KEYS, Modifiers, by_key, total_of, without
from savage_rules.record import replace

_POSTURE_COMMANDS = {"standing": "stand", "crouched": "crouch", "prone": "prone"}
_THE_REFEREES = (
    "gang_up",
    "posture",
    "low_target",
    "range",
    "load",
    "madness",
    "charisma",
    "speciality",
    "running",
    "multi_action",
)


class Fidelity(Enum):
    """The ways to stage a ruling, from the most like what happened to the surest."""

    AS_PLAYED = 0
    AS_CHAT_ROLLS = 1
    """The sheet's own bonuses, for which a scenario has no keys, are given with the roll."""
    BARE = 2
    """What led up to it is stated, and not ruled on again."""


class Restaging:
    def __init__(self, origin_of: Callable[[RulingId], Origin], script: Script, fidelity: Fidelity) -> None:
        self._making_of, self._script, self._fidelity = origin_of, script, fidelity

    def stage(self, ruling: Exportable, soak: TraitRoll | None) -> None:
        match ruling:
            case Move():
                self._move_in_its_turn(ruling)
            case FreeAttack():
                self._offer(ruling)
            case Attack():
                self._attack(ruling)
            case Damage():
                self._damage(ruling, soak)

    def _move_in_its_turn(self, move: Move) -> None:
        before, script = self._making_of(move.id).before, self._script
        mover = figure_in(self._making_of(move.id), move.figure)
        script.zones_matter = True
        script.add({"turn": script.principal(mover)})
        for earlier in before.ledger.of_turn(move.turn):
            if isinstance(earlier, Move) and not earlier.undone:
                self._move(earlier, {"free_attack.enabled": False} if self._fidelity is Fidelity.BARE else {})
                self._overrides(earlier)
            else:
                script.add(*_account([earlier], script.key(mover), before))
        self._move(move, {})
        # The GM's word on the allowance outlasts a leg that was undone, and so is not staged.
        if any(one.undone and "allowance" in one.overridden for one in before.ledger.of_turn(move.turn)):
            script.add({"say": f"/sb set allowance {move.allowance:g}"})

    def _move(self, move: Move | Idle, rules: dict[str, bool]) -> None:
        making, script = self._making_of(move.id), self._script
        mover, event = figure_in(making, move.figure), making.event
        key = script.principal(mover)
        if isinstance(event, events.Moved):
            path = [event.origin, *(step.to for step in event.steps)]
            script.add(
                Moment(making.before, path, [replace(mover, place=event.origin)], rules), _walk(key, event)
            )
        elif isinstance(move, Move) and move.running:
            runner = replace(
                mover,
                sheet=replace(mover.sheet, running_die=max(move.running.die.sides, move.running.die.total)),
            )
            script.add(
                Moment(making.before, [mover.place], [runner], rules),
                {"say": f"/sb run {key}", "dice": [move.running.die.total]},
            )
        elif isinstance(move, Move) and (change := move.posture):
            said = {"say": f"/sb {_POSTURE_COMMANDS[change.now]} {key}"}
            step: Table = said if move.commanded else {"change": key, "to": {"posture": change.now}}
            script.add(
                Moment(making.before, [mover.place], [mover.posed(mover.place, change.was)], rules),
                step | {"then": {key: {"posture": change.now}}},
            )

    def _offer(self, offer: FreeAttack) -> None:
        making, script = self._making_of(offer.id), self._script
        cause = making.after.ledger.rulings.get(offer.cause or "")
        if isinstance(cause, Move):
            self._move_in_its_turn(cause)
        elif isinstance(cause, Idle):
            script.zones_matter = True
            self._move(cause, {})
            # A move provokes among one side only where the scene has no other.
            far = self._making_of(cause.id).before.figures_on(figure_in(making, offer.on).scene)
            script.extras += (
                [] if "one_side" in cause.causes else list({figure.side: figure for figure in far}.values())
            )
            script.add({"say": "/sb count"})
        else:
            attacker, target = figure_in(making, offer.by), figure_in(making, offer.on)
            script.add(Moment(making.before, [attacker.place, target.place], [attacker, target]))
            script.add({"say": f"/sb provoke {script.key(attacker)} {script.key(target)}"})

    def _attack(self, attack: Attack) -> None:
        making, script = self._making_of(attack.id), self._script
        ledger = making.before.ledger
        attacker, target = as_they_stood(making, attack)
        attacker = replace(
            attacker, sheet=replace(attacker.sheet, wild_card=attack.tries[0].throw.wild is not None)
        )
        by, on = script.principal(attacker, attack.trait), script.principal(target)
        weapon = script.wields(attacker, attack.arms.weapon, making.before) if attack.arms.weapon else None
        script.add(Moment(making.before, [attacker.place, target.place], [attacker, target]))
        turn = attack.last_turn if attack.free else attack.turn
        earlier = [ruling for ruling in ledger.of_turn(turn) if ruling.id != attack.cause]
        account = [] if self._fidelity is Fidelity.BARE else list(_account(earlier, by, making.before))
        if account or attack.turn:
            script.add({"turn": by}, *account)
        if attack.free:
            script.add(*([{"turn": []}] if account else []), {"say": f"/sb provoke {by} {on}"})
        step: Table = {
            "attack": by,
            "on": on,
            "weapon": weapon,
            "trait": attack.trait,
            "advice": not attack.certain,
        }
        step["trait"] = attack.trait if weapon or attack.melee else "shooting"
        first, *rerolls = attack.tries
        if attack.by_referee and self._fidelity is Fidelity.AS_PLAYED:
            wild = " wild" * bool(total_of(attack.weighed, "wild_attack"))
            script.add(
                {
                    "say": f"/sb strike {by}" if attack.free else f"/sb attack {by} {on}{wild}",
                    "dice": _faces(first),
                }
            )
        else:
            script.add(
                step | {"rolled": _totals(first) or [1], "with": _known(self._brought(attack, making))}
            )
        script.add(*(step | _reroll(one, attack.weighed) for one in rerolls))

    def _brought(self, attack: Attack, making: Origin) -> Modifiers:
        if self._fidelity is Fidelity.BARE:
            return attack.weighed
        if isinstance(making.event, events.Rolled) and self._fidelity is Fidelity.AS_PLAYED:
            return tuple(
                m
                for m in making.event.modifiers
                if not m.label or m in attack.weighed or m in attack.replaced
            )
        own = without((one for one in attack.weighed if not one.carried), _THE_REFEREES)
        return own if attack.by_referee else attack.weighed

    def _damage(self, damage: Damage, soak: TraitRoll | None) -> None:
        making, script = self._making_of(damage.id), self._script
        attack = making.before.ledger.rulings.get(damage.cause or "")
        attacker, target = figure_in(making, damage.by), figure_in(making, damage.on)
        by, on = script.principal(attacker), script.principal(target, "vigor")
        if isinstance(attack, Attack):
            wielded = attack.arms.weapon
        else:
            wielded = attacker.sheet.weapon(getattr(making.event, "weapon", None))
        weapon = script.wields(attacker, wielded, making.before) if wielded else None
        if soak:
            has_wild = soak.throw.wild is not None or self._fidelity is not Fidelity.AS_PLAYED
            target = replace(target, sheet=replace(target.sheet, wild_card=has_wild))
        moment = Moment(making.before, [attacker.place], [attacker, target])
        if not isinstance(attack, Attack):
            script.add(moment)
        elif self._fidelity is Fidelity.BARE or damage.shot:
            hit: Table = {"attack": by, "on": on, "weapon": weapon, "trait": "fighting", "rolled": [4]}
            script.add(moment, hit, {"say": f"/sb set outcome {'raise' if damage.raised else 'hit'}"})
        else:
            self._attack(attack)
            self._overrides(attack)
            script.add(moment)
        first, *rerolls = damage.tries
        step: Table = {"damage": by, "on": on, "weapon": weapon, "ap": damage.weapon_ap}
        if first.by_referee and self._fidelity is Fidelity.AS_PLAYED:
            script.add({"say": "/sb damage", "dice": _faces(first)})
        else:
            script.add(step | _damage_dice(first) | {"with": _known(damage.weighed)})
        script.add(*(step | _reroll(one, damage.weighed) | _damage_dice(one) for one in rerolls))
        if soak:
            self._soak(soak, on)

    def _soak(self, soak: TraitRoll, on: str) -> None:
        script = self._script
        script.add({"change": on, "to": {"bennies": 1}})
        if self._fidelity is Fidelity.AS_PLAYED:
            script.add({"say": f"/sb soak {on}", "dice": _faces(soak.tries[soak.kept_try])})
        else:
            total = 0 if soak.throw.critical_failure else max(-99, min(99, soak.total))
            script.add({"say": f"/sb soak {on}", "dice": [1, 2]}, {"say": f"/sb set total {total}"})

    def _overrides(self, ruling: Ruling) -> None:
        self._script.add(*({"say": f"/sb set {one.field} {one.new}"} for one in ruling.overrides))


def figure_in(making: Origin, who: Who) -> Figure:
    """As the referee saw it: after the event's own news, and before anything was ruled."""
    figure = State(board=making.after.board, ledger=making.before.ledger).figure(who.id)
    assert figure
    return figure


def as_they_stood(making: Origin, attack: Attack) -> tuple[Figure, Figure]:
    attacker, target = figure_in(making, attack.by), figure_in(making, attack.on)
    cause = making.after.ledger.rulings.get(attack.cause or "")
    if isinstance(cause, Untargeted):
        attacker = attacker.posed(cause.place, cause.posture)
    elif isinstance(making.event, events.Said | events.Rolled):
        # One that answered an offer names only the offer as its cause.
        waiting = making.before.ledger.standing(Untargeted)
        for one in (one for one in waiting if making.after.ledger.rulings.get(one.id, one) != one):
            attacker = attacker.posed(one.place, one.posture)
    if isinstance(cause, FreeAttack):
        return replace(attacker, place=cause.provocation.by_place), target.posed(
            cause.provocation.at, cause.posture
        )
    contest = making.after.ledger.rulings.get(attack.held or "")
    return attacker, as_interrupted(target, contest) if isinstance(contest, Interrupt) else target


def _account(turn: Sequence[Ruling], key: str, state: State) -> Iterator[Table]:
    """Only what weighs on the turn's later rulings."""
    lasting = ("running", "multi_action", *state.rules.free_attack.carry_over)
    for ruling in turn:
        if ruling.undone:
            continue
        if isinstance(ruling, Action) and ruling.declared:
            yield {"say": f"/sb actions {key} {ruling.declared}"}
        elif isinstance(ruling, Move) and ruling.running:
            yield {"say": f"/sb run {key}", "dice": [1]}
        elif is_unrolled_action(ruling):
            yield {"act": key, "unrolled": True}
        elif (modifiers := roll_of_action(ruling)) is not None:
            yield {"act": key, "with": _known(tuple(one for one in modifiers if one.key in lasting))}


def _walk(key: str, event: events.Moved) -> Table:
    path = [event.origin, *(step.to for step in event.steps)]
    stops = [
        [end.x, end.y, end.z, end.level or ""][
            : 4 if end.level != start.level else 3 if end.z != start.z else 2
        ]
        for start, end in pairwise(path)
    ]
    hows = [step.how for step in event.steps]
    one_by_one = all(max(abs(a.x - b.x), abs(a.y - b.y), abs(a.z - b.z)) == 1 for a, b in pairwise(path))
    return {"move": key, "path": stops, "how": "walk" if one_by_one and set(hows) == {"walk"} else hows}


def _known(modifiers: Modifiers) -> dict[str, int]:
    return {key: value for key, value in by_key(modifiers).items() if key in MODIFIER_KEYS}


def _dice(one: Attempt) -> list[Die]:
    return [*one.throw.all_dice, *filter(None, [one.raise_die])]


def _faces(one: Attempt) -> list[int]:
    return [face for die in _dice(one) for face in die.faces]


def _totals(one: Attempt) -> list[int]:
    return [die.total for die in one.throw.all_dice]


def _damage_dice(one: Attempt) -> Table:
    return {"rolled": _totals(one), "raise_die": one.raise_die.total if one.raise_die else None}


def _reroll(one: Attempt, first: Modifiers) -> Table:
    """A Benny's bonus is what a reroll has of `other` beyond the first roll's."""
    other = total_of(first, "other") + one.bonus
    return {"reroll": True, "rolled": _totals(one), "with": {"other": other} if other else {}}
