"""The docs' tables and examples, checked against the code."""

import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from savage_bridge.chat.commands import VERBS
from savage_bridge.foundry.effects import TableEffect
from savage_bridge.foundry.messages import Observation
from savage_bridge.rules_file import parse_rules
from savage_bridge.scenarios import format as scenario
from savage_bridge.scenarios.check import check_files
from savage_bridge.scenarios.report import FIELDS
from savage_bridge.server.protocol import ErrorCode, Frames
from savage_rules.house_rules import OwnModifier
from savage_rules.modifiers import MODIFIER_KEYS
from savage_rules.presets import preset_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "deploy").glob("*.md")]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def missing(names, text):
    return [name for name in names if f"`{name}`" not in text]


def test_every_command_and_modifier_is_listed():
    assert (
        missing(
            [*(verb.usage for verb in VERBS.values()), *MODIFIER_KEYS], page("commands").replace("\\|", "|")
        )
        == []
    )


def test_every_scenario_key_is_listed_and_the_example_holds(tmp_path):
    models = (scenario.Case, scenario.Step, scenario.FigureSpec, scenario.WeaponSpec, scenario.WallSpec)
    keys = [field.alias or name for model in models for name, field in model.model_fields.items()]
    assert (
        missing([*keys, *FIELDS, *(name for kind in FIELDS.values() for name in kind)], page("scenarios"))
        == []
    )
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", page("scenarios"), re.S)[1])
    assert check_files([tmp_path / "example.toml"], as_json=False) == 0


def test_every_frame_is_listed_and_the_examples_are_valid():
    unions = [
        *(field.annotation for field in Frames.model_fields.values()),
        Observation,
        get_args(TableEffect)[0],
    ]
    types = [
        get_args(model.model_fields["type"].annotation)[0] for union in unions for model in get_args(union)
    ]
    assert missing([*types, *get_args(ErrorCode)], page("protocol")) == []
    examples = re.search(r"```json\n(.*?)```", page("protocol"), re.S)[1].splitlines()
    assert [TypeAdapter(unions[0]).validate_json(line).type for line in examples] == [
        "hello",
        "event",
        "done",
    ]


def test_the_house_rules_example_is_valid_and_every_condition_is_listed():
    file = parse_rules("example", re.search(r"```toml\n(.*?)```", page("house-rules"), re.S)[1])
    assert (file.mistakes, dict(file.changes)["gang_up.cap"]) == ((), 2)
    assert missing(OwnModifier.model_fields, page("house-rules")) == []


def test_the_settings_named_exist():
    named = set(re.findall(r"`([a-z_]+\.[a-z_.]+)`", page("rules") + page("campaign"))) - {
        "house.toml",
        "ledger.csv",
    }
    assert named and named <= set(preset_settings("house"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text())
    assert [target for target in targets if not (path.parent / target).exists()] == []
