"""The colours of the program, in every theme.

A paint is a number that says what something is, such as a wall, the route or an error. The theme
decides its colour. Where two paints share a place, ORDER decides which one shows.
"""

from typing import NamedTuple

from mazes.core import step

# The paints that a part of a maze can have.
FLOOR, VISITED, DEAD, FRONTIER, PATH, ERROR = map(int, step.Mark)
FOG, JUMPED, GROUP, GROUPS = step.FOG, step.JUMPED, step.GROUP, step.GROUPS
HEAT, HEATS = GROUP + GROUPS, 8
WALL, ROCK, SAND, MUD, SEEN_SAND, SEEN_MUD, CURRENT, START, GOAL, RIVAL, VOID = range(22, 33)
# And those for text. NIGHT is the page and CHALK the text on it; INK and WHITE go on cells.
NIGHT, CHALK, LINE, INK, WHITE, DIM, ACCENT, GOOD, BAD, GOLD = range(33, 43)
DEFAULT = -1

_GROUPS, _HEATS = range(GROUP, HEAT), range(HEAT, HEAT + HEATS)
UNSEEN, BARE = (VOID, FOG), (FLOOR, SAND, MUD)
TOKENS = (CURRENT, START, GOAL, RIVAL, ERROR)

# From weak to strong. Where cells share a pixel the strongest shows; in a doorway, the weakest.
ORDER = [VOID, WALL, FOG, ROCK, *BARE, JUMPED, DEAD, VISITED, SEEN_SAND, SEEN_MUD]
ORDER += [*_GROUPS, *_HEATS, FRONTIER, PATH, START, GOAL, RIVAL, CURRENT, ERROR]
STRENGTH = {paint: place for place, paint in enumerate(ORDER)}


def _theme(groups: list[int], heats: list[int], others: dict[int, int]) -> dict[int, int]:
    return others | dict(zip([*_GROUPS, *_HEATS], groups + heats, strict=True))


# A theme gives each paint one of a terminal's 256 colours. Pictures and pages use the same.
# fmt: off
THEMES = {
    "dark": _theme([68, 175, 72, 179, 140, 173], [61, 67, 73, 72, 78, 114, 149, 191], {
        NIGHT: 233, VOID: 233, FOG: 236, WALL: 16, ROCK: 237, FLOOR: 242,
        VISITED: 68, JUMPED: 66, DEAD: 60, FRONTIER: 123, PATH: 220, ERROR: 196,
        SAND: 137, MUD: 94, SEEN_SAND: 223, SEEN_MUD: 173,
        CURRENT: 231, START: 42, GOAL: 204, RIVAL: 208,
        CHALK: 253, LINE: 250, INK: 16, WHITE: 255, DIM: 244,
        ACCENT: 68, GOOD: 35, BAD: 203, GOLD: 172,
    }),
    "light": _theme([153, 218, 151, 223, 183, 217], [189, 153, 117, 116, 115, 150, 186, 222], {
        NIGHT: 231, VOID: 231, FOG: 250, WALL: 236, ROCK: 246, FLOOR: 255,
        VISITED: 153, JUMPED: 195, DEAD: 182, FRONTIER: 33, PATH: 214, ERROR: 160,
        SAND: 229, MUD: 180, SEEN_SAND: 185, SEEN_MUD: 137,
        CURRENT: 93, START: 35, GOAL: 198, RIVAL: 166,
        CHALK: 234, LINE: 240, INK: 16, WHITE: 231, DIM: 241,
        ACCENT: 26, GOOD: 28, BAD: 160, GOLD: 130,
    }),
    "contrast": _theme([39, 213, 46, 226, 141, 209], [33, 39, 45, 50, 47, 118, 190, 226], {
        NIGHT: 16, VOID: 16, FOG: 239, WALL: 16, ROCK: 241, FLOOR: 231,
        VISITED: 39, JUMPED: 159, DEAD: 246, FRONTIER: 201, PATH: 208, ERROR: 196,
        SAND: 223, MUD: 137, SEEN_SAND: 186, SEEN_MUD: 130,
        CURRENT: 21, START: 46, GOAL: 197, RIVAL: 93,
        CHALK: 231, LINE: 231, INK: 16, WHITE: 231, DIM: 252,
        ACCENT: 51, GOOD: 46, BAD: 210, GOLD: 226,
    }),
}

