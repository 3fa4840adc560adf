"""A scenario as text: every ruling, and every card with its buttons."""

import html
import json
import re

from savage_bridge.reports.summary import headline, result
from savage_bridge.scenarios.format import Step
from savage_bridge.scenarios.run import Game

_BUTTON = re.compile(r'<button[^>]*data-command="([^"]*)"(?: data-ask="([^"]*)")?[^>]*>')
_GROUP = re.compile(r'<(?:div|span) class="[^"]*" data-for="([^"]*)">(?=\s*<button)')
_CARD = re.compile(r'<div class="sb-card ([^"]*)">')


class _Noting(Game):
    def take(self, event, dice):
        entries, self.cards = super().take(event, dice)
        return entries, self.cards


def card_text(markup):
    """Give what a reader sees, with each button's command and the users that it is for."""
    marked = _CARD.sub(r"(\1) ", _GROUP.sub(r" {for \1} ", markup))
    marked = _BUTTON.sub(lambda found: f" [{' '.join(filter(None, found.groups()))}] ", marked)
    text = " ".join(html.unescape(re.sub("<[^>]+>", " ", marked)).replace("\u2060", "").split())
    return re.sub(r" (?=[,:;.)\]…])", "", text)


def transcript(case, language, dice_for=lambda _index: None, askers=("gm",)):
    """Yield the lines of one case. At its end come `why` and the log's line for each ruling."""
    game = _Noting(case.model_copy(update={"language": language}))
    yield f"# {case.title}"
    for index, step in enumerate(case.steps):
        yield f"> {index + 1} {step.say or ''}".strip()
        played = game.play(step, dice_for(index))
        # Rulings are the same in every language.
        yield from (
            json.dumps(one, ensure_ascii=False, default=str) for one in played.rulings if language == "en"
        )
        yield from _cards(game)
    for ruling in list(game.state.ledger.rulings.values()):
        yield f"> {headline(ruling, language)} | {result(ruling, language)}"
        for asker in askers:
            game.play(Step.model_validate({"say": f"/sb why #{ruling.number}", "as": asker}))
            yield from _cards(game)


def _cards(game):
    for card in game.cards:
        to = " ".join(["gm"] * card.audience.gm + list(card.audience.users)) if card.audience else "all"
        yield f"{card.placement} to {to}{' with dice' * bool(card.rolls)}: {card_text(card.html)}".strip()
