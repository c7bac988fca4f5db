"""Runs the command line for `python -m mazes`."""

from mazes.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
