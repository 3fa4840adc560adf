"""This module shows what other rules would have changed, by a replay that runs in the background."""

import asyncio
import secrets
import sqlite3
from dataclasses import dataclass, field

import structlog
from aiohttp import web

from savage_bridge.journal.database import JournalError
from savage_bridge.reports.replay import Replay, replay_stored, set_apart
from savage_bridge.reports.replay_words import finding, verdict
from savage_bridge.reports.rule_changes import carried_over, changes_between, text_of
from savage_bridge.reports.ruling_index import RulingIndex
from savage_bridge.rules_file import chosen_by, parse_rules
from savage_bridge.server.console import troubles
from savage_bridge.server.console.kept import kept
from savage_bridge.server.console.log import Indexes
from savage_bridge.server.console.pages import form_of, language_of, link, page, read, table_of, whole
from savage_bridge.server.console.rules import state_of
from savage_bridge.server.threads import on_own_thread
from savage_rules.engine.events import RulesRead
from savage_rules.engine.ledger import RulesChosen
from savage_rules.presets.mistakes import Mistake, blank_names, first_few

_SECONDS_WORTH_WAITING = 1
_MOST_SHOWN = 300
# Each is kept in memory with its ruling, and rules may put thousands on one roll.
_MOST_MODIFIERS = 40_000


class _Abandoned(Exception):
    pass


@dataclass
class Question:
    text: str
    span: str
    mistakes: tuple[Mistake, ...]
    tried: RulesChosen
    in_force: RulesChosen
    """These were the table's own rules when the question was asked."""
    last_ruled_in: int
    """This entry of the journal had the table's latest ruling when the question was asked."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    answer: "asyncio.Task[Replay | None] | None" = None
    done: float = 0
    abandoned: bool = False
    trouble: troubles.Trouble | None = None
    in_words: dict[str, dict[str, object]] = field(default_factory=dict)
    """The answer is kept by language, since an open page asks for it again every second."""

    def note_progress(self, done: int, total: int) -> None:
        """Note how far the replay is, and end it if it is no longer wanted: a thread cannot be cancelled."""
        if self.abandoned:
            raise _Abandoned
        self.done = done / total


class Questions(dict[int, Question]):
    """This holds the latest question about each table, by the table's number."""


async def show(request: web.Request) -> web.Response:
    """Show the form. An answer that play has overtaken stays only at its own address, and says so."""
    table, language = table_of(request), language_of(request)
    question = kept(request.app, Questions).get(table.id)
    if question and question.answer:
        await asyncio.wait([question.answer], timeout=_SECONDS_WORTH_WAITING)
    in_force = (await state_of(request, table)).ledger.rules
    index = await kept(request.app, Indexes).of(request, table)
    spans = {"sessions": list(index.sessions), "fights": dict(index.fights)}
    is_old = bool(question and (question.in_force, question.last_ruled_in) != (in_force, index.last_ruled_in))
    if question and is_old and request.query.get("asked") != question.id:
        question = None

    def describe() -> dict[str, object]:
        return {"text": _text_for(question, in_force)} | (_answer_to(question, language) if question else {})

    values = await on_own_thread(describe)
    return await page(request, "what_if", table, question=question, is_old=is_old, **spans, **values)


async def ask(request: web.Request) -> web.Response:
    table, form, questions = table_of(request), await form_of(request), kept(request.app, Questions)
    text, span = form.get("rules", "").replace("\r\n", "\n"), form.get("span", "")
    in_force = (await state_of(request, table)).ledger.rules
    file = await on_own_thread(lambda: _read(text, in_force))
    index = await kept(request.app, Indexes).of(request, table)
    seqs = _seqs_of(span, index) or range(1, table.events + 1)
    if table.id in questions:
        questions[table.id].abandoned = True
    question = Question(text, span, file.mistakes, chosen_by(file), in_force, index.last_ruled_in)
    questions[table.id] = question

    def work(database: sqlite3.Connection) -> Replay | None:
        try:
            return _compare(database, table.id, seqs, question)
        except _Abandoned:
            return None
        except JournalError:
            question.trouble = troubles.DAMAGED
        except Exception:
            structlog.get_logger().exception("could not replay", table=table.title)
            question.trouble = troubles.FAULT
        return None

    if not file.mistakes:
        question.answer = asyncio.create_task(read(request, work))
    raise web.HTTPSeeOther(link("what-if", table=table.id, asked=question.id))


def abandon_all(app: web.Application) -> None:
    for question in kept(app, Questions).values():
        question.abandoned = True


def _compare(database: sqlite3.Connection, table_id: int, seqs: range, question: Question) -> Replay:
    """Replay under the tried rules, and then under the table's own, so that each gets only its own blame."""

    def under(rules: RulesChosen) -> Replay:
        return replay_stored(database, table_id, seqs, rules, question.note_progress, _MOST_MODIFIERS)

    found = under(question.tried)
    if found.differences and changes_between(question.in_force, question.tried):
        return set_apart(found, under(question.in_force))
    return found


def _read(text: str, in_force: RulesChosen) -> RulesRead:
    """Read the form's rules. A blank name that the table has already was put there by us, and may stay."""
    file, held = parse_rules("", text, just_written=False), set(in_force.stated)
    blanks = first_few(blank_names(tuple(change for change in file.changes if change not in held)))
    return RulesRead(mistakes=tuple(blanks)) if blanks else file


def _seqs_of(span: str, index: RulingIndex) -> range | None:
    kind, _, number = span.partition(" ")
    spans = index.fights if kind == "fight" else dict(enumerate(index.sessions, 1))
    chosen = spans.get(whole(number) or 0)
    return chosen.seqs if chosen else None


def _text_for(question: Question | None, in_force: RulesChosen) -> str:
    """Fill the form. If the table's rules have changed since the question, what was tried goes on top."""
    if not question:
        return text_of(in_force)
    if question.mistakes or question.in_force == in_force:
        return question.text
    return text_of(carried_over(question.tried, question.in_force, in_force))


def _answer_to(question: Question, language: str) -> dict[str, object]:
    task = question.answer
    found = task.result() if task and task.done() else None
    if not found:
        return {"verdict": None}
    if language not in question.in_words:
        question.in_words[language] = _in_words(found, question, language)
    return question.in_words[language]


def _in_words(found: Replay, question: Question, language: str) -> dict[str, object]:
    shown, anyway = found.differences[:_MOST_SHOWN], found.anyway[:_MOST_SHOWN]
    # Rulings share a few sets of rules, and a large set is slow even to hash.
    played_under = {id(one.played_under): one.played_under for one in (*shown, *anyway)}
    since = {key: changes_between(rules, question.in_force) for key, rules in played_under.items()}
    return {
        "verdict": verdict(found, language, other_rules=True),
        "cut_short": found.cut_short,
        "tried": changes_between(question.in_force, question.tried),
        "findings": [(finding(one, language), since[id(one.played_under)]) for one in shown],
        "anyway": [(finding(one, language), since[id(one.played_under)]) for one in anyway],
        "count_anyway": len(found.anyway),
        "unshown": len(found.differences) - len(shown),
    }
