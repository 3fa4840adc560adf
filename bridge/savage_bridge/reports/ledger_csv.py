"""The campaign's entries, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal

from savage_bridge.journal.history import Stored
from savage_rules.campaign.books import Campaign
from savage_rules.campaign.crews import name_of
from savage_rules.decimals import exact
from savage_rules.engine.evolve import with_entry
from savage_rules.engine.kind import subject_of
from savage_rules.engine.registry import KINDS
from savage_rules.engine.ruling import Ruling
from savage_rules.features.campaign.character_changes import MindChange
from savage_rules.features.campaign.madness.rulings import MadnessRoll
from savage_rules.features.campaign.shared.entries import entry_kind, what_of
from savage_rules.language import words
from savage_rules.language.translation import N_, name_in, translate

COLUMNS = (
    N_("Number"),
    N_("Time"),
    N_("Day"),
    N_("Island"),
    N_("Entry"),
    N_("Who"),
    N_("What"),
    N_("Days"),
    N_("Money"),
    N_("Purse"),
    N_("Spaces"),
    N_("In the holds"),
    N_("Madness"),
    N_("Undone"),
    N_("Note"),
)

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

Cell = str | int | Decimal | None


def ledger_csv(history: Iterable[Stored], language: str, delimiter: str) -> bytes:
    """Write the spreadsheet, with the byte order mark that Excel needs to read it as UTF-8."""
    text = io.StringIO()
    # A name with the other delimiter in it must stay one cell, whichever a spreadsheet splits on.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerow(translate(language, column) for column in COLUMNS)
    for row in _rows(history, language):
        writer.writerow(_cell(value, "," if delimiter == ";" else ".") for value in row)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _rows(history: Iterable[Stored], language: str) -> Iterator[list[Cell]]:
    """Yield each entry once, as it ended up, with the balance after it."""
    final, made = dict[str, Ruling](), dict[str, float]()
    for page in history:
        for entry in page.entries:
            if isinstance(entry, Ruling) and entry_kind(entry):
                final[entry.id] = entry
                made.setdefault(entry.id, page.at)
    books = Campaign()
    for ruling in final.values():
        before, books, who = books, with_entry(books, ruling), subject_of(ruling)
        is_of_mind = isinstance(ruling, MadnessRoll | MindChange)
        yield [
            ruling.number,
            f"{datetime.fromtimestamp(made[ruling.id]):%Y-%m-%d %H:%M:%S}",
            books.day,
            name_in(language, books.island.name) if books.island and not books.at_sea else "",
            translate(language, KINDS[ruling.kind].title),
            name_of(who, language) if who else getattr(ruling, "entered_by", ""),
            what_of(ruling, language),
            books.day - before.day,
            books.purse - before.purse,
            books.purse,
            _stowed(books) - _stowed(before),
            _stowed(books),
            books.mind(getattr(ruling, "person", "")).madness if is_of_mind else None,
            translate(language, words.RESULTS["yes"]) if ruling.undone else "",
            "; ".join(override.reason for override in ruling.overrides if override.reason),
        ]


def _stowed(books: Campaign) -> Decimal:
    return sum((lot.spaces for lot in books.lots), Decimal(0))


def _cell(value: Cell, decimal_mark: str) -> str:
    """Write a cell. Text that looks like a formula gets an apostrophe, which keeps it text."""
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text
    return "" if value is None else exact(value).replace(".", decimal_mark)
