"""The figures that are taken from the program in a terminal."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory

import psutil

from benchmarks import jobs
from benchmarks.figure import Figure, in_turn, within
from mazes.render.camera import ZOOMS

_IDLE_SECONDS = 5
_RELEASE = "898d986"  # the commit whose playback ours must keep up with


@contextmanager
def started(*words: str) -> Iterator[tuple[int, int]]:
    """Python in a 200x50 terminal: the terminal's end of it, and the process's id."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (50, 200))
    with TemporaryDirectory() as state:
        settings = os.environ | {"TERM": "xterm-256color", "XDG_STATE_HOME": state}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile all it imports
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = subprocess.Popen([sys.executable, *words], env=settings, **streams)
        os.close(theirs)
        try:
            yield ours, process.pid
        finally:
            process.kill()
            process.wait()
            os.close(ours)


def await_text(terminal: int, pattern: bytes) -> "re.Match[bytes]":
    seen = b""
    while not (found := re.search(pattern, seen)):
        if not select.select([terminal], [], [], 120)[0]:
            raise SystemExit(f"{pattern!r} never came to the screen.")
        seen = seen[-100:] + os.read(terminal, 1 << 16)
    return found


def until(pattern: bytes, *words: str) -> float:
    began = time.perf_counter()
    with started(*words) as (terminal, _):
        await_text(terminal, pattern)
        return time.perf_counter() - began


def playback(program: str, path: str) -> float:
    with started(program, "solve", path, "--animate", "--speed", "inf") as (terminal, _):
        await_text(terminal, b"top speed")
        began = time.perf_counter()
        await_text(terminal, b"Solved in")
        return time.perf_counter() - began


def playback_against_release(path: str) -> Iterator[Figure]:
    work = f"playback at top speed: time against release {_RELEASE}"
    with TemporaryDirectory() as folder:
        archive = f"{folder}/release.zip"
        command = "git", "archive", "--output", archive, _RELEASE, "maze.py", "mazes"
        if not shutil.which("git") or subprocess.run(command, capture_output=True).returncode:
            print(f"{work}: skipped, as git can't find that commit in this clone")
            return
        shutil.unpack_archive(archive, folder)
        ours, released = in_turn(
            partial(playback, "maze.py", path), partial(playback, f"{folder}/maze.py", path)
        )
    yield within(work, ours, released, 1)


def frame(*words: str) -> float:
    with started("-m", "benchmarks.frames", *words) as (terminal, _):
        return float(await_text(terminal, rb"took (\S+) s")[1])


def idle_share(keys: bytes, *words: str) -> float:
    with started("maze.py", *words) as (terminal, pid):
        await_text(terminal, b"quit")
        os.write(terminal, keys)
        while select.select([terminal], [], [], 0.5)[0]:
            os.read(terminal, 1 << 16)
        before = sum(psutil.Process(pid).cpu_times()[:2])
        time.sleep(_IDLE_SECONDS)
        return float(sum(psutil.Process(pid).cpu_times()[:2]) - before) / _IDLE_SECONDS


def figures() -> Iterator[Figure]:
    path = jobs.maze_file("prim", 1000)
    yield from playback_against_release(path)
    for zoom in ZOOMS:
        large, small = in_turn(partial(frame, zoom, path), partial(frame, zoom))
        yield within(f"one frame, {zoom}: 1000x1000 against a windowful", large, small, 2)
    carving = "maze.py", "generate", "--animate", "--size"
    firsts = (partial(until, b"playing", *carving, size) for size in ("1000x1000", "20x20"))
    yield within("first frame: 1000x1000 against 20x20", *in_turn(*firsts, rounds=15), 2)
    starts = partial(until, b"Save", "maze.py"), partial(until, b"1", "-c", "print(1)")
    yield within("the menu on screen: against Python's own start", *in_turn(*starts, rounds=15), 5)
    for work, keys, command in ("paused", b" ", "generate --animate"), ("playing", b"sd", "play"):
        share = idle_share(keys, *command.split())
        yield Figure(f"{work}, with no key pressed: share of a core", 100 * share, "%", at_most=1)
