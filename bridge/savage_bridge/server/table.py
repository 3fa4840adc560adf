"""A live table: its state, its GM tabs, and which of them speaks for it."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import structlog

from savage_bridge.journal.table_log import Page, TableLog
from savage_bridge.server.judging import judge
from savage_bridge.server.protocol import Mode, Role
from savage_rules.dice import Dice
from savage_rules.referee.commands import Ref
from savage_rules.referee.events import Event, TimeUp, Trouble
from savage_rules.referee.rulings import Numbered, Passing
from savage_rules.referee.state import State


@dataclass(eq=False)
class Tab:
    """One connected GM tab. Frames wait in its queue, so a slow tab holds up nobody else."""

    language: str
    id: str | None = None
    outgoing: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, frame: str) -> None:
        self.outgoing.put_nowait(frame)


class Table:
    """Nothing here awaits, so each event is decided, committed and sent before the next is looked at."""

    def __init__(self, journal: TableLog, dice: Dice, title: str) -> None:
        self.journal = journal
        self._seq, self.state = journal.resume()
        self._dice = dice
        self._tabs: list[Tab] = []
        self._timers: dict[Ref, asyncio.TimerHandle] = {}
        self._log = structlog.get_logger().bind(table=title)

    @property
    def speaker(self) -> Tab | None:
        """The tab that has been connected longest."""
        return self._tabs[0] if self._tabs else None

    def join(self, tab: Tab) -> None:
        """A tab that comes back keeps its place, though its old socket may not yet be known to be dead."""
        place = next((i for i, old in enumerate(self._tabs) if tab.id and old.id == tab.id), len(self._tabs))
        self._tabs[place : place + 1] = [tab]
        self._tell_role(tab)

    def leave(self, tab: Tab) -> None:
        was_speaker = tab is self.speaker
        self._tabs = [other for other in self._tabs if other is not tab]
        if was_speaker and self.speaker:
            self._tell_role(self.speaker)
        self._set_timers()

    def take(self, event_id: str, read: Callable[[State], Sequence[Event]]) -> None:
        """Rule on an event once. Raises sqlite3.Error, with nothing changed, if it cannot be stored."""
        if self.journal.has(event_id):
            return
        try:
            pages = self._judge_all(read(self.state))
        except Exception:
            self._log.exception("could not rule on an event", event_id=event_id)
            pages = self._judge_all([Trouble(what="fault", subject=event_id)])
        if not pages:
            return
        self.journal.commit(event_id, pages)
        mode = self._mode()
        self._seq, self.state = pages[-1].seq, pages[-1].state
        if self.speaker and self._mode() != mode:
            self.speaker.send(self._mode().model_dump_json())
        for page in pages:
            if page.effects_frame and self.speaker:
                self.speaker.send(page.effects_frame)
            if rulings := [entry.kind for entry in page.entries if isinstance(entry, Numbered | Passing)]:
                self._log.info("ruled", on=page.event.type, seq=page.seq, rulings=rulings)
        self._set_timers()

    def _judge_all(self, events: Sequence[Event]) -> list[Page]:
        pages, state = list[Page](), self.state
        language = self.speaker.language if self.speaker else "en"
        for seq, event in enumerate(events, self._seq + 1):
            pages.append(judge(state, event, seq, self._dice, language, self.journal.salt))
            state = pages[-1].state
        return pages

    def _mode(self) -> Mode:
        paused = self.state.ledger.paused
        return Mode(
            type="mode", paused=paused, asks_recovery=self.state.rules.shaken.recovery_card and not paused
        )

    def _tell_role(self, tab: Tab) -> None:
        tab.send(self._mode().model_dump_json())
        tab.send(Role(type="role", speaker=tab is self.speaker).model_dump_json())
        if tab is self.speaker:
            for frame in self.journal.undelivered():
                tab.send(frame)
            self._set_timers()

    def _set_timers(self) -> None:
        """A prompt's time runs only while somebody can see it and the referee is not paused."""
        offers = self.state.open_offers() if self.speaker and not self.state.ledger.paused else []
        wanted = {
            Ref(number=offer.id, revision=offer.revision): offer.timer for offer in offers if offer.timer
        }
        for prompt in self._timers.keys() - wanted.keys():
            self._timers.pop(prompt).cancel()
        for prompt, seconds in wanted.items():
            if prompt not in self._timers:
                self._timers[prompt] = asyncio.get_running_loop().call_later(seconds, self._time_up, prompt)

    def _time_up(self, prompt: Ref) -> None:
        try:
            self.take(f"timer {prompt.number}@{prompt.revision}", lambda _: [TimeUp(prompt=prompt)])
        except sqlite3.Error:
            self._log.exception("could not store a timer's answer; the prompt stays open")
