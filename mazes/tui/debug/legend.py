"""The debugger's legend: the variables that are painted on the maze, and the keys to hide them."""

from collections.abc import Container

from mazes.debugger.painting import LegendEntry
from mazes.render import text, views
from mazes.render.palette import CURRENT, FAINT, KEY, PLAIN
from mazes.render.text import Area, Frame, Row


def draw(
    frame: Frame, area: Area, entries: list[LegendEntry], hidden: Container[str], cursor: str
) -> list[Area]:
    """`cursor` says what the cursor is on. Returns where each entry went."""
    parts: list[Row] = []
    for number, (name, paint, sign, size) in enumerate(entries, 1):
        glyph, style = views.square(paint, frame.display)
        swatch = f"{sign:2}" if frame.display.painted else glyph + (sign or glyph)[0]
        key = (f"{number} " if number < 10 else "", KEY)
        if name in hidden:
            parts.append([key, ("--", FAINT), (f" {name}", FAINT), (" hidden", FAINT)])
        else:
            parts.append([key, (swatch, style), (f" {name}", PLAIN), (f" ({size:,})", FAINT)])
    if cursor:
        parts.append([views.square(CURRENT, frame.display), (f" {cursor}", PLAIN)])
    if sum(text.length(part) + 2 for part in parts) > area.width * area.height + 2:
        parts = [part[:3] for part in parts]  # without their sizes
    spots, x, y = [], area.x, area.y
    for part in parts:
        if x + text.length(part) > area.x + area.width and y + 1 < area.y + area.height:
            x, y = area.x, y + 1
        frame.put(x, y, part, area.x + area.width - x)
        spots.append(Area(x, y, text.length(part), 1))
        x += text.length(part) + 2
    return spots[: len(entries)]
