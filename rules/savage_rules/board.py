"""The tabletop's facts. Only observations change them."""

from collections.abc import Mapping
from dataclasses import field

from savage_rules.figure import Figure, FigureId, SceneId
from savage_rules.grid.diagonals import Diagonals
from savage_rules.grid.walls import Walls
from savage_rules.record import record

FightId = str


@record
class Scene:
    id: SceneId
    name: str = ""
    square: bool = True
    """False on hex and gridless scenes, where nothing is measured."""
    diagonals: Diagonals = "1"
    squares_high: float = 1
    """Units of elevation to a square."""
    extent: tuple[int, int] | None = None
    """Columns and rows of the whole canvas."""
    walls: Walls = field(default_factory=Walls)


@record
class Combatant:
    id: str
    figure: FigureId
    group: str | None = None
    initiative: float | None = None


@record
class Fight:
    """A combat tracker. Round 0 has not started."""

    id: FightId
    round: int = 0
    combatants: tuple[Combatant, ...] = ()
    current: str | None = None
    marked: str | None = None
    """Where the tracker's mark rests while initiative is being dealt, and nobody is up."""
    awaiting_round: bool = False
    deals_cards: bool = False
    prompts_shaken: bool = False
    """The game system, or another module, asks the Shaken to recover."""
    scripted: bool = False
    """A scenario's, whose turns are given and not stepped through."""

    @property
    def acting(self) -> tuple[FigureId, ...]:
        """The current combatant's figure, and those of its group."""
        current = next((c for c in self.combatants if c.id == self.current), None)
        if not current or not self.round:
            return ()
        return tuple(
            c.figure for c in self.combatants if c is current or (c.group and c.group == current.group)
        )


@record
class Board:
    scenes: Mapping[SceneId, Scene] = field(default_factory=dict)
    figures: Mapping[FigureId, Figure] = field(default_factory=dict)
    fights: Mapping[FightId, Fight] = field(default_factory=dict)

    def fight_on(self, scene: SceneId) -> Fight | None:
        """A started fight with a combatant on that scene."""
        for fight in self.fights.values():
            figures = (self.figures.get(combatant.figure) for combatant in fight.combatants)
            if fight.round and any(figure and figure.scene == scene for figure in figures):
                return fight
        return None
