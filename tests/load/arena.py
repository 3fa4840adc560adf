"""A scene of walled rooms, in which a hero runs six squares from one pair of foes to another."""

import itertools
import json
import random
from functools import cache

from tests.foundry_data import combats, move, scene
from tests.load.sheets import fighter

WIDTH, HEIGHT, ROOMS_A_ROW = 12, 6, 10
WALLS_A_ROOM = 20
MOVES_A_ROOM = 12
MOST_DIAGONALS = 4
"""What the hero's Pace allows."""
FOES = {"orc1": (0, 2), "orc2": (0, 3), "orc3": (8, 2), "orc4": (8, 3)}
IN_THE_TRACKER = ("hero", *FOES, *(f"extra{number}" for number in range(7)))
_SWERVES = [s for s in itertools.product((-1, 0, 1), repeat=6) if sum(map(abs, s)) <= MOST_DIAGONALS]


class Arena:
    """Makes the events, as JSON. No path comes twice."""

    def __init__(self, tokens, walls, seed):
        self.scene = _scene(tokens, walls)
        self._chance = random.Random(seed)
        self._rooms = walls // WALLS_A_ROOM
        self._room, self._at, self._round = 0, (1, 2), 0
        self._walked, self._open_doors = set(), set()

    def new_turn(self):
        self._round += 1
        events = [combats("hero", self._round, IN_THE_TRACKER)]
        if self._round % MOVES_A_ROOM == 0:
            self._room, self._at = (self._room + 7) % self._rooms, (1, 2)
            events.append({"type": "tokens", "tokens": _fighters(self._room)})
        return [json.dumps(event) for event in events]

    def door(self):
        self._open_doors ^= {self._room}
        door = next(wall for wall in _walls(self._room) if wall["door"])
        changed = [door | {"ds": int(self._room in self._open_doors)}]
        return json.dumps({"type": "walls", "scene": "s", "changed": changed})

    def move(self):
        x, y = self._at
        columns = range(1, 8) if x == 1 else range(7, 0, -1)
        for _ in range(10_000):
            rows = list(itertools.accumulate(self._chance.choice(_SWERVES), initial=y))
            path = tuple(_on_map(self._room, *square) for square in zip(columns, rows, strict=True))
            if rows[-1] in (2, 3) and min(rows) >= 0 and max(rows) < HEIGHT and path not in self._walked:
                self._walked.add(path)
                self._at = columns[-1], rows[-1]
                return json.dumps(move("hero", *path))
        raise RuntimeError("This room has no new path left.")


@cache
def _scene(tokens, walls):
    rooms = range(walls // WALLS_A_ROOM)
    corners = [_on_map(room, WIDTH - 1, y) for room in rooms for y in (0, HEIGHT - 1)]
    extras = [fighter(f"extra{n}", *square, wild_card=False) for n, square in enumerate(corners)]
    message = scene([*_fighters(0), *extras][:tokens], [wall for room in rooms for wall in _walls(room)])
    assert (len(message["tokens"]), len(message["walls"])) == (tokens, walls)
    return json.dumps(message)


def _fighters(room):
    foes = [fighter(name, *_on_map(room, *square), wild_card=False) for name, square in FOES.items()]
    return [fighter("hero", *_on_map(room, 1, 2), hero=True), *foes]


def _walls(room):
    """A square long each: the north side with a door, the west side, and two alcoves."""
    north = [((x, 0), (x + 1, 0)) for x in range(WIDTH)]
    west = [((0, y), (0, y + 1)) for y in range(HEIGHT)]
    alcoves = [((WIDTH - 2, y), (WIDTH - 2, y + 1)) for y in (0, HEIGHT - 1)]
    return [
        {
            "id": f"w{room}-{n}",
            "c": [100 * c for end in ends for c in _on_map(room, *end)],
            "door": int(n == 3),
        }
        for n, ends in enumerate([*north, *west, *alcoves])
    ]


def _on_map(room, x, y):
    row, column = divmod(room, ROOMS_A_ROW)
    return column * WIDTH + x, row * HEIGHT + y
