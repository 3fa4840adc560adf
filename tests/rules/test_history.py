"""Replay and export, over random fights."""

import tomllib

from hypothesis import given, settings, strategies as st

from savage_bridge.journal.history import Stored
from savage_bridge.journal.past import Origin
from savage_bridge.reports.export import scenario_of
from savage_bridge.reports.replay import replay
from savage_bridge.reports.replay_words import finding
from savage_bridge.rules_file import chosen_by, parse_rules
from savage_bridge.scenarios.check import check_files
from savage_bridge.scenarios.format import Case, Step
from savage_bridge.scenarios.run import Game
from savage_bridge.server.judging import judge
from savage_rules.engine.ruling import Ruling
from savage_rules.features.export import Exportable
from tests.rules import games


class Recorded(Game):
    """A scenario's game that keeps what a journal would."""

    def __init__(self, case):
        self.pages, self.origins = [], {}
        super().__init__(Case.model_validate(case))

    def take(self, event, dice):
        before, page = self.state, judge(self.state, event, len(self.pages) + 1, dice, "en", "")
        self.start = self.start if self.pages else before
        self.pages.append(
            Stored(seq=page.seq, at=page.seq, event=event, dice=tuple(page.dice), entries=page.entries)
        )
        for entry in page.entries:
            if isinstance(entry, Ruling):
                self.origins.setdefault(entry.id, Origin(event=event, before=before, after=page.state))
        return super().take(event, Repeated(page.dice))

    def found(self, rules):
        other = chosen_by(parse_rules("other.toml", rules))
        return [finding(one, "en") for one in replay(self.start, self.pages, other).differences]


class Repeated:
    def __init__(self, faces):
        self._faces = iter(faces)

    def face(self, sides, purpose):
        return next(self._faces)[2]


more_steps = st.fixed_dictionaries(
    {
        "say": games.commands(
            *(
                "/sb attack {a} {b}",
                "/sb attack {a} {b} wild",
                "/sb damage",
                "/sb strike all",
                "/sb benny {a}",
                "/sb soak {a}",
            )
            * 2,
            *(
                "/sb set outcome raise",
                "/sb rules preset swade",
                "/sb rules gang_up.cap 1",
                "/sb rules prompts.auto_strike on",
            ),
            *(
                "/sb rules modifiers.low.value -1",
                "/sb rules free_attack.once_per_turn off",
                "/sb pack {a} 5",
                "/sb pack {a} drop",
            ),
        )
    }
) | st.fixed_dictionaries(
    {
        "attack": games.names,
        "rolled": st.just([7, 2]),
        "with": st.sampled_from([{}, {"multi_action": -2, "joker": 2}]),
    }
)
fights = st.lists(games.any_steps | games.moves | more_steps, min_size=15, max_size=35)


def played(case, steps):
    game = Recorded(case)
    games.play(game, [{"turn": "heroes"}, *steps])
    return game


@settings(max_examples=60)
@given(games.cases(), fights, st.booleans())
def test_any_exported_ruling_passes_check(tmp_path_factory, case, steps, anonymous):
    game, path = played(case, steps), tmp_path_factory.mktemp("export") / "ruling.toml"
    for ruling in game.state.ledger.rulings.values():
        if isinstance(ruling, Exportable):
            text = scenario_of(ruling, game.state.ledger, game.origins.get, anonymous=anonymous)
            path.write_text(text)
            assert check_files([path], as_json=False) == 0, text
            expected = [
                one["kind"]
                for step in tomllib.loads(text)["case"][0]["steps"]
                for one in step.get("expect", ())
            ]
            assert ruling.kind in expected
            assert not anonymous or not any(name in text for name in (*games.NAMES, *games.WEAPONS))


@settings(max_examples=60)
@given(games.cases(), fights, st.sampled_from(["en", "ru"]))
def test_a_replay_under_the_same_rules_finds_nothing_and_under_others_can_be_told(case, steps, language):
    game = played(case, steps)
    assert replay(game.start, game.pages).differences == []
    other = chosen_by(
        parse_rules("other.toml", "prompts.auto_strike = true\nposture.prone.step = 3\nactions.penalty = -1")
    )
    for one in (finding(one, language) for one in replay(game.start, game.pages, other).differences):
        assert one.changes or one.before != one.after


def fight(*steps):
    figures = {
        "aldo": {"side": "heroes", "at": [4, 5], "wild_card": True},
        "mira": {"side": "heroes", "at": [6, 5]},
        "orc": {"side": "foes", "at": [5, 5]},
    }
    game = Recorded({"title": "t", "figures": figures, "steps": steps})
    assert [failure for step in steps for failure in game.play(Step.model_validate(step)).failures] == []
    return game


def test_a_difference_lasts_its_turn_and_overrides_are_left_out():
    game = fight(
        {"turn": "aldo"},
        {"attack": "aldo", "on": "orc", "rolled": [4, 1]},
        {"say": "/sb damage", "dice": [5]},
        {"turn": "mira"},
        {"attack": "mira", "on": "orc", "rolled": [2]},
        {"say": "/sb set outcome hit"},
        {"say": "/sb damage", "dice": [3]},
        {"say": "/sb apply #2"},
    )
    assert [(one.title, one.before, one.after) for one in game.found("gang_up.cap = 0")] == [
        ("#1 aldo → orc: attack", "Hit · 5 vs 5", "Miss · 4 vs 5"),
        ("#2 aldo → orc: damage", "5 vs 5 · Shaken", "not made"),
        ("#3 mira → orc: attack", "Miss · 3 vs 5", "Miss · 2 vs 5"),
    ]


def test_a_roll_that_never_happened_is_not_invented():
    game = fight(
        {"turn": "aldo"},
        {"attack": "aldo", "on": "orc", "rolled": [3, 1]},
        {"attack": "aldo", "on": "orc", "rolled": [5, 1]},
        {"say": "/sb damage", "dice": [5]},
        {"move": "aldo", "path": [[3, 5]]},
    )
    first, _, damage, strike = game.found("modifiers.luck.value = 3\nprompts.auto_strike = true")
    assert (first.changes[0], first.note) == (("Total", "4", "7"), "As a miss, it had no damage roll.")
    assert damage.after == strike.after == "needs a roll that never happened (d6)"
    assert (strike.title, strike.before) == ("orc → aldo: attack", "not made")


def test_a_click_finds_its_ruling_though_the_numbers_have_shifted():
    game = fight(
        {"turn": "orc"},
        {"move": "orc", "path": [[5, 4], [5, 5]]},
        {"say": "/sb attack orc aldo", "dice": [5]},
        {"say": "/sb damage #3@0", "dice": [5]},
    )
    assert [one.title for one in game.found("free_attack.circling = false")] == [
        "#1 aldo → orc: free attack offer",
        "#2 mira → orc: free attack offer",
    ]


def test_an_unrolled_die_hides_nothing_later_in_its_turn():
    game = fight(
        {"turn": "aldo"},
        {"move": "aldo", "path": [[3, 5]]},
        {"say": "/sb strike orc", "dice": [5]},
    )
    early, real = game.found("modifiers.luck.value = 3\nprompts.auto_strike = true")[-2:]
    assert early.after == "needs a roll that never happened (d6)"
    assert (real.title[0], real.changes[0]) == ("#", ("Total", "5", "8"))
