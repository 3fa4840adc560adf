"""What the speaking tab's frames do."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import structlog
from pydantic import ValidationError

from savage_bridge.foundry.messages import CombatsMessage, CommandMessage, MoveMessage, RollMessage
from savage_bridge.server import protocol
from savage_bridge.server.hall import TurnedAway
from savage_bridge.server.judging import SecureDice, events_in
from savage_bridge.server.protocol import Ack, Backlog, Done, EventFrame, failure
from savage_bridge.server.table import Tab, Table
from savage_bridge.server.threads import on_own_thread
from savage_rules.record import replace
from savage_rules.referee.decide import decide
from savage_rules.referee.events import Event, FightsSeen, Gap, Moved, Trouble
from savage_rules.referee.state import State

_LARGE_FRAME = 16 * 1024
# Found without parsing, since the frame may be too large or too deep for that.
_ID = re.compile(r'"id":\s*"([^"\\]{1,200})"')

log = structlog.get_logger()


async def receive(table: Table, tab: Tab, text: str) -> None:
    """Raises TurnedAway past the table's rate. The module then keeps the event, and sends it again."""
    frame = await _read(table, tab, text)
    if isinstance(frame, Done):
        table.confirm(frame.seq)
    elif frame:
        _require_rate(table, len(frame.frames) if isinstance(frame, Backlog) else 1)
        if isinstance(frame, Backlog):
            await _catch_up(table, tab, frame)
        else:
            await table.take(frame.id, partial(events_in, frame.event), heavy=_is_heavy(frame, text))
        tab.send(_ack(frame.id))


def first_mistake(error: ValidationError) -> str:
    """Without the input, which may be a token."""
    first = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, first['loc'])) or 'frame'}: {first['msg']}"[:300]


async def _read(table: Table, tab: Tab, text: str) -> EventFrame | Backlog | Done | None:
    """A bad frame costs only itself."""
    if len(text) > protocol.LARGEST_FRAME:
        mistake = f"frame: at most {protocol.LARGEST_FRAME} characters"
    else:
        try:
            validate = protocol.AFTER_HELLO.validate_json
            return (
                await on_own_thread(partial(validate, text)) if len(text) > _LARGE_FRAME else validate(text)
            )
        except ValidationError as error:
            mistake = first_mistake(error)
    _require_rate(table, 1)
    log.warning("bad frame", mistake=mistake)
    found = _ID.search(text[:500])
    if found:
        await table.take(found[1], lambda _: [Trouble(what="frame", subject=mistake)])
    tab.send(failure("bad_frame", mistake, found[1] if found else None))
    return None


def _ack(frame_id: str) -> str:
    return Ack(type="ack", id=frame_id).model_dump_json()


def _require_rate(table: Table, events: int) -> None:
    if not table.may_take(events):
        rate = f"{protocol.EVENTS_A_SECOND} events a second, in bursts of {protocol.EVENT_BURST}"
        raise TurnedAway("too_fast", f"A table may send {rate}.")


def _is_heavy(frame: EventFrame, text: str) -> bool:
    """A command may search the whole map."""
    return len(text) > _LARGE_FRAME or isinstance(frame.event, CommandMessage)


async def _catch_up(table: Table, tab: Tab, backlog: Backlog) -> None:
    read = [await _read(table, tab, text) for text in backlog.frames]
    frames = [frame for frame in read if isinstance(frame, EventFrame)]
    # Those before a stored one were dealt with too, though they left no entry. Now they would be stale.
    dealt_with = max((n for n, frame in enumerate(frames, 1) if table.journal.has(frame.id)), default=0)
    for frame in frames[:dealt_with]:
        tab.send(_ack(frame.id))
    frames = frames[dealt_with:]
    final = await on_own_thread(partial(_turns_after, table.state, frames))
    for frame in frames:
        await table.take(frame.id, partial(_with_hindsight, frame, final), heavy=True)
        tab.send(_ack(frame.id))
    if backlog.overflowed or any(isinstance(frame.event, MoveMessage | RollMessage) for frame in frames):
        await table.take(backlog.id, lambda _: [Gap(seconds=backlog.seconds, overflowed=backlog.overflowed)])


def _turns_after(state: State, frames: Sequence[EventFrame]) -> set[str]:
    """The turns that will be under way once the trackers have caught up."""
    for frame in frames:
        # A fault here is met, and reported, when the frame is really judged.
        with suppress(Exception):
            for event in events_in(frame.event, state) if isinstance(frame.event, CombatsMessage) else ():
                state = decide(state, event, SecureDice()).state
    return {turn for bout in state.ledger.bouts.values() for turn in bout.acting.values()}


def _with_hindsight(frame: EventFrame, final: set[str], state: State) -> list[Event]:
    def marked(event: Event) -> Event:
        if isinstance(event, Moved):
            return replace(event, late=state.ledger.turn_of(event.figure) not in final)
        if isinstance(event, FightsSeen):
            return replace(event, late=_turns_after(state, [frame]) != final)
        return event

    return [marked(event) for event in events_in(frame.event, state)]
