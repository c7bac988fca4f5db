"""Every name by which the script could get at a container: `seen`, `self.seen`, `todo.items`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazes.debugger.detect.detected import AttributePath
from mazes.debugger.detect.evidence import Assignments, Evidence, Holder
from mazes.debugger.trace.events import TEMPORARY, Category, Value

_DEEPEST = 3


class Name(NamedTuple):
    text: str  # what to call it
    path: AttributePath
    root: Assignments  # the variable
    holder: Holder  # the last step of the route
    held: Assignments
    key: object  # the same for every name of one attribute

    @property
    def values(self) -> list[Value]:
        return list(dict.fromkeys([*self.held.values, self.held.last]))


def names_in(evidence: Evidence) -> list[Name]:
    """The earliest first."""
    objects = evidence.state.objects
    attributes: dict[str, list[Holder]] = defaultdict(list)
    for holder in evidence.held:
        if isinstance(holder.owner, str):
            attributes[holder.owner].append(holder)

    def follow(name: Name, kinds: tuple[str, ...]) -> Iterator[Name]:
        yield name
        instances = [objects[each] for each in name.values if type(each) is bytes]
        for kind in {each.kind: None for each in instances if each.category == Category.OBJECT}:
            if kind in kinds or len(kinds) == _DEEPEST:
                continue
            for holder in attributes[kind]:
                path = name.path._replace(attributes=(*name.path.attributes, holder.name))
                text, key = f"{name.text}.{holder.name}", holder
                inner = Name(text, path, name.root, holder, evidence.held[holder], key)
                if len(attributes[kind]) == 1 and _is_wrapper(evidence, inner, instances[0].data):
                    if not kinds and _is_self(evidence, name.path):
                        continue
                    inner = inner._replace(text=name.text, key=name.key)
                yield from follow(inner, (*kinds, kind))

    found: list[Name] = []
    for holder, held in evidence.held.items():
        if isinstance(holder.owner, int) and not holder.name.startswith(TEMPORARY):
            path = AttributePath(holder.owner, holder.name)
            found += follow(Name(holder.name, path, held, holder, held, holder.name), ())
    return sorted(found, key=lambda name: max(name.root.first, name.held.first))


def _is_wrapper(evidence: Evidence, inner: Name, attributes: dict[str, Value]) -> bool:
    """Whether an object is just a queue or a stack around this one container."""
    histories = [evidence.histories.get(each) for each in inner.values]
    emptied = (
        any(history and history.removed for history in histories)
        or inner.held.times > inner.root.times
    )
    return len(attributes) == 1 or (len(attributes) <= 3 and emptied)


def _is_self(evidence: Evidence, path: AttributePath) -> bool:
    function = evidence.trace.functions[path.function]
    return "." in function.name and function.parameters[:1] == (path.variable,)


def values_called(names: list[Name], wanted: str) -> list[Value]:
    """Those that the user may mean by --maze NAME."""
    return [it for name in names if wanted in (name.text, str(name.path)) for it in name.values]


def name_of(names: list[Name], value: Value) -> str | None:
    """What an object is called furthest out, which is where its maker put it."""
    own = [name for name in names if value in name.values]
    own.sort(key=lambda name: (name.root.depth, len(name.path.attributes)))
    return str(own[0].path) if own else None
