"""A question, and the race that answers it. With no number: the list.

mazes lesson
mazes lesson 2
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import options
from mazes.lab.lessons import LESSONS
from mazes.tui.destinations import To


def add_arguments(parser: ArgumentParser) -> None:
    number = options.number(int, 1, len(LESSONS))
    parser.add_argument("number", nargs="?", type=number, metavar="N", help=f"1 to {len(LESSONS)}")
    options.add_display(parser)


def run(args: Namespace) -> int:
    return options.screen(args, To.LESSONS, args.number and LESSONS[args.number - 1])
