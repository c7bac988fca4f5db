"""Reads the command line: the list of commands, their help, and which one to run."""

import argparse
import os
from difflib import get_close_matches
from importlib import import_module
from textwrap import fill, indent
from typing import Any, NoReturn

from mazes import formats
from mazes.cli import options, output
from mazes.core.errors import MazeError
from mazes.formats import scenarios
from mazes.running import catalog
from mazes.tui.destinations import To
from mazes.version import VERSION

COMMANDS = {
    "debug": "step through any Python script, both ways, with its maze in view",
    "generate": "make a maze or a graph",
    "solve": "solve a maze or a graph, or watch it being solved",
    "check": "test or mark solvers, as they were written",
    "play": "play a maze with the arrow keys",
    "race": "run two to four algorithms side by side",
    "lesson": "a question, and the race that answers it",
    "compare": "figures for algorithms over many mazes",
    "edit": "draw a maze",
    "new": "write a solver or generator to start from",
    "convert": "save a maze in another format, or as a picture",
    "worksheet": "mazes to print, with their answers",
    "list": "the algorithms, formats, shapes and masks",
}

_HELP = """\
usage: mazes                   open the menu
       mazes FILE              debug a script, or watch a maze or a graph
       mazes COMMAND [--help]  run a command, or list its options

{commands}

examples:
  mazes homework.py
  mazes generate --size 30x20 --seed 7 | mazes solve - --json

Before any of these: --ascii, --colors 0|8|256, --theme NAME. Also: --version
"""


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # No abbreviations: a flag added later would make one that scripts use ambiguous.
        shape = argparse.RawDescriptionHelpFormatter
        self._groups: dict[str | None, Any] = {}
        super().__init__(formatter_class=shape, allow_abbrev=False, **settings)

    def add_argument_group(self, title: str | None = None, *about: Any, **settings: Any) -> Any:
        """Options that are added apart can share a heading in the help."""
        if title not in self._groups:
            self._groups[title] = super().add_argument_group(title, *about, **settings)
        return self._groups[title]

    def format_help(self) -> str:
        """Its usage has only what the command needs. All its flags would fill the screen."""
        needed = [it for it in self._actions if it.required or not it.option_strings]
        formatter = argparse.HelpFormatter(f"{self.prog} [options]")
        formatter.add_usage(None, needed, [], prefix="")
        self.usage = formatter.format_help().strip()
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise MazeError(f"{message[:1].upper()}{message[1:]}.\nFor the options: {self.prog} --help")

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        if arg_strings == [""] and action.dest in ("file", "output"):  # as from an unset variable
            raise argparse.ArgumentError(action, "the file's name is empty")
        # Before Python 3.13, the value in --title=-- is dropped, and a list is left instead.
        if arg_strings != ["--"] or not (action.option_strings or action.nargs is None):
            return super()._get_values(action, arg_strings)
        value = self._get_value(action, "--")
        self._check_value(action, value)
        return value if action.nargs in (None, "?") else [value]


class _Main(Parser):
    def format_help(self) -> str:
        rows = (f"  {name:11}{about}" for name, about in COMMANDS.items())
        return _HELP.format(commands="\n".join(rows))


def _with_command(words: list[str]) -> list[str]:
    """Where a file is named in place of a command, put in the command that it calls for."""
    at = 0
    while at < len(words) and words[at].startswith("-") and words[at] != "-":
        at += 2 if words[at] in ("--colors", "--theme") else 1
    if at >= len(words) or words[at] in COMMANDS:
        return words
    before, file, after = words[:at], words[at], words[at + 1 :]
    if file != "-" and not os.path.exists(file):
        close = get_close_matches(file, COMMANDS, n=1)
        advice = f"Did you mean {close[0]}?" if close else "For the commands: mazes --help"
        raise MazeError(f"There is no command or file called {file!r}. {advice}")
    if scenarios.is_set(file):
        return [*before, "compare", file, *after]
    if catalog.is_file(file) and not formats.holds_only_data(file):
        return [*before, "debug", file, *after]
    wants_file = any(word.startswith(("-o", "--output", "--format", "--json")) for word in after)
    watch = ["--animate"] if output.size() and not wants_file else []
    return [*before, "solve", file, *watch, *after]


def run(words: list[str]) -> int:
    words = _with_command(words)
    parser = _Main(prog="mazes")
    parser.add_argument("--version", action="version", version=f"mazes {VERSION}")
    options.add_display(parser, default=None)
    commands = parser.add_subparsers(dest="command", prog="mazes", parser_class=Parser)
    for name in COMMANDS:
        command = commands.add_parser(name)
        if name in words:  # the others need not be imported
            module = import_module(f"mazes.cli.{name}")
            summary, _, examples = (module.__doc__ or "").partition("\n\n")
            command.description = f"{fill(summary, 79)}\n\nexamples:\n{indent(examples, '  ')}"
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    args, unknown = parser.parse_known_args(words)
    if unknown:
        meant = commands.choices.get(args.command, parser)
        meant.error(f"unrecognized arguments: {' '.join(unknown)}")
    if args.theme and (getattr(args, "output", None) or "").lower().endswith(".pdf"):
        output.remark("A PDF is drawn for white paper, so --theme won't change it.")
    return int(args.run(args)) if args.command else options.screen(args, To.HOME)
