"""Test a solver or generator on a few hundred mazes or graphs, and shrink one that it fails on.

mazes check mine.py
mazes check homework.py:bfs --shortest
mazes check class/*.py --shortest --csv --gradescope results.json
mazes check dijkstra.py --cheapest
mazes check class/ --against solution.py
mazes check --run ./solver --shortest
"""

import csv
import json
import os
import sys
import zlib
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from glob import glob
from pathlib import Path

from mazes import formats
from mazes.checker import checking
from mazes.checker.marking import Finding
from mazes.checker.options import POINTS, TIMEOUT, options_of
from mazes.checker.report import Report
from mazes.cli import options, output
from mazes.core.errors import MazeError
from mazes.core.maze import Maze, Space
from mazes.export.saving import save_maze
from mazes.render.palette import BOLD, PLAIN, Display
from mazes.render.text import Row
from mazes.running import user_files
from mazes.running.conventions.convention import Hints
from mazes.running.graph_judge import Question
from mazes.running.judge import Demands
from mazes.system import files, state

_PROBLEMS = [question.value for question in Question]
_KEPT = 20  # mazes that were failed on
_COLUMNS = ["file", "verdict", "passed", "score", "reason", "cells", "convention", "remarks"]
_COLUMNS += ["points"]  # a new column goes last, as programs may count them


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE.py[:FUNCTION]", help="or a folder of them")
    add("--run", dest="program", metavar="COMMAND", help="a program, in any language")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--shortest", action="store_true", help="a route must have the fewest moves")
    add("--cheapest", action="store_true", help="a route must have the least cost")
    about = "your own solution, which says what is right for any problem"
    parser.add_argument("--against", metavar="REFERENCE.py[:FUNCTION]", help=about)
    parser.add_argument("--on", nargs="+", default=[], metavar="MAZE", help="use these, not ours")
    about = f"the most for one maze (default: {TIMEOUT:g})"
    parser.add_argument("--timeout", type=float, default=TIMEOUT, metavar="SECONDS", help=about)
    about = f"the mark for a file that passes (default: {POINTS:g})"
    parser.add_argument("--points", type=float, default=POINTS, metavar="N", help=about)
    title = "how it is called (default: learned from the file)"
    add = parser.add_argument_group(title).add_argument
    about = f"what it answers about a graph: {', '.join(_PROBLEMS)}"
    add("--problem", choices=_PROBLEMS, metavar="NAME", help=about)
    about = "its graphs' edges run one way"
    add("--directed", action="store_const", const=True, help=about)
    add("--undirected", dest="directed", action="store_const", const=False, help="or both")
    add("--walls", metavar="VALUE", help="what stands for a wall in its grid")
    add("--floor", metavar="VALUE", help="what stands for floor")
    add("--order", choices=("rc", "xy"), help="cells are (row, col) or (x, y)")
    add("--moves", type=int, choices=(4, 8), help="8 adds diagonals")
    add("--cut-corners", action="store_true", help="diagonals may pass the corners of walls")
    add("--square", action="store_true", help="mazes have as many rows as columns")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print an object for each file")
    add("--csv", action="store_true", help="print a row for each file")
    parser.add_argument("--gradescope", metavar="FILE", help="write Gradescope's results.json too")
    options.add_display(parser)


def run(args: Namespace) -> int:
    if args.gradescope:
        files.check_target(args.gradescope)
    try:
        reports = _checked(args)
    except MazeError as error:  # without its file, Gradescope would tell the student nothing
        if args.gradescope:
            _write_results(args.gradescope, {"score": 0, "output": str(error), "tests": []})
        raise
    if args.gradescope:
        tests = [test for report in reports for test in report.as_tests()]
        _write_results(args.gradescope, {"tests": tests})
    if args.json:
        print(json.dumps([report.as_json() for report in reports], indent=2))
    if args.csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([_COLUMNS, *map(_row, reports)])
    return 0 if all(reports) else 1


