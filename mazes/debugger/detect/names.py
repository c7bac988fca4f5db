"""Every name by which the script could get at a container: `seen`, `self.seen`, `todo.items`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazes.debugger.detect.detected import Route
from mazes.debugger.detect.evidence import Held, Holder, Survey
from mazes.debugger.trace.events import TEMPORARY, Category, Value

_DEEPEST = 3


class Name(NamedTuple):
    text: str  # what to call it
    route: Route
    root: Held  # the variable
    holder: Holder  # the last step of the route
    held: Held
    key: object  # the same for every name of one attribute

    @property
    def values(self) -> list[Value]:
        return list(dict.fromkeys([*self.held.values, self.held.last]))


def names_in(survey: Survey) -> list[Name]:
    """The earliest first."""
    things = survey.state.things
    attributes: dict[str, list[Holder]] = defaultdict(list)
    for holder in survey.held:
        if isinstance(holder.owner, str):
            attributes[holder.owner].append(holder)

    def follow(name: Name, kinds: tuple[str, ...]) -> Iterator[Name]:
        yield name
        objects = [things[each] for each in name.values if type(each) is bytes]
        for kind in {each.kind: None for each in objects if each.category == Category.OBJECT}:
            if kind in kinds or len(kinds) == _DEEPEST:
                continue
            for holder in attributes[kind]:
                route = name.route._replace(attributes=(*name.route.attributes, holder.name))
                text, key = f"{name.text}.{holder.name}", holder
                inner = Name(text, route, name.root, holder, survey.held[holder], key)
                if len(attributes[kind]) == 1 and _is_wrapper(survey, inner, objects[0].data):
                    if not kinds and _is_self(survey, name.route):
                        continue
                    inner = inner._replace(text=name.text, key=name.key)
                yield from follow(inner, (*kinds, kind))

    found: list[Name] = []
    for holder, held in survey.held.items():
        if isinstance(holder.owner, int) and not holder.name.startswith(TEMPORARY):
            route = Route(holder.owner, holder.name)
            found += follow(Name(holder.name, route, held, holder, held, holder.name), ())
    return sorted(found, key=lambda name: max(name.root.first, name.held.first))


def _is_wrapper(survey: Survey, inner: Name, attributes: dict[str, Value]) -> bool:
    """Whether an object is just a queue or a stack around this one container."""
    lives = [survey.lives.get(each) for each in inner.values]
    emptied = any(life and life.removed for life in lives) or inner.held.times > inner.root.times
    return len(attributes) == 1 or (len(attributes) <= 3 and emptied)


def _is_self(survey: Survey, route: Route) -> bool:
    function = survey.recording.functions[route.function]
    return "." in function.name and function.parameters[:1] == (route.variable,)


def name_of(names: list[Name], value: Value) -> str | None:
    """What a thing is called furthest out, which is where its maker put it."""
    own = [name for name in names if value in name.values]
    own.sort(key=lambda name: (name.root.depth, len(name.route.attributes)))
    return str(own[0].route) if own else None
