"""Learning one function's convention, by trying guesses on tiny mazes and keeping the best."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from mazes.core.maze import Maze
from mazes.recognise.scorer import Clue, choose
from mazes.running.conventions import adapter, answers
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.claims import with_whole_answer
from mazes.running.conventions.convention import (
    RULES,
    Convention,
    Directness,
    Hints,
    Reading,
    Rule,
    Setting,
)
from mazes.running.conventions.functions import Function
from mazes.running.conventions.grids import Sample
from mazes.running.conventions.guesses import Guess
from mazes.running.conventions.naming import PartName
from mazes.running.conventions.probes import (
    Probe,
    Showing,
    bare_routes,
    corridors,
    mark,
    probes,
    share_right,
    terrains,
)
from mazes.running.conventions.readings import readings_of
from mazes.running.judge import Answer
from mazes.user_code.limits import Lines
from mazes.user_code.script import Script

_LINES = 800_000  # for all the guesses about one function


class Fit(NamedTuple):
    """A guess that is believed, and how it did."""

    convention: Convention
    right: float  # the share of the probes
    marks: tuple[str, ...] = ()
    ground: Setting = Setting()  # where it did best
    rival: "Fit | None" = None  # if its lead was not clear

    @property
    def rank(self) -> tuple[int, int]:
        return self.convention.setting.free_ends, self.convention.reading.directness

    def does_as(self, other: "Fit") -> bool:
        return self.right == other.right == 1 or self.marks == other.marks


# Of equals the first wins, and guesses come with the likeliest first.
FIT_CLUES: list[Clue[Fit]] = [
    Clue("it gets the tiny mazes right", 10, lambda fit: fit.right + (fit.right == 1) / 10),
    Clue("its ends can be anywhere", 9, lambda fit: fit.convention.setting.free_ends / 2),
    Clue("its answer is direct", 5, lambda fit: fit.rank[1] / max(Directness)),
]


class Learner:
    """Tries guesses about one function. It is `called` if the file's own run calls it."""

    def __init__(self, script: Script, function: Function, called: bool, hints: Hints) -> None:
        self._script, self.function, self._hints = script, function, hints
        self._may_be_broken = called  # whether to believe a guess that is mostly wrong
        self.lines = 0  # that its guesses have used
        self._best: Fit | None = None
        self._fitted: list[tuple[Convention, Fit]] = []
        self._exhausted: tuple[int, Outcome] | None = None  # the least maze that filled memory
        self.errors: list[BaseException] = []
        self.has_answered = False
        self._rules = [rule for rule in RULES if hints.moves in (None, rule.moves)]
        if hints.cut_corners:
            self._rules = [Rule(8, 0), Rule(8, 1)]

    @property
    def has_fitted(self) -> bool:
        return bool(self._fitted)

    def best(self, guesses: Iterable[Guess]) -> Fit | None:
        """The best of these and of all before them."""
        for guess, sample in guesses:
            best, fitted = self._best, self._fitted
            settled = best and best.right == 1 and (best.rank[0] == 2 or len(fitted) > 2)
            if settled or self.lines > _LINES or len(fitted) > 5:
                break
            narrower = best and best.right > 0.5 and guess.setting.free_ends < best.rank[0]
            if narrower or any(_mirrored(guess) == other for other, _ in fitted):
                continue
            with suppress(Exception):  # its objects can do anything when we look at them
                if fit := self._fit(guess, sample):
                    fitted.append((guess, fit))
                    fits = (fit for _, fit in fitted)
                    best, rival, _ = choose(fits, FIT_CLUES, nothing=None, same=Fit.does_as)
                    self._best = best and best._replace(rival=rival)
        return self._best

    def _fit(self, guess: Convention, sample: Sample | None) -> Fit | None:
        """First on its home ground, where the fewest mistakes show; then on lopsided mazes."""
        setting = guess.setting._replace(square=self._hints.square)
        home = setting._replace(ring=not setting.cornered, square=True)
        found = self._readings(guess, probes(home))
        share = max((fit.right for fit in found), default=0)
        if sample and share < 1 and self._has_written_in(sample.size):
            own = setting._replace(size=sample.size, square=False)
            sized = self._readings(guess, probes(own))
            best = max(sized, key=lambda fit: fit.right, default=None)
            if best and best.right > share + 0.05 and self._needs_size(best, own):
                found, setting, home = sized, own, own
        if not found and self._may_be_broken:
            found = self._barely(guess, setting, home)
        if found and self._rolls_on(found[0].convention, setting):
            self._may_be_broken = False  # or with its ends in the corners, it would seem so
            return None
        if not found:
            return None
        if _has_one_size(guess, sample) and not setting.size:
            setting = setting._replace(square=True)
        fit = self._widened(found, setting)
        if not sample and home.ring and fit.right < share and self._needs_ring(guess, home):
            fit = self._widened(found, fit.convention.setting._replace(ring=True))
        return fit._replace(ground=home)

    def _barely(self, guess: Convention, setting: Setting, home: Setting) -> list[Fit]:
        """For a solver that is mostly wrong: on mazes in which it has no choice to make."""
        easiest = [bare_routes(home), bare_routes(home._replace(ring=setting.ring))]
        if setting.free_ends == 2:
            easiest.insert(0, corridors())
        found = (self._readings(guess, easy + probes(home)) for easy in easiest)
        return next(filter(None, found), [])

    def understood(self, fit: Fit) -> Convention | None:
        """The convention, with all the parts of its answer. None if that is no solver's."""
        tried = bare_routes(fit.ground) + probes(fit.ground)
        outcomes = [self._call(fit.convention, probe) for probe in tried]
        return with_whole_answer(fit.convention, self.function, outcomes, tried)

    def _widened(self, found: list[Fit], setting: Setting) -> Fit:
        """The best of these readings of one guess, once it has met its whole setting."""
        tried = probes(setting)
        outcomes = [self._call(found[0].convention, probe) for probe in tried]
        fits = []
        straight = max((fit.right for fit in found if fit.convention.rule.moves == 4), default=0)
        for convention, share, *_ in found:
            if convention.rule.moves == 8 and share <= straight:
                continue  # only a mistake could make it look better here
            marks = [mark(convention, *each) for each in zip(outcomes, tried, strict=True)]
            right = (share + share_right(marks)) / 2
            fits.append(Fit(convention._replace(setting=setting), right, tuple(marks)))
        return max(fits, key=lambda fit: fit.right)

    def _rolls_on(self, convention: Convention, setting: Setting) -> bool:
        """Whether it can't stop in the middle of a corridor, and so solves some other puzzle."""
        if setting.free_ends < 2 or setting.size:
            return False
        return all(mark(convention, self._call(convention, p), p) == "missed" for p in corridors())

    def _needs_ring(self, guess: Convention, home: Setting) -> bool:
        """With no maze of its own to go by: whether it tests no bounds at all."""
        bare = [self._call(guess, probe) for probe in probes(home._replace(ring=False))[:8]]
        return sum(isinstance(each.error, IndexError) for each in bare) > 3

    def _needs_size(self, fit: Fit, own: Setting) -> bool:
        """Whether it goes wrong on smaller mazes too. If not, it has a mistake that larger show."""
        width, height = own.size or (0, 0)
        smaller = probes(own._replace(size=(max(2, width - 1), max(2, height - 1)), ring=False))
        return any(
            mark(fit.convention, self._call(fit.convention, p), p) != "right" for p in smaller
        )

    def _has_written_in(self, size: tuple[int, int]) -> bool:
        """Whether its code holds numbers that may be the size of its own maze."""
        written = {each for each in self.function.constants() if type(each) is int and each > 2}
        return max(size) <= 40 and any({side, side - 1} & written for side in size)

    def _call(self, guess: Convention, probe: Probe) -> Outcome:
        maze = probe.plain.maze
        size = maze.width * maze.height
        if self._exhausted and size >= self._exhausted[0]:
            return self._exhausted[1]  # which would take seconds to see again
        lines = Lines(self._script.file, 8000 + 300 * len(maze.cells))
        outcome = adapter.call(self._script, guess, maze, lines)
        self.lines += lines.count
        self.has_answered |= outcome.answered
        if isinstance(outcome.error, MemoryError):
            self._exhausted = size, outcome
        if outcome.error and (not self.errors or isinstance(outcome.error, NameError | EOFError)):
            self.errors.append(outcome.error)
        return outcome

    def _readings(self, guess: Convention, tried: list[Probe]) -> list[Fit]:
        """The most direct readings that fit these probes. Most guesses fail on the first few."""
        outcomes: list[Outcome] = []
        offered: list[Reading] = []
        first = tried[: 3 if tried[0].kind == "tree" else 4]
        for probe in first:
            outcomes.append(outcome := self._call(guess, probe))
            if isinstance(outcome.error, TypeError | AttributeError | NameError) and not offered:
                return []
            if outcome.answered:
                offered += readings_of(guess, self.function, outcome, probe.plain)
        offered = [each for each in offered if not PartName(each.label or "").says_work]
        found: list[Fit] = []
        for reading in sorted(dict.fromkeys(offered), key=lambda each: -each.directness):
            if found and reading.directness < found[0].convention.reading.directness:
                break
            for rule in self._rules:
                convention = guess._replace(reading=reading, rule=rule)
                marks = [mark(convention, *each) for each in zip(outcomes, first, strict=False)]
                if marks.count("right") + marks.count("broken") < (
                    1 if reading.kind == "cells" else 2
                ):
                    continue
                outcomes += [self._call(guess, probe) for probe in tried[len(outcomes) :]]
                if reading.kind == "message":
                    convention = _with_message(convention, outcomes, tried)
                marks = [mark(convention, *each) for each in zip(outcomes, tried, strict=True)]
                if Showing(convention, marks, tried, tried[0].kind).convinces:
                    found.append(Fit(convention, share_right(marks)))
        return found


