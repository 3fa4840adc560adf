"""A restart works the campaign's books out from what its rulings stored, so no new rule rewrites them."""

import gzip
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from savage_bridge.journal.history import ENTRIES
from savage_bridge.scenarios.format import Step
from savage_bridge.scenarios.load import load_cases
from savage_rules.engine.evolve import evolve
from savage_rules.engine.ledger import KEPT_RULINGS, Ledger
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.record import replace
from tests.rules.test_campaign import game, ruled
from tests.rules.test_history import Recorded

TESTS = Path(__file__).parents[1]
JOURNALS_WITH_MADNESS = ["format-2.sql.gz", "format-3.sql.gz"]
RULES = ("savage_rules.campaign.", "savage_rules.combat.", "savage_rules.dice", "savage_rules.presets")


def entries_in(journal):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(gzip.decompress((TESTS / "journals" / journal).read_bytes()).decode())
        rows = database.execute("SELECT entries FROM journal ORDER BY table_id, seq").fetchall()
    return [entry for (text,) in rows for entry in ENTRIES.validate_json(text)]


def restarted(entries):
    ledger = Ledger()
    for entry in entries:
        ledger = evolve(ledger, entry)
    return ledger


def rules_called_by(action):
    """Name the functions of the rules that an action calls, besides the books' own and the name of a crew."""
    called = set()

    def note(frame, event, _argument):
        if event == "call" and not frame.f_code.co_name.startswith("__"):
            called.add((frame.f_globals.get("__name__", ""), frame.f_code.co_name))

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    of_rules = {name for module, name in called if module.startswith(RULES) and not module.endswith(".books")}
    return of_rules - {"crew_of"}


def test_no_kind_of_entry_runs_a_rule_when_it_is_entered():
    games = []
    for name in ("campaign", "ships-and-markets"):
        for case in load_cases(TESTS / "cases" / f"{name}.toml"):
            table = Recorded(case)
            for step in case.steps:
                table.play(step)
            games.append([entry for page in table.pages for entry in page.entries])
    made = {entry.kind for entries in games for entry in entries if isinstance(entry, Ruling)}
    assert [name for name, kind in KINDS.items() if kind.posted and name not in made] == []
    assert rules_called_by(lambda: [restarted(entries) for entries in games]) == set()


@pytest.mark.parametrize("journal", JOURNALS_WITH_MADNESS)
def test_an_old_journal_runs_no_rule_either(journal):
    entries = entries_in(journal)
    assert any(isinstance(entry, MadnessRoll) and entry.level != entry.before for entry in entries)
    assert rules_called_by(lambda: restarted(entries)) == set()


def test_a_madness_roll_is_entered_at_the_level_that_it_stored():
    roll = next(entry for entry in entries_in("format-2.sql.gz") if isinstance(entry, MadnessRoll))
    assert restarted([replace(roll, gained=1, level=3)]).campaign.mind(roll.person).madness == 3


def test_a_roll_whose_day_is_too_old_to_be_kept_can_still_be_overridden():
    table = game()
    ruled(table, "glow party 20", 1, kind="madness")
    for _ in range(KEPT_RULINGS - 1):
        table.play(Step(say="/sb side orc foes"))
    assert next(iter(table.state.ledger.rulings.values())).kind == "madness"
    assert table.play(Step(say="/sb set #2 level 3")).figures["aldo"]["madness"] == 3
    assert next(iter(table.state.ledger.rulings.values())).level == 3
