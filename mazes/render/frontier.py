"""Draw the panel that lists a queue, stack, heap or bag, with the next item first."""

from mazes.core.errors import plain_amount
from mazes.core.grid import cell_name
from mazes.recording.cursor import FrontierEntry, FrontierState
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN
from mazes.render.text import Area, Frame, Row, Span

_OUTDATED = "outdated"


def draw(frame: Frame, area: Area, frontiers: list[FrontierState]) -> None:
    """Draw the frontiers side by side: each as a table if there is room, or else on one line."""
    for at, frontier in enumerate(frontiers):
        width = area.width // len(frontiers)
        rows = table(frontier, area.height) if area.height > 3 else [_line(frontier, width - 1)]
        frame.put_all(area._replace(x=area.x + at * width, width=width), rows)


def table(frontier: FrontierState, height: int) -> list[Row]:
    """A heading, a row for each entry that fits, and one for the rest."""
    entries = fitting(frontier, height)
    signs = [_sign(frontier, entry) for entry in entries]
    room = len(_OUTDATED)
    cells = [[full_title(frontier), *frontier.columns]]
    for entry, (sign, _) in zip(entries, signs, strict=True):
        cells.append([f"{sign:>{room}} {name(entry, 20):8}", *map(plain_amount, entry.priority)])
    heading, *lines = text.table(cells, "   ")
    rows: list[Row] = [[(heading, BOLD)]]
    for entry, (_, style), line in zip(entries, signs, lines, strict=True):
        rows.append([(line[:room], style), (line[room:], FAINT if entry.is_outdated else PLAIN)])
    if more := frontier.size - len(entries):
        rows.append([(f"{'':{room}} and {more:,} more", FAINT)])
    return rows


def fitting(frontier: FrontierState, height: int) -> list[FrontierEntry]:
    """The entries of a table that is so high."""
    return frontier.entries[: height - 1 if frontier.size < height else height - 2]


def _line(frontier: FrontierState, width: int) -> Row:
    parts = [[(f"{_title(frontier)} ", BOLD)]]
    for entry in frontier.entries:
        sign, style = _sign(frontier, entry)
        parts.append([(sign and f"{sign} ", style), *_in_brief(frontier, entry)])
    return text.join(parts, " ", width)


def _in_brief(frontier: FrontierState, entry: FrontierEntry) -> Row:
    pairs = zip(frontier.columns, entry.priority, strict=False)
    numbers = "".join(f" {column}={plain_amount(number)}" for column, number in pairs)
    style = FAINT if entry.is_outdated else PLAIN
    return [(name(entry, 20), style), (numbers and f"{numbers} ", FAINT)]


def choice(frontier: FrontierState, entry: FrontierEntry) -> Row:
    """An entry as a quiz lists it."""
    named, (numbers, style) = _in_brief(frontier, entry)
    if len(entry.priority) == 1:
        numbers = f" at {plain_amount(entry.priority[0])}"
    return [named, (numbers.rstrip() + (f" {_OUTDATED}" if entry.is_outdated else ""), style)]


def full_title(frontier: FrontierState) -> str:
    return f"{_title(frontier)} {whose(frontier)}".strip()


def _title(frontier: FrontierState) -> str:
    return f"{frontier.kind} ({frontier.size:,})"


def whose(frontier: FrontierState) -> str:
    return frontier.side and f"from the {frontier.side}"


def _sign(frontier: FrontierState, entry: FrontierEntry) -> Span:
    if entry.is_outdated:
        return _OUTDATED, FAINT
    if entry is not frontier.entries[0]:
        return "", PLAIN
    first = "next →" if frontier.is_alone else "first"
    return {"Bag": "any of", "Call stack": "now in"}.get(frontier.kind, first), KEY


def name(entry: FrontierEntry, room: int = 1000) -> str:
    """Of its cell or vertex; or of both ends of its edge, with so much room for each."""
    if entry.spelled:
        return text.clip(entry.spelled, 2 * room)
    ends = [text.clip(cell_name(end), room) for end in (entry.via, entry.cell) if end is not None]
    return "–".join(ends) or "?"
