"""Check generated scripts that have a mistake, and count how often `lost` names its line.

python -m tests.scripts.lost_survey 300 [FIRST_SEED]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import mazes
from tests.scripts import build, graphs
from tests.scripts.graph_parts import ALGORITHMS
from tests.scripts.parts import MISTAKES
from tests.scripts.survey import check_understands

SEARCHES = [name for name, it in ALGORITHMS.items() if it.problem in ("route", "distances")]


def wrong_and_right(seed):
    """Even seeds are for mazes, and odd ones for graphs."""
    if seed % 2:
        parts = graphs.choose(seed, is_wrong=True, algorithm=SEARCHES[seed // 2 % len(SEARCHES)])
        make = graphs.GraphScript
    else:
        mistake = [*MISTAKES][seed // 2 % len(MISTAKES)]
        parts, make = build.choose(seed, check_understands, mistake=mistake), build.Generated
    return make(parts, seed), make(parts._replace(mistake=None), seed)


def planted_lines(wrong, right):
    """Those that the right script doesn't have."""
    matcher = SequenceMatcher(None, right.splitlines(), wrong.splitlines(), autojunk=False)
    changes = (change for change in matcher.get_opcodes() if change[0] != "equal")
    return {line + 1 for *_, first, end in changes for line in range(first, end)}


def outcome(seed):
    wrong, right = wrong_and_right(seed)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "script.py")).write_text(wrong.source, encoding="utf-8")
        report = mazes.check(path, **wrong.demand).as_json()
    lines, lost = planted_lines(wrong.source, right.source), report["lost"]
    if report["verdict"] != "fail":
        result = "no FAIL to explain"
    elif not lost:
        result = "nothing said"
    else:
        result = "the planted line" if lost["line"] in lines else "another line"
    return seed, result, wrong.parts.mistake, lines, lost or report.get("reason")


def main(scripts, first=0):
    counts = Counter()
    with ProcessPoolExecutor() as pool:
        for seed, result, *details in pool.map(outcome, range(first, first + scripts)):
            counts["graphs" if seed % 2 else "mazes", result] += 1
            if result in ("nothing said", "another line"):
                print(seed, *details, flush=True)
    for (kind, result), count in sorted(counts.items()):
        print(f"{count:5} {kind}, {result}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
