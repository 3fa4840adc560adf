"""The referee's one door: an event in; entries, effects and the next state out."""

from savage_rules import work
from savage_rules.board import Board
from savage_rules.dice import Dice
from savage_rules.figure import Figure
from savage_rules.record import record
from savage_rules.referee import (
    advice,
    budget,
    damage_rolls,
    escapes,
    events,
    gaps,
    harm,
    holds,
    moves,
    offers,
    reveal,
    rolls,
    shaken,
    stances,
    table,
    turns,
)
from savage_rules.referee.audience import GM_ONLY, reply_to
from savage_rules.referee.campaign import characters
from savage_rules.referee.campaign.settling import settle
from savage_rules.referee.consequences import follow_through
from savage_rules.referee.desk import Desk, Refused
from savage_rules.referee.effects import Effect
from savage_rules.referee.ledger import Entry
from savage_rules.referee.obey import obey
from savage_rules.referee.rulings import Refusal, Reply
from savage_rules.referee.state import State, observe


@record
class Decision:
    entries: tuple[Entry, ...]
    effects: tuple[Effect, ...]
    state: State
    """Always equal to `advance(state, event, entries)`."""


def decide(state: State, event: events.Event, dice: Dice) -> Decision:
    """Rule on an event. Past the work budget it is refused, and only the board follows it."""
    seen = State(board=observe(state.board, event), ledger=state.ledger)
    try:
        with work.limited(work.BUDGET):
            desk = _rule_on(state, seen, event, dice)
    except work.OverBudget:
        desk = Desk(seen, dice)
        budget.refuse(desk, event)
    return Decision(entries=tuple(desk.entries), effects=tuple(desk.effects), state=desk.state)


def _rule_on(state: State, seen: State, event: events.Event, dice: Dice) -> Desk:
    desk = Desk(seen, dice)
    if isinstance(event, events.Said):
        try:
            obey(desk, event.user, event.command)
            settle(desk)
        except Refused as refused:
            desk = Desk(state, dice)
            desk.write(Refusal(reason=refused.reason, details=refused.details, audience=reply_to(event.user)))
    else:
        _watch(desk, state.board, event)
    follow_through(desk, state.ledger)
    characters.show_changed_minds(desk, state)
    advice.withhold_writes(desk, event)
    return desk


def _watch(desk: Desk, before: Board, event: events.Event) -> None:
    match event:
        case events.Moved():
            gaps.on_move(desk, event)
            moves.on_move(desk, event)
        case events.MoveUndone():
            if not escapes.on_move_undone(desk, event):
                moves.on_move_undone(desk, event)
        case events.Rolled():
            rolls.on_roll(desk, event)
        case events.RunRolled():
            stances.on_run_rolled(desk, event)
        case events.DamageRolled():
            damage_rolls.on_damage_rolled(desk, event)
        case events.DamageTaken():
            harm.on_damage_taken(desk, event)
        case events.FiguresSeen():
            for figure in event.figures:
                was, now = before.figures.get(figure.id), desk.state.figure(figure.id)
                if was and now:
                    _compare(desk, was, now, echo=event.echo)
        case events.CharactersSeen(echo=False):
            for figure in event.figures:
                characters.restore_icon(desk, figure)
        case events.FigureGone() | events.SceneGone() | events.SceneSeen():
            present = desk.state.board.figures
            offers.withdraw(
                desk, "gone", lambda offer: offer.by.id not in present or offer.on.id not in present
            )
            if isinstance(event, events.SceneSeen):
                gaps.on_snapshot(desk, before, event)
        case events.Gap():
            gaps.on_gap(desk, event)
        case events.TimersSet():
            offers.on_timers_set(desk, event)
        case events.FightsSeen():
            turns.follow_trackers(desk, late=event.late)
        case events.TimeUp():
            offers.on_time_up(desk, event)
        case events.RulesRead():
            table.on_rules_read(desk, event)
        case events.Acted():
            rolls.on_acted(desk, event)
        case events.Paired():
            desk.write(Reply(topic="welcome", subject=event.scene, audience=GM_ONLY))
        case events.Trouble():
            desk.tell_gm_once(f"bad_{event.what}", event.subject, name=event.subject)


def _compare(desk: Desk, was: Figure, now: Figure, *, echo: bool) -> None:
    if was.statuses != now.statuses:
        escapes.on_statuses(desk, was, now)
        holds.on_statuses(desk, was, now)
        harm.on_statuses(desk, was, now, echo=echo)
        if not echo:
            shaken.on_icons(desk, was, now)
            stances.on_statuses(desk, was, now)
            characters.restore_icon(desk, now)
    if was.hidden and not now.hidden:
        reveal.on_unhidden(desk, now)
