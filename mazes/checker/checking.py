"""Checking a file, a function, a program, or many files at once."""

import glob
import os
import re
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from typing import Any

from mazes.checker.examiner import Examiner
from mazes.checker.marking import Finding, mark
from mazes.checker.options import CheckOptions
from mazes.checker.report import Report
from mazes.checker.results import Result
from mazes.checker.subjects.base import Subject
from mazes.checker.subjects.discovery import subjects_in
from mazes.checker.subjects.program import Program, convention_for
from mazes.core.errors import Flaw, MazeError
from mazes.running import user_files
from mazes.running.conventions.solvers import NoConvention
from mazes.system import files, progress

_HANDED_IN = re.compile(r"\.(py|py\.txt|ipynb|zip)$", re.IGNORECASE)  # and not a maze or a note


def check_function(function: Callable[..., Any], options: CheckOptions) -> Report:
    name, examiner = getattr(function, "__name__", "solver"), Examiner(options, in_worker=False)
    return _check(name, examiner, partial(subjects_in, function), _reporting(name))


def check_program(command: str, options: CheckOptions) -> Report:
    program = Program(command, convention_for(options.hints))
    return _check(command, Examiner(options), lambda examiner: [program], _reporting(command))


def files_at(path: str) -> list[str]:
    """A folder stands for the submissions in it: files, and students' folders."""
    entries = _entries(path) if os.path.isdir(path) else []
    return [name for name in entries if os.path.isdir(name) or _HANDED_IN.search(name)] or [path]


def _entries(folder: str) -> list[str]:
    """What is in a folder, but for what tools leave there."""
    found = sorted(glob.glob(os.path.join(glob.escape(folder), "*")))
    return [
        path
        for path in found
        if os.path.basename(path) not in ("__pycache__", "__MACOSX")
        if not os.path.exists(os.path.join(path, "pyvenv.cfg"))
    ]


def _scripts_of(name: str) -> list[str]:
    """The files of one submission. Raises NoConvention if there are none that can be read."""
    if not os.path.isdir(name):
        path = user_files.split(name)[0]
        if os.path.exists(path) and not os.path.isfile(path):  # reading a pipe would never end
            raise NoConvention(f"{path} is not an ordinary file.")
        try:
            files.read(path)
        except MazeError as error:
            raise NoConvention(str(error)) from None
        if not user_files.NAME.fullmatch(name):
            raise NoConvention(
                f"{name} is not a .py file. For another language, use --run COMMAND."
            )
        return [name]
    folders = [name]
    for folder in folders:  # the nearest that has any
        entries = _entries(folder)
        if scripts := [path for path in entries if _is_script(path)]:
            return scripts
        folders += (path for path in entries if os.path.isdir(path) and not os.path.islink(path))
    raise NoConvention(f"There is no .py file in {name}.")


def _is_script(path: str) -> bool:
    return path.lower().endswith(".py") and os.path.isfile(path)


def check_files(names: list[str], options: CheckOptions) -> Generator[Report, None, None]:
    """A report for each submission, in order. There is a child at work on each core."""
    if len(names) == 1:
        _scripts_of(names[0])  # a bad name is then the user's mistake, and not a student's
    shares = [0.0] * len(names)
    examiners = [Examiner(options) for _ in names]

    def work(at: int) -> Report:
        report = _check_submission(names[at], examiners[at], partial(shares.__setitem__, at))
        shares[at] = 1
        return report

    doing = f"Checking {names[0]}" if len(names) == 1 else f"Checking {len(names)} files"
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    try:
        for future in [pool.submit(work, at) for at in range(len(names))]:
            while not wait([future], timeout=0.1).done:
                progress.report(doing, sum(shares) / len(names))
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for examiner in examiners:
            examiner.cancel()


def _check_submission(
    name: str, examiner: Examiner, on_progress: Callable[[float], None]
) -> Report:
    """Of a student's several files, those that hold no solver are left out."""
    try:
        scripts = _scripts_of(name)
    except NoConvention as error:
        return Report(name, [_unchecked(name, error)], examiner.options)
    name = scripts[0] if len(scripts) == 1 else name
    reports = [_check(name, examiner, partial(subjects_in, path), on_progress) for path in scripts]
    findings = [finding for report in reports for finding in report.findings]
    judged = [finding for finding in findings if finding.subject or finding.verdict == "fail"]
    return Report(name, judged if len(scripts) > 1 and judged else findings, examiner.options)


def _reporting(name: str) -> Callable[[float], None]:
    return lambda share: progress.report(f"Checking {name}", share)


def _check(
    name: str,
    examiner: Examiner,
    find: Callable[[Examiner], list[Subject]],
    on_progress: Callable[[float], None],
) -> Report:
    findings = []
    with closing(examiner):
        try:
            subjects = find(examiner)
        except MazeError as error:
            return Report(name, [_unchecked(name, error)], examiner.options)
        for subject in subjects:
            try:
                findings.append(mark(examiner, subject, on_progress))
            except MazeError as error:
                findings.append(_unchecked(name, error))
    return Report(name, findings, examiner.options)


def _unchecked(name: str, error: MazeError) -> Finding:
    """Broken Python is a failure. Sound Python that we can't call is not."""
    path = user_files.split(name)[0]
    reason = str(error).replace(f"{path}, ", "", 1).replace(f"{path} has", "it has", 1)
    verdict = "none" if isinstance(error, NoConvention) else "fail"
    return Finding(verdict, failure=Result(Flaw.UNUSABLE, reason))
