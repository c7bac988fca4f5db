#!/usr/bin/env python3
"""Starts Mazes from a clone, with nothing installed."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Mazes needs Python 3.11 or later. Try: python3.11 maze.py")
    from mazes.cli import main

    sys.exit(main())