def with_costs(script: Script, convention: Convention, has_own_maze: bool) -> Convention:
    """A floor of 1 may be a cost. It is if other numbers there change the solver's route."""
    style = convention.style
    if style.costs or str(style.floor) != "1" or str(style.wall) in ("4", "5", "8"):
        return convention
    costly = convention._replace(style=style._replace(costs=True))
    crossed = heeded = 0
    for problem in terrains(convention.setting, convention.rule):
        with suppress(Exception):
            plain, varied = (_answer(script, way, problem.maze) for way in (convention, costly))
            crossed += varied.found
            heeded += varied.found and varied != plain
    if heeded > 3:
        return costly
    may_ignore_them = crossed > 3 and not has_own_maze
    return convention._replace(style=style._replace(terrain=style.terrain or may_ignore_them))


def _answer(script: Script, convention: Convention, maze: Maze) -> Answer:
    outcome = adapter.call(script, convention, maze, Lines(script.file, 20_000))
    return answers.read(convention, outcome, maze) if outcome.answered else Answer()


def _has_one_size(guess: Convention, sample: Sample | None) -> bool:
    """Whether one number is all that it is told of the size, so that mazes must be square."""
    told = [*guess.arguments, *(guess.constructor or ()), *guess.variables.values()]
    sizes = [each for each in told if each.startswith(("$height", "$width"))]
    is_square = not sample or sample.style.form == "walls" or len(set(sample.size)) == 1
    return len(sizes) == 1 and is_square


def _with_message(
    convention: Convention, outcomes: list[Outcome], tried: list[Probe]
) -> Convention:
    """What it says when there is no route."""
    for outcome, probe in zip(outcomes, tried, strict=True):
        if not probe.problems[convention.rule].shortest:
            message = answers.last_line(outcome.get(convention.reading.source))
            return convention._replace(reading=convention.reading._replace(detail=message))
    return convention


def _mirrored(guess: Convention) -> Convention:
    """The same with the start and the goal exchanged, which fits as well or as badly."""

    def swap(expression: str) -> str:
        return expression.replace("$start", "$_").replace("$goal", "$start").replace("$_", "$goal")

    style, setting = guess.style, guess.setting
    return guess._replace(
        arguments=tuple(map(swap, guess.arguments)),
        constructor=guess.constructor and tuple(map(swap, guess.constructor)),
        variables={name: swap(value) for name, value in guess.variables.items()},
        style=style._replace(start=style.goal, goal=style.start),
        setting=setting._replace(start=setting.goal, goal=setting.start),
    )
