"""Make a maze. On a terminal it is drawn; into a pipe it is block text.

mazes generate -a prim --size 30x20 --seed 7
mazes generate -a kruskal --animate
mazes generate --mask heart --braid 0.3 -o heart.svg
mazes generate -a wilson -o wilson.gif
mazes generate -a kruskal -o kruskal.html
mazes generate --mask-text HELLO -o hello.pdf
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import delivery, options
from mazes.running.run import Run
from mazes.tui.destinations import To
from mazes.tui.scene import Scene


def add_arguments(parser: ArgumentParser) -> None:
    delivery.add_output(parser)
    options.add_animation(parser)
    options.add_making(parser, "-a", "--algorithm")
    options.add_display(parser)


def run(args: Namespace) -> int:
    if args.output or args.format or not args.animate:
        delivery.target(args)
        recipe = options.settled(args)
        with options.aside():
            parts = recipe.prepare()
        with delivery.filming(args, take := delivery.Take(*parts, recipe)):
            maze = recipe.complete(Run(*parts).finish())
        delivery.deliver(args, maze, None, take)
    else:
        recipe = options.recipe(args)
    scene = Scene(recipe, speed=args.speed, search=None)
    return options.screen(args, To.WATCH, scene) if args.animate else 0
