"""Choosing a script's mazes or graphs, by how the script uses them and not by name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.maze import wall_bits
from mazes.debugger.detect import clues, drawing, ends, handed, legends
from mazes.debugger.detect.candidates import Candidate, candidates_of
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze, DetectionHints
from mazes.debugger.detect.evidence import Evidence, Period
from mazes.debugger.detect.extent import extend
from mazes.debugger.detect.graphs.finder import find_graph
from mazes.debugger.detect.grids import FOR_EVER, ScriptGrid, grids_in, spanning
from mazes.debugger.detect.layers import Guesser
from mazes.debugger.detect.names import Name, name_of, names_in, values_called
from mazes.debugger.detect.symbols import Symbols
from mazes.debugger.trace.events import Category
from mazes.recognise import symbols
from mazes.recognise.scorer import Choice, Lead, choose
from mazes.recognise.sides import maze_of
from mazes.recognise.values import as_pair


class Detection(NamedTuple):
    detected: DetectedMaze | DetectedGraph | None
    doubt: str | None = None


def find(evidence: Evidence, hints: DetectionHints) -> Detection:
    """A sure maze is taken before any graph. Raises MazeError if a hint names what isn't there."""
    if hints.is_off:
        return Detection(None)
    names, wants_graph = names_in(evidence), hints.graph or hints.directed is not None
    if hints.grid:
        guessed = find_maze(evidence, names, hints).detected
        return Detection(handed.maze_in(evidence, names, hints.grid, guessed))
    if hints.walls is not None or hints.order:
        return find_maze(evidence, names, hints)
    if wants_graph or hints.maze:
        graph = Detection(*find_graph(evidence, names, hints))
        if wants_graph and (graph.detected or not hints.maze):
            return graph
        if graph.detected and not _is_sure_maze(evidence, names, hints):
            return graph
        return find_maze(evidence, names, hints)
    maze = find_maze(evidence, names, hints)
    if isinstance(maze.detected, DetectedMaze) and not maze.doubt:
        maze.detected.doubt = _doubt_of_a_set(maze.detected, evidence, names)
        return Detection(maze.detected, maze.detected.doubt)
    graph = Detection(*find_graph(evidence, names, hints))
    is_sure = graph.detected and not graph.doubt and not as_pair(graph.detected.maze.cells[0])
    return graph if is_sure or not any(maze) else maze


def _doubt_of_a_set(maze: DetectedMaze, evidence: Evidence, names: list[Name]) -> str | None:
    """The cells that a search has seen look like floor that is dug. Only the name tells."""
    obj, name = evidence.state.object_at(maze.value), name_of(names, maze.value) or ""
    if obj and obj.category is Category.SET and re.search("seen|visit|explor|closed", name):
        return f"{name} may be only the cells visited. If it is the maze, --maze {name} says so."
    return None


def _is_sure_maze(evidence: Evidence, names: list[Name], hints: DetectionHints) -> bool:
    """For a variable that is named and could be either: unless it is found as a graph unasked."""
    unasked = hints._replace(maze=None)
    detected, _ = find(evidence, unasked)
    if isinstance(detected, DetectedGraph):
        return False
    with suppress(MazeError):
        found = find_maze(evidence, names, hints).detected
        return bool(found and (detected or not find_graph(evidence, names, unasked)[1]))
    return False


def find_maze(evidence: Evidence, names: list[Name], hints: DetectionHints) -> Detection:
    if not hints.maze and (ours := handed.our_maze(evidence, names)):
        return Detection(ours)
    candidates = _candidates(evidence, names, hints)
    nothing = None if hints.maze or hints.walls is not None else clues.NOTHING
    first = choose(candidates, clues.CLUES, nothing=nothing, same=_is_no_rival)
    if not first.best or (first.lead == Lead.NONE and not hints.maze):
        return Detection(None, _doubt(first, names))
    if hints.maze and first.rival and _walls_flag(first.best) == _walls_flag(first.rival):
        first = Choice(first.best, None, Lead.CLEAR)  # no flag could say more
    choices = {choice.best: choice for choice in _in_turn(first, candidates) if choice.best}
    turns = []
    for maze, period in _turns(list(choices)):
        turns.append(detected := drawing.draw(maze, names, period, hints))
        detected.doubt = _doubt(choices[maze], names) or detected.doubt
    busiest = max(choices, key=lambda maze: maze.grid.time)
    main = next(turn for turn in turns if turn.value == busiest.grid.value)
    main.others = [turn for turn in turns if turn is not main]
    return Detection(main, main.doubt)


