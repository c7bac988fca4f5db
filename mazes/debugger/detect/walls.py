"""Which of a maze's symbols are walls: those that the search keeps off."""

from collections import Counter
from itertools import chain
from typing import Any

from mazes.core.errors import MazeError
from mazes.debugger.trace.events import Opaque
from mazes.recognise import symbols

ABSENT = Opaque("", "nothing")  # a cell that a dict or a set leaves out, or past a short row's end
LISTED = Opaque("", "listed")  # a cell that a set holds


def text_of(symbol: Any) -> str:
    """As a message or a flag would spell it."""
    if isinstance(symbol, Opaque):
        return symbol.text.strip("<>").partition(":")[0]
    return symbols.name(symbol) if isinstance(symbol, str) else str(symbol)


def _spelling(symbol: Any) -> str:
    return symbols.of(text_of(symbol).rpartition(".")[2] if isinstance(symbol, Opaque) else symbol)


def is_usual_wall(symbol: Any) -> bool:
    return _spelling(symbol) in symbols.WALLS | {"1", "X", "wall"}


def is_start(symbol: Any) -> bool:
    return _spelling(symbol) in symbols.STARTS | {"@"}


def is_goal(symbol: Any) -> bool:
    return _spelling(symbol) in symbols.GOALS | {"$"}


def named(counts: Counter[Any], given: str) -> set[Any]:
    """The symbols that --walls names."""
    spelled = {symbol: _spelling(symbol) for symbol in counts}
    wanted = symbols.listed(given, spelled.values())
    walls = {each for each in counts if spelled[each] in wanted or text_of(each) == given}
    if not walls and len([each for each in counts.values() if each > 1]) > 1:
        there = symbols.series([text_of(symbol) for symbol, _ in counts.most_common(12)])
        raise MazeError(f"--walls names {given!r}, but the maze's symbols are {there}.")
    return walls | (counts.keys() & {ABSENT})


def work_out(counts: Counter[Any], layers: list[list[Any]], read: list[Any]) -> set[Any]:
    """`layers` has the symbols under each layer's cells, and `read` those that were looked at."""
    floor: set[Any] = set()
    trusted = [Counter(layer) for layer in layers if layer]
    common = {symbol for symbol, times in counts.items() if times > 1}
    # A layer that goes everywhere, such as a queue that is checked on the way out, tells nothing.
    trusted = [stood for stood in trusted if _stands_on(stood, counts) < counts.keys()]
    choosy = [stood for stood in trusted if not common <= _stands_on(stood, counts)]
    for stood in choosy or trusted:
        floor |= _stands_on(stood, counts)
    if len(common) > 6 or len(counts) > 10:  # heights or costs
        return {each for each in counts.keys() - floor if _is_certain(each)}
    usual = _usual(counts)
    if not floor or (common <= floor and len(common) > 1 and usual & floor and _is_binary(counts)):
        return usual - (set(chain(*layers)) - common)
    rest = counts.keys() - floor
    walls = {each for each in rest if _is_certain(each)}
    if walls - {ABSENT}:
        return walls | {each for each in rest & common if _spelling(each) in symbols.STROKES}
    rest = {each for each in rest if not is_start(each) and not is_goal(each)}
    rest -= {each for each in rest if _spelling(each) in symbols.FLOORS}
    walls |= {each for each in rest & common if each in read or len(rest & common) == 1}
    return walls or (rest & usual) or (rest if len(counts) == 2 else set())


def _stands_on(stood: Counter[Any], counts: Counter[Any]) -> set[Any]:
    """The symbols under a layer's cells, but for those that it is on only by a rare slip."""
    shares = {symbol: times / counts[symbol] for symbol, times in stood.items() if symbol in counts}
    most = max((share for symbol, share in shares.items() if counts[symbol] > 1), default=0)
    return {symbol for symbol, share in shares.items() if share >= 0.3 * most}


def _is_certain(symbol: Any) -> bool:
    return symbol == ABSENT or _spelling(symbol) in symbols.WALLS | {"wall", "inf"}


def _is_binary(counts: Counter[Any]) -> bool:
    return len([times for times in counts.values() if times > 1]) == 2


def _usual(counts: Counter[Any]) -> set[Any]:
    """The walls by custom alone."""
    if LISTED in counts:
        return {LISTED if counts[LISTED] < counts[ABSENT] else ABSENT}
    if walls := {symbol for symbol in counts if _is_certain(symbol)}:
        return walls
    for likely in symbols.LIKELY_WALLS:
        if walls := {symbol for symbol in counts if _spelling(symbol) == likely}:
            return walls if len(counts) > 1 else set()
    if any(_spelling(symbol) in symbols.FLOORS for symbol in counts):
        others = {symbol for symbol in counts if _spelling(symbol) not in symbols.FLOORS}
        return {symbol for symbol in others if counts[symbol] > 2}
    return set()


def in_words(walls: set[Any]) -> str:
    if LISTED in walls:
        return "holds the walls"
    shown = sorted(text_of(symbol) for symbol in walls - {ABSENT})
    if not shown:
        return "holds the floor" if walls else "no walls"
    return f"{symbols.series(shown)} {'is' if len(shown) == 1 else 'are'} wall"
