"""The catalogue of Edges and the modifier pipeline."""

import pytest
from hypothesis import given, strategies as st

from savage_bridge.scenarios.format import Case, Step
from savage_bridge.scenarios.run import Game
from savage_rules.combat import attack, edges
from savage_rules.combat.edge_file import shipped_text
from savage_rules.combat.weapons import first_arms
from savage_rules.engine.feature import Feature
from savage_rules.engine.registry import FEATURES
from savage_rules.features.attacks.attacks import preview
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.free_attacks.rulings import open_offers
from savage_rules.modifiers import Modifier, by_key, named, total_of, with_added
from savage_rules.presets import resolve
from savage_rules.sheet import Sheet
from tests.rules.games import SeededDice

DUELIST = """
[duelist]
name = "Duelist"
modifiers = [{ value = 2, attack = "melee", weapon = ["rapier"] }]
"""


@pytest.fixture
def add_rows(monkeypatch):
    def add(text):
        catalogue = edges.read_catalogue(shipped_text() + text)
        monkeypatch.setattr(edges, "catalogue", lambda: catalogue)

    return add


def duel(hero=None, orc=None, rules=None):
    return Game(
        Case.model_validate(
            {
                "title": "A duel",
                "fight": False,
                "rules": rules or {},
                "weapons": {
                    "rapier": {"damage": "str+d4"},
                    "club": {"damage": "str+d4"},
                    "bow": {"damage": "2d6", "range": [3, 6, 12]},
                },
                "figures": {
                    "hero": {"side": "heroes", "at": [1, 1], "holding": ["rapier"], **(hero or {})},
                    "orc": {"side": "foes", "at": [2, 1], **(orc or {})},
                },
                "steps": [{"say": "/sb status"}],
            }
        )
    )


def play(game, **step):
    return game.play(Step.model_validate(step), SeededDice(1))


def modifiers_of(game, **step):
    (ruling,) = [one for one in play(game, **step).rulings if "modifiers" in one]
    return ruling["modifiers"]


def test_a_made_up_edge_is_one_row_and_counts_in_every_attack(add_rows):
    add_rows(DUELIST)
    game = duel({"edges": ["duelist"]})
    assert modifiers_of(game, say="/sb attack hero orc") == {"duelist": 2}
    from_chat = play(game, attack="hero", on="orc", weapon="rapier", rolled=[3])
    assert (from_chat.rulings[0]["total"], from_chat.rulings[0]["outcome"]) == (5, "hit")
    assert "Duelist" in from_chat.cards[0]["html"]
    play(game, say="/sb provoke hero orc")
    (offer,) = open_offers(game.state.ledger)
    assert by_key(preview(game.state, offer).modifiers) == {"duelist": 2}
    assert modifiers_of(game, say="/sb strike hero") == {"duelist": 2}


def test_an_edge_needs_its_owner_its_conditions_and_its_kind_of_roll(add_rows):
    add_rows(DUELIST)
    assert modifiers_of(duel(orc={"edges": ["duelist"]}), say="/sb attack hero orc") == {}
    assert modifiers_of(duel({"edges": ["duelist"], "holding": ["club"]}), say="/sb attack hero orc") == {}
    assert modifiers_of(duel({"edges": ["duelist"]}), say="/sb roll hero fighting") == {}


def test_a_made_up_edge_adds_to_damage_and_is_named_on_its_card(add_rows):
    add_rows('[brute]\nname = "Brute"\nmodifiers = [{ roll = "damage", attack = "melee", value = 2 }]')
    game = duel({"edges": ["brute"]})
    assert modifiers_of(game, attack="hero", on="orc", weapon="rapier", rolled=[5]) == {}
    damage = play(game, damage="hero", weapon="rapier", rolled=[1, 2])
    assert damage.rulings[0]["total"] == 5
    assert any("Brute" in card["html"] for card in damage.cards)


def test_the_gm_can_override_an_edge_by_its_name(add_rows):
    add_rows(DUELIST)
    game = duel({"edges": ["duelist"]})
    play(game, attack="hero", on="orc", weapon="rapier", rolled=[3])
    assert modifiers_of(game, say="/sb set duelist 1") == {"duelist": 1}


def test_an_edge_may_add_to_one_skill(add_rows):
    add_rows('[keen]\nmodifiers = [{ roll = "trait", skill = ["notice"], value = 2 }]')
    game = duel({"edges": ["keen"]})
    assert modifiers_of(game, say="/sb roll hero notice") == {"keen": 2}
    assert modifiers_of(game, say="/sb roll hero stealth") == {}


