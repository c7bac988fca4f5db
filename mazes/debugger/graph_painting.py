"""Turns the layers of a script's graph into a GraphBoard, with a column of the table for each."""

from array import array
from collections.abc import Container
from itertools import pairwise

from mazes.core.graph import network_of
from mazes.core.grid import Cell
from mazes.core.network import is_number
from mazes.debugger import graph_reading
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze
from mazes.debugger.graph_layers import Entries, Groups, label_of
from mazes.debugger.painted import PaintedLayer
from mazes.debugger.painting import MazePainting, Painting
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import brief
from mazes.render import palette as p
from mazes.render.graph_board import Column, GraphBoard


class GraphPainting(Painting):
    """A graph is small enough to be painted afresh for each frame."""

    @property
    def detected(self) -> DetectedGraph:
        detected = super().detected
        assert isinstance(detected, DetectedGraph)
        return detected

    @property
    def reading(self) -> Cell | None:
        cursor = self.picture.cursor
        is_at_work = cursor.state.stack and cursor.step >= self.detected.begin
        return graph_reading.being_read(cursor, self.detected) if is_at_work else None

    def board(self, hidden: Container[str] = (), wrong: Cell | None = None) -> GraphBoard:
        graph, shown = self.detected.maze, self._visible(hidden)
        network, size = network_of(graph), len(graph.vertices)
        board = GraphBoard(graph, bytearray(size), bytearray(len(network.links)), [])
        board = board._replace(parents=array("i", [0]) * size, columns=self._columns(shown))
        for layer, paint in reversed(shown):
            self._paint(board, layer, paint)
        if numbers := self._numbers(shown):
            layer, labels = numbers
            is_unbounded = any(is_number(it) and it >= 99 for it in layer.layer.blank)
            blank = "∞" if is_unbounded else ""
            board = board._replace(heading=layer.name, label=labels.get, blank=blank)
        if reading := self.reading:
            board.tokens.append((graph.vertices[reading[0]], p.CURRENT))
            board = board._replace(lit=network.link(*reading))
        if wrong:
            board.tokens.append((graph.vertices[wrong[0]], p.ERROR))
        return board

    def _paint(self, board: GraphBoard, layer: PaintedLayer, paint: int) -> None:
        network = network_of(board.maze)

        def join(a: int, b: int, paint: int) -> None:
            link = network.link(a, b)
            if (link := network.link(b, a) if link is None else link) is not None:
                board.edges[link] = paint

        if layer.role == "pairs":
            return
        if layer.role == "groups":
            for at, group in _groups(layer).items():
                board.looks[at] = p.GROUP + group % p.GROUPS
            return
        for a, b in layer.cells:
            if a != b:
                join(a, b, paint)
            if a == b or (layer.role == "edges" and board.looks[a] < p.GROUP > board.looks[b]):
                board.looks[a] = board.looks[b] = paint
        for (at, _), (parent, _) in layer.arrows.items():
            join(parent, at, p.VISITED)
        for (a, _), (b, _) in pairwise(layer.line):
            join(a, b, paint)

    def _numbers(
        self, shown: list[tuple[PaintedLayer, int]]
    ) -> tuple[PaintedLayer, dict[int, float]] | None:
        """What is written in the boxes: the first table of numbers, or else an order."""
        layers = [layer for layer, _ in reversed(shown)]
        for layer in layers:
            if layer.role == "numbers" and isinstance(layer, Entries):
                entries = ((cell, layer.entries[cell]) for cell in layer.cells)
                return layer, {cell[0]: entry for cell, entry in entries if is_number(entry)}
        for layer in layers:
            if layer.role == "order":
                return layer, dict(_places(layer))
        return None

    def _columns(self, shown: list[tuple[PaintedLayer, int]]) -> list[Column]:
        """A table by pairs has one for each vertex, and is shown alone."""
        size, order = self.detected.width, [layer.name for layer in self.detected.layers]
        layers = sorted((layer for layer, _ in shown), key=lambda it: order.index(it.name))
        for layer in layers:
            if layer.role == "pairs" and isinstance(layer, Entries):
                return [
                    Column(self.detected.name((b, b)), self._entries(layer, b), layer.name)
                    for b in range(min(size, 40))
                ]
        by_vertex = (it for it in layers if it.layer.reader.spelling != "edge")
        return [Column(it.name.removeprefix("self"), self._entries(it)) for it in by_vertex]

    def _entries(self, layer: PaintedLayer, column: int | None = None) -> dict[int, str]:
        if isinstance(layer, Groups):
            return {at: str(group + 1) for at, group in _groups(layer).items()}
        if not isinstance(layer, Entries):
            places = _places(layer) if layer.role in ("order", "path") else {}
            return {at: str(places.get(at, "✓")) for at, _ in layer.cells}
        found, rooms = {}, self.detected.rooms
        for (a, b), entry in layer.entries.items():
            if column in (None, b):
                is_vertex = layer.role in ("parents", "groups") and entry in rooms
                text = self.detected.name(rooms[entry]) if is_vertex else label_of(entry)
                found[a] = text or _other(brief(self.picture.cursor.state, entry, 12))
        return found


def _other(text: str) -> str:
    return {"True": "✓", "False": "", "None": "–"}.get(text, text)


def _places(layer: PaintedLayer) -> dict[int, int]:
    """Each vertex's first place in a list, from 1."""
    return {cell[0]: place for place, cell in reversed(list(enumerate(layer.line, 1)))}


def _groups(layer: PaintedLayer) -> dict[int, int]:
    """A number for each vertex that is in a group. In a forest, that of its tree's root."""
    if isinstance(layer, Groups):
        numbers = {address: number for number, address in enumerate(layer.obj.data)}
        return {cell[0]: numbers.get(group, 0) for cell, group in layer.entries.items()}
    roots: dict[Cell, Cell] = {}
    for cell in layer.arrows:
        trail = {cell: None}
        while cell not in roots and layer.arrows.get(cell, cell) not in trail:
            trail[cell := layer.arrows[cell]] = None
        roots |= dict.fromkeys(trail, roots.get(cell, cell))
    return {cell[0]: root[0] for cell, root in roots.items()}


def painting_of(cursor: TraceCursor, detected: DetectedMaze | DetectedGraph) -> Painting:
    if isinstance(detected, DetectedMaze):
        return MazePainting(cursor, detected)
    return GraphPainting(cursor, detected)
