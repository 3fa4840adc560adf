"""Who is asking, and who may see the answer."""

from savage_rules.figure import Figure, UserId, Who
from savage_rules.record import record


@record
class User:
    id: UserId
    name: str = ""
    gm: bool = False

    def commands(self, figure: Figure | Who) -> bool:
        return self.gm or self.id in figure.owners

    def sees(self, figure: Figure | Who) -> bool:
        return not figure.hidden or self.commands(figure)

    def hears(self, audience: "Audience | None") -> bool:
        return audience is None or self.id in audience.users or (self.gm and audience.gm)


@record
class Audience:
    """The listeners of a whisper. Where an audience is optional, None is the whole table."""

    gm: bool = True
    users: tuple[UserId, ...] = ()


GM_ONLY = Audience()


def reply_to(user: User) -> Audience:
    return GM_ONLY if user.gm else Audience(gm=False, users=(user.id,))


def audience_for(*figures: Figure | Who, of_roll: Audience | None = None) -> Audience | None:
    """Whatever involves a hidden figure is the GM's alone, however it was rolled."""
    return GM_ONLY if any(figure.hidden for figure in figures) else of_roll


def audience_of_sheet(figure: Figure) -> Audience | None:
    """What is on the sheet of one of the GM's figures is the GM's."""
    return audience_for(figure) if figure.who.is_hero else GM_ONLY
