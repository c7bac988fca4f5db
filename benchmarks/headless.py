"""The figures that need no screen."""

from collections.abc import Iterator
from functools import partial
from math import log10
from os.path import basename

from benchmarks import jobs
from benchmarks.figure import Figure, against, in_turn, within
from benchmarks.jobs import maze_file, run

SMALL, LARGE = 316, 1000
SOLVES = [(solver, generator) for solver in ("bfs", "astar") for generator in ("dfs", "prim")]


def agree(*answers: object) -> None:
    if None in answers or len(set(answers)) > 1:
        raise SystemExit(f"The answers disagree: {answers}")


def generating() -> Iterator[Figure]:
    for name in "dfs", "prim":
        both = (partial(run, job, name, SMALL) for job in (jobs.generate, jobs.mazelib_generate))
        ours, theirs = in_turn(*both)
        agree(ours.answer, theirs.answer)
        yield faster(f"generate 316x316, {name}: faster than mazelib", ours, theirs, 14)
    ours, theirs = in_turn(
        partial(run, jobs.generate, "kruskal", SMALL), partial(run, jobs.networkx_kruskal, SMALL)
    )
    agree(ours.answer, theirs.answer)
    yield faster("generate 316x316, kruskal: faster than networkx", ours, theirs, 1)


def solving() -> Iterator[Figure]:
    for solver, generator in SOLVES:
        path, work = maze_file(generator, LARGE), f"{solver} on {generator}"
        runs = {
            "ours": partial(run, jobs.solve, solver, path),
            "networkx": partial(run, jobs.networkx_solve, solver, path, True),
        }
        if solver == "astar":
            runs["alone"] = partial(run, jobs.networkx_solve, solver, path, False)
        if work == "astar on dfs":
            runs["pathfinding"] = partial(run, jobs.pathfinding_solve, path)
        if work == "bfs on dfs":
            runs["scipy"] = partial(run, jobs.scipy_solve, path)
        peers = dict(zip(runs, in_turn(*runs.values()), strict=True))
        ours = peers.pop("ours")
        agree(ours.answer[0], *(peer.answer for peer in peers.values()))
        target = {"bfs on dfs": 12, "bfs on prim": 3}.get(work, 5)
        building = f"{work}: faster than networkx, with its building"
        yield faster(building, ours, peers["networkx"], target)
        if peer := peers.get("scipy"):
            against_scipy = f"{work}: time against scipy, with its building"
            yield within(against_scipy, ours.seconds, peer.seconds, 1.5)
        if peer := peers.get("alone"):
            alone = f"{work}: time against networkx's search alone"
            yield within(alone, ours.seconds, peer.seconds, 1.25)
        if peer := peers.get("pathfinding"):
            yield faster(f"{work}: faster than pathfinding's search alone", ours, peer, 3)


def eight_moves() -> Iterator[Figure]:
    path = jobs.set_file()
    ours, theirs = in_turn(
        *(partial(run, job, path) for job in (jobs.solve_set, jobs.pathfinding_set))
    )
    agree(ours.answer, theirs.answer)
    yield faster(f"astar on {basename(path)}: faster than pathfinding", ours, theirs, 2)


def memory() -> Iterator[Figure]:
    both = run(jobs.generate_and_solve, LARGE)
    yield Figure("peak memory, generate with kruskal, then astar", both.peak, " MB", at_most=200)
    for name, generator in [("dfs", ""), ("prim", ""), ("kruskal", ""), *SOLVES]:
        path = maze_file(generator, LARGE) if generator else None
        plain = run(jobs.solve, name, path) if path else run(jobs.generate, name, LARGE)
        watched = run(jobs.watch, name, path)
        work = f"{name} on {generator}" if path else f"generate {name}"
        yield Figure(f"peak memory, {work}", plain.peak, " MB", at_most=200)
        behind = "{:,} steps, which rewind to step {:,}".format(*watched.answer)
        yield Figure("  watched to the end", watched.peak, " MB", at_most=400, behind=behind)


def growth() -> Iterator[Figure]:
    for name in "dfs", "prim", "kruskal", "growing-tree":
        sides = (447, 1414) if name == "growing-tree" else (SMALL, LARGE)
        small, large = in_turn(*(partial(run, jobs.generate, name, side) for side in sides))
        yield from tenfold(f"generate {name}", small, large, large.answer / small.answer)
    for solver, generator in SOLVES:
        paths = (maze_file(generator, side) for side in (SMALL, LARGE))
        small, large = in_turn(*(partial(run, jobs.solve, solver, path) for path in paths))
        more = large.answer[1] / small.answer[1]
        yield from tenfold(f"{solver} on {generator}", small, large, more)


def tenfold(work: str, small: jobs.Result, large: jobs.Result, more: float) -> Iterator[Figure]:
    """The work is `more` times greater. What would ten times cost, at the same exponent?"""
    time, space = (
        ratio ** (1 / log10(more)) for ratio in (large[0] / small[0], large.peak / small.peak)
    )
    behind = f"{against(large.seconds, small.seconds)}, for {more:.3g}x the work"
    yield Figure(f"ten times the work, {work}: time", time, "x", at_most=16, behind=behind)
    behind = f"{large.peak:.0f} MB against {small.peak:.0f} MB"
    behind += f"; by the work alone, {large.grown:.1f} against {small.grown:.1f}"
    yield Figure("  memory", space, "x", at_most=11, behind=behind)


def faster(work: str, ours: jobs.Result, theirs: jobs.Result, target: float) -> Figure:
    behind = against(ours.seconds, theirs.seconds)
    return Figure(work, theirs.seconds / ours.seconds, "x", at_least=target, behind=behind)
