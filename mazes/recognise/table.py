"""A table of symbols, taken from a text, a list or a picture, before their meaning is known."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import check_size
from mazes.recognise import symbols

_TOO_MANY = "There are over 256 different symbols here, so it is no maze. Is it the right file?"


class Table:
    """`codes` has a byte a square, in reading order, which is the symbol's place in `names`."""

    def __init__(self, width: int, codes: bytes, names: Sequence[str]) -> None:
        self.width, self.height = width, len(codes) // width
        self.codes, self.names = codes, list(names)
        counts = {name: codes.count(code) for code, name in enumerate(names)}
        order = sorted(counts, key=lambda name: -counts[name])
        self.counts = {name: counts[name] for name in order if counts[name]}  # commonest first
        self.as_we_write = False  # and so may be a maze of ours that has no route
        # Where the squares are in a file, for messages.
        self.lines: Sequence[int] = ()
        self.margin, self.pitch, self.unit = 0, 1, "entry"

    def plane(self, chosen: Collection[str], yes: int = 1, no: int = 0) -> bytes:
        """For each square, whether it holds one of these symbols."""
        values = bytes(yes if name in chosen else no for name in self.names)
        return self.codes.translate(values.ljust(256))

    def cells(self, chosen: Collection[str]) -> Iterator[Cell]:
        if not any(name in self.counts for name in chosen):
            return
        plane, at = self.plane(chosen), -1
        while (at := plane.find(1, at + 1)) >= 0:
            yield at % self.width, at // self.width

    def first(self, symbol: str) -> Cell:
        at = self.codes.find(self.names.index(symbol))
        return at % self.width, at // self.width

    def where(self, cell: Cell) -> str:
        x, y = cell
        if self.lines:
            return f"Line {self.lines[y]}, {self.unit} {self.margin + self.pitch * x + 1}"
        return f"Row {y + 1}, entry {x + 1}"


def of_text(rows: Sequence[str], width: int) -> Table:
    """A character a square. A short row ends in spaces."""
    check_size(width, len(rows))
    text = "".join(row.ljust(width) for row in rows)
    if len(names := sorted(set(text))) > 256:
        raise MazeError(_TOO_MANY)
    codes = text.translate({ord(name): code for code, name in enumerate(names)})
    return Table(width, codes.encode("latin-1"), names)


class Codes(dict[Hashable, int]):
    """Numbers the entries of rows as they are met, so that each spelling is worked out once."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def __missing__(self, entry: Hashable) -> int:
        if (symbol := symbols.of(entry)) not in self.names:
            if len(self.names) == 256:
                raise MazeError(_TOO_MANY)
            self.names.append(symbol)
        self[entry] = self.names.index(symbol)
        return self[entry]

    def row(self, entries: Sequence[Hashable]) -> bytes:
        return bytes(map(self.__getitem__, entries))

    def table(self, rows: Sequence[bytes], lines: Sequence[int] = ()) -> Table:
        width = len(rows[0])
        check_size(width, len(rows))
        for y, row in enumerate(rows):
            if len(row) != width:
                kind, here, top = ("Line", lines[y], lines[0]) if lines else ("Row", y + 1, 1)
                cause = f"{kind} {here} has {len(row)} entries, but {kind.lower()} {top} has"
                raise MazeError(f"{cause} {width}. Make the rows equal.")
        table = Table(width, b"".join(rows), self.names)
        table.lines = lines
        return table


def of_rows(rows: Sequence[Sequence[Hashable]]) -> Table:
    """From rows of characters, numbers, words or truth values."""
    check_size(len(rows[0]) if rows else 0, len(rows))
    codes = Codes()
    return codes.table([codes.row(row) for row in rows])
