"""Names for the screens that `app.go` can open. `main.py` says how each is opened."""

from enum import Enum, auto


class To(Enum):
    """Beside each is what `go` takes after it. `instead` is a screen that the new one replaces."""

    HOME = auto()  # a scene for a new menu, or nothing
    HELP = auto()  # screen
    WATCH = auto()  # scene, instead
    RACE = auto()  # scene, instead
    PLAY = auto()  # scene, instead
    EDIT = auto()  # scene, instead, whether to begin with an empty room
    COMPARE = auto()  # scene
    LESSONS = auto()  # a lesson, or nothing for the list
    GRAPHS = auto()  # scene
    ADVENTURE = auto()
    LEVEL = auto()  # level, or nothing for the maze of the day; instead
    DEBUG = auto()  # a Launch, or nothing to ask for a script
    DEBUG_SOLVER = auto()  # scene
    DEBUG_WATCHED = auto()  # timeline
    CHECK = auto()  # the path of a file or a folder, or nothing to ask for one
