"""A queue, stack, heap or bag, with what comes out next at the front."""

from mazes.core.maze import cell_name
from mazes.recording.cursor import FrontierEntry, Waiting
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN
from mazes.render.text import Area, Frame, Row


def draw(frame: Frame, area: Area, frontiers: list[Waiting]) -> None:
    """Side by side: each as a table if there is room, or else on one line."""
    for at, waiting in enumerate(frontiers):
        width = area.width // len(frontiers)
        rows = table(waiting, area.height) if area.height > 3 else [_line(waiting, width - 1)]
        frame.put_all(area._replace(x=area.x + at * width, width=width), rows)


def table(waiting: Waiting, height: int) -> list[Row]:
    entries = waiting.entries[: height - 1 if waiting.size < height else height - 2]
    cells = [[_title(waiting), *waiting.columns[:3]]]
    for place, entry in enumerate(entries):
        pointer = _pointer(waiting) if place == 0 else ""
        cells.append([f"{pointer:6} {_name(entry):10}", *_numbers(waiting, entry).values()])
    heading, *lines = text.table(cells, "   ")
    rows: list[Row] = [[(heading, BOLD)]]
    rows += [[(line[:6], KEY), (line[6:], PLAIN)] for line in lines]
    if more := waiting.size - len(entries):
        rows.append([(f"       and {more:,} more", FAINT)])
    return rows


def _line(waiting: Waiting, width: int) -> Row:
    parts = [[(_title(waiting), BOLD), (f"  {_pointer(waiting)}" if waiting.size else "", KEY)]]
    for entry in waiting.entries:
        numbers = "".join(f" {name}={n}" for name, n in _numbers(waiting, entry).items())
        parts.append([(_name(entry), PLAIN), (numbers and f"{numbers} ", FAINT)])
    return text.join(parts, " ", width)


def _title(waiting: Waiting) -> str:
    return f"{waiting.kind} ({waiting.size:,})"


def _pointer(waiting: Waiting) -> str:
    return {"Bag": "any of", "Call stack": "now in"}.get(waiting.kind, "next →")


def _name(entry: FrontierEntry) -> str:
    cell = cell_name(entry.cell) if entry.cell else "?"
    return f"{cell_name(entry.via)}–{cell}" if entry.via else cell


def _numbers(waiting: Waiting, entry: FrontierEntry) -> dict[str, str]:
    pairs = zip(waiting.columns, entry.priority, strict=False)
    return {name: f"{round(number, 1):.8g}" for name, number in pairs}
