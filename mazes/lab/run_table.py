"""A solver's run as a Markdown table, with a row for each removal from its frontier."""

import re
from collections.abc import Iterator
from contextlib import closing

from mazes.core.errors import MazeError, plain_amount
from mazes.core.graph import Graph
from mazes.core.grid import cell_name
from mazes.core.maze import Space
from mazes.core.step import Mark
from mazes.lab import quiz
from mazes.recording.cursor import FrontierEntry, FrontierState, Removal
from mazes.recording.timeline import Timeline
from mazes.render import frontier as frontiers
from mazes.render import text
from mazes.running.algorithm import Algorithm

MOST_ENTRIES = 100_000  # in all its frontiers together


def markdown(solver: Algorithm, maze: Space) -> list[str]:
    with closing(Timeline(solver, maze)) as run:
        removals = list(_removals(run))
    if run.ending.fault:
        raise run.ending.fault
    if not any(removal.taken.has_name for removal in removals):
        raise MazeError(f"{solver.title} {quiz.NO_FRONTIER}, so its table would be empty.")
    columns = removals[0].frontier.columns
    order = f"by {_escaped(columns[0])}" if columns else "next first"
    rows = [["#", "Taken", *map(_escaped, columns), "What changed", f"Frontier after, {order}"]]
    at_the_end = [it for it in run.frontiers() if it.is_ordered]
    afters = [*(removal.frontiers for removal in removals[1:]), at_the_end]
    tree = {link for link, look in enumerate(run.edges) if look == Mark.PATH}  # only on a graph
    for number, (removal, after) in enumerate(zip(removals, afters, strict=True), 1):
        taken = removal.taken
        numbers = [*map(plain_amount, taken.priority), "", "", ""][: len(columns)]
        changes = _outcome(run, taken, tree) + _additions(run, removal, after)
        if number == 1 and solver.key == "prim":
            changes = [f"the tree starts at {_escaped(cell_name(taken.via))}", *changes]
        if removal is removals[-1]:
            changes += _arrival(run, removal)
        said = "; ".join(changes) or "nothing"
        rows.append([str(number), _struck(taken, _name(taken)), *numbers, said, _listed(after)])
    return _lined_up(rows)


def _removals(run: Timeline) -> Iterator[Removal]:
    listed = 0
    while not run.ended:
        run.record_to(run.position + 1)
        if removal := run.removal():
            listed += sum(frontier.size for frontier in removal.frontiers)
            if listed > MOST_ENTRIES:
                limit = f"which lists {MOST_ENTRIES:,} entries in all"
                raise MazeError(f"This run is too long for a table, {limit}. Use a smaller one.")
            yield removal
        run.seek(run.position + 1)


def _outcome(run: Timeline, taken: FrontierEntry, to_keep: set[int]) -> list[str]:
    """What became of the entry itself, if there is more to say than that it was taken."""
    if isinstance(run.maze, Graph) and run.algorithm.key in ("prim", "kruskal"):
        if (link := quiz.link_of(run.maze, taken)) not in to_keep:
            return ["left out, as it would make a loop"]
        to_keep.remove(link)  # a parallel edge has the same link
        return ["kept"]
    if taken.is_outdated:
        return ["outdated" if run.algorithm.from_user else "outdated, so it is skipped"]
    return []


def _arrival(run: Timeline, last: Removal) -> list[str]:
    route = run.ending.solution.path if run.ending.solution else None
    if route and last.frontier.side:
        return ["the two searches meet"]
    return ["it is the goal"] if route and last.taken.cell == route[-1] else []


def _additions(run: Timeline, removal: Removal, after: list[FrontierState]) -> list[str]:
    """What was pushed between this removal and the next."""
    entries = (it for frontier in after for it in frontier.entries if it.push >= removal.pushed)
    pushed = sorted(entries, key=lambda it: it.push)
    afresh = [entry for entry in pushed if _is_fresh_start(run, removal, entry)]
    others = [entry for entry in pushed if entry not in afresh]
    return _updates(removal, others) + _fresh_start(afresh)


def _is_fresh_start(run: Timeline, removal: Removal, entry: FrontierEntry) -> bool:
    """Whether it was pushed because the frontier had run out, and not because of what was taken."""
    if run.algorithm.key == "prim":
        return entry.via != removal.taken.cell
    return run.algorithm.key == "iddfs" and entry.cell == run.maze.start


def _fresh_start(entries: list[FrontierEntry]) -> list[str]:
    if not entries:
        return []
    listed = ", ".join(map(_ranked, entries))
    if entries[0].via is None:
        return [f"then a deeper round starts at {listed}"]
    return [f"then a new tree starts at {_escaped(cell_name(entries[0].via))}, and adds {listed}"]


def _updates(removal: Removal, pushed: list[FrontierEntry]) -> list[str]:
    waiting = (it for it in removal.frontier.entries if it != removal.taken and it.priority)
    old = {(it.via, it.cell): it for it in waiting if not (it.is_outdated or it.spelled)}
    added, lowered = [], []
    for entry in pushed:
        was = None if entry.spelled else old.get((entry.via, entry.cell))
        if was and entry.priority < was.priority:
            numbers = " to ".join(plain_amount(it.priority[0]) for it in (was, entry))
            lowered.append(f"lowers {_name(entry)} from {numbers}")
        else:
            added.append(_ranked(entry))
    return [f"adds {', '.join(added)}", *lowered] if added else lowered


def _listed(after: list[FrontierState]) -> str:
    parts = []
    for frontier in after:
        if entries := ", ".join(map(_ranked, frontier.entries)):
            parts.append(f"{frontiers.whose(frontier)}: {entries}" if frontier.side else entries)
    return "; ".join(parts) or "empty"


def _ranked(entry: FrontierEntry) -> str:
    number = f" at {plain_amount(entry.priority[0])}" if entry.priority else ""
    return _struck(entry, _name(entry) + number)


def _struck(entry: FrontierEntry, words: str) -> str:
    return f"~~{words}~~" if entry.is_outdated else words


def _name(entry: FrontierEntry) -> str:
    return _escaped(frontiers.name(entry))


def _escaped(words: str) -> str:
    return re.sub(r"[\\`*_~|<>\[\]&$]", r"\\\g<0>", text.clean(str(words)))


def _lined_up(rows: list[list[str]]) -> list[str]:
    """So that it can be read as it is, too. The last column is too uneven to be padded."""
    widths = [max(3, *map(text.width, column)) for column in zip(*rows, strict=True)]
    widths[-1] = text.width(rows[0][-1])
    lines = []
    for row in rows[0], ["-" * width for width in widths], *rows[1:]:
        cells = (it + " " * (room - text.width(it)) for it, room in zip(row, widths, strict=True))
        lines.append(f"| {' | '.join(cells)} |")
    return lines
