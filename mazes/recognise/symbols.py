"""The symbols that people commonly use in a maze, and what to call each in a message."""

import re
import unicodedata
from collections.abc import Iterable

START_LETTERS, GOAL_LETTERS = "SAPsap", "EGBFegbf"
STARTS = {*START_LETTERS, "start", "begin", "entry", "entrance"}
GOALS = {*GOAL_LETTERS, "goal", "end", "finish", "exit", "target"}
MARKS = STARTS | GOALS
COLOURS = {"red", "orange", "yellow", "green", "cyan", "blue", "purple"}
TRAIL = {*".*·•"}
ARROWS = {*"<>^v←↑→↓⇦⇧⇨⇩⇐⇑⇒⇓▶◀▲▼►◄➡"}
ROUTE = TRAIL | ARROWS

WALLS = {*"#%█"}
# Where there are none of those, the first of these that is there is likely to be the wall.
PLAIN_WALLS = ["1", *"Xx@■▓▒*"]
LIKELY_WALLS = ["wall", "-1", "inf", *"Ww🧱⬛", *PLAIN_WALLS]
STROKES = {*"+-|_=[]", *map(chr, range(0x2500, 0x2580))}  # several of these may draw one wall
FLOORS = {*" .", "floor", "path", "open", "empty", "free"}
LIKELY_FLOORS = {*"0Oo-_·□░⬜"}

# What needs no explaining, in a drawing and in a matrix.
PLAIN = WALLS | MARKS | ROUTE | {" "}
BINARY = MARKS | {*"01.*"}

WORDS = {word for word in [*MARKS, *FLOORS, "wall", "inf", "true", "false"] if len(word) > 1}
NUMBER = re.compile(r"[-+]?[0-9]{1,20}([.,][0-9]{0,30})?([eE][-+]?[0-9]{1,2})?")


def of(value: object) -> str:
    """The symbol for an entry, however it was spelled: 1, 1.0, "1E+0" and True are one."""
    text = "" if value is None else str(value).strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    number = re.sub(r"^\((\d+)\)$|^−", r"-\1", unicodedata.normalize("NFKC", text[:60]))
    if NUMBER.fullmatch(number):
        return f"{float(number.replace(',', '.')) + 0:.12g}"
    if (word := text.lower()) in WORDS:
        return {"true": "1", "false": "0"}.get(word, word)
    return text or " "


def listed(given: object, present: Iterable[str]) -> set[str]:
    """The symbols in the value of --walls or --floor: "#", "+-|", "-1,9" or a list of them."""
    present = set(present)
    if isinstance(given, list | tuple | set | frozenset):
        return set(map(of, given))
    if not isinstance(given, str) or of(given) in present:
        return {of(given)}
    parts = {of(part.replace("space", " ")) for part in given.split(",")}
    return parts if parts & present or given.startswith("-1") else set(given)


def is_whole(symbol: str) -> bool:
    return symbol.isascii() and symbol.isdigit() and len(symbol) < 10


def lateness(symbol: str) -> int:
    """Below 0 for a symbol that suggests a start, and above it for a goal."""
    if symbol in {*"@MmRrIi🐭🐁🚶"}:
        return -1
    return 1 if symbol in {*"Xx$TtCc*!🏁🚩🧀🎯🟥🔴", "red"} else 0


def colour(symbol: str) -> str:
    """Words that may tell a symbol's colour."""
    return unicodedata.name(symbol, "").lower() if len(symbol) == 1 else symbol


def name(symbol: str) -> str:
    if symbol == " ":
        return "space"
    if symbol in ".,;:" or not symbol.isprintable() or len(symbol) > 12:
        return repr(symbol[:12])
    return symbol


def names(symbols: Iterable[str]) -> str:
    return series(list(map(name, sorted(symbols))))


def series(parts: list[str]) -> str:
    """'a, b and c'."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def quoted(symbol: str) -> str:
    """As it would be typed after a flag."""
    return f" {symbol}" if symbol.isalnum() else f"={symbol!r}"
