"""Draw a square maze, while a solver's route keeps up.

mazes edit --empty
mazes edit maze.json -a dijkstra
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import options
from mazes.core.errors import MazeError
from mazes.tui.destinations import To


def add_arguments(parser: ArgumentParser) -> None:
    about = "the solver to show, or a .py file (default: astar)"
    parser.add_argument("-a", "--algorithm", default="astar", metavar="NAME", help=about)
    parser.add_argument("--empty", action="store_true", help="start from an empty room")
    options.add_file(parser)
    options.add_moves(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    if args.empty and args.file:
        raise MazeError("--empty starts from an empty room. Drop it, or the file.")
    scene = options.scene(args)._replace(solver=args.algorithm)
    return options.screen(args, To.EDIT, scene, None, args.empty)