def _candidates(evidence: Evidence, names: list[Name], hints: DetectionHints) -> list[Candidate]:
    grids = grids_in(evidence, names)
    for grid in grids:
        if grid.form.is_keyed:
            extend(grid, grids, names)
    if hints.maze:
        grids = _named(grids, names, hints.maze)
    found: list[Candidate] = []
    for grid in grids:
        guesses = Guesser(
            grid, spanning(grid.spells) if grid.walks else Period(0, FOR_EVER)
        ).guesses(names)
        found += candidates_of(grid, guesses, hints.walls)
    for candidate in found:
        candidate.others = found
    if grids and not found and hints.walls is not None:
        counts = Symbols(grids[0], grids[0].moments[0], []).counts
        there = symbols.series([legends.text_of(symbol) for symbol, _ in counts.most_common(12)])
        cure = f"the maze's symbols are {there}" if there else "no cell of the maze has that"
        raise MazeError(f"--walls names {hints.walls!r}, but {cure}.")
    return found


def _named(grids: list[ScriptGrid], names: list[Name], wanted: str) -> list[ScriptGrid]:
    values = values_called(names, wanted)
    if chosen := [grid for grid in grids if any(part in values for part in grid.parts)]:
        return chosen
    there = dict.fromkeys(filter(None, (name_of(names, grid.value) for grid in grids[:8])))
    cure = f"Choose from: {', '.join(there)}." if there else "No variable of this run does."
    raise MazeError(f"--maze names {wanted!r}, which holds no maze or graph. {cure}")


def _is_no_rival(best: Candidate, other: Candidate) -> bool:
    return not best.grid.is_busy_with(other.grid) or _looks_the_same(best, other)


def _looks_the_same(one: Candidate, other: Candidate) -> bool:
    mine = maze_of(one.openings, one.width)
    theirs = (maze_of(other.openings, other.width, is_turned) for is_turned in (False, True))
    return any(wall_bits(each) == wall_bits(mine) and each.width == mine.width for each in theirs)


def _in_turn(choice: Choice[Candidate], candidates: list[Candidate]) -> Iterator[Choice[Candidate]]:
    """That choice, and then any other mazes, on which the run works at other times."""
    while best := choice.best:
        yield choice
        candidates = [
            each
            for each in candidates
            if not each.grid.is_busy_with(best.grid)
            and (each.grid.walks or not _looks_the_same(best, each))
        ]
        choice = choose(candidates, clues.CLUES, nothing=clues.NOTHING + 1, same=_is_no_rival)
        if choice.lead == Lead.NONE:
            return


def _turns(mazes: list[Candidate]) -> list[tuple[Candidate, Period]]:
    """Each maze with the steps for which it is shown. One may have several turns."""
    spells = [(spell, maze) for maze in mazes for spell in maze.grid.spells or [Period(0, 0)]]
    turns: list[tuple[Candidate, Period]] = []
    end = -1
    for spell, maze in sorted(spells, key=lambda pair: pair[0].first):
        if not turns:
            turns.append((maze, Period(0, FOR_EVER)))
        elif maze is not turns[-1][0]:
            first = ends.turn_begins(maze, end, spell.first)
            turns[-1][1].last = first - 1
            turns.append((maze, Period(first, FOR_EVER)))
        end = spell.last
    return turns


def _walls_flag(maze: Candidate) -> str:
    return maze.legend.flag(maze.symbols.counts)


def _doubt(choice: Choice[Candidate], names: list[Name]) -> str | None:
    """A sentence that names the runner-up, and the flag that picks it."""
    mazes = [maze for maze in (choice.best, choice.rival) if maze]
    if choice.lead == Lead.CLEAR:
        return None
    called = [drawing.variable(maze.grid, names) for maze in mazes]
    flags = [f"--maze {name_of(names, maze.grid.parts[0])}" for maze in mazes]
    is_drawn = choice.best and choice.lead == Lead.SMALL
    if len(mazes) == 1 and is_drawn:
        return f"{called[0]} may not be a maze at all. If it is one, {flags[0]} says so."
    if len(mazes) == 1:
        return f"{called[0]} may be a maze. To draw it, use {flags[0]}."
    if called[0] != called[1] and is_drawn:
        return f"The maze may be {called[1]} instead. If so, use {flags[1]}."
    if called[0] != called[1]:
        return f"The maze may be {called[0]} or {called[1]}. Choose with {' or '.join(flags)}."
    choosing = flags[0]
    words = [maze.legend.words(maze.symbols.counts) for maze in mazes]
    flags = list(map(_walls_flag, mazes))
    if flags[0] == flags[1]:
        return f"{called[0]} can be read in two ways. To take the first, use {choosing}."
    if is_drawn:
        return f"Another way to read {called[0]}: {words[1]}. If that is right, use {flags[1]}."
    return f"Two ways to read {called[0]}: {'; or '.join(words)}. Choose with {' or '.join(flags)}."
