"""The text that describes one step of a script: its variables, its calls, and what went wrong."""

import ast
import re
from functools import lru_cache

from mazes.core.grid import Cell
from mazes.debugger.review import Mistake
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor, Variable
from mazes.debugger.trace.events import FunctionInfo
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.trace import Source, Trace
from mazes.render import listing, text
from mazes.render.palette import ACCENT, FAINT, ILL, PLAIN, STAR, WELL, Style
from mazes.render.text import Row, Span

NAME = Style(ACCENT)
_BOTH_ENDS = 2000  # items: the end of a longer container takes too long to reach
_DICTS = ("dict", "defaultdict", "OrderedDict", "Counter")


def conclusion(session: Session, step: int = 0) -> str:
    if session.detected:
        shown = session.detected.at(step)
        return f"{shown.title} (in doubt)" if shown.doubt else shown.title
    return "" if session.busy else "no maze or graph found"


def doubt(session: Session, step: int) -> str | None:
    """About the maze that is shown at this step, or about showing none."""
    return session.detected.at(step).doubt if session.detected else session.doubt


def source_line(trace: Trace, file: int, line: int) -> str:
    lines = listing.whole(trace.sources[file].text).lines
    return lines[line - 1].text.strip() if 0 < line <= len(lines) else ""


def place(session: Session, cursor: TraceCursor) -> tuple[int, int]:
    """The file and line to light. After an error that is the error's, even if a `finally` ran."""
    ending, is_last = session.ending, cursor.step == session.trace.steps - 1
    if ending and ending.status == "error" and ending.line and is_last:
        return ending.file, ending.line
    if cursor.stack and not cursor.state.stack:  # the run is over
        return cursor.stack[-1].file, cursor.stack[-1].line
    return cursor.file, cursor.line


def call_name(cursor: TraceCursor, frame: CallFrame) -> str:
    if frame.function == "<module>":
        return cursor.trace.sources[frame.file].name
    return f"{frame.function}()"


def variables(
    cursor: TraceCursor, frame: CallFrame | None = None, width: int = 200
) -> list[Variable]:
    """Without functions, classes and modules."""
    return [variable for variable in cursor.variables(frame, width) if not variable.is_definition]


def globals_used(cursor: TraceCursor, frame: CallFrame, width: int) -> list[Variable]:
    """The globals that the frame's function names, since many scripts keep their state there."""
    module = cursor.state.module_of(frame)
    if not module or module is frame:
        return []
    names = _outer_names(cursor.trace.sources[frame.file], frame.code)
    return [it for it in cursor.variables(module, width, names) if not it.is_definition]


@lru_cache(maxsize=256)
def _outer_names(source: Source, code: FunctionInfo) -> frozenset[str]:
    names = (node for node in source.nodes if isinstance(node, ast.Name))
    inside = (name.id for name in names if code.line <= name.lineno <= code.last_line)
    return frozenset(inside) - set(code.variables)


def variable_row(cursor: TraceCursor, variable: Variable, name_room: int, room: int) -> Row:
    return variable_rows(cursor, variable, name_room, room, 1)[0]


def variable_rows(
    cursor: TraceCursor, variable: Variable, name_room: int, room: int, most: int
) -> list[Row]:
    """As many as it needs, up to `most`."""
    name = text.clip(variable.name, max(name_room, room // 2))
    name += " " * (name_room - text.width(name))
    size = f"  len {variable.size:,}" if variable.size else ""
    across = max(1, room - text.width(name) - 2)
    length = most * across - len(size)
    lines = _folded(shortened(cursor, variable, length), across, len(size))
    while len(lines) > most > 1:  # some room is lost at the end of each
        length -= across // 3 + 1
        lines = _folded(shortened(cursor, variable, max(length, 1)), across, len(size))
    style = STAR if variable.changed else PLAIN
    lead = (f"*{name} ", STAR) if variable.changed else (f" {name} ", NAME)
    rows: list[Row] = [[(" " * (text.width(name) + 2), PLAIN), (line, style)] for line in lines]
    rows[0][0] = lead
    rows[-1].append((size, FAINT))
    return rows


def _folded(value: str, across: int, after: int) -> list[str]:
    """Between its outermost items, where it can be. The last line leaves room for `after`."""
    lines = []
    while text.width(value) > max(across - after, 1):
        fitting = text.clip(value + "  ", across + 1)[:-1] or value[0]
        depth, commas = 0, []
        for at, letter in enumerate(fitting):
            depth += (letter in "([{") - (letter in ")]}")
            if letter == "," and 2 * at > len(fitting):
                commas.append((-depth, at + 1))
        end = max(commas)[1] if commas else len(fitting)
        lines.append(value[:end])
        value = value[end:].lstrip(" ")
    return [*lines, value]


def shortened(cursor: TraceCursor, variable: Variable, room: int) -> str:
    """A container that is too long loses its middle, since its ends are where things happen."""
    whole, size = variable.text, variable.size or 0
    opening = re.match(r"(\w+\()?[\[{]|\(", whole)
    if text.width(whole) <= room or not opening or not 2 < size <= _BOTH_ENDS:
        return text.clip(whole, room)
    closing = {"(": ")", "[": "]", "{": "}"}[opening[0][-1]] + (")" if opening[1] else "")

    def item(child: Variable) -> str:
        return f"{child.name[1:-1]}: {child.text}" if variable.kind in _DICTS else child.text

    most = min(size // 2, room // 8 + 1, 200)
    first, last = (cursor.children(variable, at, most, room + 1) for at in (0, size - most))
    first_items, last_items = list(map(item, first)), list(map(item, last))
    for kept in range(2 * most, 1, -1):
        items = [*first_items[: (kept + 1) // 2], "…", *last_items[-(kept // 2) :]]
        if text.width(short := opening[0] + ", ".join(items) + closing) <= room:
            return short
    return text.clip(whole, room)


def problem_steps(session: Session) -> list[int]:
    """The steps at which a mistake was noticed, or the run went wrong."""
    steps = {mistake.step for mistake in session.mistakes}
    if session.lost:
        steps.add(session.lost.step)
    if session.ending and session.ending.went_wrong:
        steps.add(session.ending.step)
    return sorted(steps)


def problem_style(session: Session) -> Style:
    """Of the marks at those steps. That a route is not the shortest need not be a mistake."""
    is_fact = session.lost and not (session.lost.is_mistake or session.mistakes)
    return STAR if is_fact else ILL


def mistake_at(session: Session, step: int) -> Mistake | None:
    return next((mistake for mistake in session.mistakes if mistake.step == step), None)


def cell_to_point_out(session: Session, step: int) -> Cell | None:
    found = (
        session.lost if session.lost and session.lost.step == step else mistake_at(session, step)
    )
    return found.cell if found else None


def outcome(session: Session) -> Span | None:
    """How the run ended. A solver that we called has a verdict on its answer."""
    if not (ending := session.ending):
        return None
    words = ending.result.text if ending.result else ending.text
    return words, ILL if ending.went_wrong else WELL


def happening(session: Session, cursor: TraceCursor) -> Span | None:
    """What is special about this step, if anything is."""
    ending, step = session.ending, cursor.step
    if (lost := session.lost) and lost.step == step:
        return lost.text, ILL if lost.is_mistake else STAR
    if ending and step in (ending.step, session.trace.steps - 1):
        return outcome(session)
    if mistake := mistake_at(session, step):
        return mistake.text, ILL
    if cursor.raised:
        return cursor.raised, STAR
    return None
