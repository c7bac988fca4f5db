"""Noticing when a user saves a file that is being run."""

import os
from collections.abc import Iterable
from contextlib import suppress


class SaveWatcher:
    def __init__(self) -> None:
        self._times: dict[str, int] = {}

    def any_saved(self, paths: Iterable[str]) -> bool:
        """Whether one of these has been saved since it was last asked about."""
        saved = False
        for path in paths:
            with suppress(OSError):  # an editor may take it away for a moment
                time = os.stat(path).st_mtime_ns
                saved = saved or self._times.get(path, time) != time
                self._times[path] = time
        return saved
