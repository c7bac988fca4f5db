"""Long strings that grow a little at a time. Sent whole, they would take quadratic room."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from mazes.debugger.recorder.log import EventLog
from mazes.debugger.trace.events import PUT, Address, LongText

_HABIT = 100  # times that one grows before it is sent in pieces. Until then, it may be a maze


@dataclass
class _Growing:
    text: str
    times: int = 0
    sent: LongText | None = None


class LongTexts:
    def __init__(self, log: EventLog, new_dict: Callable[[dict[int, str]], Address]) -> None:
        self._log, self._new_dict = log, new_dict
        self._recent: deque[_Growing] = deque(maxlen=8)

    def encode(self, text: str) -> str | LongText:
        recent = list(self._recent)
        for known in recent:
            if text is known.text:
                return known.sent or text
        for known in recent:
            if text.startswith(known.text) or text.endswith(known.text):
                return self._grown(known, text)
        self._recent.append(_Growing(text))
        self._log.weigh(len(text))
        return text

    def _grown(self, known: _Growing, text: str) -> str | LongText:
        old, sent, more = known.text, known.sent, len(text) - len(known.text)
        known.text, known.times = text, known.times + 1
        if sent and more and text.startswith(old):
            self._log.unsent.append((PUT, sent.pieces, sent.stop, text[-more:]))
            known.sent = LongText(sent.pieces, sent.start, sent.stop + more)
        elif sent and more:
            self._log.unsent.append((PUT, sent.pieces, sent.start - more, text[:more]))
            known.sent = LongText(sent.pieces, sent.start - more, sent.stop)
        elif not sent and known.times > _HABIT:
            known.sent = LongText(self._new_dict({0: text}), 0, len(text))
        self._log.weigh(100 + more if sent else len(text))
        return known.sent or text
