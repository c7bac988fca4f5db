"""A figure with its target, and the taking of turns by which figures are compared."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")

ROUNDS = 3


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    behind: str = ""  # the measurements that it was made from

    def __str__(self) -> str:
        if self.at_least is not None:
            met, target = self.value >= self.at_least, f">= {self.at_least:.3g}"
        else:
            met, target = self.value <= (self.at_most or 0), f"<= {self.at_most:.3g}"
        figure, verdict = f"{self.value:.3g}{self.unit}", "met" if met else "MISSED"
        return f"{self.work:58} {figure:>7}  {target + self.unit:9} {verdict:6}  {self.behind}"


def in_turn(*runs: Callable[[], T], rounds: int = ROUNDS) -> list[T]:
    """The least result of each. They take turns, so a busy moment costs them all alike."""
    results = [[run() for run in runs] for _ in range(rounds)]
    return [min(each) for each in zip(*results, strict=True)]  # type: ignore[type-var]


def against(a: float, b: float) -> str:
    return f"{a:.3g} s against {b:.3g} s"


def within(work: str, ours: float, other: float, target: float) -> Figure:
    return Figure(work, ours / other, "x", at_most=target, behind=against(ours, other))
