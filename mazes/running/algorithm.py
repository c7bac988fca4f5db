"""A solver or generator, built in or a user's: its function, its name and its source file."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Kind = Literal["solver", "generator"]
FORMS = {"solver": ("solve", "maze", "start", "goal"), "generator": ("generate", "maze", "rng")}


class Algorithm(NamedTuple):
    kind: Kind
    name: str  # as typed: "astar", "astar:weight=2", or the path of a user's file
    title: str
    function: Callable[..., Any]
    file: str
    from_user: bool = False  # a user's, so nothing that it does is trusted
    source: str = ""  # a user's file, as it was when it was loaded
    helpers: tuple[str, ...] = ()  # the files beside it that it imports
    options: tuple[tuple[str, Any], ...] = ()  # for its function's keyword parameters
    in_child: bool = False  # a user's file, whose `function` only a child process may load
    about: str = ""  # the docstring of such a function
    forced: bool = False  # whether to run it where it does not fit, for a lesson on why not

    @property
    def key(self) -> str:
        """A built-in's name, without its options."""
        return "" if self.from_user else self.name.partition(":")[0]

    @property
    def explanation(self) -> list[str]:
        """The paragraphs of its docstring."""
        text = self.about or self.function.__doc__ or f"Your own {self.kind}, from {self.title}."
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]
