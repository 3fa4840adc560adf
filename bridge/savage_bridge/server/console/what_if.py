"""What other rules would have changed. A replay runs in the background, and its page shows how far it is."""

import asyncio
import sqlite3
from dataclasses import dataclass

from aiohttp import web

from savage_bridge.reports.replay import Replay, replay_stored
from savage_bridge.reports.replay_words import finding, verdict
from savage_bridge.rules_file import as_toml, chosen_by, differences, parse_rules
from savage_bridge.server.console.log import INDEXES
from savage_bridge.server.console.pages import language_of, link, page, read, table_of, whole
from savage_bridge.server.console.tables import state_of
from savage_rules.presets.mistakes import Mistake

_SECONDS_WORTH_WAITING = 1
_MOST_SHOWN = 300


class _Abandoned(Exception):
    pass


@dataclass
class Question:
    text: str
    span: str
    mistakes: tuple[Mistake, ...]
    answer: "asyncio.Task[Replay | None] | None" = None
    done: float = 0
    abandoned: bool = False

    def note_progress(self, done: int, total: int) -> None:
        """A thread cannot be cancelled, so it asks."""
        if self.abandoned:
            raise _Abandoned
        self.done = done / total


QUESTIONS = web.AppKey("questions", dict[int, Question])


async def show(request: web.Request) -> web.Response:
    table, language = table_of(request), language_of(request)
    question, chosen = request.app[QUESTIONS].get(table.id), (await state_of(request, table)).ledger.rules
    if question and question.answer:
        await asyncio.wait([question.answer], timeout=_SECONDS_WORTH_WAITING)
    found = question.answer.result() if question and question.answer and question.answer.done() else None
    index = await request.app[INDEXES].of(request, table)
    return page(
        request,
        "what_if",
        table,
        question=question,
        text=question.text if question else as_toml(chosen.preset, differences(chosen)),
        sessions=index.sessions,
        fights=index.fights,
        verdict=found and verdict(found, language, other_rules=True),
        findings=[finding(one, language) for one in found.differences[:_MOST_SHOWN]] if found else [],
        unshown=max(0, len(found.differences) - _MOST_SHOWN) if found else 0,
    )


async def ask(request: web.Request) -> web.Response:
    table, form, questions = table_of(request), await request.post(), request.app[QUESTIONS]
    text, span = str(form.get("rules", "")).replace("\r\n", "\n"), str(form.get("span", ""))
    file, seqs = parse_rules("TOML", text), range(1, table.events + 1)
    index = await request.app[INDEXES].of(request, table)
    kind, _, number = span.partition(" ")
    spans = index.fights if kind == "fight" else dict(enumerate(index.sessions, 1))
    if chosen := spans.get(whole(number) or 0):
        seqs = chosen.seqs
    if table.id in questions:
        questions[table.id].abandoned = True
    question = questions[table.id] = Question(text, span, file.mistakes)

    def work(database: sqlite3.Connection) -> Replay | None:
        try:
            return replay_stored(database, table.id, seqs, chosen_by(file), question.note_progress)
        except _Abandoned:
            return None

    if not file.mistakes:
        question.answer = asyncio.create_task(read(request, work))
    raise web.HTTPSeeOther(link("what-if", table=table.id))


async def abandon_all(app: web.Application) -> None:
    for question in app[QUESTIONS].values():
        question.abandoned = True
