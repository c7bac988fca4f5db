"""Play a maze with the arrow keys.

mazes play --adventure
mazes play --daily
mazes play --size 30x20 --fog --rival tremaux
mazes play maze.txt
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from datetime import date

from mazes.cli import options
from mazes.core.errors import MazeError
from mazes.game import levels, scores
from mazes.game.levels import LEVELS
from mazes.tui.destinations import To


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--adventure", action="store_true", help="the levels, from where you left off")
    add("--level", type=options.number(int, 1, len(LEVELS)), metavar="N", help="one of the levels")
    add("--daily", action="store_true", help="today's maze, the same for everyone")
    parser.add_argument("--fog", action="store_true", help="see only along corridors")
    parser.add_argument("--rival", metavar="NAME", help="race a solver, such as tremaux")
    options.add_file(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    if not (args.adventure or args.level or args.daily):
        scene = options.scene(args)._replace(fog=args.fog, rival=args.rival)
        return options.screen(args, To.PLAY, scene)
    own = ("command", "run", "adventure", "level", "daily", "ascii", "colors", "theme")
    if any(value not in (None, False) for flag, value in vars(args).items() if flag not in own):
        raise MazeError("The levels and the daily maze are fixed. Drop the other options.")
    level = levels.daily(date.today()) if args.daily else LEVELS[(args.level or 1) - 1]
    if args.adventure:
        with suppress(MazeError):  # the game tells the player
            level = levels.next_level(scores.load())
    return options.screen(args, To.LEVEL, level)
