"""Recognise a file's format from its content, and pass it to the right reader."""

import re
from contextlib import suppress

from mazes.core.errors import MazeError
from mazes.formats import FORMATS, drivers, lines, maz, module, num, text_file
from mazes.formats.tables import data, literals, rows, values
from mazes.recognise import legend
from mazes.recognise.meanings import Choices, ParsedMaze

PICTURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[2-6]\s+[#\d]"
)
_OURS = re.compile(r'"format"\s*:\s*"mazes"')
_ROUTE = re.compile(r'"route": \[\[[\d,\[\]]*\]\]')  # which is ignored, and may be very long
_SVG = re.compile(r"<(\w+:)?svg[\s>]")


def of_bytes(content: bytes, format: str | None, choices: Choices) -> ParsedMaze:
    if format == "png" or (format is None and PICTURE.match(content)):
        parsed: ParsedMaze = module("pictures.pixel_reader").read(content, choices)
        return parsed
    if format == "maz" or (format is None and maz.claim(content)):
        _refuse_options("maz", choices)
        return maz.read(content)
    return of_text(text_file.decode(content), choices, format)


def text_that_may_be_a_graph(content: bytes) -> str | None:
    """None for what is plainly a maze: a picture, or our own JSON of one."""
    if not (PICTURE.match(content) or maz.claim(content)):
        with suppress(MazeError):
            text = text_file.decode(content)
            is_svg = _SVG.search(text, 0, 10_000) and text.lstrip().startswith("<")
            return None if is_svg or _OURS.search(text, 0, 2000) else text
    return None


def of_text(text: str, choices: Choices, format: str | None = None) -> ParsedMaze:
    parsed: ParsedMaze | None = None
    if format in (None, "json") and _OURS.search(text):
        _refuse_options("json", choices)
        literals.check_lists(text := _ROUTE.sub('"route": []', text))
        parsed = module("json").read(text)
    elif format == "svg" or (format is None and _SVG.search(text, 0, 10_000)):
        parsed = module("pictures.svg_reader").read(text, choices)
    elif format in (None, "json", "matrix", "blocks"):
        parsed = _of_data(text, choices, format)
    return parsed or _of_lines(text_file.split_lines(text), choices, format)


def _of_data(text: str, choices: Choices, format: str | None) -> ParsedMaze | None:
    found = literals.of(text)
    if parsed := data.read(found, choices, of_text):
        return parsed
    if format == "json" or (isinstance(found, dict) and text.lstrip().startswith("{")):
        raise MazeError(data.NO_GRID)
    if tables := values.bracketed(text):
        return legend.read(text_file.pick(tables, choices.nth), choices)
    return None


def _of_lines(text: list[str], choices: Choices, format: str | None) -> ParsedMaze:
    if format is None and choices.walls is None and choices.floor is None:
        sample = text_file.sample(text)
        asked = (name for name in FORMATS if FORMATS[name].claims)
        format = next((name for name in asked if module(name).claim(sample)), None)
        if format is None and _is_small_num(text):
            if not re.search("[2-9]", "".join(filter(num.ROW.fullmatch, text))):
                fix = "Say which with --from matrix or --from num."
                raise MazeError(f"This could be matrix or num. {fix}")
            format = "num"
    if format in (None, "blocks", "matrix"):
        return rows.read(text, choices)
    if format == "drivers":
        return drivers.read(text, choices)
    if format in ("lines", "box"):
        return lines.read(text, choices.nth)
    assert format
    _refuse_options(format, choices)
    parsed: ParsedMaze = module(format).read(text)
    return parsed


def _is_small_num(text: list[str]) -> bool:
    """Whether a few rows that could be a matrix six wide also make a maze as num."""
    digits = (line for line in text if re.search(r"\d", line))
    if sum(map(bool, text)) < 9 and all(map(num.ROW.fullmatch, digits)):
        with suppress(MazeError):
            return bool(num.read(text))
    return False


def _refuse_options(format: str, choices: Choices) -> None:
    """This format holds one maze and names its own walls, so the options for those are errors."""
    text_file.pick([format], choices.nth)
    if choices.walls is not None or choices.floor is not None:
        raise MazeError(f"The format {format} says where its walls are. Drop --walls and --floor.")
