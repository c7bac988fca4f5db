"""Holds each claim in a `lost` text against plain Python's own run, and against networkx."""

import ast
import copy
import io
import re
import sys
from contextlib import redirect_stdout, suppress
from itertools import pairwise

import networkx

NAME = r"\(-?\d+, -?\d+\)|vertex \d+|\b[A-Z]\b"
PART = r"(?:[^=,(\[]|\(.*?\)|\[.*?\])+"  # an expression or a value
FAR = r"(?:in|at cost) ([\d.]+)"


class PlainRun:
    """`places` is the maze or graph by the script's names, with the cost of each move as `cost`."""

    def __init__(self, source, places, start, walls=()):
        self.lines, self.places, self.walls = source.splitlines(), places, walls
        self.least = networkx.single_source_dijkstra_path_length(places, start, weight="cost")
        self.moments = []  # before each line: its number, its variables, and its frame
        self.error = None

        def trace(frame, event, argument):
            if frame.f_code.co_filename != "<plain>" or frame.f_code.co_name[0] == "<":
                return None
            if event in ("line", "return"):
                names = frame.f_globals | {k: _kept(v) for k, v in frame.f_locals.items()}
                self.moments.append((frame.f_lineno if event == "line" else 0, names, frame))
            if len(self.moments) > 3000:
                raise TimeoutError
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            with redirect_stdout(io.StringIO()):
                exec(compile(source, "<plain>", "exec"), {"__name__": __name__})
        except Exception as error:
            self.error = f"{type(error).__name__}: {error}"
        finally:
            sys.settrace(before)

    def around(self, line):
        """The variables before and after each run of a line."""
        for at, (number, names, frame) in enumerate(self.moments):
            later = (it[1] for it in self.moments[at + 1 :] if it[2] is frame)
            if number == int(line):
                yield names, next(later, names)

    def can_cost(self, name, cost):
        """Whether some walk from the start to this place could."""
        return float(cost) >= self.least[place(name)]


def _kept(value):
    with suppress(Exception):
        return copy.deepcopy(getattr(value, "queue", value))
    return value


def place(name):
    return ast.literal_eval(name.removeprefix("vertex ")) if len(name) > 1 else name


def holds(value, wanted, depth=0):
    if value == wanted or depth > 4:
        return value == wanted
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set) or type(value).__name__ == "deque":
        parts = list(value)
    else:
        parts = [it for key, it in getattr(value, "__dict__", {}).items() if key != "parent"]
    pairs = pairwise(parts)
    return wanted in pairs or any(holds(part, wanted, depth + 1) for part in parts)


def own(names):
    return [
        value for name, value in names.items() if not name.startswith("__") and name[0].islower()
    ]


def _quote(run, line, code):
    return code.rstrip("…") in " ".join(run.lines[int(line) - 1].split())


def _test(run, line, code, outcome, values):
    said = re.findall(rf"(?:^|, )({PART}) = ({PART})", values or "")

    def is_so(names):
        with suppress(Exception):
            is_same = all(repr(eval(part, names)) == value for part, value in said)
            return is_same and str(bool(eval(code, names))) == outcome

    return _quote(run, line, code) and any(is_so(before) for before, _ in run.around(line))


def _took(run, line, taken, far, waiting, near):
    waiting = taken if waiting.startswith("another") else waiting
    was_there = (holds(own(it), place(waiting)) for it, _ in run.around(line))
    is_nearer = run.least[place(waiting)] == float(near) < float(far)
    return is_nearer and run.can_cost(taken, far) and any(was_there)


def _gave(run, line, name, value):
    value = place(value) if re.fullmatch(NAME, value) else float(value)
    before_and_after = run.around(line)
    return any(holds(own(it), value) and holds(own(it), place(name)) for _, it in before_and_after)


def _link(run, best, a, b):
    link = run.places.get_edge_data(a := place(a), b := place(b))
    return link and (not best or run.least[a] + link["cost"] == run.least[b])


def _sum(run, whole, first, name, step):
    return float(whole) == float(first) + float(step) and run.can_cost(name, first)


def _untried(run, a, b, line, others):
    tried = set(map(place, re.findall(NAME, others or "")))
    return place(b) not in tried and any(holds(own(it), place(a)) for it, _ in run.around(line))


def _put(run, line, name, layer):
    return any(
        holds(eval(layer, it), place(name)) or "[" in run.lines[int(line) - 1]
        for _, it in run.around(line)
    )


def _dropped(run, name, line, layer):
    cells = ([{entry[0] for entry in it[layer]} for it in both] for both in run.around(line))
    return any(place(name) in before - after for before, after in cells)


def _jump(run, name, line, a, b):
    lists = (it[name] for _, it in run.around(line))
    return not run.places.has_edge(place(a), place(b)) and any(
        holds(it, (place(a), place(b))) for it in lists
    )


CLAIMS = {
    r"ine (\d+), `(.*?)`": _quote,
    r"ine (\d+)[^`.]*?[:,] `([^`]*)` was (True|False)(?: \((.*?)\)\.)?": _test,
    rf"ine (\d+)(?:, `.*?`,)? took ({NAME}), .*?{FAR}, while ({NAME}|another).*? {FAR}": _took,
    rf"ine (\d+), `[^`]*`, gave ({NAME}) the (?:number|priority|parent) ({NAME}|\d+)": _gave,
    rf"A (best )?route goes (?:on )?from ({NAME}) to ({NAME})": _link,
    rf"(?:comes to|route costs) (\d+): (\d+) to reach ({NAME}), and (\d+)": _sum,
    rf"from ({NAME}) to ({NAME}), but the loop on line (\d+) never.*?\.( It .*?\.)?": _untried,
    rf"ine (\d+) (?:had )?put ({NAME}) in ([\w.]*\w)": _put,
    rf"({NAME}) is on a [a-z ]+, but line (\d+), `.*?`, dropped it from (\w+)": _dropped,
    rf"the list (\w+), last changed on line (\d+),.* jumps from ({NAME}) to ({NAME})": _jump,
    rf"({NAME}) is a wall": lambda run, name: place(name) in run.walls,
    rf"({NAME}) is outside": lambda run, name: place(name) not in {*run.walls, *run.places},
    rf"search (?:had )?reached (?:its goal, )?({NAME})[a-z, ]*? {FAR}": lambda run, name, far: (
        run.can_cost(name, far)
    ),
    rf"No route reaches ({NAME})": lambda run, name: place(name) not in run.least,
    rf"while ({NAME}), which is on": lambda run, name: place(name) in run.least,
    r"raised (\w+: [^.(]*\w)": lambda run, error: run.error.startswith(error),
    r"Line (\d+) sets (\w+)": lambda run, line, name: _quote(run, line, f"{name} ="),
}


def false_claims(text, run):
    """There must be some claim that could be tested."""
    found = [
        (match, is_true) for form, is_true in CLAIMS.items() for match in re.finditer(form, text)
    ]
    assert found, text
    return [match[0] for match, is_true in found if not is_true(run, *match.groups())]
