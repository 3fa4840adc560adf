from collections import Counter
from fractions import Fraction

import icepool
import pytest

from savage_bridge.server.judging import SecureDice
from savage_rules.dice import Formula, read_formula
from savage_rules.odds import chance


def acing(sides):
    return icepool.d(sides).explode(depth=8)


@pytest.mark.parametrize("wild", [None, 6, 8])
@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_chances_agree_exactly_with_icepool(sides, wild):
    hopeless = -100
    best = acing(sides)
    if wild:
        best = icepool.map(lambda a, b: hopeless if a == b == 1 else max(a, b), acing(sides), acing(wild))
    for modifier in range(-6, 7):
        for tn in range(1, 17):
            assert chance(sides, wild, modifier, tn) == best.probability(">=", tn - modifier)


@pytest.mark.parametrize(
    ("sides", "modifier", "expected"),
    [
        (4, -2, "3/16 3/64 31/96 97/768"),
        (4, 0, "1/4 1/16 5/8 37/192"),
        (6, 0, "1/2 5/36 3/4 335/1296"),
        (8, 0, "5/8 1/8 13/16 71/288"),
        (10, 0, "7/10 3/10 17/20 143/360"),
        (12, 0, "3/4 5/12 7/8 215/432"),
        (12, 1, "5/6 1/2 17/18 7/12"),
    ],
)
def test_known_chances_of_success_and_raise(sides, modifier, expected):
    chances = [chance(sides, wild, modifier, tn) for wild in (None, 6) for tn in (4, 8)]
    assert chances == [Fraction(value) for value in expected.split()]


def test_the_games_oddities_are_kept():
    assert chance(6, 6, 0, 8) > chance(8, 6, 0, 8)
    assert chance(4, None, 0, 6) > chance(6, None, 0, 6)


def test_the_servers_dice_show_every_face_and_no_other():
    assert set(Counter(SecureDice().face(6, "test") for _ in range(1000))) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("@str+d6", Formula(strength=True, dice=(6,))),
        ("Сила + к8 − 1", Formula(strength=True, dice=(8,), flat=-1)),
        ("2d6x+1d4+2", Formula(dice=(6, 6, 4), flat=2)),
        ("1-3d6", None),
        ("@sma+d4", None),
        ("d0", None),
        ("", None),
    ],
)
def test_damage_formulas(text, formula):
    assert read_formula(text) == formula
