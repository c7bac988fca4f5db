import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from mazes import cli


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    """Every test works in a folder of its own, and none sees the player's real progress."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # children start much sooner
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def only_verdicts(request, monkeypatch):
    """Finding where a failure went wrong takes a process, so a test must be marked to get it."""
    if not request.node.get_closest_marker("explained"):
        monkeypatch.setattr("mazes.checker.losing.with_lost", lambda finding, options: finding)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def mazes_command(monkeypatch):
    """Run the command line in this process, with pipes for its streams."""

    monkeypatch.setattr("sys.argv", ["mazes"])

    def run(*words, stdin="", main=cli.main):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        out, err = (io.TextIOWrapper(io.BytesIO(), newline="\n") for _ in range(2))
        with redirect_stdout(out), redirect_stderr(err):
            try:
                status = main(list(map(str, words)))
            except SystemExit as leaving:  # --help and --version
                status = leaving.code
        return Ran(status, *(each.detach().getvalue().decode() for each in (out, err)))

    return run
