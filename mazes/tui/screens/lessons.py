"""The list of lessons, and a lesson's screen: a question, a guess, a race, and the answer."""

from functools import partial

from mazes.lab.lessons import LESSONS, Lesson
from mazes.making.recipe import Recipe
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN, STAR, WELL
from mazes.render.text import Frame, Row
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.keys import Commands, Key, after, key, on
from mazes.tui.scene import PreviewSource, Scene
from mazes.tui.screens.race import RaceScreen
from mazes.tui.widgets.menu import Entry, Menu

_NOTES = 4  # lines, so that the mazes stay still when the words change


class LessonScreen(RaceScreen):
    def __init__(self, app: App, lesson: Lesson) -> None:
        recipe = Recipe(braid=1, ends="random")  # for new mazes, if the lesson's is a drawing
        if isinstance(lesson.source, Recipe):
            recipe = lesson.source
        scene = Scene(recipe, lesson.maze(), racers=lesson.runners())
        super().__init__(app, scene._replace(race_generators=lesson.generators), recipe)
        self.lesson = lesson
        self.playback.paused = True
        self.guess: str | None = None
        self.answered = False  # once the end has been seen, the answer stays

    @property
    def asking(self) -> bool:
        begun = self.guess or self.answered or self.lanes.race.position
        return self.playback.resting and not begun

    def keys(self) -> list[Key]:
        new = partial(
            self.app.go, To.RACE, self.scene.fresh()._replace(racers=self.lesson.racers), self
        )
        keys = self.race_keys(key("n", "new", "the same race on a new maze", new))
        if not self.asking:
            return [key("enter", "next lesson", "the next lesson", self.next_lesson), *keys]
        guessing: Commands = {
            str(number): partial(self.make_guess, guess)
            for number, guess in enumerate(self.lesson.guesses, 1)
        }
        running = on("enter space", self.playback.toggle)
        return [
            Key(f"1-{len(guessing)}", "guess", "make your guess, and run the race", guessing),
            Key("space", "run without a guess", "run without a guess", running),
            *(other._replace(word="") for other in keys[1:]),
        ]

    def make_guess(self, guess: str) -> None:
        self.guess, self.playback.paused = guess, False

    def next_lesson(self) -> None:
        self.app.push(LessonScreen(self.app, after(LESSONS, self.lesson, 1)), self)

    def tick(self, now: float) -> float | None:
        wait = self.playback.tick(now)
        self.answered = self.answered or self.lanes.race.ended
        return wait

    def notes(self, frame: Frame) -> list[Row]:
        lesson = self.lesson
        words = lesson.notice if self.answered else lesson.setting
        lines = text.wrap(words, frame.width - 2)[: self.lanes.lines_for_notes(frame) - 1]
        rows: list[Row] = [[(line, BOLD)] for line in lines]
        if self.answered:
            rows.insert(0, self.verdict())
        elif self.guess:
            rows.append([("Your guess: ", FAINT), (self.guess, STAR)])
        else:
            rows.append(self.choices())
        return rows + [[]] * (_NOTES - len(rows))

    def choices(self) -> Row:
        row: Row = [("Guess:", STAR)]
        for number, guess in enumerate(self.lesson.guesses, 1):
            row += [(f"  {number} ", KEY), (guess, PLAIN)]
        return row

    def verdict(self) -> Row:
        answer = self.lesson.answer
        if self.guess == answer:
            return [(f"You were right: {answer}.", WELL)]
        guessed = f" Your guess: {self.guess}." if self.guess else ""
        return [(f"The answer: {answer}.", STAR), (guessed, PLAIN)]

    def draw(self, frame: Frame) -> None:
        self.bottom_lines = self.lanes.draw(frame, self.notes(frame))
        self.header(frame, self.lesson.question, self.playback.status())


def start(app: App, lesson: Lesson | None = None) -> None:
    if lesson:
        app.push(LessonScreen(app, lesson))
    else:
        entries = [_entry(app, number, lesson) for number, lesson in enumerate(LESSONS, 1)]
        app.push(Menu(app, "Lessons", lambda: entries, width=45))


def _entry(app: App, number: int, lesson: Lesson) -> Entry:
    about = [lesson.question, lesson.setting]
    preview = None if lesson.generators else PreviewSource(lesson.maze())
    return Entry(f"{number:2} {lesson.question}", about, partial(start, app, lesson), preview)