def test_combat_reflexes_follows_its_setting_and_helps_only_recovery():
    game = duel({"edges": ["Combat Reflexes"], "statuses": ["shaken"]}, rules={"shaken.combat_reflexes": 3})
    assert modifiers_of(game, say="/sb roll hero spirit") == {}
    assert modifiers_of(game, say="/sb unshake hero") == {"sheet": 3}


def test_a_row_for_the_referee_leaves_a_roll_from_chat_alone(add_rows):
    add_rows('[keen]\nmodifiers = [{ rolled_by = "referee", value = 1 }]')
    game = duel({"edges": ["keen"]})
    assert modifiers_of(game, say="/sb attack hero orc") == {"keen": 1}
    assert modifiers_of(game, attack="hero", on="orc", weapon="rapier", rolled=[3]) == {}


def test_an_improved_edge_replaces_the_plain_one_even_where_it_is_worth_less():
    rules = resolve("house", (("gang_up.block", 3), ("free_attack.extraction", (4, 2))))
    plain = Sheet(edges=frozenset({"block", "extraction"}))
    both = Sheet(edges=plain.edges | {"improved-block", "improved-extraction"})
    assert [edges.granted(one, "less_gang_up", rules.gang_up) for one in (Sheet(), plain, both)] == [0, 3, 2]
    assert [edges.granted(one, "extractions", rules.free_attack) for one in (plain, both)] == [4, 2]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("grants.flight = 1", "flight"),
        ('grants.less_gang_up = { setting = "gang_up.blok" }', "gang_up.blok is not a whole number"),
        ('grants.extractions = { setting = "free_attack.extraction", item = 2 }', "not a whole number"),
        ('grants.less_gang_up = { setting = "load.pace" }', "cannot be read from load.pace"),
        ('replaces = ["blok"]', "odd replaces blok"),
        ('modifiers = [{ attack = "melee" }]', "no_value"),
        ('modifiers = [{ value = 1, roll = "trait", height = "above" }]', "a trait roll has no height"),
    ],
)
def test_a_row_that_could_never_work_is_refused(row, complaint):
    with pytest.raises(ValueError, match=complaint):
        edges.read_catalogue(f"[odd]\n{row}")


def test_one_hook_reaches_every_kind_of_roll():
    def add_luck(_state, roll, modifiers):
        return (*modifiers, Modifier(key=f"{roll.kind} luck", value=1, names=("Luck",)))

    FEATURES.append(Feature(modifiers=add_luck))
    try:
        game = duel({"madness": 1}, {"statuses": ["shaken"]})
        assert modifiers_of(game, say="/sb unshake orc") == {"recovery luck": 1}
        assert modifiers_of(game, say="/sb attack hero orc") == {"attack luck": 1}
        assert modifiers_of(game, attack="hero", on="orc", weapon="rapier", rolled=[5]) == {"attack luck": 1}
        play(game, say="/sb damage")
        play(game, damage="orc", on="hero", rolled=[2])
        assert [by_key(one.modifiers) for one in game.state.ledger.standing(Damage)] == [
            {"damage luck": 1}
        ] * 2
        assert modifiers_of(game, say="/sb roll hero notice") == {"trait luck": 1}
        assert modifiers_of(game, roll="hero", trait="spirit", rolled=[3]) == {"madness": -1, "trait luck": 1}
    finally:
        FEATURES.pop()


@given(st.integers(-8, 0), st.integers(-8, -1))
def test_of_cover_and_a_low_target_only_the_worse_stays(cover, low):
    final = with_added(named(cover=cover, range=-2), Modifier(key="low_target", value=low))
    assert total_of(final) == min(cover, low) - 2
    assert by_key(final).keys() == {"range", "low_target" if low < cover else "cover"}


def test_the_released_way_to_assess_an_attack_agrees_with_the_referee():
    game = duel({"holding": ["bow"]}, {"at": [6, 1], "posture": "prone"})
    hero, orc, state = game.state.figure("hero"), game.state.figure("orc"), game.state
    arms, grid = first_arms(hero.sheet), state.grid(hero.scene)
    assessed = attack.weigh(hero, orc, arms, False, named(cover=-1), (), grid, state.rules)
    ruled = modifiers_of(game, attack="hero", on="orc", weapon="bow", rolled=[3], **{"with": {"cover": -1}})
    assert isinstance(assessed, attack.Weighing)
    assert by_key(assessed.modifiers) == ruled == {"range": -2, "low_target": -2}
