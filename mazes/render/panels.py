"""The legend of colours and the progress bar, which are shown beside the maze."""

from mazes.core.maze import Maze, has_terrain
from mazes.recording.recording import Recording
from mazes.render import palette as p
from mazes.render import text, views
from mazes.render.palette import FAINT, Display, Style
from mazes.render.text import Row

Legend = list[tuple[int, str]]

_MARKS = {
    "solver": {
        p.FRONTIER: "frontier",
        p.VISITED: "visited",
        p.JUMPED: "jumped over",
        p.DEAD: "dead end",
        p.PATH: "route",
        p.ERROR: "mistake",
    },
    "generator": {
        p.FRONTIER: "frontier",
        p.VISITED: "carved",
        p.DEAD: "dead end",
        p.PATH: "path",
        p.ERROR: "mistake",
    },
}


def legend_of(recording: Recording) -> Legend:
    """What the colours mean: those that are in the recording so far."""
    marks, solving = recording.marks, recording.kind == "solver"
    words = dict(_MARKS[recording.kind])
    groups = sorted(mark for mark in marks if mark >= p.GROUP)
    if groups and not solving:
        del words[p.VISITED]  # it never lasts to the end of a step
    found = [(p.CURRENT, "current"), *(entry for entry in words.items() if entry[0] in marks)]
    if not solving:
        found += [(paint, "a colour for each forest") for paint in groups[-1:]]
    elif recording.key == "bidirectional":
        found += [(paint, "from the goal") for paint in groups[1:]]
    else:
        group = "round" if recording.key == "iddfs" else "group"
        found += [(paint, f"a colour for each {group}") for paint in groups[-1:]]
    found += terrain_legend(recording.maze)
    if p.VISITED in marks and has_terrain(recording.maze):
        found += [(p.SEEN_SAND, "visited sand"), (p.SEEN_MUD, "visited mud")]
    return found


def terrain_legend(maze: Maze) -> Legend:
    return [(p.SAND, "sand"), (p.MUD, "mud")] if has_terrain(maze) else []


def heat_legend(cold: str, hot: str) -> Legend:
    return [(p.HEAT, cold), (p.HEAT + p.HEATS - 1, hot)]


def legend(entries: Legend, display: Display, width: int) -> Row:
    def swatch(paint: int) -> text.Span:
        glyph, style = views.square(paint, display)
        return (glyph if style.bold or not display.painted else " "), style

    parts = [[swatch(paint), (f" {word}", FAINT)] for paint, word in entries]
    if sum(text.length(part) + 2 for part in parts) > width + 2 and entries[0][0] == p.CURRENT:
        del parts[0]  # it is the one that needs no explanation
    return text.join(parts, "  ", width)


def bar(share: float, width: int) -> Row:
    done = round(max(0, min(1, share)) * (width - 1))
    return [("━" * done + "●", Style(p.ACCENT)), ("─" * (width - 1 - done), FAINT)]
