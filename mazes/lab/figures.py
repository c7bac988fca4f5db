"""Averages the results of a comparison as they come in, and lays them out as a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean, pstdev
from typing import Any

from mazes.core.graph import Graph, network_of
from mazes.core.maze import costs_vary
from mazes.lab.labels import labels
from mazes.lab.series import Series
from mazes.render import text
from mazes.render.palette import ACCENT as BAR
from mazes.render.palette import BOLD, FAINT, PLAIN, Style
from mazes.render.text import Row
from mazes.running.solution import WHOLE

Record = dict[str, Any]

_SOLVER_COLUMNS = {
    "mean_expanded": ("expanded", "{:,.0f}"),
    "stdev_expanded": ("spread", "±{:,.0f}"),
    "mean_moves_ratio": ("route", "×{:.2f}"),
    "shortest_share": ("shortest", "{:.0%}"),
    "cheapest_share": ("cheapest", "{:.0%}"),
    "mean_peak_frontier": ("peak", "{:,.0f}"),
}
_OTHER_COLUMNS = {  # for a graph's answers that are no routes
    "mean_expanded": ("expanded", "{:,.0f}"),
    "mean_cost": ("tree's weight", "{:,.6g}"),
    "mean_peak_frontier": ("peak", "{:,.0f}"),
}
_GENERATOR_COLUMNS = {
    "dead_end_share": ("dead ends", "{:.1%}"),
    "junction_share": ("junctions", "{:.1%}"),
    "mean_corridor": ("corridor", "{:.1f}"),
    "mean_moves": ("route", "{:,.0f}"),
}


def summarise(records: Iterable[Record]) -> list[Record]:
    """Only how often each value came up is kept, so a million runs take little memory."""
    seen: dict[str, dict[str, Counter[float | None]]] = defaultdict(lambda: defaultdict(Counter))
    for record in records:
        for figure, value in _values(record).items():
            seen[record["algorithm"]][figure][value] += 1
    summary = []
    for name, figures in seen.items():
        row: Record = {"algorithm": name, "runs": figures["mean_moves"].total()}
        for figure, times in figures.items():
            del times[None]
            average = pstdev if figure == "stdev_expanded" else fmean
            row[figure] = average(times.elements()) if times else None  # type: ignore[type-var, arg-type]
        summary.append(row)
    return summary


def _values(run: Record) -> Record:
    """What one run adds to each figure."""
    if "outcome" not in run:
        return {
            "dead_end_share": run["dead_ends"],
            "junction_share": run["junctions"],
            "mean_corridor": run["corridor"],
            "mean_moves": run["route"],
        }
    solved, least = run["outcome"] == "solved", run.get("least_cost")
    if "fewest_moves" not in run:  # its answer is no route
        expanded = None if run["algorithm"] in WHOLE else run["expanded"]  # Kruskal expands none
        found = {"mean_expanded": expanded, "mean_moves": None, "mean_cost": run["cost"]}
        return found | {"solved_share": solved, "mean_peak_frontier": run["peak_frontier"]}
    ratio = None
    if solved:
        ratio = run["moves"] / run["fewest_moves"] if run["moves"] else 1
    return {
        "mean_expanded": run["expanded"],
        "stdev_expanded": run["expanded"],
        "mean_moves": run["moves"],
        "mean_cost": run["cost"],
        "mean_moves_ratio": ratio,
        "solved_share": solved,
        "shortest_share": solved and run["moves"] == run["fewest_moves"],
        "cheapest_share": solved and least is not None and abs(run["cost"] - least) <= run["slack"],
        "mean_peak_frontier": run["peak_frontier"],
    }


def _columns(summary: list[Record], series: Series) -> dict[str, tuple[str, str]]:
    """The heading and the form of each figure that says something of this series."""
    columns = dict(_SOLVER_COLUMNS if series.kind == "solver" else _GENERATOR_COLUMNS)
    if series.kind == "solver" and "shortest_share" not in summary[0]:
        columns = {key: it for key, it in _OTHER_COLUMNS.items() if summary[0][key] is not None}
    if not costs_vary(series.sample):
        columns.pop("cheapest_share", None)
    if len(series.trials) == 1:
        columns.pop("stdev_expanded", None)
    return columns


def table(summary: list[Record], series: Series, width: int) -> list[Row]:
    """The figures in columns, with a bar for the first."""
    columns = _columns(summary, series)
    cells = [[heading for heading, _ in columns.values()]]
    for row in summary:
        row = row | {"mean_peak_frontier": row.get("mean_peak_frontier") or None}  # none was seen
        if row.get("mean_moves") and row.get("mean_expanded") == 0:  # its work can't be counted
            row |= {"mean_expanded": None, "stdev_expanded": None}
        cells.append([_shown(key, row[key], form) for key, (_, form) in columns.items()])
    lines = [line[2:] for line in text.table([["", *row] for row in cells])]
    longest = max(20, width - len(lines[0]) - 4)
    short = labels([row["algorithm"] for row in summary], longest)
    names = text.table([[name] for name in ["", *short]])
    room = min(40, width - len(lines[0]) - len(names[0]) - 4)
    if room < 5:  # bars so short would show nothing
        room = 0
    values = [row[next(iter(columns))] for row in summary]
    rows: list[Row] = [[(f"{names[0]}  {' ' * room}  {lines[0]}", BOLD)]]
    for name, value, line in zip(names[1:], values, lines[1:], strict=True):
        bar = "━" * round(room * value / (max(values) or 1))
        rows.append([(f"{name}  ", BOLD), (bar.ljust(room), Style(BAR)), (f"  {line}", PLAIN)])
    notes = ([(note, FAINT)] for note in _notes(summary, series) if note)
    return [[(series.title, PLAIN)], [], *rows, [], *notes]


def _shown(figure: str, value: float | None, form: str) -> str:
    if value is None:
        return "–"
    if figure in ("shortest_share", "cheapest_share") and value < 1:
        value = min(value, 0.99)  # 100% means every run
    return form.format(value)


def _notes(summary: list[Record], series: Series) -> list[str]:
    if series.kind == "generator":
        return ["corridor: moves from one junction or dead end to the next. route: moves."]
    if "shortest_share" not in summary[0]:
        cycles = [
            f"{row['algorithm']} found a cycle." for row in summary if not row["solved_share"]
        ]
        return ["peak: the most in its frontier.", *cycles]
    what = (
        "found no route, or met a negative cycle,"
        if isinstance(series.sample, Graph) and network_of(series.sample).negative
        else "found no route"
    )
    missed = [
        f"{row['algorithm']} {what} in {1 - row['solved_share']:.0%} of runs."
        for row in summary
        if row["solved_share"] < 1
    ]
    key = "route: its moves against the fewest. peak: the most in its frontier."
    return [key, *missed, series.hint]
