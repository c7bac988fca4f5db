"""Makes docs/pictures/: the real program in a real terminal, and each generator's texture."""

import os
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

import mazes
from mazes.game.levels import LEVELS
from mazes.generators import GENERATORS
from tests.helpers import ROOT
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
    elif "\u2800" <= char <= "\u28ff":  # braille, which the font lacks
        for x, bits in enumerate(((1, 2, 4, 64), (8, 16, 32, 128))):
            for y in (y for y, bit in enumerate(bits) if ord(char) & bit):
                pen.rectangle((4 * x + 1, 4 * y + 1, 4 * x + 2, 4 * y + 2), ink)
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


def save_gif(name: str, frames: list[Image.Image]) -> None:
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for number, frame in enumerate(samples):
        sheet.paste(frame, (0, number * frame.height))
    palette = sheet.quantize(160, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    timing = {"duration": 1000 // RATE, "loop": 0}
    first.save(FOLDER / name, save_all=True, append_images=rest, optimize=True, **timing)


def debug() -> None:
    """Key by key, so that it is the same on any machine."""
    frames: list[Image.Image] = []
    with Terminal("debug", str(ROOT / "examples" / "plain_bfs.py"), size=(120, 30)) as terminal:

        def press(keys: str, seconds: float = 1 / RATE, until: str = "") -> None:
            before = terminal.text
            terminal.press(keys)
            terminal.wait_until(lambda: terminal.text != before and until in terminal.text)
            while terminal.read(0.1):
                pass
            frames.extend([photograph(terminal)] * round(seconds * RATE))

        press("", 1, until="todo = deque")
        for _ in range(14):
            press(RIGHT, 0.25)
        while "finished" not in terminal.text:
            press(DOWN * 4)
        frames += frames[-1:] * RATE
        press("w" + UP * 5 + LEFT * 4, 1, until="why (2, 6)")
        press("\r0" + DOWN * 2, 2)
        press("\r", 2)
        for _ in range(12):
            press(UP * 6)
    save_gif("debug.gif", frames)


def lesson() -> None:
    with Terminal("lesson", "2") as terminal:
        terminal.wait_for("Guess")
        terminal.press("3$")
        terminal.wait_for("finished")
        photograph(terminal).save(FOLDER / "lesson.png", optimize=True)


def graph() -> None:
    with Terminal(size=(140, 40)) as terminal:
        terminal.wait_for("Graphs")
        terminal.press(DOWN * 3 + "\r")
        terminal.wait_for("Romania")
        terminal.press("\r")
        terminal.wait_for("Dijkstra on")
        terminal.press("0" + RIGHT * 20)
        terminal.wait_for("step 20")
        photograph(terminal).save(FOLDER / "graph.png", optimize=True)


def graph_script() -> None:
    script = str(ROOT / "examples" / "buggy_dijkstra.py")
    with Terminal("debug", script, size=(120, 30)) as terminal:
        terminal.wait_for("graph: ROADS")
        terminal.press(DOWN * 11 + RIGHT * 2)
        terminal.wait_for("(11, 'Farm')")
        photograph(terminal).save(FOLDER / "graph-script.png", optimize=True)


def play() -> None:
    route = mazes.solve(LEVELS[17].recipe.make(), "astar").path or []
    keys = {(0, -1): UP, (1, 0): RIGHT, (0, 1): DOWN, (-1, 0): LEFT}
    with Terminal("play", "--level", "18", size=(88, 27)) as terminal:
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
        debug()
        lesson()
        graph()
        graph_script()
        play()
