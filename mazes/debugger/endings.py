"""Putting the end of a run into words."""

import ast

from mazes.debugger.detect.evidence import Survey
from mazes.debugger.trace.events import Ending, split

_RECENT = 50_000  # steps


def complete(ending: Ending, survey: Survey) -> Ending:
    """Add to what the child said: where it ended, after how many lines, and a sentence."""
    recording = survey.recording
    step, place = survey.raised.get(ending.exception or -2, (recording.steps, survey.place))
    if ending.line is None and ending.status != "finished" and recording.steps:
        file, line = split(place)
        ending = ending._replace(file=file, line=line)
    ending = ending._replace(step=step, lines=recording.steps - survey.extras)
    if ending.status == "stopped":
        return ending._replace(text=f"Stopped{_whereabouts(survey, ending)}. {ending.text}.")
    if ending.status == "finished":
        how = f": it exited on line {split(place)[1]}" if ending.type else ""
        if not how and _only_defines(survey):
            how = ", but never called its functions. Add a call, or try `mazes check` on it"
        return ending._replace(text=f"The script finished{how}.", type="")
    where = f" on line {ending.line}{_of(survey, ending.file)}" if ending.line else ""
    if ending.type == "SystemExit" and ending.message.lstrip("-").isdigit():
        return ending._replace(text=f"The script exited with status {ending.message}{where}.")
    text = f"{ending.type}{where}: {ending.message}".removesuffix(": ")
    if ending.type == "ModuleNotFoundError":
        text += ". Install it, or activate the virtual environment that has it."
    return ending._replace(text=text)


def _only_defines(survey: Survey) -> bool:
    """Whether it printed nothing and ran none of its functions, as an answer for LeetCode does."""
    functions = [at for at, each in enumerate(survey.recording.functions) if each.parameters]
    called = any(each in survey.state.finished for each in functions)
    return bool(functions) and not called and not any(survey.recording.printed)


def _of(survey: Survey, file: int) -> str:
    return f" of {survey.recording.sources[file].name}" if file else ""


def _whereabouts(survey: Survey, ending: Ending) -> str:
    """The loop that it was going round: the smallest that holds all that it did lately."""
    recording = survey.recording
    first = max(recording.steps - _RECENT, recording.steps // 2)
    recent = set(map(split, recording.places(first)))
    for frame in survey.state.stack[:50]:
        code = frame.code
        inner = [
            each
            for each in recording.functions
            if each.file == frame.file and each != code and each.name != "<module>"
            if code.line <= each.line <= code.last_line
        ]
        lines = [
            line
            for file, line in recent
            if file == frame.file and code.line <= line <= code.last_line
            if not any(each.line < line <= each.last_line for each in inner)
        ]
        if not lines:
            continue
        around = _loops_around(survey, frame.file, frame.line)
        whole = [e for e in around if e.lineno <= min(lines) and max(lines) <= (e.end_lineno or 0)]
        if len(survey.state.live[frame.number]) > 1 and not whole:
            return f" in {frame.function}(), which calls itself"
        if around:
            return _in_loop(survey, frame.file, whole[-1] if whole else around[0])
    if not ending.line:
        return ""
    if around := _loops_around(survey, ending.file, ending.line):  # a MemoryError leaves no frames
        return _in_loop(survey, ending.file, around[0])
    return f" on line {ending.line}{_of(survey, ending.file)}"


def _loops_around(survey: Survey, file: int, line: int) -> list[ast.stmt]:
    """The outermost first."""
    return [
        loop
        for loop in survey.recording.sources[file].statements
        if isinstance(loop, ast.While | ast.For | ast.AsyncFor)
        if loop.lineno <= line <= (loop.end_lineno or 0)
    ]


def _in_loop(survey: Survey, file: int, loop: ast.stmt) -> str:
    word = "while" if isinstance(loop, ast.While) else "for"
    return f" in the {word} loop on line {loop.lineno}{_of(survey, file)}"
