"""Open a picture, and reduce each pixel to a shade: its hue, and whether it is dark or light.

It is done a strip at a time, so that no second copy of a large picture is ever held.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from mazes.core.errors import MazeError
from mazes.formats import text_file
from mazes.render import raster
from mazes.render.drawing import COLOURS, packed
from mazes.render.palette import THEMES

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000
NOTE = "mazes"  # the key of the note in our own PNG
NOT_SQUARE = "Only a square maze can be read from a picture. Keep this one as json."
# Each hue runs up to this many degrees. A pixel's shade is twice its hue's place, plus 1 if light.
HUES = {"grey": 0, "red": 15, "orange": 45, "yellow": 70, "green": 165, "cyan": 200, "blue": 260}
HUES |= {"purple": 330}
DARK, LIGHT = 0, 1
DIM, PALE = 16, 17  # a second dark grey, and a second light one
COLOURED = set(range(LIGHT + 1, DIM))  # the shades that are not grey

_FORMATS = "PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "PPM"  # none of them runs another program
_STRIP = 500_000  # pixels
_ORIENTATION = 0x0112
_PLAIN = [DARK] * 128 + [LIGHT] * 128
SHADE_OF_HUE = [
    2 * next((at for at, end in enumerate(HUES.values()) if hue * 360 / 256 < end), 1)
    for hue in range(256)
]


class Shades(NamedTuple):
    picture: "Image"
    sharp: bool  # smoothing makes many greys
    note: str
    on_black: bool  # light things on a transparent ground


@contextmanager
def opened(data: bytes, nth: int | None = None) -> Iterator["Image"]:
    raster.need_pillow()
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            frames = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
            if frames > 1 and nth is None and picture.format != "PNG":
                raise MazeError(
                    f"This is an animation of {frames:,} pictures. Pick one with --nth."
                )
            picture.seek(text_file.pick(range(frames), nth or 1))
            yield picture
    except Image.DecompressionBombError:
        raise MazeError(f"The picture has over {MAX_PIXELS:,} pixels. Use a smaller one.") from None
    except (MazeError, MemoryError):
        raise
    except Exception:  # Pillow has no one error for a damaged file
        raise MazeError("This picture is damaged or cut off. Save it again.") from None


def strips(picture: "Image") -> Iterator[tuple[int, "Image"]]:
    """The picture in horizontal strips, each with its top row."""
    rows = max(1, _STRIP // picture.width)
    for top in range(0, picture.height, rows):
        yield top, usual(picture.crop((0, top, picture.width, min(picture.height, top + rows))))


def usual(picture: "Image") -> "Image":
    """The picture in one of the usual modes: L, RGB or RGBA."""
    if picture.mode.startswith("I"):  # 16 bits, which convert() would clip
        wide, clear = picture.convert("I"), picture.info.get("transparency")
        grey = wide.point([level >> 8 for level in range(65536)], "L")
        if clear is None:
            return grey
        grey.putalpha(wide.point([0 if level == clear else 255 for level in range(65536)], "L"))
        return grey.convert("RGBA")
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")


def on(ground: str, picture: "Image") -> "Image":
    """The picture with this colour where it is transparent."""
    from PIL import Image

    if picture.mode != "RGBA":
        return picture
    paper = Image.new("RGB", picture.size, ground)
    paper.paste(picture, mask=picture)
    return paper


def upright(made: "Image", source: "Image") -> "Image":
    """Turn `made` as the EXIF data of `source` says, and close `source`."""
    from PIL import ImageOps

    made.getexif()[_ORIENTATION] = source.getexif().get(_ORIENTATION, 1)
    source.close()
    ImageOps.exif_transpose(made, in_place=True)
    return made


def read(data: bytes, nth: int | None) -> Shades:
    from PIL import Image

    with opened(data, nth) as source:
        source.load()
        note = str(source.info.get(NOTE, ""))
        if note and any(bytes(source.getpalette() or ()).startswith(packed(n)) for n in THEMES):
            source.putpalette(packed(None))  # ours, in a theme: read it as it is on paper
        size = min(source.width, 500), min(source.height, 500)
        small = usual(source.resize(size, Image.Resampling.NEAREST))
        on_black = small.mode == "RGBA" and not note and _is_light_ink(small)
        ground = "black" if on_black else "white"
        greys = _PLAIN if note else _greys(on(ground, small))
        made, seen = Image.new("L", source.size), set()
        for top, strip in strips(source):
            shades, found = _shades(strip := on(ground, strip), greys)
            if note and strip.mode == "RGB":
                shades.paste(DARK, mask=_outside(strip))
            made.paste(shades, (0, top))
            seen |= found
        sharp = len(seen) <= 16 and source.format != "JPEG"
        return Shades(upright(made, source), sharp, note, on_black)


def _strong(picture: "Image") -> "Image":
    """A mask of the pixels that have a strong colour."""
    from PIL import ImageChops

    bands = picture.split()
    span = ImageChops.subtract(reduce(ImageChops.lighter, bands), reduce(ImageChops.darker, bands))
    return span.point([255 if level > 64 else 0 for level in range(256)])


def _is_light_ink(small: "Image") -> bool:
    """Whether what is drawn on a transparent ground is white, and so would vanish on white."""
    greys = small.convert("L").histogram(small.getchannel("A").point(lambda alpha: alpha // 128))
    return sum(greys) < 0.9 * small.width * small.height and sum(greys[200:]) > 0.8 * sum(greys)


def _greys(small: "Image") -> list[int]:
    """The shade of each grey. Two that are much used are told apart, even if both are light."""
    from PIL import ImageChops

    counts = small.convert("L").histogram(ImageChops.invert(_strong(small)))
    near = [sum(counts[max(0, level - 3) : level + 4]) for level in range(256)]
    peaks: list[int] = []
    for level in sorted(range(256), key=lambda level: (-near[level], -counts[level])):
        if near[level] > 0.03 * sum(counts) and all(abs(level - peak) > 30 for peak in peaks):
            peaks.append(level)
    shades = _PLAIN[:]
    if len(darks := sorted(peak for peak in peaks if peak < 128)) > 1:
        middle = (darks[-2] + darks[-1]) // 2
        shades[middle:128] = [DIM] * (128 - middle)
    if len(lights := sorted(peak for peak in peaks if peak >= 128)) > 1:
        middle = (lights[0] + lights[1]) // 2
        shades[128:middle] = [PALE] * (middle - 128)
    return shades


def _shades(strip: "Image", greys: list[int]) -> tuple["Image", set[int]]:
    """The shades of a strip, and the levels of grey that it has."""
    from PIL import ImageChops

    grey = strip.convert("L")
    shades = grey.point(greys)
    if strip.mode == "RGB" and (strong := _strong(strip)).getbbox():
        hues = strip.convert("HSV").getchannel("H").point(SHADE_OF_HUE)
        shades.paste(ImageChops.add(grey.point(_PLAIN), hues), mask=strong)
        grey.paste(255, mask=strong)
    return shades, {level for level, n in enumerate(grey.histogram()) if n}


def _outside(picture: "Image") -> "Image":
    """Where our own picture has the colour of what lies round a masked maze."""
    from PIL import ImageChops

    bands = zip(picture.split(), bytes.fromhex(COLOURS["outside"][1:]), strict=False)
    same = (band.point([255 if n == level else 0 for n in range(256)]) for band, level in bands)
    return reduce(ImageChops.darker, same)
