"""The options that several commands share, and the recipe, maze or scene that they describe."""

import argparse
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from math import inf
from typing import Any

from mazes import formats
from mazes.cli import output
from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import GRIDS, Space, check_size, with_moves
from mazes.core.rng import Rng, new_seed
from mazes.export import limits
from mazes.formats import scenarios
from mazes.making.finishing import ENDS, place_ends
from mazes.making.masks import SHAPES
from mazes.making.recipe import Recipe, parse_any_size, parse_end, parse_seed, set_ends
from mazes.render.palette import THEMES
from mazes.render.text import Area
from mazes.render.zoom import fitted
from mazes.running import catalog
from mazes.running.solution import WHOLE
from mazes.system import files
from mazes.tui.destinations import To
from mazes.tui.scene import Scene

FILMS = "pictures and animation"
_OPENING = ("walls", "floor", "nth", "costs", "directed", "weight")
_MAKING = (
    "generator",
    "size",
    "seed",
    "braid",
    "terrain",
    "mask",
    "mask_text",
    "shape",
    "obstacles",
)


def number(kind: type, low: float, high: float) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        limits = f"from {low:,} to {high:,}" if high < inf else f"of {low:,} or more"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} {limits}")

    return parse


def names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def add_making(parser: ArgumentParser, *aliases: str) -> None:
    add = parser.add_argument_group("making a maze").add_argument
    fraction = number(float, 0, 1)
    about = "or a .py file (default: dfs)"
    add(*aliases, "-g", "--generator", dest="generator", metavar="NAME", help=about)
    about = "in cells, or N rings or vertices (default: fit, or 20x10)"
    add("--size", type=parse_any_size, metavar="WxH", help=about)
    add(
        "--shape",
        type=str.lower,
        choices=[*GRIDS, Graph.shape],
        help="of the cells, or a graph (default: square)",
    )
    add("--seed", type=parse_seed, metavar="N", help="the same seed gives the same maze")
    add("--braid", type=fraction, metavar="FRACTION", help="of dead ends to open, for loops")
    about = "make an open field, with this share of solid cells"
    add("--obstacles", type=fraction, metavar="FRACTION", help=about)
    add("--terrain", action="store_true", default=None, help="patches of sand (cost 3) and mud (9)")
    add("--mask", metavar="FILE", help=f"a shape in text or PNG, or: {', '.join(SHAPES)}")
    add("--mask-text", metavar="WORD", help="the shape of a word; with no --size, one that fits it")
    add("--ends", choices=ENDS, help="where start and goal go (default: corners)")


def add_file(parser: ArgumentParser, required: bool = False) -> None:
    about = "a maze or graph file, or - for standard input"
    if not required:
        about += "; with none, one is made"
    parser.add_argument("file", nargs=None if required else "?", metavar="FILE", help=about)
    about = "column,row from 0,0 at the top left; or a vertex"
    parser.add_argument("--start", type=parse_end, metavar="X,Y", help=about)
    parser.add_argument("--goal", type=parse_end, metavar="X,Y", help="the same")
    add = parser.add_argument_group("opening a maze or a graph").add_argument
    about = "if the content is ambiguous"
    add("--from", dest="source", type=str.lower, metavar="FORMAT", help=about)
    add("--walls", metavar="SYMBOLS", help="which are wall; in a picture, dark or light")
    add("--floor", metavar="SYMBOLS", help="which are floor")
    about = "whether its numbers are costs, or only kinds of floor"
    add("--costs", action=argparse.BooleanOptionalAction, help=about)
    add("--nth", type=number(int, 1, inf), metavar="N", help="of several mazes in the file")
    about = "whether a graph's edges run one way, if the file is unclear"
    add("--directed", action="store_true", default=None, help=about)
    add("--undirected", dest="directed", action="store_false", default=None, help="or both ways")
    add("--weight", metavar="KEY", help="which of an edge's numbers is its weight, or none")
    if not required:
        add_making(parser)


