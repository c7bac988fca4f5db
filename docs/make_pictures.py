"""Makes docs/pictures/: the real program in a real terminal, and each generator's texture."""

import os
import time
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

import mazes
from mazes.game.levels import LEVELS
from mazes.generators import GENERATORS
from tests.tui.pty import DOWN, LEFT, RIGHT, UP, Terminal

FOLDER = Path(__file__).parent / "pictures"
WIDE, HIGH = 8, 16  # pixels of a character
INK, PAPER = "#d8d8d8", "#1c1c1c"
RATE = 8  # frames a second


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 13)


@cache
def tile(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    picture = Image.new("RGB", (WIDE, HIGH), paper)
    pen = ImageDraw.Draw(picture)
    if char in ("▀", "▄"):  # a font's own leave seams
        top = HIGH // 2 * (char == "▄")
        pen.rectangle((0, top, WIDE, top + HIGH // 2 - 1), ink)
    else:
        pen.text((0, 0), char, ink, font(bold))
    return picture


def photograph(terminal: Terminal) -> Image.Image:
    while terminal.read(0.01):  # until the frame is whole
        pass
    screen = terminal.screen
    picture = Image.new("RGB", (screen.columns * WIDE, screen.lines * HIGH))
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            ink = INK if char.fg == "default" else f"#{char.fg}"
            paper = PAPER if char.bg == "default" else f"#{char.bg}"
            colours = (paper, ink) if char.reverse else (ink, paper)
            picture.paste(tile(char.data, *colours, char.bold), (x * WIDE, y * HIGH))
    return picture


def film(terminal: Terminal, until: str) -> list[Image.Image]:
    frames: list[Image.Image] = []
    while not frames or until not in terminal.text:
        due = time.monotonic() + 1 / RATE
        frames.append(photograph(terminal))
        time.sleep(max(0, due - time.monotonic()))
    return frames + frames[-1:] * (3 * RATE // 2)


def watch() -> None:
    words = "solve -a astar -g kruskal --braid 0.3 --seed 8 --animate --speed 24"
    with Terminal(*words.split(), size=(120, 30)) as terminal:
        terminal.wait_for("playing")
        frames = film(terminal, "Solved")
        palette = frames[-1].quantize(64, Image.Quantize.MAXCOVERAGE)
        terminal.press("++r")
        frames += film(terminal, "step 0 ")[:-RATE]
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(
        FOLDER / "watch.gif",
        save_all=True,
        append_images=rest,
        duration=1000 // RATE,
        loop=0,
        optimize=True,
    )


def lesson() -> None:
    with Terminal("lesson", "2") as terminal:
        terminal.press("$")
        terminal.wait_for("finished")
        photograph(terminal).save(FOLDER / "lesson.png", optimize=True)


def play() -> None:
    route = mazes.solve(LEVELS[17].recipe.make(), "astar").path or []
    keys = {(0, -1): UP, (1, 0): RIGHT, (0, 1): DOWN, (-1, 0): LEFT}
    with Terminal("play", "--level", "18") as terminal:
        terminal.wait_for("par")
        for a, b in pairwise(route[: 3 * len(route) // 4]):
            terminal.press(keys[b[0] - a[0], b[1] - a[1]])
        terminal.wait_for("0:01")
        photograph(terminal).save(FOLDER / "play.png", optimize=True)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in GENERATORS:
        mazes.save(mazes.generate(name, 24, 10, seed=1), FOLDER / f"{name}.svg")
    with TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        os.environ.pop("NO_COLOR", None)
        watch()
        lesson()
        play()
