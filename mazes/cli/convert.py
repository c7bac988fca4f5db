"""Save a maze in another format, or as a picture, without solving it.

mazes convert contest.num -o contest.svg
mazes convert maze.json -o maze.txt --format box
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import maze_output, options


def add_arguments(parser: ArgumentParser) -> None:
    maze_output.add_output(parser, required=True)
    options.add_file(parser, required=True)


def run(args: Namespace) -> int:
    maze_output.checked_format(args)
    maze_output.write(args, options.opened(args), None)
    return 0
