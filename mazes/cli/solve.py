"""Solve a maze or a graph. The status is 1 for no route, a cycle, or a solver that gives up.

mazes solve maze.txt -a astar --animate
mazes solve maze.png -o solved.svg
mazes solve roads.txt --start Arad --goal Bucharest
mazes solve roads.txt -a dijkstra --quiz -o quiz.html
mazes solve -g prim --terrain -a mine.py --animate
"""

import json
from argparse import ArgumentParser, Namespace

from mazes.cli import maze_output, options, output
from mazes.core.errors import MazeError, amount, count
from mazes.core.graph import Graph, is_drawable, network_of
from mazes.core.grid import cell_name
from mazes.core.maze import Space, cell_count, costs_vary
from mazes.render import text
from mazes.running import catalog, fit
from mazes.running import run as runs
from mazes.running.algorithm import Algorithm
from mazes.running.solution import GraphSolution, Solution, answer_in, lines_of
from mazes.running.solution import summary as graph_summary
from mazes.system import progress
from mazes.tui.destinations import To
from mazes.tui.scene import Scene


def add_arguments(parser: ArgumentParser) -> None:
    about = (
        "a solver, or a .py file (default: bfs, or dijkstra on a weighted graph); see: mazes list"
    )
    parser.add_argument("-a", "--algorithm", metavar="NAME", help=about)
    options.add_animation(parser)
    maze_output.add_output(parser, explored=True)
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    teaching = parser.add_argument_group("teaching")
    about = "print the run as a Markdown table: a row for each removal from the frontier"
    teaching.add_argument("--table", action="store_true", help=about)
    about = "on the screen or in an .html page, ask what is taken from the frontier next"
    teaching.add_argument("--quiz", action="store_true", help=about)
    options.add_file(parser)
    options.add_moves(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    named = catalog.find("solver", args.algorithm or "bfs")
    name = named.name
    only_screen = not (args.json or args.table or args.output or args.format)
    if args.quiz and only_screen:
        args.animate = True
    if args.quiz:
        _check_quiz(args, named)
    if args.table:
        _check_table(args, named)
    if name == "manual" and not (args.json or args.output):
        return options.screen(args, To.PLAY, options.scene(args))
    if args.animate and only_screen:
        return _watch(args, options.scene(args))
    if args.json and _maze_is_printed(args):
        raise MazeError("--json and the maze can't both go to standard output. Add -o FILE.")
    if name == "manual":
        catalog.automatic("solver", name)  # which refuses it, as it needs a person
    maze_output.checked_format(args)
    return _solve(args, options.maze(args))


def _solve(args: Namespace, maze: Space) -> int:
    solver = _solver(args, maze)
    to_film = maze_output.RunToFilm(solver, maze, quiz=args.quiz)
    with maze_output.filming_faults(args, to_film):
        table = _table(solver, maze) if args.table else []
        finished = runs.solved(solver, maze)
    solution = finished.solution
    assert solution
    if args.output or args.format:
        maze_output.write(args, maze, solution, to_film, finished.maze.looked)
    elif not (args.json or args.table):
        _print(args, maze, solution)
    for line in table:
        output.tell(line)
    if args.animate:
        _watch(args, Scene(maze=maze, speed=args.speed))
    if args.json:
        output.end_progress()
        print(json.dumps(_as_json(solution, maze)))
    else:
        output.say(summary(solution, maze))
    return 0 if solution.outcome == "solved" else 1


def _maze_is_printed(args: Namespace) -> bool:
    """Whether -o or --format asks for the maze on standard output."""
    return args.output == "-" or bool(args.format and not args.output)


def _check_table(args: Namespace, solver: Algorithm) -> None:
    from mazes.lab.quiz import require_frontier

    require_frontier(solver, "--table")
    if args.json or _maze_is_printed(args):
        raise MazeError("--table needs standard output to itself. Drop --json, or add -o FILE.")
    if (args.output or "").lower().endswith(".md"):
        raise MazeError(f"The table is printed. To save it, use: > {output.quote(args.output)}")


def _check_quiz(args: Namespace, solver: Algorithm) -> None:
    from mazes.lab.quiz import require_frontier

    require_frontier(solver, "--quiz")
    if not (args.animate or options.writes_page(args)):
        raise MazeError("--quiz needs a screen or a web page. Add --animate, or name an .html.")


def _table(solver: Algorithm, maze: Space) -> list[str]:
    from mazes.lab.run_table import markdown

    return markdown(solver, maze)


def _print(args: Namespace, maze: Space, solution: Solution) -> None:
    """A maze is drawn with its route. A graph's answer is in words, under any drawing."""
    if not isinstance(maze, Graph) or (options.prints_view(args) and is_drawable(maze)):
        with progress.muted():  # it is no saved maze, so what it leaves out is no loss
            maze_output.write(args, maze, solution)
    if isinstance(solution, GraphSolution):
        for line in text.table(list(lines_of(solution))):
            output.tell(line.rstrip())


def _solver(args: Namespace, maze: Space | None) -> Algorithm:
    return catalog.find("solver", args.algorithm or (fit.usual_solver(maze) if maze else "bfs"))


def _watch(args: Namespace, scene: Scene) -> int:
    solver = _solver(args, scene.maze)
    show = To.DEBUG_SOLVER if solver.in_child and not args.quiz else To.WATCH
    scene = scene._replace(solver=solver.name, carve=False, quiz=args.quiz)
    return options.screen(args, show, scene)


def _as_json(solution: Solution, maze: Space) -> dict[str, object]:
    found = solution._asdict()
    if isinstance(maze, Graph) and isinstance(solution, GraphSolution):
        found |= answer_in(solution)
        sizes = {"vertices": len(maze.vertices), "edges": len(network_of(maze).edges)}
        found["graph"] = sizes | {"directed": maze.directed}
    return found


def summary(solution: Solution, maze: Space) -> str:
    work = f"{solution.algorithm} expanded {cell_count(maze, solution.expanded)}."
    if solution.moves and not solution.expanded and catalog.is_file(solution.algorithm):
        places = "vertices" if isinstance(maze, Graph) else "cells"
        work = f"the {places} that {solution.algorithm} expanded could not be counted."
    if solution.moves is not None:
        cost = f" at cost {amount(solution.cost or 0)}" if costs_vary(maze) else ""
        return f"Solved in {count(solution.moves, 'move')}{cost}; {work}"
    if solution.outcome == "gave up":
        return f"Gave up, though there may be a route; {work}"
    if solution.outcome != "no path":
        assert isinstance(solution, GraphSolution) and isinstance(maze, Graph)
        return f"{graph_summary(solution, maze)}."
    found = " was found" if catalog.is_file(solution.algorithm) else ""
    return f"No path{found} from {cell_name(maze.start)} to {cell_name(maze.goal)}; {work}"
