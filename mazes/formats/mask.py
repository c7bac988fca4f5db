"""Load a mask, the shape that a maze is cut to: by name, from a text file or from a picture."""

import os

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.formats import reading, text_file
from mazes.formats.pictures import shades
from mazes.making.lettering import word_mask
from mazes.making.masks import SHAPES, Mask
from mazes.system import files


def chosen_mask(name: str | None, word: str | None) -> Mask:
    """A mask by its name or file, or else in the shape of a word."""
    if name is not None and word is not None:
        raise MazeError("A maze has one shape. Give a mask or a mask's text, not both.")
    return word_mask(word or "") if name is None else load_mask(name)


def load_mask(name: str) -> Mask:
    if name.lower() in SHAPES:
        return Mask(name.lower())
    if not os.path.exists(name):
        raise MazeError(f"There is no mask {name!r}. Name a file, or one of: {', '.join(SHAPES)}.")
    data = files.read(name)
    try:
        if reading.PICTURE.match(data):
            rows = _ink(data)
        else:
            lines = [
                line for line in text_file.read_lines(data) if not line.lstrip().startswith("```")
            ]
            check_size(max(map(len, lines), default=0), len(lines))
            rows = [bytearray(char not in " .0\t" for char in line) for line in lines]
    except MazeError as error:
        raise MazeError(f"{name}: {error}") from None
    inked = [y for y, row in enumerate(rows) if 1 in row]
    if not inked:
        raise MazeError(f"{name} is blank. Draw the shape with # in text, or dark on light.")
    left, right = min(rows[y].find(1) for y in inked), max(rows[y].rfind(1) for y in inked) + 1
    ink = (bytes(row.ljust(right, b"\0")[left:right]) for row in rows[inked[0] : inked[-1] + 1])
    return Mask(os.path.basename(name), tuple(ink))


def _ink(data: bytes) -> list[bytearray]:
    """The dark pixels; or, if there are few, all that aren't white; or all that can be seen."""
    with shades.opened(data) as source:
        from PIL import Image

        levels = Image.new("L", source.size)  # 1 for what can be seen, 2 for pale, 3 for dark
        for top, strip in shades.strips(source):
            paper = shades.on("white", strip)
            made = Image.new("L", strip.size)
            if strip.mode == "RGBA":
                made.paste(1, mask=strip.getchannel("A").point([0] * 128 + [255] * 128))
            for band in paper.split():
                made.paste(2, mask=band.point([255] * 200 + [0] * 56))
            made.paste(3, mask=paper.convert("L").point([255] * 128 + [0] * 128))
            levels.paste(made, (0, top))
        levels = shades.upright(levels, source)
    clear, seen, pale, dark = levels.histogram()[:4]
    on_colour = not clear and not seen  # a pale ground, not a pale shape
    if dark > pale or (dark and on_colour):
        least = 3
    elif pale:
        least = 2
    else:
        least = 1 if clear else 4
    return bitmaps.rows(levels.point(lambda level: int(level >= least)).tobytes(), levels.width)