def _checked(args: Namespace) -> list[Report]:
    """Unless data was asked for, each report is shown as it comes."""
    if bool(args.files) == bool(args.program):
        raise MazeError("Name the files to check, or else a program with --run COMMAND.")
    paths = [path for name in args.files for path in _expanded(name)]
    names = [name for path in paths for name in checking.files_at(path, alone=len(paths) == 1)]
    hints = Hints(*(getattr(args, flag) for flag in Hints._fields))
    given = [path for name in args.on for path in _expanded(name)]
    on = [(path, formats.load_any(path, directed=args.directed)) for path in given]
    demands = Demands(args.shortest, args.cheapest)
    asked = options_of(demands, hints, on, args.timeout, args.points, args.against)
    is_in_full = args.json or args.gradescope or (len(names) < 2 and not args.csv)
    asked = asked._replace(explains=bool(is_in_full))
    look = output.display(args.colors, args.ascii)
    reports = []
    with closing(checking.check_files(names, asked)) as checked:
        for report in checked if names else [checking.check_program(args.program, asked)]:
            reports.append(report)
            if not (args.json or args.csv):
                output.show(_shown(report, look, in_full=len(names) < 2), look)
    output.end_progress()
    return reports


def _write_results(path: str, results: dict[str, object]) -> None:
    with files.writing(path) as file:
        file.write(json.dumps({"output_format": "text", **results}, indent=2).encode())


def _expanded(name: str) -> list[str]:
    """A Windows shell leaves *.py for the program to expand, and any shell leaves *.py:bfs."""
    path, function = user_files.split(name)
    found = sorted(glob(path)) if "*" in path else []
    return [f"{file}:{function}" if function else file for file in found] or [name]


def _row(report: Report) -> list[object]:
    record = report.as_json()
    record["convention"] = (record["convention"] or {}).get("text")
    record["remarks"] = " ".join(record["remarks"])
    record["passed"] = json.dumps(record["passed"])
    record["score"] = report.score and round(report.score, 4)
    cells = map(record.get, _COLUMNS)
    return [output.csv_cell(cell) if isinstance(cell, str) else cell for cell in cells]


def _shown(report: Report, look: Display, in_full: bool) -> list[Row]:
    width = (output.size() or (1000, 0))[0] - 1
    if not in_full:
        return [row for finding in report.findings for row in report.summary(finding, width)]
    rows: list[Row] = []
    for finding in report.findings:
        if rows:
            rows.append([])
        rows += report.rows(finding, look, width)
        if command := _command(report, finding):
            rows += [[], [("Step through it:", BOLD)], [(f"  {output.program()} {command}", PLAIN)]]
    return rows


def _command(report: Report, finding: Finding) -> str | None:
    """The command that opens the failure in the debugger."""
    case, subject = finding.to_debug, finding.subject
    if not (case and subject and finding.failure) or not subject.can_be_debugged:
        return None
    maze, name = case.space, str(subject.source)
    if subject.kind == "generator":
        size = f"--size {case.maze.width}x{case.maze.height} --seed {case.seed}"
        return f"generate -a {output.quote(name)} {size} --animate"
    if subject.convention.function != "solve" or subject.is_learned:
        name = f"{user_files.split(name)[0]}:{subject.convention.function}"
    try:
        path = _keep(report.options.attached_to(maze, subject.for_debugger(finding.failure)))
    except (OSError, MazeError):
        output.remark(f"The maze could not be saved in {state.path('failures')}.")
        return None
    moves = ""
    if isinstance(maze, Maze) and maze.moves == 8:
        moves = " --moves 8 --cut-corners" if maze.cut_corners else " --moves 8"
    return f"solve {output.quote(path)} -a {output.quote(name)}{moves} --animate"


def _keep(maze: Space) -> str:
    """Save a maze or graph that was failed on, and delete the oldest."""
    folder = Path(state.prepare("failures"))
    folder.mkdir(exist_ok=True)
    costs = [(a, b, maze.cost(b, a)) for a in maze.cells for b in maze.neighbors(a)]
    content = repr((maze, maze.start, maze.goal, list(maze.cells), costs, maze.origin))
    path = folder / f"{zlib.crc32(content.encode()):08x}.json"
    save_maze(maze, str(path))
    with suppress(OSError):  # another check may be doing the same
        for old in sorted(folder.glob("*.json"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    return str(path)
