"""Draw the panel that lists a queue, stack, heap or bag, with the next item first."""

from mazes.core.errors import plain_amount
from mazes.core.grid import cell_name
from mazes.recording.cursor import FrontierEntry, FrontierState
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN
from mazes.render.text import Area, Frame, Row


def draw(frame: Frame, area: Area, frontiers: list[FrontierState]) -> None:
    """Draw the frontiers side by side: each as a table if there is room, or else on one line."""
    for at, frontier in enumerate(frontiers):
        width = area.width // len(frontiers)
        rows = table(frontier, area.height) if area.height > 3 else [_line(frontier, width - 1)]
        frame.put_all(area._replace(x=area.x + at * width, width=width), rows)


def table(frontier: FrontierState, height: int) -> list[Row]:
    entries = frontier.entries[: height - 1 if frontier.size < height else height - 2]
    cells = [[_title(frontier), *frontier.columns[:3]]]
    for place, entry in enumerate(entries):
        pointer = _pointer(frontier) if place == 0 else ""
        cells.append([f"{pointer:6} {_name(entry):10}", *_numbers(frontier, entry).values()])
    heading, *lines = text.table(cells, "   ")
    rows: list[Row] = [[(heading, BOLD)]]
    rows += [[(line[:6], KEY), (line[6:], PLAIN)] for line in lines]
    if more := frontier.size - len(entries):
        rows.append([(f"       and {more:,} more", FAINT)])
    return rows


def _line(frontier: FrontierState, width: int) -> Row:
    parts = [[(_title(frontier), BOLD), (f"  {_pointer(frontier)}" if frontier.size else "", KEY)]]
    for entry in frontier.entries:
        numbers = "".join(f" {name}={n}" for name, n in _numbers(frontier, entry).items())
        parts.append([(_name(entry), PLAIN), (numbers and f"{numbers} ", FAINT)])
    return text.join(parts, " ", width)


def _title(frontier: FrontierState) -> str:
    return f"{frontier.kind} ({frontier.size:,})"


def _pointer(frontier: FrontierState) -> str:
    return {"Bag": "any of", "Call stack": "now in"}.get(frontier.kind, "next →")


def _name(entry: FrontierEntry) -> str:
    ends = [text.clip(cell_name(end), 20) for end in (entry.via, entry.cell) if end is not None]
    return "–".join(ends) or "?"


def _numbers(frontier: FrontierState, entry: FrontierEntry) -> dict[str, str]:
    pairs = zip(frontier.columns, entry.priority, strict=False)
    return {name: plain_amount(number) for name, number in pairs}
