"""Playing a case through the same commands, referee and cards as a live table."""

from collections.abc import Iterator, Sequence
from typing import Any

from savage_bridge.chat.card import Card
from savage_bridge.chat.cards import cards_for
from savage_bridge.chat.commands import parse
from savage_bridge.chat.scope import Scope
from savage_bridge.scenarios import report
from savage_bridge.scenarios.format import BadScenario, Case, Step
from savage_bridge.scenarios.tabletop import SCENE, Tabletop
from savage_rules.dice import Dice
from savage_rules.presets import flatten
from savage_rules.record import record
from savage_rules.referee.audience import User
from savage_rules.referee.decide import decide
from savage_rules.referee.events import Event, Said
from savage_rules.referee.ledger import Entry, Ledger, RulesChosen
from savage_rules.referee.state import State


class LoadedDice:
    """The faces that a step lists. Running out is noted, and 1s follow so that the step can finish."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = list(faces)
        self._failures: list[str] = []

    def face(self, sides: int, purpose: str) -> int:
        if not self._faces:
            self._failures.append(f"too few dice: the referee also rolls a d{sides} ({purpose})")
            return 1
        face = self._faces.pop(0)
        if face > sides:
            self._failures.append(f"a d{sides} ({purpose}) cannot show {face}: list each ace as its own face")
        return face

    @property
    def failures(self) -> list[str]:
        return [*self._failures, *([f"too many dice: {self._faces} not rolled"] if self._faces else [])]


@record
class Played:
    rulings: list[report.Report]
    figures: dict[str, dict[str, Any]]
    cards: list[dict[str, str]]
    failures: list[str]


class Game:
    def __init__(self, case: Case) -> None:
        self.tabletop = Tabletop(case)
        self.language = case.language
        rules = RulesChosen(preset=case.preset, changes=tuple(flatten(case.rules).items()))
        self.state = State(ledger=Ledger(rules=rules))
        for event in self.tabletop.opening():
            self.take(event, LoadedDice(()))

    def play(self, step: Step, dice: Dice | None = None) -> Played:
        loaded = LoadedDice(step.dice)
        entries, cards = self.take(self.event_for(step), dice or loaded)
        rulings = report.reports(entries)
        figures = {key: self._state_of(key) for key in self.tabletop.specs}
        failures = [*loaded.failures, *report.unmet(step.expect, step.never, rulings)]
        for key, wanted in step.then.items():
            if not report.matches(wanted, figures[key]):
                actual = {name: figures[key][name] for name in wanted}
                failures.append(f"expected {key} to have {report.show(wanted)}, got {report.show(actual)}")
        shown = [{"to": to, "html": card.html} for card in cards if card.html for to in _listeners(card)]
        return Played(rulings=rulings, figures=figures, cards=shown, failures=failures)

    def event_for(self, step: Step) -> Event:
        if step.say is None:
            return self.tabletop.event_for(step)
        user = User(id=step.as_ or "gm", name=step.as_ or "GM", gm=(step.as_ or "gm").lower() == "gm")
        return Said(user=user, command=parse(step.say, Scope(state=self.state, user=user, scene=SCENE)))

    def take(self, event: Event, dice: Dice) -> tuple[list[Entry], list[Card]]:
        """Decide an event, then the echo of each of its effects."""
        decision = decide(self.state, event, dice)
        entries, cards = list(decision.entries), cards_for(self.state, event, decision, self.language)
        self.state = decision.state
        for echo in filter(None, map(self.tabletop.carry_out, decision.effects)):
            more_entries, more_cards = self.take(echo, dice)
            entries += more_entries
            cards += more_cards
        return entries, cards

    def _state_of(self, key: str) -> dict[str, Any]:
        figure = self.state.figure(key)
        assert figure
        specialities = {skill: list(groups) for skill, groups in figure.sheet.specialities.items() if groups}
        return self.tabletop.state_of(key) | {
            "side": figure.side,
            "load": figure.sheet.load,
            "specialities": specialities,
        }


def play_case(case: Case) -> Iterator[Played]:
    game = Game(case)
    for index, step in enumerate(case.steps, 1):
        try:
            yield game.play(step)
        except BadScenario as error:
            raise BadScenario(f'"{case.title}": step {index}: {error}') from error


def _listeners(card: Card) -> list[str]:
    return ["all"] if card.audience is None else [*["gm"] * card.audience.gm, *card.audience.users]
