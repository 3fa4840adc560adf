from hypothesis import given, strategies as st

from savage_bridge.scenarios.format import Step
from savage_rules.grid.diagonals import span
from savage_rules.grid.shapes import burst, cone
from tests.rules import games

EAST = """
......####
@#########
......####
"""
SOUTH_EAST = """
@.......
.#......
..#.....
...##...
...###..
....####
.....##.
.....#..
"""


def drawn(picture):
    marks = {(x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)}
    ((left, top),) = (square for square, mark in marks.items() if mark == "@")
    return {(x - left, y - top) for (x, y), mark in marks.items() if mark == "#"}


def test_the_cone_is_as_drawn_in_all_eight_directions():
    for picture, aim in ((EAST, (1, 0)), (SOUTH_EAST, (4, 4))):
        squares = drawn(picture)
        for _ in range(4):
            assert set(cone((0, 0), aim, 9, 3, "1-2-1")) == squares
            squares, aim = {(-y, x) for x, y in squares}, (-aim[1], aim[0])


def test_bursts():
    assert [len(burst((7, 7), radius, "1-2-1")) for radius in (1, 2, 3)] == [9, 21, 37]


def test_a_cone_aimed_anywhere_is_in_one_piece_from_the_caster_and_in_range():
    for aim in {(x, y) for x in range(-12, 13) for y in range(-12, 13)} - {(0, 0)}:
        squares, reached, frontier = set(cone((0, 0), aim, 9, 3, "1-2-1")), set(), [(0, 0)]
        while frontier:
            x, y = frontier.pop()
            frontier += (
                near := {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & squares - reached
            )
            reached |= near
        assert reached == squares and (0, 0) not in squares, aim
        assert 8 <= max(span(abs(x), abs(y), "1-2-1") for x, y in squares) <= 9, aim


@given(games.cases(), st.lists(games.strides, min_size=1, max_size=4))
def test_threats_agree_with_what_walking_there_does(case, paths):
    case["walls"] = []
    (threats,) = games.start(case).play(Step(say="/sb threats aldo")).rulings
    taken = {tuple(figure["at"]) for figure in case["figures"].values()}
    for strides in paths:
        game = games.start(case)
        step = games.step_for(game, {"move": "aldo", "strides": strides})
        move, *offers = game.play(step).rulings
        if not taken.intersection(step.path):
            end = list(step.path[-1])
            assert move["problems"] or end in threats["safe"] + threats["provoking"] * bool(offers)
