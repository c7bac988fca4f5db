"""Debug and check many generated graph scripts. The status is 1 if anything false was said.

python -m tests.scripts.graph_survey 2000 [FIRST_SEED]
python -m tests.scripts.graph_survey --show SEED
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import mazes
from mazes.debugger.detect.detected import DetectedGraph
from mazes.debugger.session import Session
from mazes.debugger.trace.programs import ScriptProgram
from tests.scripts import graphs
from tests.scripts.debug_survey import NOTHING, RIGHT, RIGHT_WITH_DOUBT, WRONG, WRONG_WITH_DOUBT

LAYER_MISSED = "right, but a layer missed"


def script_for(seed):
    """Half have a mistake."""
    return graphs.GraphScript(graphs.choose(seed, is_wrong=seed % 2 == 1), seed)


def drawn(script, path):
    """How `debug` did, and what was not right."""
    with Session(ScriptProgram(str(path)), max_lines=100_000) as session:
        session.wait()
    detected, doubt = session.detected, session.doubt
    assert not session.mistakes
    if not detected:
        return NOTHING, doubt or ""
    if isinstance(detected, DetectedGraph):
        graph = detected.maze
        ends = tuple if graph.directed else frozenset
        edges = {(ends([a, b]), weight) for a, b, weight in graph.edges}
        if (set(graph.vertices), edges) == (set(script.vertices), script.edges):
            missed = set(script.algorithm.layers) - {
                name for name, peak in session.peaks.items() if peak
            }
            if missed and not script.parts.mistake:
                return LAYER_MISSED, str(missed)
            return RIGHT_WITH_DOUBT if doubt else RIGHT, doubt or ""
    return WRONG_WITH_DOUBT if doubt else WRONG, detected.title


def checked(script, path):
    """The verdict, and its reason. A verdict on another problem is a false one."""
    report = mazes.check(path, **script.demand).as_json()
    if report["verdict"] != "none" and report.get("problem") not in (
        script.algorithm.problem,
        None,
    ):
        return "ANOTHER PROBLEM", report["convention"]["text"]
    return report["verdict"], report.get("reason", "")


def tried(seed):
    script = script_for(seed)
    with TemporaryDirectory() as folder:
        path = Path(folder, "script.py")
        path.write_text(script.source, encoding="utf-8")
        return seed, script.parts, drawn(script, path), checked(script, path)


def main(scripts, first=0):
    counts, false = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for seed, parts, (shown, note), (verdict, why) in pool.map(
            tried, range(first, first + scripts)
        ):
            truth = "fail" if parts.mistake else "pass"
            counts.update(
                [f"debug: {shown}", f"check: {'wrong' if parts.mistake else 'right'}, {verdict}"]
            )
            false += verdict not in (truth, "none") or shown == WRONG
            if shown != RIGHT:
                print(shown, seed, [*parts], note, flush=True)
            if verdict != truth:
                print(verdict.upper(), seed, [*parts], why, flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:5} {name}")
    return 1 if false else 0


if __name__ == "__main__":
    if sys.argv[1] == "--show":
        print(script_for(int(sys.argv[2])).source)
    else:
        sys.exit(main(*map(int, sys.argv[1:])))
