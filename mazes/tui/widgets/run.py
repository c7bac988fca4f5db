"""The panels that show one algorithm's run: maze, code, frontier, narration and timeline."""

from collections.abc import Callable

from mazes.core.graph import Graph, network_of
from mazes.core.grid import Cell, Size
from mazes.core.maze import floor_count
from mazes.recording.cursor import Moment
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import frontier, listing, panels, text
from mazes.render.board import AnyBoard, Board
from mazes.render.camera import OVERVIEW, ZOOMS, Camera, closest
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import table
from mazes.render.graphs.plan import is_roomy
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, STAR
from mazes.render.text import Area, Frame, Row
from mazes.running.solution import WHOLE
from mazes.tui.app import App
from mazes.tui.keys import Key, both_ways, key
from mazes.tui.widgets import code
from mazes.tui.widgets.maze import MazeView
from mazes.tui.widgets.playback import Playback
from mazes.tui.widgets.quiz import QuizView

BOTTOM_LINES = 3  # that a message leaves in view: the narration, the timeline and the keys
_STRIP, _ROOMY_STRIP = 4, 9  # lines of code and frontier under the maze: the fewest, and enough
_MAZE = 15  # lines that the maze gets before the strip grows
_SPARE = 2  # of those, given up if the maze's walls then show
_WIDE = 110  # columns from which there is room for more figures


def areas(size: Size) -> list[Area]:
    """Where the maze may go, from the place that leaves most room for the code to the largest."""
    width, height = size[0] - 2, size[1] - 5
    if height < 12:
        return [Area(1, 1, width, height)]
    strip = max(_STRIP, min(height - _MAZE, _ROOMY_STRIP))
    above = [Area(1, 1, width, height - lines) for lines in (strip, _STRIP)]
    return [Area(1, 1, width - code.WIDTH - 2, height), *above] if width >= 116 else above


