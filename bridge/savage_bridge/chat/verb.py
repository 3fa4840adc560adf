"""What a `/sb` command is made of."""

from savage_bridge.chat.readers import Reader
from savage_rules.house_rules import HouseRules
from savage_rules.record import record

Row = tuple[str, str, str, Reader]
"""A command's name, its arguments, what it does, and what reads them."""


@record
class Verb:
    name: str
    arguments: str
    summary: str
    read: Reader
    gm: bool
    sections: tuple[str, ...] = ()
    """It exists for a table that has one of these switched on."""

    @property
    def usage(self) -> str:
        return f"/sb {self.name} {self.arguments}".strip()

    def is_on(self, rules: HouseRules) -> bool:
        return not self.sections or rules.has_any(self.sections)


def verbs(*rows: Row, gm: bool = False, sections: tuple[str, ...] = ()) -> dict[str, Verb]:
    return {
        name: Verb(name=name, arguments=arguments, summary=summary, read=read, gm=gm, sections=sections)
        for name, arguments, summary, read in rows
    }
