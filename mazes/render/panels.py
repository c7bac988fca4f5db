"""The legend of colours, which is shown beside the maze."""

from functools import lru_cache

from mazes.core.graph import Graph
from mazes.core.maze import Space, as_maze, costs_of, has_terrain
from mazes.recording.recording import Recording
from mazes.render import palette as p
from mazes.render import text, views
from mazes.render.board import ground_of
from mazes.render.palette import FAINT, Display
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
_SEEN = {p.SAND: (p.SEEN_SAND, "visited sand"), p.MUD: (p.SEEN_MUD, "visited mud")}

# Where a mark means something else on a graph. Of the groups' colours, the second stands for all.
_GRAPH_MARKS = {
    "bellman-ford": {p.VISITED: "reached", p.DEAD: "tried, not used"},
    "prim": {p.VISITED: "", p.PATH: "in the tree", p.DEAD: "left out"},
    "kruskal": {p.PATH: "kept", p.DEAD: "left out", p.GROUP + 1: "a colour for each forest"},
    "toposort": {p.FRONTIER: "", p.VISITED: "open", p.PATH: "placed"},
    "components": {p.FRONTIER: "", p.DEAD: "finished", p.GROUP + 1: "a colour for each part"},
    "bidirectional": {p.GROUP + 1: "from the goal"},
    "iddfs": {p.GROUP + 1: "a colour for each round"},
}


def legend_of(recording: Recording) -> Legend:
    """What the colours mean: those that are in the recording so far."""
    if isinstance(recording.maze, Graph):
        words = _MARKS["solver"] | {p.ERROR: "cycle"} if recording.key else _MARKS["solver"]
        words = words | _GRAPH_MARKS.get(recording.key, {})
        found = [
            (paint, word) for paint, word in words.items() if paint in recording.marks and word
        ]
        return [(p.CURRENT, "current"), *found]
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
    if terrain := terrain_legend(recording.maze):
        found += terrain
        found.sort(key=lambda entry: entry[0] == p.PATH)  # if one is cut off, let it be this
        if p.VISITED in marks:
            found += [_SEEN[paint] for paint, _ in terrain]
    return found


def terrain_legend(maze: Space) -> Legend:
    return list(_priced(bytes(costs_of(as_maze(maze))))) if has_terrain(maze) else []


@lru_cache(maxsize=2)  # it is asked for in every frame
def _priced(costs: bytes) -> Legend:
    """Each kind of ground, with what it costs here. A file may have any costs, not only ours."""
    used = sorted(set(costs))
    entries: Legend = []
    for paint, name in (p.SAND, "sand"), (p.MUD, "mud"):
        if prices := [cost for cost in used if ground_of(cost) == paint]:
            price = f"{prices[0]} to {prices[-1]}" if len(prices) > 1 else prices[0]
            entries.append((paint, f"{name} {price}" if entries else f"{name} costs {price}"))
    return entries


def heat_legend(cold: str, hot: str) -> Legend:
    return [(p.HEAT, cold), (p.HEAT + p.HEATS - 1, hot)]


def legend(entries: Legend, display: Display, width: int) -> Row:
    def swatch(paint: int) -> text.Span:
        glyph, style = views.square(paint, display)
        return (glyph if style.bold or not display.painted else " "), style

    parts = [[swatch(paint), (f" {word}", FAINT)] for paint, word in entries]
    if sum(text.length(part) + 2 for part in parts) <= width + 2:
        return text.join(parts, "  ", width)
    shorter = []
    for entry, part in zip(entries, parts, strict=True):
        if (seen := _SEEN.get(entry[0])) and seen in entries:  # two colours share one name
            part.insert(1, swatch(seen[0]))
        if entry[0] != p.CURRENT and entry not in _SEEN.values():  # @ needs no explanation
            shorter.append(part)
    return text.join(shorter, "  ", width)
