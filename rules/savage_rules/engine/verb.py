"""The one declaration of a `/sb` command. Parsing, permission, help, the docs and buttons all follow it."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from savage_rules.engine.audience import User
from savage_rules.engine.command import Command
from savage_rules.engine.line import Line
from savage_rules.engine.scope import Scope
from savage_rules.engine.transaction import Transaction
from savage_rules.house_rules import HouseRules
from savage_rules.record import record

C = TypeVar("C", bound=Command)
Sender = Literal["anyone", "gm"]


@record
class Form(Generic[C]):
    """One record that a command may be read into, who may send it, and what it does."""

    makes: type[C]
    run: Callable[[Transaction, User, C], None]
    who: Sender
    covers: Callable[[C], bool] = lambda _: True
    """Picks out this command's own, where several commands share a record."""


@record
class Verb(Form[C]):
    name: str
    arguments: str
    """The rest of its usage line, such as "[FIGURE] [weapon=W]"."""
    summary: str
    read: Callable[[Line, Scope], Command]
    needs: tuple[str, ...] = ()
    """The sections of the settings that enable it. One that is switched on is enough."""
    between_fights: bool = False
    """It is listed apart, and only while it is enabled."""
    other_forms: tuple[Form[Any], ...] = ()

    @property
    def forms(self) -> tuple[Form[Any], ...]:
        return (self, *self.other_forms)

    @property
    def gm(self) -> bool:
        return self.who == "gm"

    @property
    def usage(self) -> str:
        return f"/sb {self.name} {self.arguments}".strip()

    def is_enabled(self, rules: HouseRules) -> bool:
        return not self.needs or rules.has_any(self.needs)

    def is_offered(self, rules: HouseRules) -> bool:
        """Tell whether help lists it, and a slip of the keyboard is pointed to it."""
        return not self.between_fights or self.is_enabled(rules)
