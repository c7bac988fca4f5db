"""Run algorithms on many mazes, or on yours, and print their figures.

mazes compare --braid 0.5 --seed 1
mazes compare -a mine.py,bfs,astar -g prim --runs 500 --csv
mazes compare --generators --size 40x40 --json
mazes compare maze.txt
mazes compare arena.map.scen -a astar,astar:weight=2,jps
"""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing

from mazes.cli import options, output, streams
from mazes.core.errors import MazeError
from mazes.formats import scenarios
from mazes.lab import compare, figures, series
from mazes.lab.figures import Record
from mazes.lab.series import Series
from mazes.running.algorithm import Kind


def add_arguments(parser: ArgumentParser) -> None:
    add, runs = parser.add_argument, options.number(int, 1, 1_000_000)
    about = "names or .py files (default: all but the slow ones)"
    add("-a", "--algorithm", type=options.names, metavar="NAME,NAME", help=about)
    add("--generators", action="store_true", help="compare generators, not solvers")
    add("--runs", type=runs, metavar="N", help="mazes (default: 100, or all of a set)")
    add("--map", metavar="FILE", help="for a Moving AI set: a FILE that ends .scen")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print an object for each algorithm")
    add("--csv", action="store_true", help="print a row for each run")
    options.add_file(parser)
    options.add_moves(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    mazes = _series(args)
    with closing(compare.runs(mazes, args.algorithm or mazes.everyone)) as records:
        if args.csv:
            return _write_csv(records)
        summary = figures.summarise(records)
    if args.json:
        output.tell(json.dumps(summary, indent=2))
    else:
        rows = figures.table(summary, mazes, (output.size() or (80, 0))[0] - 1)
        output.show(rows, output.display(args.colors, args.ascii))
    return 0


def _series(args: Namespace) -> Series:
    is_set = args.file and scenarios.is_set(args.file)
    if args.map and not is_set:
        raise MazeError("--map is the map of a Moving AI set. Name the .scen file too.")
    if not args.file:
        if args.start or args.goal:
            raise MazeError("--start and --goal are for a maze file. Name one, or use --ends.")
        kind: Kind = "generator" if args.generators else "solver"
        return series.of_seeds(kind, options.settled(args), args.runs or compare.RUNS)
    if args.generators:
        raise MazeError("Generators make their own mazes. Drop the file, or --generators.")
    if is_set:
        if args.start or args.goal or args.ends:
            raise MazeError("A set has its own ends. Drop --start, --goal and --ends.")
        seed, args.seed = args.seed or 0, None  # here it picks the problems
        options.refuse_making(args)
        return series.of_set(args.file, args.map, args.runs, seed, *options.moves(args))
    if args.runs not in (None, 1):
        output.say("One maze gives the same figures each time, so it is run once.")
    return series.of_maze(options.opened(args), args.file)


def _write_csv(records: Iterable[Record]) -> int:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for number, record in enumerate(records):
        if streams.reader_has_gone():
            return 141  # as for a program that a closed pipe has killed: the work is not done
        output.end_progress()
        record.pop("slack", None)
        if number == 0:
            writer.writerow(record)
        writer.writerow((record | {"algorithm": output.csv_cell(record["algorithm"])}).values())
    return 0
