"""A race: several algorithms that advance together, one tick at a time.

For solvers a tick is one cell expanded or, for those that walk, one move. For generators it is
one step.
"""

import re
from collections.abc import Sequence
from math import inf

from mazes.core.errors import MazeError, amount
from mazes.core.graph import Graph, network_of
from mazes.core.maze import Maze, Space, as_maze
from mazes.core.step import Mark
from mazes.lab.labels import clipped, labels
from mazes.recording.timeline import MEMORY_BOUND, Timeline
from mazes.render import panels
from mazes.render.palette import BOLD, ILL, WELL, Style
from mazes.running import catalog, fit, measure
from mazes.running.algorithm import Algorithm, Kind
from mazes.running.catalog import Spec
from mazes.running.graph_judge import Question
from mazes.running.run import problem_of
from mazes.running.solution import GraphSolution, question_answered, question_of

_LONGEST = 60
DEFAULTS = {"solver": ("bfs", "astar", "dfs"), "generator": ("dfs", "prim", "kruskal")}


def entrants(kind: Kind, specs: Sequence[Spec]) -> list[Algorithm]:
    specs = specs or DEFAULTS[kind]
    if not 2 <= len(specs) <= 4:
        raise MazeError(f"A race takes two to four {kind}s, like: -a {','.join(DEFAULTS[kind])}")
    runners = [catalog.automatic(kind, spec) for spec in specs]
    titles = labels([runner.name for runner in runners], _LONGEST)
    pairs = zip(runners, titles, strict=True)
    return [runner._replace(title=title) if runner.in_child else runner for runner, title in pairs]


def usual_racers(maze: Space | None) -> tuple[str, ...]:
    """Solvers that fit a graph. For a maze there are none here, as DEFAULTS will do."""
    if not isinstance(maze, Graph):
        return ()
    able = fit.able("solver", maze)
    return tuple(name for name in ("dijkstra", "astar", "bfs", "bellman-ford") if name in able)[:2]


def finished(lane: Timeline) -> bool:
    """Whether it has ended with no error and, if it is a solver, with an answer."""
    solution = lane.ending.solution
    return lane.ended and not lane.ending.fault and (not solution or solution.outcome == "solved")


def outcome_style(lane: Timeline) -> Style:
    if not lane.ended:
        return BOLD
    return WELL if finished(lane) else ILL


def _uncounted(lane: Timeline) -> bool:
    """Whether it found a route by work that can't be counted, such as on a copy of the grid."""
    solution = lane.ending.solution
    if not (lane.algorithm.from_user and solution) or solution.expanded:
        return False
    return bool(solution.moves) or (
        isinstance(solution, GraphSolution) and solution.outcome == "solved"
    )


