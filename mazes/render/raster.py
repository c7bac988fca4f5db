"""Check that Pillow is installed, and enlarge rows of squares into a Pillow image."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from mazes.core.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image


def need_pillow(what: str = "PNG and GIF") -> None:
    try:
        import PIL  # noqa: F401
    except ImportError:
        fix = "Run python3 -m pip install pillow; or, after make run, use .venv/bin/mazes."
        raise MazeError(f"{what} need Pillow. {fix}") from None


@cache
def font(size: int) -> Any:
    from PIL import ImageFont

    return ImageFont.load_default(size)


def image(rows: Sequence[bytes | bytearray], wall: int, cell: int) -> "Image":
    """A palette image in which even rows and columns are `wall` pixels and odd ones `cell`."""
    from PIL import Image

    def stretch(source: Image.Image) -> Image.Image:
        width, data = source.width, source.tobytes()
        tall = b"".join(
            data[y * width : (y + 1) * width] * (cell if y % 2 else wall)
            for y in range(source.height)
        )
        return Image.frombytes("P", (width, len(tall) // width), tall)

    flip = Image.Transpose.TRANSPOSE
    small = Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(rows))
    return stretch(stretch(small.transpose(flip)).transpose(flip))
