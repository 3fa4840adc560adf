"""A stand-in for Foundry: it holds a case's figures, turns steps into events, and carries out effects."""

from collections import Counter, defaultdict
from itertools import chain, repeat
from typing import Any

from savage_bridge.names import TRAITS, edge_key, fold, trait_key
from savage_bridge.scenarios.format import BadScenario, Case, FigureSpec, Square, Step, WeaponSpec
from savage_rules.board import Combatant, Fight, Scene
from savage_rules.combat.damage import dice_of, formula_of
from savage_rules.combat.weapons import Arms
from savage_rules.dice import Die, Throw
from savage_rules.figure import LOW_POSTURES, Figure
from savage_rules.grid.place import Place
from savage_rules.grid.walls import Wall, Walls
from savage_rules.modifiers import Modifier, Modifiers
from savage_rules.record import replace
from savage_rules.referee import events
from savage_rules.referee.effects import ChangeCounter, Effect, PutToken, SetStatuses
from savage_rules.sheet import MAX_WOUND_PENALTY, EdgeItem, Sheet, Trait, Weapon

SCENE = "scene"
_WALL_UNIT = 1000
_WILD_CARD_BENNIES = 3


class Tabletop:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.specs = dict(case.figures)
        self.origins: dict[str, list[Square]] = defaultdict(list)
        self._turns = 0
        self._shells: Counter[tuple[str, str | None]] = Counter()

    def opening(self) -> list[events.Event]:
        walls = {}
        for index, line in enumerate(self.case.walls):
            x1, y1, x2, y2 = (round(coordinate * _WALL_UNIT) for coordinate in line)
            walls[str(index)] = Wall(ends=(x1, y1, x2, y2))
        scene = Scene(
            id=SCENE,
            name=self.case.title,
            square=self.case.grid == "square",
            walls=Walls(unit=_WALL_UNIT, by_id=walls),
        )
        seen = events.SceneSeen(scene=scene, figures=tuple(map(self.figure, self.specs)))
        return [seen, self._fight([])] if self.case.fight else [seen]

    def event_for(self, step: Step) -> events.Event:
        if step.turn:
            side = [key for key, spec in self.specs.items() if spec.side == step.turn]
            return self._fight([step.turn] if step.turn in self.specs else side)
        if step.move:
            return self._move(step.move, step)
        if step.undo_move:
            return self._undo_move(step.undo_move)
        if step.attack:
            return self._roll(step.attack, step)
        if step.roll:
            return self._trait_roll(step.roll, step)
        if step.damage:
            return self._damage(step.damage, step)
        assert step.change
        self._change(step.change, **step.to)
        return events.FiguresSeen(figures=(self.figure(step.change),))

    def carry_out(self, effect: Effect) -> events.Event | None:
        """The echo of a change to a figure. There is no tracker to order here, and no map to draw on."""
        if not isinstance(effect, PutToken | SetStatuses | ChangeCounter):
            return None
        spec = self.specs[effect.figure]
        match effect:
            case ChangeCounter(counter="shells"):
                self._shells[effect.figure, effect.item] += effect.by
            case ChangeCounter(counter=counter):
                now = getattr(self.figure(effect.figure).sheet, counter)
                self._change(effect.figure, **{counter: max(0, now + effect.by)})
            case PutToken(place=place):
                self._change(effect.figure, at=place.square, height=place.z)
            case SetStatuses(on=on, off=off):
                statuses = [s for s in dict.fromkeys((*spec.statuses, spec.posture, *on)) if s not in off]
                posture = next((low for low in LOW_POSTURES if low in statuses), "standing")
                others = [status for status in statuses if status not in (*LOW_POSTURES, "standing")]
                self._change(effect.figure, statuses=others, posture=posture)
        return events.FiguresSeen(figures=(self.figure(effect.figure),), echo=True)

    def state_of(self, key: str) -> dict[str, Any]:
        figure = self.figure(key)
        return self.specs[key].model_dump(mode="json") | {
            "name": figure.name,
            "bennies": figure.sheet.bennies,
        }

    def figure(self, key: str) -> Figure:
        spec = self.specs[key]
        sides = dict.fromkeys(TRAITS, 6) | {trait_key(name): die for name, die in spec.traits.items()}
        sheet = Sheet(
            wild_card=spec.wild_card,
            parry=spec.parry,
            pace=spec.pace,
            toughness=spec.toughness,
            armor=spec.armor,
            wounds=spec.wounds,
            most_wounds=MAX_WOUND_PENALTY * spec.wild_card,
            specialities={
                trait_key(skill): tuple(map(fold, groups)) for skill, groups in spec.specialities.items()
            },
            fatigue=spec.fatigue,
            bennies=_WILD_CARD_BENNIES * spec.wild_card if spec.bennies is None else spec.bennies,
            load=spec.load,
            load_limit=spec.load_limit,
            traits={trait: Trait(sides=die) for trait, die in sides.items() if die},
            edges=frozenset(edge_key(edge) for edge in spec.edges),
            edge_items=tuple(EdgeItem(id=edge, key=edge_key(edge), name=edge) for edge in spec.edges),
            power_points=spec.power_points,
            arcane=spec.arcane or "",
            weapons=tuple(
                _weapon(name, self.case.weapons[name], self._shells[key, name]) for name in spec.holding
            ),
        )
        return Figure(
            id=key,
            scene=SCENE,
            name=spec.name or key,
            character=key,
            side=spec.side,
            place=Place(x=spec.at[0], y=spec.at[1], z=spec.height, width=spec.size, length=spec.size),
            owners=(spec.owner,) if spec.owner else (),
            hidden=spec.hidden,
            statuses=frozenset((*spec.statuses, spec.posture)) - {"standing"},
            sheet=sheet,
        )

    def _change(self, key: str, /, **fields: object) -> None:
        self.specs[key] = FigureSpec.model_validate(self.specs[key].model_dump() | fields)

    def _fight(self, acting: list[str]) -> events.Event:
        """Each turn gets a round of its own, so that a figure may be given two turns running."""
        self._turns += bool(acting)
        combatants = tuple(
            Combatant(id=key, figure=key, group="acting" if key in acting else None) for key in self.specs
        )
        fight = Fight(
            id="fight",
            round=max(1, self._turns),
            combatants=combatants,
            current=next(iter(acting), None),
            scripted=True,
        )
        return events.FightsSeen(fights={fight.id: fight})

    def _move(self, key: str, step: Step) -> events.Event:
        origin = self.figure(key).place
        squares = _filled_in(origin.square, step.path) if step.how == "walk" else step.path
        self.origins[key].append(origin.square)
        self._change(key, at=step.path[-1])
        steps = tuple(events.Step(to=replace(origin, x=x, y=y), how=step.how) for x, y in squares)
        return events.Moved(figure=key, origin=origin, steps=steps)

    def _undo_move(self, key: str) -> events.Event:
        if not self.origins[key]:
            raise BadScenario(f"{key} has no move to undo")
        origin = self.figure(key).place
        self._change(key, at=self.origins[key].pop())
        return events.MoveUndone(figure=key, origin=origin, to=self.figure(key).place)

    def _roll(self, key: str, step: Step) -> events.Event:
        sheet = self.figure(key).sheet
        if step.weapon and not sheet.weapon(step.weapon):
            raise BadScenario(f"{key} is not holding {step.weapon}")
        weapon = sheet.weapon(step.weapon) or next(iter(sheet.weapons), None)
        trait = sheet.traits.get("fighting" if not weapon or weapon.melee else "shooting", Trait(sides=4))
        return events.Rolled(
            figure=key,
            trait=None,
            weapon=step.weapon,
            target=step.on,
            throw=_throw(sheet, trait, step.rolled),
            modifiers=_modifiers(step),
            reroll=step.reroll,
        )

    def _trait_roll(self, key: str, step: Step) -> events.Event:
        sheet, trait = self.figure(key).sheet, trait_key(step.trait)
        throw = _throw(sheet, sheet.traits.get(trait, Trait(sides=4)), step.rolled)
        return events.Rolled(
            figure=key, trait=trait, throw=throw, modifiers=_modifiers(step), reroll=step.reroll
        )

    def _damage(self, key: str, step: Step) -> events.Event:
        figure = self.figure(key)
        weapon = figure.sheet.weapon(step.weapon) or next(iter(figure.sheet.weapons), None)
        formula = formula_of(Arms(weapon=weapon), melee=True)
        sides = chain(dice_of(formula, figure) if formula else (), repeat(6))
        dice = tuple(map(_die, sides, step.rolled))
        return events.DamageRolled(
            figure=key,
            weapon=step.weapon,
            target=step.on,
            dice=dice,
            modifiers=_modifiers(step),
            reroll=step.reroll,
        )


