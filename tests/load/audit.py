"""What a tab holds, against its journal played once through by a referee that was never killed."""

import copy
import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

from savage_bridge.journal.history import ENTRIES, EVENT
from savage_bridge.journal.table_log import TableLog
from savage_bridge.server.judging import judge
from savage_rules.engine.state import State, advance
from savage_rules.features.free_attacks.rulings import open_offers
from tests.load.world import World


@dataclass
class Findings:
    lost: list = field(default_factory=list)
    duplicated: list = field(default_factory=list)
    tally: Counter = field(default_factory=Counter)


class StoredDice:
    def __init__(self, faces):
        self.left = list(faces)

    def face(self, sides, purpose):
        if not self.left or self.left[0][:2] != [purpose, sides]:
            raise LookupError(f"no d{sides} is stored for {purpose}")
        return self.left.pop(0)[2]


def audit(database, link, unhurt, kill_times=()):
    found = Findings()
    table, salt = database.execute("SELECT id, salt FROM tables WHERE world = ?", (link.key,)).fetchone()
    rows = database.execute(
        "SELECT seq, event_id, at, event, dice, entries FROM journal WHERE table_id = ? ORDER BY seq",
        (table,),
    ).fetchall()
    _events(found, link, [row[1] for row in rows])
    state, batches = _replay(found, rows, salt, kill_times)
    if TableLog(database, link.key, link.key).resume()[1] != state:
        found.lost.append("a restart gives another state than the whole journal does")
    _batches(found, link.batches, batches)
    once = World()
    once.tokens = copy.deepcopy(unhurt)
    for seq, effects in batches.items():
        once.carry_out({"seq": seq, "effects": effects})
    _effects(found, link.world, once)
    _board(found, link.world, state)
    return found


def _events(found, link, stored):
    counts = Counter(stored)
    found.lost += [f"event {one} was never acknowledged" for one in link.unacknowledged]
    found.lost += [f"the server answered {error}" for error in link.errors]
    found.lost += [
        f"event {one} was acknowledged, and is not in the journal"
        for one, telling in link.sent.items()
        if telling and not counts[one] and one not in link.unacknowledged
    ]
    found.duplicated += [f"event {one} is in the journal {n} times" for one, n in counts.items() if n > 1]
    places, latest = {one: place for place, one in enumerate(link.sent)}, -1
    for one in filter(places.__contains__, counts):
        if places[one] < latest:
            found.duplicated.append(f"event {one} was ruled on when resent, after events that followed it")
        latest = max(latest, places[one])


def _replay(found, rows, salt, kill_times):
    state, batches, opened = State(), {}, {}
    for seq, _, at, event_json, faces, entries_json in rows:
        event, entries = EVENT.validate_json(event_json), ENTRIES.validate_json(entries_json)
        dice = StoredDice(json.loads(faces))
        found.tally["dice"] += len(dice.left)
        if event.type == "trouble":
            found.lost.append(f"entry {seq}: the server could not rule: {event_json}")
        try:
            page = judge(state, event, seq, dice, "en", salt)
        except LookupError as error:
            found.lost.append(f"entry {seq}: {error!r}")
        else:
            # This is also where a prompt that a restart forgot shows: its click was refused, and is not now.
            if page.entries != entries or dice.left:
                found.lost.append(f"entry {seq} was ruled otherwise than it is without a restart")
            if page.effects_frame:
                batches[seq] = json.loads(page.effects_frame)["effects"]
        state = advance(state, event, entries)
        still_open = {offer.id: opened.get(offer.id, at) for offer in open_offers(state.ledger)}
        if event.type == "command":
            closed = (since for offer, since in opened.items() if offer not in still_open)
            found.tally["prompts_across_kills"] += sum(
                any(since < kill < at for kill in kill_times) for since in closed
            )
            found.tally[f"clicked_{type(event.command).__name__}"] += all(
                e.kind != "refusal" for e in entries
            )
        opened = still_open
    return state, batches


def _batches(found, received, due):
    found.lost += [f"batch {seq} never arrived" for seq in due.keys() - received.keys()]
    found.duplicated += [
        f"batch {seq} came with content that the journal does not give: {_difference(versions, due.get(seq))}"
        for seq, versions in received.items()
        if versions != [due.get(seq)]
    ]


def _difference(versions, due):
    got, wanted = json.dumps(next(one for one in versions if one != due)), json.dumps(due)
    at = next(i for i, (a, b) in enumerate(zip_longest(got, wanted)) if a != b)
    around = slice(max(0, at - 150), at + 150)
    return f"{got[around]} for {wanted[around]} ({len(versions)} version(s) came)"


def _effects(found, held, once):
    found.lost += [f"effect {key} never happened" for key in once.changes - held.changes]
    found.duplicated += [
        f"effect {key} happened {held.changes[key]} times" for key in held.changes - once.changes
    ]
    found.lost += [
        f"card {one} is missing or stale" for one in once.cards if held.cards.get(one) != once.cards[one]
    ]
    found.duplicated += [f"card {one} should not be there" for one in held.cards.keys() - once.cards.keys()]
    values = held.counters()
    for (uuid, counter), due in once.counters().items():
        if (value := values[uuid, counter]) != due:
            too_far = (value > due) == (counter == "wounds")
            (found.duplicated if too_far else found.lost).append(f"{uuid} has {value} {counter}, not {due}")
    found.tally["cards"] += len(once.cards)
    found.tally["counter_changes"] += sum(key[2] == "counter" for key in once.changes)


def _board(found, held, state):
    """The echoes got through: the referee sees the tokens as they are."""
    for uuid, token in held.tokens.items():
        figure, actor, at = state.board.figures.get(uuid), token["actor"], token["position"]
        counters = [actor["system"][counter]["value"] for counter in ("wounds", "bennies")]
        real = [at["x"] / 100, at["y"] / 100, *counters, set(actor["statuses"])]
        seen = figure and [
            figure.place.x,
            figure.place.y,
            figure.sheet.wounds,
            figure.sheet.bennies,
            set(figure.statuses),
        ]
        if seen != real:
            found.lost.append(f"{uuid} is {real}, and the referee has {seen}")