def add_moves(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("moving").add_argument
    add("--moves", type=int, choices=(4, 8), help="8 adds diagonals, on squares (default: 4)")
    add("--cut-corners", action="store_true", help="let diagonals pass the corners of walls")


def moves(args: Namespace) -> tuple[int | None, bool]:
    return getattr(args, "moves", None), getattr(args, "cut_corners", False)


def add_animation(parser: ArgumentParser) -> None:
    parser.add_argument("--animate", action="store_true", help="watch it, beside its code")
    add_seconds(parser)
    add_speed(parser)


def add_seconds(parser: ArgumentParser) -> None:
    seconds = number(float, 1, 600)
    add = parser.add_argument_group(FILMS).add_argument
    add("--seconds", type=seconds, default=10, help="of a GIF (default: 10)")


def add_speed(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(FILMS).add_argument
    add("--speed", type=number(float, 1, inf), metavar="N", help="steps a second")


def add_display(parser: ArgumentParser, default: Any = argparse.SUPPRESS) -> None:
    add = parser.add_argument_group("drawing").add_argument
    add("--ascii", action="store_true", default=default, help="draw with plain ASCII")
    add("--colors", type=int, choices=(0, 8, 256), default=default, help="how many to use")
    about = "a screen remembers it; t changes it"
    add("--theme", choices=list(THEMES), default=default, help=about)


def prints_to_stderr() -> AbstractContextManager[Any]:
    """While a user's code runs, what it prints goes to standard error, clear of the results."""
    return redirect_stdout(sys.stderr)


def recipe(args: Namespace) -> Recipe:
    for flag in _OPENING:
        if getattr(args, flag, None) is not None and not args.file:
            name = f"no-{flag}" if getattr(args, flag) is False else flag
            name = name.replace("no-directed", "undirected")
            raise MazeError(f"--{name} is for opening a maze or a graph. Name a file, or drop it.")
    if args.size and args.shape != Graph.shape:
        check_size(*args.size)
    mask = None
    if args.mask or args.mask_text is not None:
        from mazes.formats.mask import chosen_mask

        mask = chosen_mask(args.mask or None, args.mask_text)
    if args.shape == "circle" and args.size and args.size[0] != args.size[1]:
        output.say(f"A circle's size is one number: this one has {args.size[1]} rings.")
    generator = args.generator or "dfs"
    if not catalog.is_file(generator):
        generator = catalog.find("generator", generator).name
    return Recipe(
        generator,
        args.size,
        args.seed,
        args.braid or 0,
        bool(args.terrain),
        mask,
        args.ends or "corners",
        args.shape or "square",
        args.obstacles,
        *moves(args),
    )


def settled(args: Namespace) -> Recipe:
    """The recipe with its size and seed. If the seed was picked at random, print it."""
    wanted = recipe(args)
    made = wanted.settle()
    if writes_page(args):
        limits.check_recipe(made)
    if prints_view(args) and (window := output.size()):
        area, look = Area(0, 0, window[0], window[1] - 4), output.display(args.colors, args.ascii)
        made = fitted(wanted, area, look)
    if wanted.seed is None and made.size:
        size = made.size[1] if made.shape in ("circle", "graph") else "{}x{}".format(*made.size)
        output.say(f"To repeat this: --seed {made.seed} --size {size}")
    return made


def writes_page(args: Namespace) -> bool:
    if format := getattr(args, "format", None):
        return bool(format == "html")
    return (getattr(args, "output", None) or "").lower().endswith(".html")


def prints_view(args: Namespace) -> bool:
    """Whether the command will draw its maze in the terminal."""
    plain = any(getattr(args, flag, None) for flag in ("output", "format", "json", "table"))
    return hasattr(args, "format") and not plain and output.size() is not None


def refuse_making(args: Namespace) -> None:
    for flag in _MAKING:
        if getattr(args, flag, None) is not None:
            name = "--" + flag.replace("_", "-")
            raise MazeError(f"{name} is for making a maze, not opening one. Drop it, or the file.")


def _needs(args: Namespace) -> str | None:
    """Whether the command can use only a "maze", or only a "graph"."""
    if getattr(args, "command", "play") in ("play", "edit") or any(moves(args)):
        return "maze"
    named = getattr(args, "algorithm", None) or ()
    keys = {catalog.key_of(name) for name in ([named] if isinstance(named, str) else named)}
    return "graph" if keys & WHOLE.keys() else None


def opened(args: Namespace) -> Space:
    refuse_making(args)
    if scenarios.is_set(args.file):
        raise MazeError(f"{args.file} is a set of problems, not a maze. Use: mazes compare FILE")
    if catalog.is_file(args.file) and not formats.holds_only_data(args.file):
        raise MazeError(f"{args.file} is an algorithm, not a maze. Put -a before it.")
    legend: dict[str, Any] = {flag: getattr(args, flag, None) for flag in _OPENING}
    legend["needs"] = _needs(args)
    if args.file != "-":
        maze = formats.load_any(args.file, args.source, args.start, args.goal, **legend)
    elif sys.stdin is None or sys.stdin.isatty():
        raise MazeError("Nothing is piped in for - to read. Try: mazes generate | mazes solve -")
    else:
        data = files.read_stream(sys.stdin.buffer, "Standard input")
        maze = formats.parse_any(
            data, "Standard input", args.source, args.start, args.goal, **legend
        )
    if getattr(args, "ends", None):
        if isinstance(maze, Graph):
            raise MazeError("--ends is for a maze. Name a graph's with --start and --goal.")
        place_ends(maze, args.ends, Rng(new_seed(), "ends"))
        set_ends(maze, args.start, args.goal)
    return with_moves(maze, *moves(args))


def maze(args: Namespace) -> Space:
    if args.file:
        return opened(args)
    plan = settled(args)
    with prints_to_stderr():
        made = plan.build()
    set_ends(made, args.start, args.goal)
    return made


def scene(args: Namespace) -> Scene:
    """What to open a screen with. If it can, the screen makes the maze, to fit the window."""
    is_known = args.file or args.start or args.goal or args.shape == Graph.shape
    found = maze(args) if is_known else None
    file = args.file if args.file not in (None, "-") else ""
    return Scene(recipe(args), found, file, speed=getattr(args, "speed", None))


def screen(args: Namespace, first: To, *arguments: Any) -> int:
    from mazes.tui import main

    output.end_progress()
    message, theme = " ".join(output.remarks), getattr(args, "theme", None)
    return main.run(first, arguments, args.colors, bool(args.ascii), message, theme)