class RunView:
    def __init__(self, app: App, timeline: Timeline, speed: float | None) -> None:
        self.app, self.timeline, self.algorithm = app, timeline, timeline.algorithm
        self.view = MazeView(app, Camera(rulers=True))
        self.playback = Playback(timeline, 2 * floor_count(timeline.maze), speed)
        self.playback.suit(timeline.given)
        self.code = code.Code(listing.of_algorithm(self.algorithm))
        self.code_only = self.table_only = False
        self.page = 0  # of a graph's table, counted from the one that has the current vertex
        self.cursor: boards.Token | None = None  # while an end is being moved
        self.quiz: QuizView | None = None

    def keys(self, onward: list[Key]) -> list[Key]:
        """`onward` are the screen's own keys. The most useful come first, for the footer."""
        pause, *playing = self.playback.keys()
        keys = [pause, *onward, *playing] if self.timeline.ended else [pause, *playing, *onward]
        code = key("c", "code", "show or hide the whole code", self.toggle_code)
        if isinstance(self.timeline.given, Graph):
            paging = both_ways("pgup", "pgdn", self.turn_page)
            word = "picture" if self.table_only else "table"
            keys.insert(2, key("T", word, "swap the picture and the table", self.toggle_table))
            keys.append(Key("pgup pgdn", "", "turn the pages of a long table", paging))
        if self.view.camera.leaves_out:
            return [*keys, *self.view.keys(), code]
        return [*keys, code, *self.view.keys()]

    def toggle_code(self) -> None:
        self.code_only = not self.code_only

    def toggle_table(self) -> None:
        self.table_only, self.code_only = not self.table_only, False

    def turn_page(self, by: int) -> None:
        self.page += by

    def status(self, width: int) -> Row:
        if self.quiz:
            return self.quiz.status()
        if width < _WIDE:
            return self.playback.status()
        return [*self.playback.status(), (f" · {ZOOMS[self.view.camera.zoom]}", FAINT)]

    def draw(self, frame: Frame, result: Callable[[], Row], board: AnyBoard | None = None) -> None:
        """Draw all but the header and footer. `result` is shown once the run has ended."""
        now = self.timeline.moment()
        words = self.narration(now, result, frame.width - 2)
        words = self.quiz.words(words, frame.width - 2) if self.quiz else words
        words = words[: frame.height // 3]
        bottom = frame.height - 3 - len(words)  # a long error takes its lines from what is above
        rest = Area(1, 2, frame.width - 2, bottom - 2)
        if not self.code_only:
            focus = now.at if self.playback.should_follow(self.app.now) else None
            board = self.view.heated(board or boards.of_cursor(self.timeline))
            if self.quiz and self.quiz.selected:
                board, focus = self.quiz.pointing(board), self.quiz.selected.cell
            if self.cursor:
                board, focus = board._replace(tokens=[*board.tokens, self.cursor]), self.cursor[0]
            if isinstance(board, Board):
                rest = self.draw_maze(frame, board, bottom, focus)
            else:
                rest = self.draw_graph(frame, board, bottom, focus)
        if self.quiz and rest.height < 10:  # the choices matter more than the code and the legend
            self.quiz.draw(frame, rest._replace(height=rest.height + 1))
        else:
            self.draw_code_and_frontiers(frame, rest, now.line)
            self.draw_counts(frame, bottom, now)
        frame.put_all(Area(1, bottom + 1, frame.width - 2, len(words)), words)
        self.playback.draw(frame, frame.height - 2)

    def draw_maze(self, frame: Frame, board: Board, bottom: int, focus: Cell | None) -> Area:
        """Draw it wherever it shows more closely, and return the room that is left."""
        choices = areas((frame.width, frame.height))
        area = min(choices, key=lambda choice: closest(board.maze, choice, frame.display))
        above = area.width == frame.width - 2
        taller = choices[-1]._replace(height=choices[-1].height + _SPARE)
        near, nearer = (closest(board.maze, room, frame.display) for room in (area, taller))
        small = board.maze.height <= 2 * taller.height  # or two more lines would change little
        if above and near == OVERVIEW and (nearer < near or small):
            area = taller
        height = min(area.height, bottom - 1)
        rest = Area(area.width + 3, 2, code.WIDTH, bottom - 2)
        if above:
            if bottom > 27:  # in a tall window, the code gets the lines that the maze doesn't need
                needs = len(self.view.camera.look(board, area, frame.display))
                height = min(height, max(needs, bottom - 21))
            rest = Area(1, height + 1, area.width, bottom - height - 1)
        self.view.camera.draw(frame, area._replace(height=height), board, focus, bool(self.cursor))
        return rest

    def draw_graph(self, frame: Frame, board: GraphBoard, bottom: int, focus: Cell | None) -> Area:
        """Draw it, with its table beside it if there is room, and return the room that is left."""
        network, choices = network_of(board.maze), areas((frame.width, frame.height))
        area = choices[-1]
        area = area._replace(height=min(area.height, max(15, (frame.height - 5) * 5 // 8)))
        is_dots = closest(board.maze, area, frame.display) == OVERVIEW
        if is_dots:  # a map needs height more than width
            tallest = max(choices, key=lambda choice: choice.height)
            area = tallest._replace(height=tallest.height + _SPARE)
        area = area._replace(height=min(area.height, bottom - 1))
        rest = Area(1, area.height + 1, area.width, bottom - area.height - 1)
        if area.width < frame.width - 2:
            rest = Area(area.width + 3, 2, code.WIDTH, bottom - 2)
        narrow = area._replace(width=area.width - table.width_of(board) - 2)
        if self.table_only:
            self.draw_table(frame, area, board)
        elif not is_dots and narrow.width > 30 and is_roomy(network, narrow[2:]):
            self.view.camera.draw(frame, narrow, board, focus)
            beside = area._replace(x=narrow.width + 3, width=table.width_of(board))
            self.draw_table(frame, beside, board)
        else:
            self.view.camera.draw(frame, area, board, focus)
        return rest

    def draw_table(self, frame: Frame, area: Area, board: GraphBoard) -> None:
        frame.put_all(area, table.rows(board, area[2:], frame.display, self.page))

    def draw_code_and_frontiers(self, frame: Frame, area: Area, line: int) -> None:
        """Side by side, one above the other, or a few lines of each."""
        x, y, width, height = area
        frontiers = self.timeline.frontiers(max(height, 12))[:2]
        top = 1 if height >= 10 else 0
        if top:
            frame.put(x, y, [(listing.file_name(self.algorithm), FAINT)])
        if top and width >= code.WIDTH + 36:
            self.code.draw(frame, Area(x, y + top, code.WIDTH, height - top), line)
            rest = Area(x + code.WIDTH + 2, y, width - code.WIDTH - 2, height)
        else:
            below = 0
            if frontiers:
                below = 1 if height < 24 else 7
            if self.quiz:
                below = min(height // 2, 9)
            used = top + self.code.draw(frame, Area(x, y + top, width, height - top - below), line)
            if height - used > 4:
                used += 1
            rest = Area(x, y + used, width, height - used)
        if self.quiz:
            self.quiz.draw(frame, rest)
        else:
            frontier.draw(frame, rest, frontiers)

    def narration(self, now: Moment, result: Callable[[], Row], room: int) -> list[Row]:
        printed = [[("prints ", FAINT), (line, STAR)] for line in now.printed.splitlines()[-3:]]
        if self.timeline.ended and self.timeline.ending.fault:
            return [*printed, *([(line, ILL)] for line in text.wrap(now.text, room))]
        words = result() if self.timeline.ended else [(now.text, BOLD)]
        if len(printed) == 1 and text.length(words + printed[0]) + 3 <= room:
            return [[*words, ("   ", PLAIN), *printed[0]]]
        return [*printed, words]

    def draw_counts(self, frame: Frame, y: int, now: Moment) -> None:
        counts = []
        if self.algorithm.kind == "solver" and self.algorithm.key not in WHOLE:
            counts.append(f"expanded {now.expanded:,}")
        if now.peak and frame.width >= _WIDE and not self.quiz:  # its list has its own count
            counts.append(f"frontier {sum(queue.size for queue in self.timeline.frontiers(0)):,}")
        if now.peak:
            counts.append(f"peak {now.peak:,}")
        figures = " · ".join(counts)
        entries = self.view.legend(panels.legend_of(self.timeline.recording))
        frame.put(1, y, panels.legend(entries, frame.display, frame.width - len(figures) - 4))
        frame.put_right(y, [(figures, PLAIN)])
