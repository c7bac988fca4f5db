"""Write the syntax of a PDF: pages, text and lines. Places are in points, from the top left."""

import unicodedata
import zlib
from collections.abc import Iterable
from itertools import pairwise
from math import asin, dist, tan
from typing import BinaryIO

from mazes.core.grid import Point, Size
from mazes.render.outlines import Polyline, number
from mazes.render.text import clean

# The widths of Helvetica's characters from the space to the tilde, in thousandths of its size.
_WIDTHS = """
278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556
556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778
722 667 611 722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222
500 222 833 556 556 556 556 333 500 278 556 500 722 500 500 500 334 260 334 584
"""
_WIDTH = dict(zip(map(chr, range(32, 127)), map(int, _WIDTHS.split()), strict=True))
_WIDTH |= {"·": 278, "×": 584, "’": 222, "–": 556, "ß": 611}
_PLAIN = str.maketrans("ŁłĐđı", "LlDdi")  # Unicode does not split these into letter and accent


def write(pages: Iterable[tuple[int, Iterable[str]]], file: BinaryIO, size: Size) -> None:
    """Write the pages as they come, in any order. A page is its number and its commands."""
    offsets: dict[int, int] = {}
    written = file.write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def put(name: int, entries: str, stream: bytes = b"") -> None:
        nonlocal written
        offsets[name] = written
        tail = b"\nstream\n" + stream + b"\nendstream" if stream else b""
        written += file.write(f"{name} 0 obj\n<< {entries} >>".encode() + tail + b"\nendobj\n")

    put(1, "/Type /Catalog /Pages 2 0 R")
    for name, font in (3, "Helvetica"), (4, "Helvetica-Bold"):
        put(name, f"/Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding")
    kids: dict[int, str] = {}
    for page, commands in pages:
        name = 5 + 2 * len(kids)
        stream = zlib.compress("\n".join([f"1 0 0 -1 0 {size[1]} cm 1 J 1 j", *commands]).encode())
        put(name + 1, f"/Length {len(stream)} /Filter /FlateDecode", stream)
        uses = f"/Resources << /Font << /F 3 0 R /B 4 0 R >> >> /Contents {name + 1} 0 R"
        put(name, f"/Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] {uses}")
        kids[page] = f"{name} 0 R"
    in_order = " ".join(kids[page] for page in sorted(kids))
    put(2, f"/Type /Pages /Kids [{in_order}] /Count {len(kids)}")
    count = len(offsets) + 1
    table = "".join(f"{offsets[name]:010} 00000 n \n" for name in range(1, count))
    trailer = f"trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{written}\n%%EOF\n"
    file.write(f"xref\n0 {count}\n0000000000 65535 f \n{table}{trailer}".encode())


def printable(words: str) -> str:
    """The words as the font can show them: a letter that it lacks loses its accent, or is ?."""
    letters = []
    for char in unicodedata.normalize("NFC", clean(words)).translate(_PLAIN):
        bare = unicodedata.normalize("NFD", char)[0]
        letters.append(char.encode("cp1252", "ignore") or bare.encode("cp1252", "replace"))
    return b"".join(letters).decode("cp1252")


def width(words: str, size: float) -> float:
    """The width in points. An accent adds nothing, and an unknown letter counts as wide."""
    letters = (unicodedata.normalize("NFD", char)[0] for char in printable(words))
    return size * sum(_WIDTH.get(letter, 1000) for letter in letters) / 1000


def colour(code: str) -> str:
    """Choose a colour, written #rrggbb, both to fill with and to draw with."""
    levels = " ".join(number(level / 255) for level in bytes.fromhex(code[1:]))
    return f"{levels} rg {levels} RG"


def text(words: str, size: float, x: float, y: float, bold: bool = False) -> str:
    code, font = printable(words).encode("cp1252").hex(), "/B" if bold else "/F"
    return f"BT {font} 1 Tf {size:.3f} 0 0 {-size:.3f} {x:.3f} {y:.3f} Tm <{code}> Tj ET"


def path(line: Polyline, middle: Point) -> str:
    """The commands that trace a line. Its arcs are about `middle`."""
    commands = [f"{number(line[0][0])} {number(line[0][1])} m"]
    for (x, y, _), (u, v, radius) in pairwise(line):
        if not radius:
            commands.append(f"{number(u)} {number(v)} l")
            continue
        # PDF has no arcs. A Bézier curve with its handles this far along the tangents is one.
        reach = 4 / 3 * tan(asin(dist((x, y), (u, v)) / (2 * radius)) / 2)
        first = x - reach * (y - middle[1]), y + reach * (x - middle[0])
        second = u + reach * (v - middle[1]), v - reach * (u - middle[0])
        commands.append(" ".join(map(number, (*first, *second, u, v))) + " c")
    return " ".join(commands)
