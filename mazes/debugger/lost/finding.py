"""Where the best route was lost, for a solver that we called or for a script's own run."""

from collections import Counter
from collections.abc import Iterator

from mazes.core.errors import Flaw, amount, count
from mazes.core.grid import Cell
from mazes.core.maze import costs_vary
from mazes.core.network import is_number
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze
from mazes.debugger.detect.legends import is_goal, is_start
from mazes.debugger.detect.plain import members_of
from mazes.debugger.lost.explaining import explain
from mazes.debugger.lost.records import ChangeReplay
from mazes.debugger.lost.routes import cells_in, cost_of, first_gap
from mazes.debugger.lost.search import TracedSearch, search_in
from mazes.debugger.lost.tables import badly_filled
from mazes.debugger.lost.truth import Links, Task, Truth, is_same, links_of
from mazes.debugger.lost.wording import Lost, Narrator, SearchNarrator
from mazes.debugger.review import Review
from mazes.debugger.trace.events import ScriptEnding
from mazes.debugger.trace.trace import Trace

MOST_STEPS = 3_000_000
ENDLESS = 30_000  # the steps that are read of a run that doesn't end

MazeOrGraph = DetectedMaze | DetectedGraph


def _recorded(trace: Trace, detected: MazeOrGraph, steps: int = MOST_STEPS) -> ChangeReplay:
    replay = ChangeReplay(trace, detected)
    while replay.behind and replay.state.step < steps:
        replay.advance()
    return replay


def flaw_in(ending: ScriptEnding) -> Flaw | None:
    """What was wrong with a call of a solver."""
    if ending.result:
        flaw: Flaw | None = ending.result.flaw
        return flaw
    return {"error": Flaw.CRASH, "stopped": Flaw.OUT_OF_LINES}.get(ending.status)


def in_call(trace: Trace, detected: MazeOrGraph, task: Task, ending: ScriptEnding) -> Lost | None:
    space, flaw = task.space, flaw_in(ending)
    if not flaw or (trace.steps > MOST_STEPS and flaw is not Flaw.OUT_OF_LINES):
        return None
    start: Cell | None = space.start
    goal = space.goal if task.has_goal else None
    if isinstance(detected, DetectedGraph):
        start, goal = detected.cell_of(start), detected.cell_of(goal)
    if not start or not (links := links_of(space, detected, task.by_cost)):
        return None
    replay = _recorded(trace, detected, ENDLESS if flaw is Flaw.OUT_OF_LINES else MOST_STEPS)
    truth = Truth(links, start, goal, task.by_cost)
    search = search_in(replay, truth)
    if not search and goal and all(links[b].get(a) == links[a][b] for a in links for b in links[a]):
        search = search_in(replay, Truth(links, goal, start, task.by_cost))  # from the other end
    if search:
        crash = ending.step if flaw is Flaw.CRASH else None
        return explain(SearchNarrator(trace, detected, search, flaw), crash)
    is_about_costs = flaw in (Flaw.MISSED, Flaw.TOO_COSTLY, Flaw.TOO_SHORT) and not goal
    return badly_filled(Narrator(trace, detected, truth), replay) if is_about_costs else None


def in_script(trace: Trace, detected: MazeOrGraph, review: Review) -> Lost | None:
    """If the run ends with a route that is not the best. `review` has gone through all of it."""
    is_plain = not (detected.doubt or detected.others or trace.steps > MOST_STEPS)
    if not is_plain or not (found := _worse_route(trace, detected, review)):
        return None
    route, search = found
    if _is_its_visits(search, route) or not _agrees_on_costs(search, detected):
        return None
    far, least = cost_of(route, search.truth.links), search.truth.least[route[-1]]
    fact = f"Its route has {count(int(far), 'move')}, and the shortest has {int(least)}."
    if search.truth.by_cost:
        fact = f"Its route costs {amount(far)}, and the cheapest costs {amount(least)}."
    narrator = SearchNarrator(trace, detected, search, Flaw.TOO_LONG)
    lost = explain(narrator, None) or narrator.said(narrator.line(trace.steps - 1), route[-1])
    if lost.may_be_meant:
        return None
    return lost._replace(text=f"{fact} {lost.text}".strip(), is_mistake=False)


