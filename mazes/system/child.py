"""A process for a user's code, so that a hang, a crash or a memory leak is never ours.

It guards against mistakes, not malice: it is no sandbox.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from queue import Empty, Queue, SimpleQueue
from typing import IO, Any

from mazes.core.errors import MazeError
from mazes.system import files
from mazes.system.channel import Channel, Crash, pack

MEMORY = 2 * 2**30
_AHEAD = 8  # messages that may wait unread; after that, and a pipe's worth, the child waits
_SLICE = 0.05  # seconds; on Windows, Ctrl-C can't break into a wait
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

# Our package is loaded by its path: its parent folder may hold our dependencies too.
_START = """\
import sys
if not sys.flags.safe_path: del sys.path[0]
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("mazes", sys.argv[1])
sys.modules["mazes"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["mazes"])
from mazes.system.channel import serve
serve(*map(int, sys.argv[2:]))
"""

Stream = int | IO[Any] | None


class Ended(Exception):
    """The child is dead, and all its messages have been read."""

    def __init__(self, status: int) -> None:
        self.status = status
        if status >= 0:
            super().__init__(f"exited with status {status}")
        else:
            names = {number.value: number.name for number in signal.Signals}
            super().__init__(f"was killed by {names.get(-status, f'signal {-status}')}")


class Child:
    """Calls `target`, written "module:function", with a Channel and `arguments`.

    The streams are as for Popen, and `env` adds to the environment. The child, and whatever it
    starts, is killed when this is closed or forgotten, or when we die in any way.
    """

    def __init__(
        self,
        target: str,
        *arguments: object,
        stdin: Stream = subprocess.DEVNULL,
        stdout: Stream = subprocess.DEVNULL,
        stderr: Stream = subprocess.DEVNULL,
        env: Mapping[str, str] | None = None,
        memory: int = MEMORY,
        executable: str | None = None,
    ) -> None:
        command = [executable or python(), "-c", _START, os.path.join(_PACKAGE, "__init__.py")]
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        try:
            self._process, channel, self._kill = _start(
                command, memory, env={**os.environ, **(env or {})}, **streams
            )
        except OSError as error:
            cure = "Close some programs, and try again."
            raise MazeError(f"Can't start {command[0]}: {error.strerror}. {cure}") from None
        self.pid = self._process.pid
        self._inbox: Queue[bytearray | None] = Queue(_AHEAD)
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._over = False
        closed = threading.Event()
        self._close = weakref.finalize(self, _close, self._kill, closed, self._inbox, self._outbox)
        threading.Thread(target=_read, args=(channel, self._inbox, closed), daemon=True).start()
        threading.Thread(target=_write, args=(channel, self._outbox), daemon=True).start()
        self.send((target, memory))
        self.send(arguments)

    def send(self, message: object) -> None:
        """Send plain data. It never waits, and a dead child ignores it."""
        self._outbox.put(pack(message))

    def receive(self, timeout: float | None = 0.0) -> Any:
        """The next message, or None if none comes within `timeout` seconds. Raises Ended."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            wait = min(max(deadline - time.monotonic(), 0), _SLICE)
            if self._over:
                with suppress(subprocess.TimeoutExpired):
                    raise Ended(self._process.wait(wait))
            elif (message := self._next(wait)) is not None:
                return message
            if time.monotonic() >= deadline:
                return None

    def _next(self, wait: float) -> Any:
        try:
            data = self._inbox.get(timeout=wait)
        except Empty:
            if self._process.poll() is not None:
                self._kill()  # a process that it left behind may be holding the pipe open
            return None
        if data is None:
            self._over = True
            return None
        if isinstance(message := pickle.loads(data), Crash):
            raise RuntimeError(f"Mazes failed in its child process:\n{message.trace}")
        return message

    def close(self) -> None:
        self._over = True
        self._close()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def python() -> str:
    """The Python of the active virtual environment, so that users' imports work; or ours."""
    windows = sys.platform == "win32"
    if home := os.environ.get("VIRTUAL_ENV"):
        path = os.path.join(home, r"Scripts\python.exe" if windows else "bin/python")
        if home == sys.prefix:
            return sys.executable
        if problem := _unfit(path):
            cure = "Run `deactivate`, or activate one made with Python 3.11 or later."
            raise MazeError(f"The active virtual environment, {home}, {problem}. {cure}")
        return path
    if sys.prefix != (home := os.environ.get("CONDA_PREFIX", sys.prefix)):
        path = os.path.join(home, "python.exe" if windows else "bin/python")
        if not _unfit(path):  # conda activates itself unasked, so an old one is passed over
            return path
    return sys.executable


@cache
def _unfit(path: str) -> str | None:
    """Why this Python can't run our package, if it can't."""
    ask = [path, "-S", "-c", "import sys; print('%d %d' % sys.version_info[:2])"]
    try:
        answer = subprocess.check_output(
            ask, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=30
        )
        major, minor = map(int, answer.split())
    except (OSError, ValueError, subprocess.SubprocessError):
        return "has no Python that runs"
    return f"has Python {major}.{minor}, which is too old" if (major, minor) < (3, 11) else None


def _start(
    command: list[str], memory: int, **options: Any
) -> tuple["subprocess.Popen[bytes]", Channel, Callable[[], None]]:
    """The process, our end of its channel, and a function that kills it with its descendants."""
    files.hold_standard_streams()
    with ExitStack() as theirs, ExitStack() as killing:
        (incoming, their_outgoing), (their_incoming, outgoing) = os.pipe(), os.pipe()
        pipes = [their_incoming, their_outgoing]
        for pipe in pipes:
            theirs.callback(os.close, pipe)
        if sys.platform == "win32":
            import msvcrt

            from mazes.system import windows

            handles = [*map(msvcrt.get_osfhandle, pipes), windows.new_job(memory)]
            for handle in handles:
                os.set_handle_inheritable(handle, True)
            process = subprocess.Popen(
                [*command, *map(str, handles)],
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # Ctrl-C is for us
                **options,
            )
            killing.callback(process.wait)
            killing.callback(process.kill)  # it may not have joined the job yet
            killing.callback(windows.end_job, handles[-1])
        else:
            process = subprocess.Popen(
                [*command, *map(str, pipes), "0"], pass_fds=pipes, start_new_session=True, **options
            )
            killing.callback(process.wait)
            killing.callback(process.kill)
            # Our death closes this shell's input, even by SIGKILL. A thread in the child would
            # not do: it gets no turn during one long call such as 9**9**9.
            guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -9 -{process.pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            killing.callback(guard.communicate, b"\n")
        return process, Channel(incoming, outgoing), killing.pop_all().close


def _read(channel: Channel, inbox: "Queue[bytearray | None]", closed: threading.Event) -> None:
    with suppress(EOFError, OSError):
        while not closed.is_set():
            inbox.put(channel.read())
    os.close(channel.incoming)
    inbox.put(None)


def _write(channel: Channel, outbox: "SimpleQueue[bytes | None]") -> None:
    with suppress(OSError):
        while packed := outbox.get():
            channel.write(packed)
    os.close(channel.outgoing)


def _close(
    kill: Callable[[], None],
    closed: threading.Event,
    inbox: "Queue[bytearray | None]",
    outbox: "SimpleQueue[bytes | None]",
) -> None:
    closed.set()
    kill()
    outbox.put(None)
    with suppress(Empty):
        while True:  # make room, so that the reading thread can end
            inbox.get_nowait()
