import linecache
import pickle
import random
from math import inf

import networkx
import pytest

import mazes
from mazes.core import bitmaps
from mazes.core.maze import grid_of, index_of, wall_bits, with_moves
from mazes.core.step import GROUP, JUMPED
from mazes.generators import GENERATORS
from mazes.making.recipe import Recipe
from mazes.recording.cursor import Cursor
from mazes.recording.forests import Forests
from mazes.recording.recording import Recording
from mazes.recording.timeline import Timeline
from mazes.recording.writer import Writer
from mazes.render import panels
from mazes.running import catalog
from mazes.running.run import Run
from mazes.solvers import AUTOMATIC

MAZE = mazes.generate("prim", 7, 6, seed=3, braid=0.5, terrain=True)
FIELD = with_moves(mazes.generate(width=7, height=6, seed=3, obstacles=0.2), 8)
EVERY = [("solver", name) for name in AUTOMATIC] + [("generator", name) for name in GENERATORS]


def start(kind, name):
    maze = FIELD if name == "jps" else MAZE
    return catalog.find(kind, name), maze if kind == "solver" else mazes.Maze(7, 6), 5


def state(timeline):
    labels = [timeline.label(at) for at in range(len(timeline.looks))]
    planes = bytes(wall_bits(timeline.maze)), bytes(timeline.looks), timeline.parents[:], labels
    return planes, timeline.moment(), [each for each in timeline.frontiers(99) if each.size]


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_seeking_from_either_side_gives_the_state_that_playing_gave(kind, name):
    played = Timeline(*start(kind, name))
    states = [state(played)]
    while not played.ended:
        played.seek(played.position + 1)
        states.append(state(played))
    sought = Timeline(*start(kind, name))
    rng = random.Random(1)
    for target in [*(int(rng.random() * len(states)) for _ in range(60)), 0, len(states) - 1]:
        sought.seek(target)
        assert state(sought) == states[target]


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_shows_what_an_unrecorded_run_does(kind, name):
    timeline = Timeline(*start(kind, name))
    run = Run(*start(kind, name), watched=True)
    for yielded, step in enumerate(run.steps, 1):
        timeline.seek_yield(yielded)
        assert timeline.moment().text == str(step)
        assert timeline.moment().expanded == run.maze.looked.count(1)
        assert wall_bits(timeline.maze) == wall_bits(run.maze) or name == "flood-fill"
        assert sum(f.size for f in timeline.frontiers(0)) == sum(map(len, run.maze.frontiers))
    timeline.seek(inf)
    assert timeline.ending.solution == run.solution


@pytest.mark.parametrize("name", ["bfs", "dfs", "astar", "dijkstra", "greedy"])
def test_the_top_of_the_frontier_panel_is_what_is_taken_next(name):
    timeline = Timeline(*start("solver", name))
    timeline.seek(1)
    right = 0
    while not timeline.ended:
        waiting = timeline.frontiers(1)[0].entries
        timeline.seek(timeline.position + 1)
        if timeline.moment().text.startswith("Take"):
            assert timeline.moment().at == waiting[0].cell
            right += 1
    assert right > 8


def test_each_step_knows_its_line():
    timeline = Timeline(*start("solver", "bfs"))
    lines = []
    for position in 1, 2:
        timeline.seek(position)
        lines.append(linecache.getline(timeline.algorithm.file, timeline.moment().line))
    assert 'Step("Take' in lines[0]
    assert "queue it" in lines[1]


@pytest.mark.parametrize("name", AUTOMATIC)
def test_at_the_end_just_the_route_is_painted_as_route(name):
    timeline = Timeline(*start("solver", name))
    timeline.seek(inf)
    painted = {c for c in timeline.maze.cells if timeline.looks[index_of(MAZE, c)] == 4}
    assert painted == set(timeline.ending.solution.path)


def test_records_no_further_than_is_asked():
    timeline = Timeline(catalog.find("generator", "dfs"), mazes.Maze(1000, 1000))
    timeline.seek(10)
    assert (timeline.recorded, timeline.total) == (10, None)
    assert not timeline.seek(inf, deadline=0)
    assert 10 < timeline.position < 10_000


@pytest.mark.parametrize(("kind", "name"), [("generator", "aldous-broder"), ("solver", "astar")])
def test_past_its_memory_bound_it_plays_on_but_cannot_rewind(kind, name):
    free, bound = Timeline(*start(kind, name)), Timeline(*start(kind, name), bound=1500)
    while not free.ended:
        for timeline in free, bound:
            timeline.seek(timeline.position + 7)
        assert state(bound) == state(free)
    bound.seek(0)
    assert bound.position == bound.first > free.total - 15


def test_kruskal_s_forests_end_as_one_colour():
    timeline = Timeline(*start("generator", "kruskal"))
    timeline.seek(20)
    assert len(set(timeline.looks)) > 2
    timeline.seek(float("inf"))
    assert len(set(timeline.looks)) == 1


def forests_of(links, touching):
    """The colour of each of forty cells after each link is made."""
    made, looks, history = networkx.empty_graph(40), [0] * 40, []
    beside = networkx.compose(made, networkx.Graph([*links, *touching]))
    forests = Forests(40, made.neighbors, beside.neighbors, looks.__setitem__)
    for link in links:
        made.add_edge(*link)
        forests.join(list(link))
        history.append(looks[:])
    return history


PAIRS = [(n, n + 1) for n in range(0, 24, 2)]  # twelve forests, so each colour is used twice


