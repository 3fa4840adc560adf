"""People who fight: they drag tokens, end turns and click what the cards offer."""

import asyncio
import copy
import html
import itertools
import re

from tests.foundry_data import ANN, GM, command, move, scene
from tests.load.sheets import fighter

CAST = (("Aldo", 2, 2, True), ("Orc", 3, 2, False), ("Mira", 2, 3, True), ("Troll", 3, 3, False))
YARD = range(6)
ROUNDS = 4
CARDS_IN_VIEW = 8
MOST_WAITING = 4
APPETITES = {
    "strike": 12,
    "damage": 12,
    "soak": 8,
    "apply": 8,
    "unshake": 8,
    "pass": 1,
    "benny": 1,
    "put-back": 1,
    "undo": 0.4,
}
_BUTTON = re.compile(r'data-command="(/sb ([\w-]+)[^"]*)"')


class Players:
    def __init__(self, link, chance):
        self.unhurt = {}
        """Every token as it was put on the map. Only the referee changes sheets after that."""
        self._link = link
        self._chance = chance
        self._fights = itertools.count(1)
        self._clicked = set()
        link.resync = self._resync
        self._new_fight()

    async def play(self):
        """Until it is cancelled. It goes on a little while the link is down, as people do."""
        while True:
            await asyncio.sleep(self._chance.uniform(0.002, 0.04))
            if len(self._link.unacknowledged) < MOST_WAITING:
                self._act()

    def _act(self):
        buttons = self._buttons()
        deeds = [self._move, self._next_turn, *buttons]
        weights = [0.3 if self._moved else 6, 2 if self._moved else 0.2, *buttons.values()]
        (deed,) = self._chance.choices(deeds, weights)
        if callable(deed):
            deed()
            return
        self._clicked.add(deed)
        user = ANN if self._chance.random() < 0.05 else GM
        for _ in range(2 if self._chance.random() < 0.05 else 1):
            self._link.send(command(deed, user, scene=self._scene))

    def _buttons(self):
        cards = itertools.islice(reversed(self._link.world.cards.values()), CARDS_IN_VIEW)
        found = (
            (html.unescape(text), verb) for card in cards for text, verb in _BUTTON.findall(card["html"])
        )
        return {
            text: APPETITES[verb] / (20 if text in self._clicked else 1)
            for text, verb in found
            if verb in APPETITES
        }

    def _move(self):
        token = self._tokens[self._turn % len(CAST)]
        path = [_square(token)]
        taken = {_square(other) for other in self._tokens}
        for _ in range(self._chance.randint(1, 4)):
            x, y = path[-1]
            around = itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1))
            free = [s for s in around if s[0] in YARD and s[1] in YARD and s not in taken and s not in path]
            path += self._chance.sample(free, min(1, len(free)))
        self._moved = True
        if len(path) > 1:
            token["position"] = {"x": path[-1][0] * 100, "y": path[-1][1] * 100}
            self._link.send(move(token["name"], *path, scene=self._scene))

    def _next_turn(self):
        self._turn, self._moved = self._turn + 1, False
        if self._turn == ROUNDS * len(CAST):
            self._new_fight()
        else:
            self._link.send(self._combats())

    def _new_fight(self):
        self._scene, self._turn, self._moved = f"yard{next(self._fights)}", 0, False
        self._tokens = [fighter(name, x, y, self._scene, hero=hero) for name, x, y, hero in CAST]
        for token in self._tokens:
            self._link.world.tokens[token["uuid"]] = token
            self.unhurt[token["uuid"]] = copy.deepcopy(token)
        self._resync(telling=True)

    def _resync(self, telling=False):
        self._link.send(scene(self._tokens, scene_id=self._scene), telling=telling)
        self._link.send(self._combats(), telling=telling)

    def _combats(self):
        round_, turn = divmod(self._turn, len(CAST))
        combatants = [{"id": token["name"], "token": token["uuid"]} for token in self._tokens]
        combat = {"id": self._scene, "round": round_ + 1, "current": CAST[turn][0], "combatants": combatants}
        return {"type": "combats", "combats": [combat]}


def _square(token):
    return round(token["position"]["x"] / 100), round(token["position"]["y"] / 100)
