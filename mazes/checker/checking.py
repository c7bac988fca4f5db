"""Checking a file, a function, a program, or many files at once."""

import glob
import os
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


def check_function(function: Callable[..., Any], options: CheckOptions) -> Report:
    name, examiner = getattr(function, "__name__", "solver"), Examiner(options, in_worker=False)
    return _check(name, examiner, partial(subjects_in, function), _reporting(name))


def check_program(command: str, options: CheckOptions) -> Report:
    program = Program(command, convention_for(options.hints))
    return _check(command, Examiner(options), lambda examiner: [program], _reporting(command))


def files_at(path: str) -> list[str]:
    """A folder stands for the .py files in it."""
    if not os.path.isdir(path):
        return [path]
    if names := sorted(glob.glob(os.path.join(glob.escape(path), "*.py"))):
        return names
    raise MazeError(f"There is no .py file in {path}. Name the folder that holds them.")


def check_files(names: list[str], options: CheckOptions) -> Generator[Report, None, None]:
    """A report for each FILE.py[:FUNCTION], in order. There is a child at work on each core."""
    for name in names:
        files.read(user_files.split(name)[0])
        if not user_files.NAME.fullmatch(name):
            raise MazeError(f"{name} is not a .py file. For another language, use --run COMMAND.")
    shares = [0.0] * len(names)
    examiners = [Examiner(options) for _ in names]

    def work(at: int) -> Report:
        find = partial(subjects_in, names[at])
        report = _check(names[at], examiners[at], find, partial(shares.__setitem__, at))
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