class Race:
    def __init__(self, runners: list[Algorithm], maze: Space, seed: int = 0) -> None:
        memory = MEMORY_BOUND // len(runners)
        self.lanes = [Timeline(runner, maze, seed, memory) for runner in runners]
        self.solving = runners[0].kind == "solver"
        self.position = 0
        self._problem = problem_of(maze)
        if self.routing:
            _ = self._problem.least_cost  # search now, and not while a frame is drawn
        self._textures: dict[int, measure.Texture] = {}

    @property
    def _questions(self) -> set[Question]:
        """What a user's file answers is known only from its answer."""
        maze, found = self._problem.space, set()
        for lane in self.lanes:
            if not lane.algorithm.from_user:
                found.add(question_of(lane.algorithm.key, maze))
            elif lane.recording.done and isinstance(
                solution := lane.ending.solution, GraphSolution
            ):
                found.add(question_answered(solution))
        return found or {question_of("", maze)}

    @property
    def routing(self) -> bool:
        is_maze = isinstance(self._problem.space, Maze)
        return self.solving and (is_maze or self._questions == {Question.ROUTE})

    @property
    def work(self) -> str:
        return "expanded" if self.routing else "ticks" if self.solving else "steps"

    def _ticks(self, lane: Timeline, step: int) -> int:
        if not self.solving:
            return step
        ticks = lane.moment(step).ticks
        return max(ticks, 1) if step > 0 else ticks

    @property
    def first(self) -> int:
        return max(self._ticks(lane, lane.first) for lane in self.lanes)

    @property
    def recorded(self) -> int:
        return max(self._ticks(lane, lane.recorded) for lane in self.lanes)

    @property
    def total(self) -> int | None:
        return self.recorded if all(lane.recording.done for lane in self.lanes) else None

    @property
    def ended(self) -> bool:
        return self.position == self.total

    def seek(self, target: float, deadline: float = inf) -> bool:
        target = max(self.first, target)
        stride = 2000  # so that the lanes stay level even if the deadline comes first
        while True:
            tick = int(max(self.position - stride, min(target, self.position + stride)))
            if not all(self._seek(lane, tick, deadline) for lane in self.lanes):
                return False
            self.position = tick if self.total is None else min(tick, self.total)
            if tick <= target and (target < tick + 1 or self.ended):
                return True

    def _seek(self, lane: Timeline, tick: int, deadline: float) -> bool:
        if not self.solving or tick == 0:
            return lane.seek(tick, deadline)
        return lane.seek_tick(tick, deadline)

    def read_ahead(self, deadline: float) -> None:
        for lane in self.lanes:
            lane.read_ahead(deadline)

    def titles(self, room: int) -> list[str]:
        titles = [lane.algorithm.title for lane in self.lanes]
        if max(map(len, titles)) > room:  # an option's word says enough: A* manhattan weight=2
            titles = [re.sub(r" (heuristic|pick)=", " ", title) for title in titles]
        return clipped(titles, room)

    def legend(self) -> panels.Legend:
        entries = (entry for lane in self.lanes for entry in panels.legend_of(lane.recording))
        return list(dict.fromkeys(entries))

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()

    def scoreboard(self) -> list[list[str]]:
        """A heading, then a row for each lane: live counts, and results once it has ended."""
        scores = self._generator_scores
        if self.routing:
            head = ["", "place", "ticks", "expanded", "peak", "moves", "cost", "best route"]
            scores = self._solver_scores
        elif self.solving:
            head = ["", "place", "ticks", "peak", "edges in its tree", "their weight", "outcome"]
            scores = self._tree_scores
        else:
            head = ["", "place", "steps", "dead ends", "junctions", "corridor", "route"]
        rows = [head]
        for lane, title in zip(self.lanes, self.titles(22), strict=True):
            row = [title, self._place(lane), *scores(lane)]
            rows.append(row + [""] * (len(head) - len(row)))
        return rows

    def _place(self, lane: Timeline) -> str:
        if not finished(lane) or (self.solving and len(self._questions) > 1):  # no fair contest
            return ""
        if not self.ended and (self._behind(lane) or _uncounted(lane)):  # others may yet beat it
            return ""
        ranks = [self._rank(other) for other in self.lanes if finished(other)]
        return ("1st", "2nd", "3rd", "4th")[sorted(ranks).index(self._rank(lane))]

    def _rank(self, lane: Timeline) -> tuple[bool, bool, int]:
        return self._behind(lane), _uncounted(lane), self._ticks(lane, lane.position)

    def _behind(self, lane: Timeline) -> bool:
        """With a user's solver in the race, a worse route loses to the best, however quick."""
        has_user = self.routing and any(other.algorithm.from_user for other in self.lanes)
        return has_user and not self._is_best(lane)

    def _is_best(self, lane: Timeline) -> bool:
        cost = lane.ending.solution.cost if lane.ending.solution else None
        return cost is not None and self._problem.is_cheapest(cost)

    def _solver_scores(self, lane: Timeline) -> list[str]:
        now, solution = lane.moment(), lane.ending.solution
        row = [f"{now.ticks:,}", f"{now.expanded:,}", f"{now.peak:,}" if now.peak else "–"]
        if not lane.ended:
            return row
        if _uncounted(lane):
            row = ["–"] * len(row)
        if not solution or solution.cost is None:
            outcome = solution.outcome if solution else "failed"
            return [*row, "–", "–", "missed it" if lane.ending.missed else outcome]
        best = "yes" if self._is_best(lane) else "no"
        if not self._problem.cheapest:  # a negative cycle leaves none
            best = "–"
        return [
            *row,
            "–" if solution.moves is None else f"{solution.moves:,}",
            amount(solution.cost or 0),
            best,
        ]

    def _tree_scores(self, lane: Timeline) -> list[str]:
        """On a graph: the edges that it has kept so far, or that lead back to its start."""
        assert isinstance(lane.maze, Graph)
        network, now, solution = network_of(lane.maze), lane.moment(), lane.ending.solution
        looks = zip(network.links, lane.edges, strict=True)
        kept = [network.onward[a][b] for (a, b), look in looks if look in (Mark.VISITED, Mark.PATH)]
        outcome = solution.outcome if solution else "failed"
        ticks = "–" if _uncounted(lane) else f"{now.ticks:,}"
        row = [ticks, f"{now.peak:,}" if now.peak else "–", f"{len(kept):,}"]
        return [*row, amount(sum(kept)), outcome if lane.ended else ""]

    def _generator_scores(self, lane: Timeline) -> list[str]:
        if not lane.ended or lane.ending.fault:
            return [f"{lane.position:,}", "failed" if lane.ended else ""]
        if id(lane) not in self._textures:
            self._textures[id(lane)] = measure.texture(as_maze(lane.maze))
        dead_ends, junctions, corridor, route = self._textures[id(lane)]
        shares = [f"{dead_ends:.0%}", f"{junctions:.0%}", f"{corridor:.1f}"]
        return [f"{lane.position:,}", *shares, "none" if route is None else f"{route:,}"]
