"""Prints each figure beside its target: `make bench`, or `make bench ONLY="solve screen"`."""

import platform
import sys
from importlib.metadata import version

from benchmarks import debugger, graphs, headless, marking, screens

PARTS = {
    "generate": headless.generating,
    "solve": headless.solving,
    "scen": headless.eight_moves,
    "memory": headless.memory,
    "growth": headless.growth,
    "graph": graphs.figures,
    "screen": screens.figures,
    "debug": debugger.figures,
    "check": marking.figures,
}


def main(names: list[str]) -> int:
    if not set(names) <= set(PARTS):
        print(f"Choose from: {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    peers = (f"{name} {version(name)}" for name in ("mazelib", "networkx", "pathfinding", "scipy"))
    print(f"Python {platform.python_version()} on {platform.machine()}; {', '.join(peers)}\n")
    for name in names or PARTS:
        for figure in PARTS[name]():
            print(figure, flush=True)
    return 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
