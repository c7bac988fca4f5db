"""The debugger's modes for looking at variables, code and output, and for answering input()."""

from collections import deque
from collections.abc import Callable

from mazes.render import text
from mazes.render.palette import BOLD, FAINT, SELECTED, STAR
from mazes.render.text import Area, Frame, Row
from mazes.tui.debug import asking, notes, variables
from mazes.tui.debug.mode import Mode
from mazes.tui.debug.view import View, folded, heading
from mazes.tui.debug.why import WhyVariable
from mazes.tui.keys import Click, Key, both_ways, character, key, on
from mazes.tui.widgets.picker import Picker

_LINES, _LETTERS = 10_000, 1_000_000  # of output that can be scrolled through
_ASKS_AGAIN = 0.5  # seconds after an answer in which the script may ask again


def _paging_key(move: Callable[[int], None]) -> Key:
    paging = both_ways("pgup", "pgdn", move, 15) | both_ways("home 0", "end $", move, 10**6)
    return Key("home end", "", "the first, the last; PgUp and PgDn move a page", paging)


class InspectMode(Mode):
    """The variables as a tree, in which containers and objects open."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.picker = Picker(size=len(self.branches()))

    def branches(self) -> list[variables.Branch]:
        call = self.view.call
        return variables.tree(self.replay.cursor, call, self.view.opened) if call else []

    def keys(self) -> list[Key]:
        stepping = both_ways(",", ".", self.motion.by_line)
        opening = on("right l enter space", self.unfold) | on("left h", self.fold)
        return [
            *self.picker.keys(),
            Key("→ ←", "open", "open or close a container or an object (or click)", opening),
            key("w", "why", "every line that changed this variable", self.why),
            self.view.stack_key(),
            Key(", .", "step", "one line back or forward", stepping),
            key("i", "", "back to the code", self.leave),
        ]

    def chosen(self) -> variables.Branch | None:
        return next(iter(self.branches()[self.picker.at :]), None)

    def unfold(self) -> None:
        if branch := self.chosen():
            opened = self.view.opened
            if not branch.variable:
                opened[branch.path[:-1]] += variables.PAGE
            elif branch.variable.opens and not opened.pop(branch.path, 0):
                opened[branch.path] = variables.PAGE

    def fold(self) -> None:
        branch = self.chosen()
        if branch and not self.view.opened.pop(branch.path, 0) and len(branch.path) > 1:
            self.picker.at = [other.path for other in self.branches()].index(branch.path[:-1])
            del self.view.opened[branch.path[:-1]]

    def why(self) -> None:
        if (branch := self.chosen()) and self.view.call:
            self.app.push(WhyVariable(self.view, self.view.call, branch.path[0]))

    def click(self, click: Click) -> None:
        if self.picker.click(click):
            self.unfold()
        elif not click.drag:
            self.view.click(click)

    def draw_panel(self, frame: Frame, area: Area) -> None:
        area = self.view.draw_stack(frame, area, [])
        cursor, branches = self.replay.cursor, self.branches()
        self.picker.at = max(0, min(self.picker.at, len(branches) - 1))
        rows: list[Row] = [[] for _ in branches]
        for at in self.picker.near(area, len(branches)):
            rows[at] = variables.branch_row(cursor, branches[at], self.view.opened, area.width)
        self.draw_list(frame, area, self.picker, rows)


class SourceMode(Mode):
    """The whole code, with a cursor for setting breakpoints."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.code = self.view.code()
        self.code.move(0)

    def keys(self) -> list[Key]:
        moving = both_ways("up k", "down j", self.code.move)
        return [
            Key("↑ ↓", "choose", "choose a line (or k and j)", moving),
            _paging_key(self.code.move),
            Key("b", "break", "a breakpoint on this line (or click)", on("b space", self.toggle)),
            key("B", "break if", "one that stops only if a condition is true", self.ask_condition),
            key("enter", "continue", "continue to a breakpoint", self.resume),
            Key("c", "", "back to the maze", on("c", self.leave)),
        ]

    def toggle(self) -> None:
        self.view.toggle_break(self.code.cursor)

    def ask_condition(self) -> None:
        asking.condition(self.view, self.code.cursor)

    def resume(self) -> None:
        self.leave()
        self.motion.to_breakpoint(1)

    def click(self, click: Click) -> None:
        if not click.drag and (line := self.code.line_at(click)):
            self.code.cursor = line
            self.toggle()

    def close(self) -> None:
        self.code.cursor = None

    def draw(self, frame: Frame) -> None:
        self.view.draw_code(frame, self.view.draw_edges(frame))


class OutputMode(Mode):
    """What has been printed up to this step."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        printed = self.replay.cursor.output(_LINES)
        self.whole = printed.count("\n") < _LINES and len(printed) < _LETTERS
        self.lines = folded(printed[-_LETTERS:], self.app.size[0] - 2)
        self.back = 0  # lines from the end

    def keys(self) -> list[Key]:
        return [
            Key("↑ ↓", "scroll", "scroll (or k and j)", both_ways("up k", "down j", self.scroll)),
            _paging_key(self.scroll),
            key("O", "", "back to the code", self.leave),
        ]

    def scroll(self, by: int) -> None:
        self.back -= by

    def draw(self, frame: Frame) -> None:
        title = "output so far" if self.whole else "the latest output"
        area = heading(frame, self.view.draw_edges(frame), [(title, BOLD)])
        self.back = max(0, min(self.back, len(self.lines) - area.height))
        shown = self.lines[: len(self.lines) - self.back][-area.height :]
        nothing: list[Row] = [[("Nothing has been printed by this step.", FAINT)]]
        frame.put_all(area, shown or nothing)


class AnswerMode(Mode):
    """Typing for input(). It stays open a moment, so that pasted lines aren't taken for keys."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.typed = ""
        self.waiting: deque[str | None] = deque()
        self.asked = self.app.now

    def all_keys(self) -> list[Key]:
        return [
            key("enter", "answer", "", self.send),
            Key("ctrl-d", "end of input", "", on("\x04 \x1a", self.waiting.append, None)),
            key("backspace", "delete", "", self.edit, self.typed[:-1]),
            key("ctrl-u", "clear", "", self.edit, ""),
            key("esc", "look back first", "", self.leave),
        ]

    def edit(self, new_text: str) -> None:
        self.typed = new_text

    def press(self, name: str) -> None:
        if typed := character(name):
            self.typed += typed
        else:
            super().press(name)

    def send(self) -> None:
        self.waiting.append(self.typed)
        self.typed = ""

    def tick(self, now: float) -> float | None:
        wait, session = super().tick(now), self.replay.session
        if session.question is not None:
            self.asked, self.motion.asked_at = now, self.replay.recorded
            self.motion.go_to(self.replay.recorded)
            if self.waiting:
                session.answer(self.waiting.popleft())
                return 0
        elif not self.replay.saved and (session.ending or now > self.asked + _ASKS_AGAIN):
            self.leave()
            if session.begin is None or session.begin > self.replay.position:
                self.motion.opening = True  # the input was the maze
            else:
                self.motion.to_breakpoint(1)
        return wait

    def draw(self, frame: Frame) -> None:
        self.view.draw(frame, self.view.draw_values)
        question = self.replay.session.question
        prompt = text.clip(question or "input: ", frame.width // 2)
        typed = self.typed[text.width(prompt) + 4 - frame.width :]
        notes.draw(frame, [[(prompt, STAR), (typed, BOLD), (" ", SELECTED)]])