# The game's walls and floors, in the dark theme and in the light. The contrast theme keeps its own.
LANDS = {
    "garden": {"dark": {WALL: 114, FLOOR: 22}, "light": {WALL: 22, FLOOR: 194}},
    "lake":   {"dark": {WALL: 111, FLOOR: 24}, "light": {WALL: 24, FLOOR: 195}},
    "canyon": {"dark": {WALL: 224, FLOOR: 52}, "light": {WALL: 88, FLOOR: 224}},
    "cave":   {"dark": {WALL: 141, FLOOR: 53}, "light": {WALL: 54, FLOOR: 225}},
    "reef":   {"dark": {WALL: 79, FLOOR: 23},  "light": {WALL: 23, FLOOR: 158}},
    "night":  {"dark": {WALL: 147, FLOOR: 17}, "light": {WALL: 18, FLOOR: 189}},
}

# With 8 colours: the one that each paint has, if any.
BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
BASICS = {
    VISITED: "blue", DEAD: "blue", SEEN_SAND: "blue", SEEN_MUD: "blue", FRONTIER: "cyan",
    PATH: "yellow", ERROR: "red", CURRENT: "white", START: "green", GOAL: "magenta", RIVAL: "red",
    INK: "black", CHALK: "white", WHITE: "white", ACCENT: "cyan", GOOD: "green", BAD: "red",
}
BASICS.update(zip(_GROUPS, ["blue", "magenta", "green", "yellow", "cyan", "red"], strict=True))
BASICS.update({heat: ("blue", "cyan", "green", "yellow")[(heat - HEAT) // 2] for heat in _HEATS})

# What stands for a paint where colour can't.
GLYPHS = {
    VOID: " ", FOG: "░", WALL: "█", ROCK: "▒", FLOOR: " ",
    VISITED: "·", JUMPED: "'", DEAD: "x", FRONTIER: "o", PATH: "*", ERROR: "!",
    SAND: ":", MUD: "~", SEEN_SAND: ";", SEEN_MUD: "≈",
    CURRENT: "@", START: "S", GOAL: "E", RIVAL: "R",
}
GLYPHS.update(zip([*_GROUPS, *_HEATS], "abcdef12345678", strict=True))
# fmt: on


class Style(NamedTuple):
    fore: int = DEFAULT
    back: int = DEFAULT
    bold: bool = False
    reverse: bool = False


PLAIN, BOLD, SELECTED = Style(), Style(bold=True), Style(ACCENT, bold=True, reverse=True)
FAINT, KEY = Style(DIM), Style(ACCENT, bold=True)
WELL, ILL, STAR = Style(GOOD, bold=True), Style(BAD, bold=True), Style(GOLD, bold=True)


class Display(NamedTuple):
    """What the terminal can show, and in which theme."""

    colors: int = 256
    ascii: bool = False
    theme: str = "dark"
    land: str = ""  # one of LANDS, in the game

    @property
    def painted(self) -> bool:
        """Whether colour alone can tell the states apart, and half blocks be used."""
        return self.colors == 256 and not self.ascii


def strongest(*paints: int) -> int:
    return max(paints, key=STRENGTH.__getitem__)


def weakest(*paints: int) -> int:
    return min(paints, key=STRENGTH.__getitem__)


def xterm(paint: int, theme: str = "dark", land: str = "") -> int:
    return LANDS.get(land, {}).get(theme, {}).get(paint, THEMES[theme][paint])


def rgb(paint: int, theme: str = "dark", land: str = "") -> tuple[int, int, int]:
    number = xterm(paint, theme, land)
    if number >= 232:
        grey = 8 + 10 * (number - 232)
        return grey, grey, grey
    red, green, blue = ((0, 95, 135, 175, 215, 255)[(number - 16) // n % 6] for n in (36, 6, 1))
    return red, green, blue


def css(paint: int, theme: str = "dark") -> str:
    return "#" + bytes(rgb(paint, theme)).hex()


def ink_on(paint: int, display: Display) -> int:
    """The paint for text that lies on another."""
    if display.colors == 8:
        # Not white on blue: after that, Wine's console fails to take the blue off again.
        return {None: DEFAULT, "blue": ACCENT}.get(BASICS.get(paint), INK)
    red, green, blue = rgb(paint, display.theme, display.land)
    return INK if 3 * red + 6 * green + blue > 1150 else WHITE
