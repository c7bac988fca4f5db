"""Run two to four algorithms side by side, on one clock.

mazes race -a bfs,astar,greedy --braid 0.5
mazes race maze.txt -a mine.py,bfs
mazes race --generators -a dfs,wilson
mazes race -a bfs,astar -o race.html
mazes race --shape graph --size 30 -a dijkstra,astar
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import options
from mazes.core.errors import MazeError
from mazes.core.maze import Space
from mazes.lab.race import entrants, usual_racers
from mazes.running.algorithm import Algorithm
from mazes.running.remote import try_loading
from mazes.system import files
from mazes.tui.destinations import To


def add_arguments(parser: ArgumentParser) -> None:
    add, about = parser.add_argument, "two to four names or .py files"
    add("-a", "--algorithm", type=options.names, default=(), metavar="NAME,NAME", help=about)
    add("--generators", action="store_true", help="race generators, not solvers")
    add("-o", "--output", metavar="FILE", help="write it as an .html or a .gif")
    options.add_seconds(parser)
    options.add_speed(parser)
    options.add_file(parser)
    options.add_moves(parser)
    options.add_display(parser)


def run(args: Namespace) -> int:
    if args.generators and args.file:
        raise MazeError("Generators make their own mazes. Drop the file, or --generators.")
    with options.prints_to_stderr():
        runners = entrants("generator" if args.generators else "solver", args.algorithm)
        try_loading(runners)
    if args.output:
        return _write(args, runners)
    scene = options.scene(args)._replace(racers=args.algorithm, race_generators=args.generators)
    return options.screen(args, To.RACE, scene)


def _write(args: Namespace, runners: list[Algorithm]) -> int:
    from mazes.export.runs import RaceFilm
    from mazes.export.saving import save_film

    if not args.output.lower().endswith((".html", ".gif")):
        raise MazeError(
            f"A race is a web page or a GIF. End the name {args.output} in .html or .gif."
        )
    files.check_target(args.output)
    with options.prints_to_stderr():
        maze: Space
        if args.generators:
            _, maze, seed = options.settled(args)._replace(generator=runners[0]).prepare()
        else:
            maze, seed = options.maze(args), 0
            runners = runners if args.algorithm else entrants("solver", usual_racers(maze))
        film = RaceFilm(runners, maze, seed)
        save_film(film, args.output, theme=args.theme, seconds=args.seconds, speed=args.speed)
    return 0
