"""The quiz on a screen: the choices, the one that is selected, and the answers so far."""

from math import inf
from time import monotonic

from mazes.core.graph import Graph
from mazes.lab import quiz
from mazes.lab.quiz import QuizQuestion, Ruling
from mazes.recording.cursor import FrontierEntry
from mazes.recording.timeline import Timeline
from mazes.render import frontier as frontiers
from mazes.render import palette as p
from mazes.render import text
from mazes.render.board import AnyBoard
from mazes.render.camera import Camera
from mazes.render.graph_board import GraphBoard
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, SELECTED, STAR, WELL
from mazes.render.text import Area, Frame, Row
from mazes.tui.app import FRAME
from mazes.tui.keys import Click, Key, both_ways, key, on
from mazes.tui.widgets.playback import Playback

_SPEED = 4  # steps a second between questions, if none is chosen


class QuizView:
    def __init__(self, timeline: Timeline, playback: Playback) -> None:
        self.timeline, self.playback = timeline, playback
        self.rulings: dict[int, Ruling] = {}  # by the step at which the question is asked
        self._question: QuizQuestion | None = None
        self._asked_at = -1  # the step of that
        self._has_asked = False
        self._selected = 0
        self._spots: list[tuple[Area, FrontierEntry]] = []  # where the choices were drawn
        self._height = 1  # of a column of those

    @property
    def question(self) -> QuizQuestion | None:
        """At this step, answered or not. To know it, the next step must be recorded."""
        timeline = self.timeline
        timeline.record_to(timeline.position + 1, monotonic() + FRAME)
        if self._asked_at != timeline.position or not self._question:
            self._question, self._asked_at = quiz.question_at(timeline), timeline.position
            self._selected = 0
            self._has_asked |= bool(self._question)
        return self._question

    @property
    def is_open(self) -> bool:
        return self.question is not None and self.timeline.position not in self.rulings

    @property
    def selected(self) -> FrontierEntry | None:
        return self.question.choices[self._selected] if self.question and self.is_open else None

    @property
    def right_answers(self) -> int:
        return sum(ruling.is_right for ruling in self.rulings.values())

    def play_to(self, target: float, deadline: float = inf) -> bool:
        """Like `seek`, but going forward it pauses at a question that has not been answered."""
        timeline = self.timeline
        if target < timeline.position:
            return timeline.seek(target, deadline)
        while not self.is_open and timeline.position < min(target, timeline.recorded):
            if monotonic() > deadline:
                return False
            timeline.seek(timeline.position + 1)
        self.playback.paused |= self.is_open and self.playback.direction > 0
        return True

    def start(self) -> None:
        self.playback.advance, self.playback.most_speed = self.play_to, _SPEED
        self.go_on()

    def stop(self) -> None:
        self.playback.advance, self.playback.most_speed = self.timeline.seek, inf

    def go_on(self) -> None:
        self.playback.paused, self.playback.direction, self.playback.jumping = False, 1, None

    def start_again(self) -> None:
        self.rulings.clear()
        self.playback.jump(0)
        self.go_on()

    def keys(self) -> list[Key]:
        if self.timeline.ended:
            return [key("space", "", "take the quiz again", self.start_again)]
        if not self.is_open:
            word = "go on" if self.playback.paused else ""
            commands = on("enter", self.go_on) | on("up down", lambda: None)  # too early to choose
            return [Key("enter", word, "in a quiz: answer, or go on", commands)]
        moving = both_ways("up", "down", self.move)
        moving |= both_ways("left", "right", self.move, self._height)
        return [
            Key("arrows", "choose", "choose an answer (or click it, here or in the maze)", moving),
            key(
                "enter",
                "answer",
                "answer. To step past the question, press . or ,",
                self.answer,
                self.selected,
            ),
        ]

    def move(self, by: int) -> None:
        """With no column on that side, → and ← move by one."""
        assert self.question
        count = len(self.question.choices)
        if not 0 <= self._selected + by < count:
            by = 1 if by > 0 else -1
        self._selected = (self._selected + by) % count

    def answer(self, chosen: FrontierEntry) -> None:
        """After a wrong answer it waits, so that the reason can be checked against the list."""
        assert self.question
        ruling = self.rulings[self.timeline.position] = self.question.rule_on(chosen)
        if ruling.is_right:
            self.go_on()

    def clicked(self, click: Click, camera: Camera | None) -> FrontierEntry | None:
        """The choice there: in the list, or on the board if the `camera` is showing that."""
        assert self.question
        listed = (entry for spot, entry in self._spots if spot.has(click.x, click.y))
        if (entry := next(listed, None)) or not camera:
            return entry
        maze, choices = self.timeline.maze, self.question.choices
        if isinstance(maze, Graph) and self.question.taken.via is not None:
            links = camera.links_at(click.x, click.y)
            return next(
                (it for link in links for it in choices if quiz.link_of(maze, it) == link), None
            )
        cell = camera.cell_at(maze, click.x, click.y)
        return next((it for it in choices if it.cell == cell and cell is not None), None)

    def pointing(self, board: AnyBoard) -> AnyBoard:
        """The selected choice takes the place of the current cell or edge."""
        if not (entry := self.selected) or entry.cell is None:
            return board
        tokens = [token for token in board.tokens if token[1] != p.CURRENT]
        if isinstance(board, GraphBoard):
            board = board._replace(lit=quiz.link_of(board.maze, entry))
        return board._replace(tokens=[*tokens, (entry.cell, p.CURRENT)])

    def words(self, narration: list[Row], room: int) -> list[Row]:
        """Two lines, if they fit: how the last answer went, and what is happening now."""
        position = self.timeline.position
        if self.timeline.ended:
            score = f"Score: {self.right_answers} right of {len(self.rulings)} answered"
            return [[(score if self.rulings else self._no_score(), STAR)], *narration]
        if self.question and self.is_open:
            narration = [[(self.question.prompt, STAR)]]
        if (latest := max((at for at in self.rulings if at <= position), default=None)) is None:
            return [[], *narration]
        is_right, words = self.rulings[latest]
        style = FAINT if self.is_open else WELL if is_right else ILL
        return [*([(line, style)] for line in text.wrap(words, room)[:2]), *narration]

    def _no_score(self) -> str:
        if self._has_asked or not self.timeline.algorithm.from_user:
            return "No question was answered. Press Space to start again."
        return f"Nothing was asked: it {quiz.NO_FRONTIER}."

    def status(self) -> Row:
        return [("quiz", BOLD), (f" · {self.right_answers} of {len(self.rulings)} right", FAINT)]

    def draw(self, frame: Frame, area: Area) -> None:
        """List the frontier by name, in columns. It turns to the page of the selected choice."""
        self._spots, listed = [], quiz.to_list(self.timeline, self.question)
        listed = [frontier for frontier in listed if frontier.size]
        titles = "   ".join(map(frontiers.full_title, listed))
        entries = [(frontier, entry) for frontier in listed for entry in frontier.entries]
        if area.height < 1 or not listed:
            return
        top = 1 if area.height > 1 else 0  # for the heading
        self._height, selected = area.height - top, self.selected
        near = entries[max(0, self._selected - 200) :][:400]
        width = 3 + max((text.length(frontiers.choice(*pair)) for pair in near), default=0)
        each = self._height * max(1, area.width // width)
        first = self._selected // each * each
        heading: Row = [(titles, BOLD), (", by name", FAINT)]
        if len(entries) > each:
            shown = f"{first + 1} to {min(first + each, len(entries))}"
            heading.append((f" · {shown}; ← → for more" if selected else f" · {shown}", STAR))
        frame.put_all(area._replace(height=top), [heading])
        for place, (frontier, entry) in enumerate(entries[first : first + each]):
            column, line = divmod(place, self._height)
            spot = Area(area.x + column * width, area.y + top + line, min(width, area.width), 1)
            row = [("  ", PLAIN), *frontiers.choice(frontier, entry)]
            if entry == selected:
                row = [("▶ " + "".join(words for words, _ in row[1:]).rstrip() + " ", SELECTED)]
            frame.put(spot.x, spot.y, row, spot.width)
            if not entry.is_outdated:
                self._spots.append((spot, entry))
