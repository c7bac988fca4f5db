"""Each classic mistake fails on at least five of our mazes, whatever mazes a solver needs."""

from functools import cache

import pytest

from mazes.checker import block_cases, cases
from mazes.running.conventions.convention import Rule, Setting
from mazes.running.judge import Answer, Demands, judge
from tests.mistakes import edit

SEARCH = """
from heapq import heappop, heappush

def search(maze, start, goal):
    todo, best, came_from, done = [(0, start)], {start: 0}, {start: None}, set()
    while todo:
        _, cell = heappop(todo)
        if cell == goal:
            route = [goal]
            while came_from[route[-1]] is not None:
                route.append(came_from[route[-1]])
            return route[::-1]
        done.add(cell)
        x, y = cell
        for near in [(x + a, y + b) for a, b in STEPS]:
            if near in maze.neighbors(cell):
                new = best[cell] + maze.cost(near)
                if near not in best or new < best[near]:
                    best[near], came_from[near] = new, cell
                    left = abs(near[0] - goal[0]) + abs(near[1] - goal[1])
                    heappush(todo, (new + left, near))
"""
DIJKSTRA = edit(SEARCH, "new + left", "new")
NEAREST_FIRST = edit(SEARCH, "new + left", "new + 1.001 * left")  # of two that are equal
BETTER = "near not in best or new < best[near]"
SKIP = "done.add(cell)", "if cell in done: continue\n        done.add(cell)"
APPEND = "heappush(todo, (new, near))", "todo.append((new, near))"
WITH_COSTS = {
    "pop(0) on a heap": edit(DIJKSTRA, "heappop(todo)", "todo.pop(0)"),
    "append to a heap": edit(DIJKSTRA, *APPEND),
    "a queue for a heap": edit(edit(DIJKSTRA, *APPEND), "heappop(todo)", "todo.pop(0)"),
    "ignores costs": edit(DIJKSTRA, "maze.cost(near)", "1"),
    "orders by one step": edit(SEARCH, "new + left", "maze.cost(near)"),
    "A*: pop(0) on a heap": edit(SEARCH, "heappop(todo)", "todo.pop(0)"),
}
EITHER = {
    "A*: keeps the first way": edit(NEAREST_FIRST, BETTER, "near not in best"),
    "A*: keeps the last way": edit(edit(NEAREST_FIRST, BETTER, "near not in done"), *SKIP),
    "A*: guesses double": edit(SEARCH, "new + left", "new + 2 * left"),
    "A*: guesses the square": edit(SEARCH, "new + left", "new + left**2"),
    "greedy": edit(SEARCH, "new + left", "left"),
}
WITHOUT_COSTS = {
    "a stack": edit(edit(DIJKSTRA, *APPEND), "heappop(todo)", "todo.pop()"),
    "can't go up": edit(DIJKSTRA, "in STEPS]", "in STEPS if b >= 0]"),
    "can't go left": edit(DIJKSTRA, "in STEPS]", "in STEPS if a >= 0]"),
}
CORNERS = {"start": (0, 0), "goal": (-1, -1)}
SETTINGS = {
    "any": Setting(),
    "square": Setting(square=True),
    "corners": Setting(**CORNERS),
    "square, corners": Setting(**CORNERS, square=True),
    "ring": Setting(ring=True),
}
ORDERS = [(0, 1), (0, -1), (1, 0), (-1, 0)], [(1, 0), (0, 1), (-1, 0), (0, -1)]


@cache
def problems(setting, with_costs):
    every = block_cases.suite(setting, Rule(), 9 if with_costs else 1)
    return [case.problem for case in every if case.group not in (cases.LARGE, cases.TRIVIAL)]


def failures(source, steps, setting, with_costs):
    exec(source, names := {"STEPS": steps})
    for problem in problems(setting, with_costs):
        maze = problem.maze
        route = names["search"](maze, maze.start, maze.goal)
        if judge(problem, Answer(bool(route), route), Demands(cheapest=True)).flaw:
            yield maze


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("with_costs", [True, False], ids=["costs", "no costs"])
def test_each_mistake_fails_on_five_mazes(setting, with_costs):
    mistakes = EITHER | (WITH_COSTS if with_costs else WITHOUT_COSTS)
    counts = {
        name: min(
            len([*failures(source, steps, SETTINGS[setting], with_costs)]) for steps in ORDERS
        )
        for name, source in mistakes.items()
    }
    assert {name: count for name, count in counts.items() if count < 5} == {}
    assert [*failures(SEARCH, ORDERS[0], SETTINGS[setting], with_costs)] == []
