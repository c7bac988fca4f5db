"""Checking a file, a function, a program, or many files at once."""

import glob
import os
import re
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from typing import Any

from mazes.checker import losing
from mazes.checker.examiner import Examiner
from mazes.checker.marking import Finding, mark
from mazes.checker.options import CheckOptions
from mazes.checker.report import Report
from mazes.checker.results import Result
from mazes.checker.subjects.base import Subject
from mazes.checker.subjects.discovery import reference_for, subjects_in
from mazes.checker.subjects.parties import Party
from mazes.checker.subjects.program import Program, convention_for
from mazes.core.errors import Flaw, MazeError
from mazes.running import user_files
from mazes.running.conventions.solvers import NoConvention
from mazes.system import files, progress

# What a student may hand in, as a maze or a note is not
_HANDED_IN = re.compile(r"(?i)\.(py|py\.txt|ipynb|zip|rar|7z|gz|java|c|cpp|js|pdf|docx)$")


def check_function(function: Callable[..., Any], options: CheckOptions) -> Report:
    name, examiner = getattr(function, "__name__", "solver"), Examiner(options, in_worker=False)
    find = partial(subjects_in, function, reference_for(options, in_worker=False))
    return _check(name, examiner, find, _reporting(name))


def check_program(command: str, options: CheckOptions) -> Report:
    if options.against or options.hints.problem not in (None, "route"):
        raise MazeError("--run only checks a route through a maze. Drop --against and --problem.")
    program = Program(command, convention_for(options.hints))
    return _check(command, Examiner(options), lambda examiner: [program], _reporting(command))


def files_at(path: str, alone: bool = True) -> list[str]:
    """A folder stands for the submissions in it: files, and students' folders.

    If it has none, and is not named `alone`, it is itself a student's.
    """
    if not os.path.isdir(path):
        return [path]
    names = [name for name in _entries(path) if os.path.isdir(name) or _HANDED_IN.search(name)]
    if alone and not names:
        raise MazeError(f"There is no .py file in {path}. Name the folder that holds them.")
    return names or [path]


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
            raise NoConvention(f"{name} is not a .py file. Make it one, or use --run COMMAND.")
        return [name]
    paths = _entries(name)
    for path in paths:
        paths += _entries(path) if os.path.isdir(path) and not os.path.islink(path) else []
    if scripts := [path for path in paths if path.lower().endswith(".py") and os.path.isfile(path)]:
        return scripts
    raise NoConvention(f"There is no .py file in {name}.")


def check_files(names: list[str], options: CheckOptions) -> Generator[Report, None, None]:
    """A report for each submission, in order. There is a child at work on each core."""
    if len(names) == 1 and not os.path.isdir(names[0]):
        _scripts_of(names[0])  # a bad name is then the user's mistake, and not a student's
    if callable(options.against):
        raise MazeError(
            "A file is checked in another process, so its reference must be a file too."
        )
    right = reference_for(options)
    shares = [0.0] * len(names)
    examiners = [Examiner(options) for _ in names]

    def work(at: int) -> Report:
        report = _check_submission(names[at], right, examiners[at], partial(shares.__setitem__, at))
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
    name: str, right: Party | None, examiner: Examiner, on_progress: Callable[[float], None]
) -> Report:
    """Of a student's several files, those in which no solver is found are only remarked on."""
    try:
        scripts = _scripts_of(name)
    except NoConvention as error:
        return Report(name, [_unchecked(name, error)], examiner.options)
    name = scripts[0] if len(scripts) == 1 else name
    findings, left_out = [], []
    reports = [
        _check(name, examiner, partial(subjects_in, path, right), on_progress) for path in scripts
    ]
    has_solver = any(_kind_of(report) == "solver" for report in reports)
    for path, report in zip(scripts, reports, strict=True):
        found = report.findings
        if has_solver and _kind_of(report) == "generator":
            continue  # it only makes mazes for the solver, and may be meant to leave loops
        if found[0].subject or found[0].verdict == "fail" or len(scripts) == 1:
            findings += found
        else:
            left_out.append(os.path.relpath(path, name))
    if any(finding.subject for finding in findings):  # then a broken file may be only a draft
        findings = [one if one.subject else one._replace(verdict="none") for one in findings]
    remark = f"No solver that can be called was found in {', '.join(left_out)}."
    if left_out:
        findings = [finding._replace(remarks=(*finding.remarks, remark)) for finding in findings]
    return Report(name, findings or [_unchecked(name, NoConvention(remark))], examiner.options)


def _kind_of(report: Report) -> str | None:
    """Of what was written in its own way. A generator for our Maze is always meant."""
    subject = report.findings[0].subject
    return subject.kind if subject and (subject.is_learned or subject.kind == "solver") else None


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
                finding, options = mark(examiner, subject, on_progress), examiner.options
                findings.append(losing.with_lost(finding, options) if options.explains else finding)
            except MazeError as error:
                findings.append(_unchecked(name, error))
    return Report(name, findings, examiner.options)


def _unchecked(name: str, error: MazeError) -> Finding:
    """Broken Python is a failure. Sound Python that we can't call is not."""
    path = user_files.split(name)[0]
    reason = str(error).replace(f"{path}, ", "", 1).replace(f"{path} has", "it has", 1)
    verdict = "none" if isinstance(error, NoConvention) else "fail"
    return Finding(verdict, failure=Result(Flaw.UNUSABLE, reason))
