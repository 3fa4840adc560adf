"""What Foundry holds, and effects done to it as `effects.js` and `cards.js` do them."""

from collections import Counter

IDS_KEPT = 50


class World:
    def __init__(self):
        self.tokens = {}
        self.cards = {}
        """By id, in the order of the chat log."""
        self.changes = Counter()
        """How often each effect took effect, by (seq, index, type)."""
        self._marks = {}

    def carry_out(self, batch, echo=lambda token: None):
        for index, effect in enumerate(batch["effects"]):
            changed = False
            if effect["type"] == "card":
                changed = self._show(effect, batch["seq"])
            elif effect["type"] in ("counter", "statuses", "place"):
                token = self.tokens[effect["token"]]
                changed = self._once(effect, token)
                echo(token)
            if changed:
                self.changes[batch["seq"], index, effect["type"]] += 1

    def counters(self):
        return {
            (uuid, counter): token["actor"]["system"][counter]["value"]
            for uuid, token in self.tokens.items()
            for counter in ("wounds", "bennies")
        }

    def _show(self, card, seq):
        shown, placement = self.cards.get(card["id"]), card["placement"]
        if shown and shown["seq"] >= seq:
            return False
        if not shown and placement in ("remove", "update"):
            return False
        if shown and (placement in ("repost", "remove") or (placement == "surface" and self._buried(card))):
            del self.cards[card["id"]]
        if placement != "remove":
            self.cards[card["id"]] = {"seq": seq, "html": card["html"], "whisper": card["whisper"]}
        return True

    def _buried(self, card):
        ids = list(self.cards)
        later = ids[ids.index(card["id"]) + 1 :]
        return any(self.cards[card["id"]]["whisper"] or not self.cards[one]["whisper"] for one in later)

    def _once(self, effect, token):
        marks, actor = self._marks.get(token["uuid"], []), token["actor"]
        if effect["id"] in marks:
            return False
        self._marks[token["uuid"]] = [*marks, effect["id"]][-IDS_KEPT:]
        if effect["type"] == "counter":
            counter = actor["system"][effect["counter"]]
            counter["value"] = max(0, counter["value"] + effect["by"])
        elif effect["type"] == "statuses":
            actor["statuses"] = sorted(set(actor["statuses"]) - set(effect["off"]) | set(effect["on"]))
        else:
            token["position"] |= effect["position"]
        return True