def _worse_route(
    trace: Trace, detected: MazeOrGraph, review: Review
) -> tuple[list[Cell], TracedSearch] | None:
    """A route that the run ends with, and its search; unless it also ends with a best one."""
    if not (candidates := list(_lists_of_cells(review))):
        return None
    moves = links_of(detected.maze, detected, by_cost=False)
    routes = next(filter(None, ([*_routes(group, moves)] for group in candidates)), [])
    if not routes or not (costs := _costs_in(detected, moves)):
        return None
    measures = [moves] if costs == moves else [moves, costs]
    if all(_is_best(route, links) for route in routes for links in measures):
        return None
    replay = _recorded(trace, detected)
    for route in routes:
        search = search_in(replay, Truth(moves, route[0], route[-1], by_cost=False))
        if search and costs != moves and _counts_costs(search):
            search = search_in(replay, Truth(costs, route[0], route[-1], by_cost=True))
        if search:
            alike = (other for other in routes if other[0] == route[0])
            return (
                None if any(_is_best(it, search.truth.links) for it in alike) else (route, search)
            )
    return None


def _lists_of_cells(review: Review) -> Iterator[list[list[Cell]]]:
    """What each function returned, the last first; and then all the layers that are paths."""
    objects = review.state.objects
    for value in reversed(review.returned.values()):
        parts = members_of(objects, value)
        values = [value, *parts] if len(parts) < 5 else [value]
        if lists := [*filter(None, (cells_in(review.detected, objects, it) for it in values))]:
            yield lists
    if paths := [it.line for it in review.layers.painted if it and it.role == "path"]:
        yield paths


def _routes(lists: list[list[Cell]], links: Links) -> Iterator[list[Cell]]:
    """Those that can be walked, either way, and come to no cell twice."""
    for route in sorted(lists, key=len, reverse=True):
        if len(set(route)) == len(route) > 1:
            yield from (way for way in (route, route[::-1]) if not first_gap(way, links))


def _is_best(route: list[Cell], links: Links) -> bool:
    return is_same(cost_of(route, links), Truth(links, route[0], None, True).least[route[-1]])


def _costs_in(detected: MazeOrGraph, links: Links) -> Links | None:
    """None if there may be rules that we don't know, such as keys, heights or costs for turning."""
    if isinstance(detected, DetectedMaze) and detected.has_states:
        return None
    if isinstance(detected, DetectedGraph) or not detected.symbols:
        return links_of(detected.maze, detected, True) if costs_vary(detected.maze) else links
    rows = detected.symbols
    floor = Counter(rows[y][x] for x, y in links if (x, y) not in (detected.start, detected.goal))
    kinds = [it for it in floor if floor[it] > 1 or not (is_start(it) or is_goal(it))]
    if len(kinds) < 2:
        return links
    if not all(is_number(rows[y][x]) and rows[y][x] > 0 for x, y in links):
        return None
    return {cell: {(x, y): rows[y][x] for x, y in near} for cell, near in links.items()}


def _counts_costs(search: TracedSearch) -> bool:
    """Whether it keeps numbers other than its count of moves."""
    arrivals = (arrival for every in search.arrivals.values() for arrival in every)
    numbers = ((it.cost, record.numbers) for it in arrivals for record in it.records)
    return any({moves, moves + 1}.isdisjoint(kept.values()) for moves, kept in numbers if kept)


def _agrees_on_costs(search: TracedSearch, detected: MazeOrGraph) -> bool:
    """A number in a maze may be a height or a kind of ground. A cost shows in the first moves."""
    if isinstance(detected, DetectedGraph) or not search.truth.by_cost:
        return True
    own = detected.symbols[search.truth.start[1]][search.truth.start[0]]
    return all(
        any(n in (it.cost, it.cost + own) for record in it.records for n in record.numbers.values())
        for it in search.expansions[0].found.values()
    )


def _is_its_visits(search: TracedSearch, route: list[Cell]) -> bool:
    """The order in which it took every cell that there is may happen to be a route."""
    order = list(dict.fromkeys(it.cell for it in search.expansions))
    return route == order and len(order) == len(search.truth.least)
