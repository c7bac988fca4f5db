"""Sets up standard output and error so that a closed pipe doesn't stop the work.

The exit status then still says whether the work was done, and passed.
"""

import errno
import io
import os
import sys
from typing import Any

from mazes.core.errors import MazeError
from mazes.system import files


class _ForgivingFile(io.FileIO):
    """After a write has failed, it throws away all that it is given."""

    dropping = False

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.dropping else os.write(self.fileno(), data)
        except OSError as error:
            self.dropping = True
            closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
            if self.fileno() == 1 and error.errno not in (errno.EPIPE, closed):
                advice = "Send it somewhere else."
                raise MazeError(f"Can't write the output: {error.strerror}. {advice}") from None
            return len(data)


_results: _ForgivingFile | None = None


def prepare() -> None:
    global _results
    files.hold_standard_streams()
    if _is_ours(sys.stdout, sys.__stdout__):
        _results = _ForgivingFile(1, "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_results))
    if _is_ours(sys.stderr, sys.__stderr__):
        remarks = _ForgivingFile(2, "w", closefd=False)
        sys.stderr = io.TextIOWrapper(io.BufferedWriter(remarks), line_buffering=True)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _is_ours(stream: Any, original: Any) -> bool:
    """Whether it is a file or a pipe, or was closed. A terminal is left as Python set it up."""
    return stream is original and not (stream and stream.isatty())


def reader_has_gone() -> bool:
    """Whether the reader of standard output has gone, so that more of it would be wasted."""
    return bool(_results and _results.dropping)


def drop() -> None:
    """Write no more results: Python would wait for a stalled pipe as it exits."""
    if _results:
        _results.dropping = True
