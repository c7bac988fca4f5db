"""Sending messages to and from a child process, and what the child does on starting."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

_HEADER = 8  # bytes, which give the length of the message that follows


class Crash(NamedTuple):
    """The last message of a child in which our own code failed."""

    trace: str


def pack(message: object) -> bytes:
    data = pickle.dumps(message, protocol=5)  # the two sides may be different Pythons
    return len(data).to_bytes(_HEADER) + data


class Channel:
    """One end of two pipes, which are apart from the standard streams."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming, self.outgoing = incoming, outgoing
        self._lock = threading.RLock()
        self._owner = os.getpid()

    def send(self, message: object) -> None:
        """Send plain data. It waits while the other side is behind."""
        self.write(pack(message))

    def receive(self) -> Any:
        """Wait for a message. Raises EOFError if the other side has gone."""
        return pickle.loads(self.read())

    def write(self, packed: bytes) -> None:
        if os.getpid() != self._owner:  # the user's code forked, and this is the copy
            return
        rest = memoryview(packed)
        with self._lock:
            while rest:
                rest = rest[os.write(self.outgoing, rest) :]

    def read(self) -> bytearray:
        return self._exactly(int.from_bytes(self._exactly(_HEADER)))

    def _exactly(self, count: int) -> bytearray:
        data = bytearray()
        while len(data) < count:
            piece = os.read(self.incoming, min(count - len(data), 2**16))
            if not piece:
                raise EOFError
            data += piece
        return data


def serve(incoming: int, outgoing: int, job: int) -> None:
    """All that a child does: take its limits, then call the function that it is sent."""
    channel = Channel(_take(incoming), _take(outgoing))
    try:
        target, memory = channel.receive()
        _limit(job, memory)
        module, function = target.split(":")
        getattr(import_module(module), function)(channel, *channel.receive())
    except Exception:
        import traceback

        with suppress(OSError):
            channel.send(Crash(traceback.format_exc()))
        sys.exit(1)


def _take(inherited: int) -> int:
    """A descriptor for an inherited pipe, which programs that we start won't inherit in turn."""
    if sys.platform == "win32":
        import msvcrt

        os.set_handle_inheritable(inherited, False)
        return msvcrt.open_osfhandle(inherited, os.O_NOINHERIT)
    else:
        import fcntl

        # A high number: code that closes descriptors, then opens a file, won't be given it.
        lowest = min(os.sysconf("SC_OPEN_MAX"), 4096) - 8
        moved = fcntl.fcntl(inherited, fcntl.F_DUPFD_CLOEXEC, lowest)
        os.close(inherited)
        return moved


def _limit(job: int, memory: int) -> None:
    if sys.platform == "win32":
        from mazes.system import windows

        windows.join_job(job)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Not RLIMIT_AS, which counts the addresses that threads and numpy reserve and never use.
        with suppress(ValueError, OSError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
