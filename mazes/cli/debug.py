"""Run any Python script, unchanged, and step through it both ways with its maze or graph in view.

mazes debug homework.py
mazes debug --break 18 homework.py maze.txt
mazes debug --break "18 if cost > 30" homework.py
mazes debug --json homework.py < input.txt
mazes debug -o run.gif homework.py
"""

import gc
import json
import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from contextlib import suppress
from importlib.util import decode_source
from math import inf
from pathlib import Path

from mazes.cli import options, output
from mazes.core.errors import MazeError
from mazes.debugger import breakpoints
from mazes.debugger.breakpoints import Breakpoint
from mazes.debugger.detect.detected import DetectionHints
from mazes.debugger.report import report
from mazes.debugger.session import MAX_LINES, Launch, Session
from mazes.debugger.trace.programs import ScriptProgram, Skips
from mazes.debugger.trace.trace import Source
from mazes.export import limits, scripts
from mazes.export.saving import save_film
from mazes.render.text import clean
from mazes.system import files
from mazes.tui.destinations import To

_MOST_INPUT = 2**26  # bytes
_OPTIONS = {"-o", "--output", "--json", "--break", "--skip", "--maze", "--order", "--walls"}
_OPTIONS |= {"--max-lines", "--directed", "--undirected"}


def add_arguments(parser: ArgumentParser) -> None:
    add, whole = parser.add_argument, options.number(int, 1, inf)
    about = (
        'stop where this line is about to run, or only "18 if cost > 30"; give it again for more'
    )
    add("--break", dest="breaks", action="append", default=[], metavar="LINE", help=about)
    about = "make each call of this function one step, as one that only draws is"
    add("--skip", action="append", default=[], metavar="FUNCTION", help=about)
    add("--maze", metavar="NAME", help="the variable that holds the maze or the graph")
    directions = parser.add_mutually_exclusive_group().add_argument
    about = "a graph's edges run one way (default: as it is written and used)"
    directions("--directed", action="store_const", const=True, help=about)
    directions("--undirected", dest="directed", action="store_const", const=False, help="or both")
    add("--order", choices=("rc", "xy"), help="whether a cell is (row, col) or (x, y)")
    add("--walls", metavar="VALUE", help="the symbol, number or colour of a wall; or none, or thin")
    about = f"stop the script after this many lines (default: {MAX_LINES:,})"
    add("--max-lines", type=whole, default=MAX_LINES, metavar="N", help=about)
    add("--json", action="store_true", help="no screen: print the result as one JSON object")
    add("-o", "--output", metavar="FILE", help="save the run as a .gif or .html")
    add("script", metavar="SCRIPT.py", help="our options go before it")
    add("arguments", nargs=REMAINDER, metavar="ARG", help="the script's own arguments")
    options.add_seconds(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    on_screen = bool(output.size()) and not (args.json or args.output)
    for word in args.arguments:
        if (flag := word.partition("=")[0]) in _OPTIONS:
            advice = f"If it is meant for mazes, put it before {args.script}."
            output.say(f"{flag} goes to the script. {advice}")
    breaks = _breakpoints(args.script, args.breaks)
    skips = Skips(tuple(args.skip), tuple(point.line for point in breaks))
    script = ScriptProgram(args.script, tuple(args.arguments), _input(on_screen), skips)
    hints = DetectionHints(args.maze, args.order, args.walls, directed=args.directed)
    most = limits.lines_to_record(args.max_lines) if options.writes_page(args) else args.max_lines
    launch = Launch(script, hints, most, breaks)
    if on_screen:
        return options.screen(args, To.DEBUG, launch)
    if args.output:
        if not args.output.lower().endswith((".gif", ".html")):
            raise MazeError(
                f"A run is saved as .gif or .html: end {args.output} with one of those."
            )
        files.check_target(args.output)
    with launch.start() as session:
        _finish(session)
        if session.complaint:
            raise MazeError(session.complaint)
        for point in breaks if session.trace.sources else ():
            breakpoints.check_recorded(session.trace.sources[0], point.line)
        assert session.ending
        if args.output:
            scripts.check_fits(session, args.output)
            film = scripts.ScriptFilm(session)
            save_film(film, args.output, theme=args.theme, seconds=args.seconds)
            output.say(f"Saved {args.output}")
            if session.doubt:
                output.say(session.doubt)
        if args.json or not args.output:
            _print_report(session, breaks)
        if session.ending.status != "finished":
            output.say(session.ending.text)
            return 1
        return 0


def _input(on_screen: bool) -> str | bytes:
    if sys.stdin is None:
        return "none"
    if sys.stdin.isatty():
        return "ask"
    # The screen runs the script again when it is saved, and must give it the same input.
    if on_screen or sys.stdin is not sys.__stdin__:
        return sys.stdin.buffer.read(_MOST_INPUT)
    return "inherit"


def _breakpoints(path: str, texts: list[str]) -> tuple[Breakpoint, ...]:
    """A script that can't be read says so when it is run."""
    source = None
    with suppress(OSError, SyntaxError, ValueError):
        source = Source(path, decode_source(Path(path).read_bytes()) if texts else "")
    source = source if source and source.statements else None
    return tuple(breakpoints.parse(text, source) for text in texts)


def _print_report(session: Session, breaks: tuple[Breakpoint, ...]) -> None:
    """A condition that could never be worked out must not pass for one that was never true."""
    result = report(session, breaks)
    for point in breaks:
        if point.trouble and not point.has_worked:
            raise MazeError(f'--break "{point}" {point.trouble}. Change it, or its line.')
        if point.trouble:
            output.say(f'--break "{point}" {point.trouble}. It did not stop there.')
    print(json.dumps(result))


def _finish(session: Session) -> None:
    """Run the script to its end, and pass on to the terminal any question that it asks."""
    gc.disable()  # a recording has no cycles, and millions of tuples to look for them in
    session.wait()
    while session.question is not None:
        print(clean(session.question), end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        session.answer(line.removesuffix("\n") if line else None)
        session.wait()
    gc.freeze()
    gc.enable()
