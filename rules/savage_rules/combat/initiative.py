"""A hero's roll for side initiative. What the Edges do here is our own reading."""

from savage_rules.dice import Dice
from savage_rules.figure import Figure
from savage_rules.house_rules import InitiativeRules

EDGES = ("improved-level-headed", "level-headed", "quick", "hesitant")


def roll_initiative(hero: Figure, dice: Dice, rules: InitiativeRules) -> tuple[tuple[int, ...], int]:
    """Every face rolled, and the one that counts."""
    edges = hero.sheet.edges

    def face() -> int:
        return dice.face(rules.die, f"initiative {hero.id}")

    if "hesitant" in edges:
        faces = [face(), face()]
        return tuple(faces), min(faces)
    faces = [face() for _ in range(1 + hero.sheet.by_edge("level-headed", 1, 2))]
    while "quick" in edges and max(faces) <= min(rules.quick_rerolls, rules.die - 1):
        faces.append(face())
    return tuple(faces), max(faces)