def _throw(sheet: Sheet, trait: Trait, rolled: list[int]) -> Throw:
    has_wild = sheet.wild_card and len(rolled) > 1
    return Throw(
        dice=tuple(_die(trait.sides, total) for total in rolled[: -1 if has_wild else None]),
        wild=_die(trait.wild_sides, rolled[-1]) if has_wild else None,
    )


def _modifiers(step: Step) -> Modifiers:
    return tuple(Modifier(key=name, value=value) for name, value in step.with_.items() if value)


def _weapon(key: str, spec: WeaponSpec, loaded: int) -> Weapon:
    melee = not spec.range if spec.melee is None else spec.melee
    return Weapon(
        id=key,
        name=key,
        melee=melee,
        ranged=bool(spec.range),
        bands=tuple(spec.range or ()),
        damage=spec.damage,
        ap=spec.ap,
        group=fold(spec.group),
        capacity=spec.capacity,
        shells=spec.shells + loaded,
        reach=spec.reach,
        pump=spec.pump,
    )


def _die(sides: int, total: int) -> Die:
    aces, rest = divmod(total - 1, sides)
    return Die(sides=sides, faces=(*[sides] * aces, rest + 1))


def _filled_in(start: Square, path: list[Square]) -> list[Square]:
    """A straight or diagonal run may be given by its end. Any other gap would be a guess."""
    squares = [start]
    for x, y in path:
        dx, dy = x - squares[-1][0], y - squares[-1][1]
        if dx and dy and abs(dx) != abs(dy):
            raise BadScenario(
                f"the path jumps from {list(squares[-1])} to {[x, y]}: list each square entered"
            )
        steps = max(abs(dx), abs(dy))
        squares += [(x - dx * left // steps, y - dy * left // steps) for left in reversed(range(steps))]
    return squares[1:]
