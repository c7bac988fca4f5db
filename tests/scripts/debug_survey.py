"""Debug many generated scripts, and count how often the right maze is found.

python -m tests.scripts.debug_survey 1000 [FIRST_SEED]
python -m tests.scripts.debug_survey --show SEED

The status is 1 if a wrong maze is drawn without doubt, or a right script is accused of a mistake.
"""

import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import mazes
from mazes.debugger.detect.detected import DetectedGraph
from mazes.debugger.picture import Picture
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from tests.scripts import build, generators
from tests.scripts.build import Generated
from tests.scripts.generators import GeneratorScript
from tests.scripts.no_maze import NO_MAZE, NoMazeScript

KINDS = {Generated: "solvers", GeneratorScript: "generators", NoMazeScript: "no maze"}
RIGHT, RIGHT_WITH_DOUBT, NOTHING = "right", "right with doubt", "nothing drawn"
WRONG_WITH_DOUBT, WRONG, ACCUSED = "wrong with doubt", "WRONG without doubt", "right script ACCUSED"
OUTCOMES = RIGHT, RIGHT_WITH_DOUBT, NOTHING, WRONG_WITH_DOUBT, WRONG, ACCUSED


def has_known_layers(parts):
    """The other solvers have more variables of cells than `Generated.layers` knows of."""
    return not (parts.second or parts.answer == "marks" or parts.answer.endswith("directions"))


def script_for(seed):
    rng = mazes.Rng(seed, "kind")
    share = rng.random()
    if share < 0.45:
        return Generated(build.choose(seed, has_known_layers), seed)
    if share < 0.8:
        return GeneratorScript(generators.choose(seed), seed)
    return NoMazeScript(rng.choice([*NO_MAZE]), seed)


def judge(script):
    """Debug a script that has no mistake. Return one of OUTCOMES, and what was not right."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "script.py")
        path.write_text(script.source, encoding="utf-8")
        with Session(ScriptProgram(str(path))) as session:
            session.wait()
    assert session.ending.status == "finished", session.ending
    detected, doubt = session.detected, session.doubt
    if session.mistakes:
        return ACCUSED, session.mistakes[0].text
    if isinstance(script, NoMazeScript):
        is_graph = isinstance(detected, DetectedGraph)
        if script.has_graph and not detected:
            return NOTHING, doubt or ""
        difference = detected and not (is_graph and script.has_graph) and f"drew {detected.title}"
    elif detected is None:
        return NOTHING, doubt or ""
    else:
        compare = _solver_facts if isinstance(script, Generated) else _generator_facts
        difference = _first_difference(compare(script, session))
    if difference:
        return WRONG_WITH_DOUBT if doubt else WRONG, difference
    return RIGHT_WITH_DOUBT if doubt else RIGHT, doubt or ""


def _first_difference(facts):
    """Each fact is its name, what was found, and what is true."""
    for name, found, true in facts:
        if found != true:
            if isinstance(true, set):
                return f"{name}: {_some(true - found)} missing, {_some(found - true)} extra"
            return f"{name}: {found}, not {true}"
    return None


def _some(items):
    return sorted(items) if 0 < len(items) < 4 else len(items)


def _solver_facts(script, session):
    detected, maze = session.detected, script.maze
    yield "variable", detected.variable, "grid"
    yield "size", (detected.width, detected.height), (maze.width, maze.height)
    yield "order", detected.order, script.order
    yield "passages", set(detected.maze.passages()), set(maze.passages())
    yield "start and goal", (detected.start, detected.goal), (maze.start, maze.goal)

    moments, cursor = script.layers(), TraceCursor(session.trace)
    cursor.seek(session.trace.steps)
    layers = Picture(cursor, detected).layers()
    shown = {_plain(layer.name): set(layer.cells) for layer in layers}
    yield "layers", set(shown), set(moments[-1])
    for name, cells in shown.items():
        yield f"cells of {name}", cells, moments[-1][name]
    peaks = {name: max(len(moment.get(name, ())) for moment in moments) for name in shown}
    yield "peaks", {_plain(name): peak for name, peak in session.peaks.items()}, peaks


def _generator_facts(script, session):
    """It may show more layers than are asked for, such as a short list of neighbours."""
    detected = session.detected
    if not set(re.findall(r"\w+", detected.variable)) & set(script.variables):
        yield "variable", detected.variable, " or ".join(script.variables)
    yield "size", (detected.width, detected.height), (script.width, script.height)
    yield "passages", set(detected.maze.passages()), script.passages

    cursor = TraceCursor(session.trace)
    picture = Picture(cursor, detected)
    steps = [step for step, place in enumerate(session.trace.places(0)) if place == script.line]
    yield f"visits to line {script.line}", len(steps), len(script.moments)
    for visit in len(steps) // 2, len(steps) - 1, 1:  # the last of these goes backwards
        cursor.seek(steps[visit])
        name = f"passages at visit {visit + 1} to line {script.line}"
        yield name, set(picture.maze.passages()), script.moments[visit]

    shown = {_plain(name) for name, peak in session.peaks.items() if peak}
    yield "layers", shown & script.layers, script.layers


def _plain(name):
    return re.sub(r"^(self|solver|maze)\.", "", name)


def _survey(seed):
    script = script_for(seed)
    try:
        outcome, detail = judge(script)
    except Exception as error:
        error.add_note(f"The seed was {seed}.")
        raise
    return seed, KINDS[type(script)], ", ".join(filter(None, script.parts)), outcome, detail


def main(scripts, first=0):
    counts = Counter()
    with ProcessPoolExecutor(2) as pool:
        for seed, kind, parts, outcome, detail in pool.map(_survey, range(first, first + scripts)):
            counts[kind, outcome] += 1
            if outcome != RIGHT:
                print(f"{seed} {outcome} ({parts}) {detail}", flush=True)
    print(" " * 20, *(f"{kind:>10}" for kind in KINDS.values()))
    for outcome in OUTCOMES:
        print(f"{outcome:20}", *(f"{counts[kind, outcome]:10}" for kind in KINDS.values()))
    return 1 if any(outcome in (WRONG, ACCUSED) for _, outcome in counts) else 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--show"]:
        print(script_for(int(sys.argv[2])).source, end="")
    else:
        sys.exit(main(*map(int, sys.argv[1:])))
