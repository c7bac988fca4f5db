"""`%load_ext mazes`, after which a cell that starts with `%%mazes` is debugged in place."""

import re
from importlib import import_module
from typing import Any, NoReturn

from mazes.api import debugged
from mazes.core.errors import MazeError

_CELL = "cell.py"  # in the notebook's folder, so that it can import what lies there


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(_cell, "cell", "mazes")


def _cell(line: str, cell: str) -> Any:
    """Run the cell as a script of its own, and show it beside its maze or graph, line by line."""
    import shlex
    from argparse import ArgumentParser

    class Flags(ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise MazeError(f"{message}. {self.format_usage()}")

    flags = Flags("%%mazes", add_help=False)
    flags.add_argument("--maze", dest="variable")
    flags.add_argument("--walls")
    flags.add_argument("--order", choices=("rc", "xy"))
    flags.add_argument("--skip", action="append", default=[])
    flags.add_argument("--max-lines", type=int)
    flags.add_argument("args", nargs="*")
    try:
        options = vars(flags.parse_args(shlex.split(line)))
        # Its magics become comments, so that the lines keep their numbers.
        text = re.sub(r"(?m)^%(?=%mazes|matplotlib)", "# %", f"%%mazes {line}\n{cell}")
        return debugged(_CELL, text, **options)
    except (MazeError, ValueError) as error:  # IPython shows this one with no traceback
        raise import_module("IPython.core.error").UsageError(str(error)) from None
