"""Ways in which a function may want to be called, the likeliest first."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, permutations, product
from typing import Any

from mazes.core.grid import Cell
from mazes.running.conventions import grids, spellings
from mazes.running.conventions.convention import Convention, Hints, our_cell
from mazes.running.conventions.functions import Call, Function, Made
from mazes.running.conventions.grids import Sample
from mazes.running.conventions.template import GOAL, START, Template

Guess = tuple[Convention, Sample | None]  # with the script's own maze, if it has one


def guesses(
    function: Function, call: Call, typed_in: list[str], known: list[Sample], hints: Hints
) -> Iterator[Guess]:
    """`known` are grids from elsewhere in the script."""
    own = samples_in(call.values)[:3]
    if call.arguments is not None:
        for sample in own:
            yield from ((each, sample) for each in _from_call(function, call, sample, hints))
        return
    shown: list[Sample | None] = [*(own or known)[:2]]
    for grid in shown or [None]:
        yield from ((each, grid) for each in _likely(function, call, typed_in, grid, hints))


def by_trial(function: Function, call: Call, hints: Hints) -> Iterator[Guess]:
    """For a function whose own maze is too small or too empty to show what a wall is."""
    symbols = (Counter(chain(*own.rows)).most_common() for own in samples_in(call.values))
    if not call.arguments or any(times > 2 for counts in symbols for _, times in counts[1:]):
        return
    tables = (value for value in call.arguments if isinstance(value, list) and value)
    kinds = {isinstance(row[0], str) for row, *_ in tables if row and isinstance(row, list | str)}
    for convention in _likely(function, call, [], None, hints):
        if not kinds or isinstance(convention.style.floor, str) in kinds:
            yield convention, None


def samples_in(values: list[Any]) -> list[Sample]:
    """The grids among values that show some walls, tables before sets."""
    found: list[Sample] = []
    for value in values:
        if isinstance(value, Made):
            found += samples_in(value.arguments)
        elif (sample := grids.recognise(value)) and _shows_walls(sample):
            steps = len(sample.rows[0]) == 2 and set(chain(*sample.rows)) <= {-1, 0, 1}
            if sample not in found and not steps:
                found.append(sample)
    return sorted(found, key=lambda sample: sample.style.form == "walls")


def _shows_walls(sample: Sample) -> bool:
    return sample.style.form == "graph" or len(set(chain(*sample.rows))) > 1


def _from_call(
    function: Function, call: Call, sample: Sample, hints: Hints
) -> Iterator[Convention]:
    template = Template(sample)
    constructor = template.run(call.constructor or [])
    arguments = template.run(call.arguments or [])
    passed = len(template.numbers)
    variables = call.variables
    if "$grid" in "".join(constructor):  # then the constructor sets the attributes
        made = {f"self.{n}" for c in function.codes if c.co_name == "__init__" for n in c.co_names}
        variables = {name: value for name, value in variables.items() if name not in made}
    held = template.run(list(variables.values()))
    for start, goal, style in template.ends(passed, hints):
        ends: list[Cell | bool] = [False, False]
        roles: dict[int, str] = {}
        for at, (hole, names) in enumerate([(start, START), (goal, GOAL)]):
            if hole >= 0:
                ends[at] = our_cell(style, template.pair_at(hole))
                roles |= enumerate(names, hole)
        ways = spellings.of_sample(Sample(sample.rows, style), ends, hints)
        for sizes, (spelled, setting) in product(template.sizes(roles), ways):
            yield Convention(
                function.name,
                template.fill(arguments, sizes | roles),
                None if call.constructor is None else template.fill(constructor, sizes | roles),
                _changing(list(variables), template.fill(held, sizes | roles)),
                spelled._replace(terrain=spelled.terrain or template.has_costs),
                setting,
            )


def _changing(names: list[str], expressions: tuple[str, ...]) -> dict[str, str]:
    """The variables that depend on the maze."""
    pairs = zip(names, expressions, strict=True)
    return {name: each for name, each in pairs if "$" in each.replace("$$", "")}


def _likely(
    function: Function, call: Call, typed_in: list[str], sample: Sample | None, hints: Hints
) -> Iterator[Convention]:
    """With no call to go by. Globals that the script reads as input are like more parameters."""
    unknown = [name for name in typed_in if name in function.globals]
    variables = {name: value for name, value in call.variables.items() if name not in unknown}
    template = Template(sample)
    held = template.run(list(variables.values()))
    first, second = len(unknown), len(unknown) + len(function.constructor or [])
    shapes = _shapes(second + len(function.parameters), "$grid" in held)
    constants = function.constants(variables.values())
    ranked = []
    for passed in 2, 1, 0:
        fitting = [shape for shape in shapes if _ends_in(shape) == passed]
        if sample:
            spelled = list(spellings.of_sample(sample, [passed > 0, passed > 1], hints))
        else:
            spelled = spellings.usual(constants, function.mentions, passed, hints)
        numberings = [(order, origin) for origin in (0, 1) for order in hints.orders]
        ways: list[Any] = [fitting, spelled, numberings, template.sizes({})]
        for numbered in islice(product(*map(enumerate, ways)), 20_000):
            places, parts = zip(*numbered, strict=True)
            ranked.append((sum(places), parts))
    ranked.sort(key=lambda each: each[0])
    for _, (shape, (style, setting), (order, origin), sizes) in ranked:
        if style.complex:
            shape = [each.replace("($", "complex($") if each[0] == "(" else each for each in shape]
        yield Convention(
            function.name,
            tuple(shape[second:]),
            None if function.constructor is None else tuple(shape[first:second]),
            _changing([*variables, *unknown], (*template.fill(held, sizes), *shape[:first])),
            style._replace(order=order, origin=origin),
            setting,
        )


def _ends_in(shape: list[str]) -> int:
    return sum(end in "".join(shape) for end in ("$start0", "$goal0"))


def _shapes(length: int, is_global: bool) -> list[list[str]]:
    """The likely lists of arguments of this length."""
    start, goal = (", ".join(end) for end in (START, GOAL))
    ends = [[f"({start})", f"({goal})"], [*START, *GOAL], [f"[{start}]", f"[{goal}]"]]
    ends += [[f"({start})"], [*START], []]
    sizes = [[], ["$height", "$width"], ["$width", "$height"], ["$height"]]
    spare = [[], ["set()"], ["[]"], ["[[0] * $width for _ in range($height)]"]]
    found = []
    for last, size, end, grid in product(spare, sizes, ends, [["$grid"], []][: 1 + is_global]):
        for parts in permutations([grid, size, end]):
            shape = [*chain(*parts), *last]
            if len(shape) == length and shape not in found:
                found.append(shape)
    return found
