"""Side initiative against a tracker that behaves as the system's does."""

import json

import pytest

from savage_bridge.scenarios.report import reports
from savage_bridge.server.judging import events_in, judge
from savage_bridge.server.protocol import EventFrame
from savage_rules.referee.state import State
from tests.foundry_data import actor, combats, command, move, scene, token, uuid
from tests.live import QueuedDice


def hero(name, y, statuses=()):
    return token(name, 0, y, owners=["ann"], actor=actor(name, statuses, wild_card=True))


class Tracker:
    def __init__(self, waits_between_rounds=False):
        self.state, self.dice, self.rulings = State(), QueuedDice(), []
        self.numbers = dict.fromkeys(["aldo", "mira", "orc", "wolf"])
        self.round, self.current, self.awaiting, self.waits = 1, "aldo", False, waits_between_rounds
        foes = [token("orc", 9, 0), token("wolf", 9, 3), token("late", 9, 6)]
        self.send(scene([hero("aldo", 0), hero("mira", 3, ["shaken"]), *foes]))
        self.report()
        self.dice.faces += [15, 2, 10]
        self.send(command("/sb initiative"))

    @property
    def order(self):
        return sorted(self.numbers, key=lambda name: (-(self.numbers[name] or 0), name))

    @property
    def acting(self):
        return {key.rpartition(".")[2] for key in self.state.ledger.bouts["c"].acting}

    def count(self, kind):
        return sum(ruling["kind"] == kind for ruling in self.rulings)

    def report(self):
        order = [{"id": name, "token": uuid(name), "initiative": self.numbers[name]} for name in self.order]
        self.send(combats(self.current, self.round, combatants=order, awaiting_round=self.awaiting))

    def send(self, message):
        effects = []
        for event in events_in(EventFrame(type="event", id="x", event=message).event, self.state):
            page = judge(self.state, event, 1, self.dice, "en", "")
            self.state, self.rulings = page.state, self.rulings + reports(page.entries)
            effects += json.loads(page.effects_frame)["effects"] if page.effects_frame else []
        for effect in effects:
            if effect["type"] == "step":
                self.next_turn()
            elif effect["type"] == "initiative":
                self.numbers |= effect["by_combatant"]
                self.current = self.order[0] if self.awaiting else effect["current"] or self.current
                self.round, self.awaiting = self.round + self.awaiting, False
                self.report()

    def next_turn(self):
        if self.current != self.order[-1]:
            self.current = self.order[self.order.index(self.current) + 1]
        else:
            self.numbers = dict.fromkeys(self.numbers)
            self.report()
            self.awaiting, self.round = self.waits, self.round + (not self.waits)
        self.report()


@pytest.mark.parametrize("waits", [False, True])
def test_winners_then_foes_then_all_heroes_and_next_turn_within_a_side_resets_nothing(waits):
    tracker, seen = Tracker(waits), []
    for _ in range(6):
        seen.append((tracker.round, tracker.current, tracker.acting))
        if tracker.current == "mira":
            tracker.send(move("aldo", (0, 0), (1, 0)))
        tracker.next_turn()
    foes, heroes = {"orc", "wolf"}, {"aldo", "mira"}
    assert seen == [
        (1, "aldo", {"aldo"}),
        (1, "orc", foes),
        (1, "wolf", foes),
        (1, "mira", heroes),
        (2, "aldo", heroes),
        (2, "orc", foes),
    ]
    assert (tracker.count("phase"), tracker.count("recovery"), tracker.count("move")) == (4, 1, 1)


@pytest.mark.parametrize("waits", [False, True])
def test_end_phase_steps_to_the_other_side_and_no_further(waits):
    tracker, seen = Tracker(waits), []
    for _ in range(4):
        tracker.send(command("/sb end-phase"))
        seen.append((tracker.round, tracker.current))
    assert seen == [(1, "orc"), (1, "mira"), (2, "orc"), (2, "mira")]


def test_a_latecomer_gets_its_place_at_once_and_its_turn_with_its_sides_next_phase():
    tracker = Tracker()
    tracker.next_turn()
    tracker.numbers["late"] = None
    tracker.report()
    assert (tracker.order, tracker.acting) == (["aldo", "late", "orc", "wolf", "mira"], {"orc", "wolf"})
    for _ in range(2):
        tracker.send(command("/sb end-phase"))
    assert tracker.acting == {"late", "orc", "wolf"}


def test_winding_back_restores_the_phases_account_and_its_lapsed_prompt():
    tracker = Tracker()
    tracker.send(move("aldo", (7, 0), (8, 0), (7, 0)))
    for _ in range(3):
        tracker.next_turn()
    assert tracker.state.open_offers() == []
    tracker.current = "aldo"
    tracker.report()
    tracker.send(move("aldo", (7, 0), (6, 0)))
    assert (tracker.rulings[-1]["spent"], len(tracker.state.open_offers())) == (3, 1)


def test_with_the_rule_off_the_systems_numbers_are_left_alone():
    tracker = Tracker()
    tracker.send(command("/sb rules initiative.enabled off"))
    tracker.numbers = {"orc": 14.4, "aldo": 9.1, "mira": 3.2, "wolf": 2.1}
    tracker.current = "orc"
    tracker.report()
    assert (tracker.numbers["orc"], tracker.acting) == (14.4, {"orc"})


def test_corrections_neither_skip_nor_repeat_a_phase():
    tracker = Tracker()
    tracker.send(command("/sb set first aldo,mira"))
    assert tracker.acting == {"aldo", "mira"}
    tracker.send(command("/sb end-phase"))
    tracker.send(command("/sb side orc heroes"))
    assert (tracker.current, "wolf" in tracker.acting) == ("wolf", True)
    for _ in range(2):
        tracker.next_turn()
    assert (tracker.round, tracker.current) == (2, "aldo")
    tracker.send(command("/sb set first none"))
    assert (tracker.round, tracker.acting) == (2, {"wolf"})


def test_a_phase_can_be_ended_after_winding_back_or_a_pause():
    tracker = Tracker()
    tracker.next_turn()
    tracker.current = "aldo"
    tracker.report()
    tracker.send(command("/sb end-phase"))
    assert tracker.current == "orc"
    tracker.send(command("/sb pause"))
    for _ in range(2):
        tracker.next_turn()
    for order in ("resume", "end-phase"):
        tracker.send(command(f"/sb {order}"))
    assert (tracker.round, tracker.current) == (2, "orc")


def test_undoing_initiative_does_not_bring_back_the_order_of_an_earlier_start():
    tracker = Tracker()
    for tracker.round in (0, 1):
        tracker.report()
    tracker.send(command("/sb initiative ambush=foes"))
    assert tracker.count("refusal") == 0
    tracker.send(command("/sb undo"))
    assert tracker.state.ledger.orders == {}
