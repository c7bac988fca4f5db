"""Writing the sentence that says how a script ended, and where."""

import ast

from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.trace.events import ScriptEnding, split
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.trace import Trace

_RECENT = 50_000  # steps


def complete(ending: ScriptEnding, evidence: Evidence) -> ScriptEnding:
    """Add to what the child said: where it ended, after how many lines, and a sentence."""
    trace = evidence.trace
    step, place = evidence.raised.get(ending.exception or -2, (trace.steps, evidence.place))
    if ending.line is None and ending.status != "finished" and trace.steps:
        file, line = split(place)
        ending = ending._replace(file=file, line=line)
    ending = ending._replace(step=step, lines=trace.steps - evidence.extras)
    if ending.status == "stopped":
        return ending._replace(text=f"Stopped{_whereabouts(evidence, ending)}. {ending.text}.")
    if ending.status == "finished":
        how = f": it exited on line {split(place)[1]}" if ending.type else ""
        if not how and _only_defines(evidence):
            how = ", but never called its functions. Add a call, or try `mazes check` on it"
        return ending._replace(text=f"The script finished{how}.", type="")
    where = f" on line {ending.line}{_of(evidence, ending.file)}" if ending.line else ""
    if ending.type == "SystemExit" and ending.message.lstrip("-").isdigit():
        return ending._replace(text=f"The script exited with status {ending.message}{where}.")
    text = f"{ending.type}{where}: {ending.message}".removesuffix(": ")
    if ending.type == "ModuleNotFoundError":
        text += ". Install it, or activate the virtual environment that has it."
    return ending._replace(text=text)


def _only_defines(evidence: Evidence) -> bool:
    """Whether it printed nothing and ran none of its functions, as an answer for LeetCode does."""
    functions = [at for at, function in enumerate(evidence.trace.functions) if function.parameters]
    called = any(function in evidence.state.finished for function in functions)
    return bool(functions) and not called and not any(evidence.trace.printed)


def _of(evidence: Evidence, file: int) -> str:
    return f" of {evidence.trace.sources[file].name}" if file else ""


def _whereabouts(evidence: Evidence, ending: ScriptEnding) -> str:
    """The loop that it was going round: the smallest that holds all that it did lately."""
    trace = evidence.trace
    first = max(trace.steps - _RECENT, trace.steps // 2)
    recent = set(map(split, trace.places(first)))
    for frame in evidence.state.stack[:50]:
        if not (lines := _own_lines(trace, frame, recent)):
            continue
        around = _loops_around(evidence, frame.file, frame.line)
        whole = [e for e in around if e.lineno <= min(lines) and max(lines) <= (e.end_lineno or 0)]
        if len(evidence.state.live[frame.number]) > 1 and not whole:
            return f" in {frame.function}(), which calls itself"
        if around:
            return _in_loop(evidence, frame.file, whole[-1] if whole else around[0])
    if not ending.line:
        return ""
    if around := _loops_around(evidence, ending.file, ending.line):
        # a MemoryError leaves no frames
        return _in_loop(evidence, ending.file, around[0])
    return f" on line {ending.line}{_of(evidence, ending.file)}"


def _own_lines(trace: Trace, frame: CallFrame, places: set[tuple[int, int]]) -> set[int]:
    """Of these, the lines that are in its function, and not in another inside that."""
    code = frame.code
    body = range(code.line, code.last_line + 1)
    lines = {line for file, line in places if file == frame.file and line in body}
    for other in trace.functions:
        is_inside = other.file == frame.file and other.line in body
        if is_inside and other != code and other.name != "<module>":
            lines.difference_update(range(other.line + 1, other.last_line + 1))
    return lines


def _loops_around(evidence: Evidence, file: int, line: int) -> list[ast.stmt]:
    """The outermost first."""
    return [
        loop
        for loop in evidence.trace.sources[file].statements
        if isinstance(loop, ast.While | ast.For | ast.AsyncFor)
        if loop.lineno <= line <= (loop.end_lineno or 0)
    ]


def _in_loop(evidence: Evidence, file: int, loop: ast.stmt) -> str:
    word = "while" if isinstance(loop, ast.While) else "for"
    return f" in the {word} loop on line {loop.lineno}{_of(evidence, file)}"
