"""Reporting the progress of long work, and remarks for the user, to whoever started it.

The listener belongs to the thread, so no function between the two has to pass it on.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

OnProgress = Callable[[str, float | None], None]
OnRemark = Callable[[str], None]


def _log(text: str) -> None:
    import logging

    logging.getLogger("mazes").warning(text)


_listener: ContextVar[tuple[OnProgress, OnRemark]] = ContextVar(
    "listener", default=(lambda doing, share: None, _log)
)


def report(doing: str, share: float | None = None) -> None:
    """Say how far the work has got, from 0 to 1. The listener may raise to cancel it."""
    _listener.get()[0](doing, share)


def remark(text: str) -> None:
    """Tell of a guess that was made, or of something that was left out."""
    _listener.get()[1](text)


@contextmanager
def listening(on_progress: OnProgress, on_remark: OnRemark) -> Iterator[None]:
    token = _listener.set((on_progress, on_remark))
    try:
        yield
    finally:
        _listener.reset(token)


def muted() -> AbstractContextManager[None]:
    """For work whose progress and remarks would only confuse."""
    return listening(lambda doing, share: None, lambda remark: None)