def test_of_two_forests_that_come_to_touch_the_smaller_changes_its_colour():
    *_, before, after = forests_of([*PAIRS, (1, 30), (30, 31)], [(31, 12)])
    assert before[0] == before[12] == after[0] != after[12]


def test_a_forest_that_touches_every_colour_makes_a_neighbour_change_too():
    touching = [(31, 12), *((13, other) for other in (2, 4, 6, 8, 10))]
    *_, looks = forests_of([*PAIRS, (1, 30), (30, 31)], touching)
    assert all(looks[a] != looks[b] for a, b in touching)


def test_a_colour_that_comes_free_goes_to_a_forest_that_shared_one():
    *_, before, after = forests_of([*PAIRS[:7], (0, 2)], [])
    assert before[0] == before[12] and len(set(after[:14])) == 6


def test_in_a_dense_graph_kruskal_spends_nothing_on_keeping_forests_apart(monkeypatch):
    monkeypatch.setattr(Forests, "_recolour", None)
    edges = [(a, b, 1 if a - b == 1 and a % 2 else 2) for a in range(20) for b in range(a)]
    timeline = Timeline(catalog.find("solver", "kruskal"), mazes.Graph(edges))
    timeline.seek(inf)
    assert len(set(timeline.looks)) == 1


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle", "graph"])
def test_forests_that_touch_never_share_a_colour(shape):
    size = {"graph": (60, 60), "circle": (6, 6)}.get(shape, (14, 9))
    recipe = Recipe(size=size, seed=2, shape=shape)
    if shape == "graph":
        timeline = Timeline(catalog.find("solver", "kruskal"), recipe.build())
    else:
        timeline = Timeline(*recipe._replace(generator="kruskal").prepare())
    space = timeline.maze
    beside = space.neighbors if shape == "graph" else space.adjacent
    pairs = [(index_of(space, a), index_of(space, b)) for a in space.cells for b in beside(a)]
    forests = networkx.utils.UnionFind()
    while not timeline.ended:
        timeline.seek(timeline.position + 1)
        now, looks = timeline.moment(), timeline.looks
        if "merge" in now.text or "keep it" in now.text:
            forests.union(index_of(space, now.at), index_of(space, now.via))
        for a, b in pairs:
            if looks[a] >= GROUP:
                assert (looks[a] == looks[b]) == (forests[a] == forests[b])
    assert len(list(forests.to_sets())) == 1


@pytest.mark.parametrize(("kind", "name"), [("generator", "prim"), ("solver", "astar")])
def test_a_recording_can_cross_a_pipe_in_pieces_while_it_grows(kind, name):
    here, writer = Timeline(*start(kind, name)), Writer(*start(kind, name))
    there = Cursor(Recording(kind, name, start(kind, name)[1]))
    while not there.ended:
        there.recording.add(pickle.loads(pickle.dumps(writer.read(7))))
        there.seek(inf)
        here.seek(there.position)
        assert state(there) == state(here)
    here.seek(inf)
    assert pickle.loads(pickle.dumps(there.recording)).ending == here.ending


def test_costs_of_diagonal_moves_are_kept_and_shown_rounded():
    timeline = Timeline(catalog.find("solver", "dijkstra"), with_moves(bitmaps.room(3, 3), 8))
    timeline.seek(inf)
    assert [timeline.label(at) for at in (1, 4, 8)] == [1, 1.41, 2.83]
    assert timeline.moment().text == "Solved in 2 moves at cost 2.83"


def test_the_legend_lists_just_the_marks_that_were_made():
    def words(name):
        timeline = Timeline(catalog.find("solver", name), mazes.generate("prim", 7, 6, seed=3))
        timeline.seek(inf)
        return [word for _, word in panels.legend_of(timeline.recording)]

    assert words("bfs") == ["current", "frontier", "visited", "route"]
    assert words("tremaux") == ["current", "visited", "dead end", "route"]


@pytest.mark.parametrize("how", [{}, {"shape": "hex"}, {"obstacles": 0.3}], ids=str)
def test_flood_fill_is_drawn_with_just_the_walls_that_it_has_seen(how):
    maze = mazes.generate("prim", 7, 6, seed=3, **how)
    timeline, grid = Timeline(catalog.find("solver", "flood-fill"), maze), grid_of(maze)
    sides = [(a, b) for a in maze.cells for b in grid.around(a) if grid.has(b)]
    walls, stood = {(a, b) for a, b in sides if b not in maze.neighbors(a)}, set()
    while not timeline.ended:
        drawn = timeline.maze
        shown = {(a, b) for a, b in sides if b not in drawn or b not in drawn.neighbors(a)}
        seen = {(a, b) for a, b in walls if a in stood or b in stood}
        solid = {b for _, b in seen if b not in maze}
        assert shown == seen | {(a, b) for a, b in walls if b in solid}
        timeline.seek(timeline.position + 1)
        if timeline.moment().text.startswith("See"):
            stood.add(timeline.moment().at)
    assert shown and shown < walls


def test_a_jump_marks_the_cells_that_it_passes():
    field = with_moves(mazes.generate(width=5, height=5, seed=1, obstacles=0), 8)
    timeline = Timeline(catalog.find("solver", "jps"), field)
    timeline.seek(2)
    assert timeline.moment().text.startswith("Jump from (0,0) to (4,4)")
    assert [at for at, look in enumerate(timeline.looks) if look == JUMPED] == [6, 12, 18]
