"""generator_driver and solver_driver, for scripts written for Ian Howell's C++ Mazes."""

import shutil
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from math import inf

from mazes.cli import guarded, maze_output, options, output, solve
from mazes.cli.parser import Parser
from mazes.core.errors import MazeError
from mazes.core.maze import as_maze, check_size
from mazes.export.saving import save_maze
from mazes.making.recipe import Recipe
from mazes.running import catalog, run
from mazes.tui.destinations import To
from mazes.tui.scene import Scene


def generator_driver(argv: Sequence[str] | None = None) -> int:
    return guarded(partial(_generate, argv))


def solver_driver(argv: Sequence[str] | None = None) -> int:
    return guarded(partial(_solve, argv))


def _parser(name: str, about: str, algorithm: str, choices: str) -> Parser:
    parser = Parser(prog=name, description=about)
    add, delay = parser.add_argument, options.number(float, 0, 60_000)
    add("-a", "--algorithm", default=algorithm, help=f"{choices} (default: {algorithm})")
    add("--animate", action="store_true")
    add("-s", "--speed", type=delay, default=50, help="milliseconds a step (default: 50)")
    parser.set_defaults(format="drivers", source=None, start=None, goal=None)
    options.add_display(parser, default=None)
    return parser


def _speed(args: Namespace) -> float:
    return float(1000 / args.speed) if args.speed else inf


def _generate(argv: Sequence[str] | None) -> int:
    parser = _parser("generator_driver", "Make a maze.", "dfs", "dfs, prims or kruskals")
    columns, lines = shutil.get_terminal_size()
    side, about = options.number(int, 1, 8192), "in characters (default: the terminal's, less 2)"
    parser.add_argument("-r", "--rows", type=side, default=max(1, lines - 2), help=about)
    parser.add_argument("-c", "--cols", type=side, default=max(1, columns - 2), help=about)
    parser.add_argument("-f", "--file", dest="output", help="default: standard output")
    args = parser.parse_args(argv)
    maze_output.checked_format(args)
    check_size(*(size := ((args.cols + 1) // 2, (args.rows + 1) // 2)))
    recipe = Recipe(args.algorithm, size).settle()
    maze = recipe.make()
    if args.output:
        maze_output.write(args, maze, None)
    if args.animate:
        options.screen(args, To.WATCH, Scene(recipe, speed=_speed(args), search=None))
    if not args.output:
        maze_output.write(args, maze, None)
    return 0


def _solve(argv: Sequence[str] | None) -> int:
    parser = _parser("solver_driver", "Solve a maze.", "bt", "bt, bfs, dfs, astar or play")
    parser.add_argument("-i", "--infile", dest="file", default="-", help="default: standard input")
    parser.add_argument("-o", "--outfile", dest="output", help="default: standard output")
    parser.add_argument("--diag", action="store_true", help="eight moves, cutting corners")
    args = parser.parse_args(argv)
    solver = catalog.find("solver", "manual" if args.algorithm == "play" else args.algorithm)
    args.cut_corners = args.diag and solver.name != "manual"  # a player has only four keys
    maze_output.checked_format(args)
    if args.file == "-" and sys.stdin.isatty():
        raise MazeError("There is no maze to solve. Name a file with -i, or pipe one in.")
    maze = as_maze(options.opened(args))
    scene = Scene(maze=maze, solver=solver.name, speed=_speed(args))
    if solver.name == "manual":
        return options.screen(args, To.PLAY, scene)
    solution = run.solve(solver, maze)
    if args.output:
        save_maze(maze, args.output, solution.path, "drivers")
    if args.animate:
        options.screen(args, To.WATCH, scene)
    if not args.output:
        maze_output.write(args, maze, solution.path)
    if not solution.path:
        output.say(solve.summary(solution, maze))
    return 0 if solution.path else 1
