"""Make a maze. On a terminal it is drawn; into a pipe it is block text.

mazes generate -a prim --size 30x20 --seed 7
mazes generate -a kruskal --animate
mazes generate --mask heart --braid 0.3 -o heart.svg
mazes generate -a wilson -o wilson.gif
mazes generate -a kruskal -o kruskal.html
mazes generate --mask-text HELLO -o hello.pdf
mazes generate --shape graph --size 30 -o graph.json
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import maze_output, options
from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.running.run import Run
from mazes.tui.destinations import To
from mazes.tui.scene import Scene


def add_arguments(parser: ArgumentParser) -> None:
    maze_output.add_output(parser)
    options.add_animation(parser)
    options.add_making(parser, "-a", "--algorithm")
    options.add_display(parser)


def run(args: Namespace) -> int:
    if args.shape == Graph.shape:
        if args.animate:
            raise MazeError(
                "A graph is made at once. To watch one: mazes solve --shape graph --animate"
            )
        maze_output.checked_format(args)
        maze_output.write(args, options.settled(args).build(), None)
        return 0
    if args.output or args.format or not args.animate:
        maze_output.checked_format(args)
        recipe = options.settled(args)
        with options.prints_to_stderr():
            parts = recipe.prepare()
        with maze_output.filming_faults(args, to_film := maze_output.RunToFilm(*parts, recipe)):
            maze = recipe.complete(Run(*parts).finish())
        maze_output.write(args, maze, None, to_film)
    else:
        recipe = options.recipe(args)
    scene = Scene(recipe, speed=args.speed, search=None)
    return options.screen(args, To.WATCH, scene) if args.animate else 0
