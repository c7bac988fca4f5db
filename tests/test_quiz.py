"""What a frontier shows as next, the quiz that asks about it, and the table of its removals."""

import heapq
import re
from math import inf
from pathlib import Path

import pytest

import mazes
from mazes.core.errors import MazeError
from mazes.core.maze import with_moves
from mazes.lab import quiz, run_table
from mazes.recording.timeline import Timeline
from mazes.render import frontier, listing
from mazes.running import catalog
from mazes.solvers import AUTOMATIC, GRAPH_SOLVERS, WITH_FRONTIER
from tests.graphs.making import varied
from tests.helpers import write
from tests.pages import film_in, states

MAZE = mazes.generate("dfs", 12, 8, seed=3, braid=0.5, terrain=True, ends="random")
FIELD = with_moves(mazes.generate(width=9, height=7, seed=3, obstacles=0.2), 8)
ROADS = "A B 7\nA C 2\nC B 3\nA D 5\nB E 1\nD E 4\n"


def marks_on_leaving(maze, start, goal):
    """A student's search, which has a cell in its queue more than once."""
    queue, done = maze.queue(), set()
    queue.push(start)
    while queue:
        if (cell := queue.pop()) not in done:
            done.add(cell)
            for near in maze.neighbors(cell):
                queue.push(near)


def pushes_every_way(maze, start, goal):
    heap, done = maze.heap("cost"), set()
    heap.push((start, 0), 0)
    while heap:
        cell, cost = heap.pop()
        if cell not in done:
            done.add(cell)
            for near in maze.neighbors(cell):
                heap.push((near, cost + maze.cost(near)), cost + maze.cost(near))


def roads():
    return mazes.loads(ROADS, start="A", goal="E")


def suited(name):
    if name == "toposort":
        return mazes.loads(ROADS, directed=True)
    return roads() if name in GRAPH_SOLVERS else FIELD if name == "jps" else MAZE


def each_step(solver, maze):
    """The same timeline, at each step but the last."""
    timeline = Timeline(catalog.find("solver", solver), maze)
    timeline.seek(inf)
    for step in range(timeline.total):
        timeline.seek(step)
        yield timeline


def questions(solver, maze):
    return list(filter(None, map(quiz.question_at, each_step(solver, maze))))


def rulings(question):
    return {frontier.name(entry): question.rule_on(entry) for entry in question.choices}


@pytest.mark.parametrize("solver", [*WITH_FRONTIER, marks_on_leaving, pushes_every_way])
def test_a_step_takes_at_most_one_entry_and_it_is_the_first_that_was_shown(solver):
    removals = 0
    for timeline in each_step(solver, suited(solver)):
        firsts = [state.entries[0] for state in timeline.frontiers(1) if state.size]
        popped = timeline.recording.popped(timeline.position + 1)
        removal = timeline.removal()
        assert len(popped) == bool(removal)
        if removal:
            assert not firsts or removal.taken in firsts
            assert timeline.moment(timeline.position + 1).at in (removal.taken.cell, None)
            removals += 1
    assert removals > 3


@pytest.mark.parametrize("solver", ["astar", "dijkstra"])
def test_an_entry_is_outdated_and_skipped_just_if_its_cell_has_been_taken_before(solver):
    outdated = 0
    for maze in MAZE, FIELD, *map(varied, range(40)):
        taken = set()
        for timeline in each_step(solver, maze):
            if removal := timeline.removal():
                entry, words = removal.taken, timeline.moment(timeline.position + 1).text
                assert entry.is_outdated == (entry.cell in taken) == ("Skip" in words)
                taken.add(entry.cell)
                outdated += entry.is_outdated
    assert outdated > 1


def test_a_user_s_solver_is_not_said_to_skip_what_is_outdated():
    said = {timeline.moment().text for timeline in each_step(pushes_every_way, MAZE)}
    assert "comes out again: this entry is outdated" in str(said) and "Skip" not in str(said)
    assert "(11,6) is taken out of the frontier" in said
    rows = str(table(pushes_every_way, MAZE))
    assert (
        "outdated" in rows and "skipped" not in rows and not re.search(r"from (\d+) to \1\b", rows)
    )


def pushing(frontier, *pushes):
    """A solver that pushes these items with their priorities, and takes them all."""

    def solve(maze, start, goal):
        waiting = maze.heap("cost") if frontier == "heap" else maze.queue()
        for item, priority in pushes:
            waiting.push(item, priority)
        while waiting:
            waiting.pop()

    return solve


NUMBERED = mazes.Graph([(0, 1), (1, 2)])


@pytest.mark.parametrize(
    ("maze", "kind", "pushes", "taken"),
    [
        (MAZE, "heap", [(((1, 1), 5), 5), (((1, 1), 3), 3)], ["(1,1)", "~~(1,1)~~"]),
        (MAZE, "heap", [((1, 1), 3), ((1, 1), 3)], ["(1,1)", "(1,1)"]),
        (MAZE, "heap", [(((1, 1), "N"), 5), (((1, 1), 3), 3)], ["((1,1), 3)", "((1,1), N)"]),
        (MAZE, "queue", [(((1, 0), (0, 0)), 0)], ["((1,0), (0,0))"]),
        (MAZE, "queue", [(((1, 0), [(0, 0)], 0.5), 0)], ["((1,0), …, 0.5)"]),
        (NUMBERED, "queue", [((1, 0), 0), ((2, 1), 0)], ["(1, 0)", "(2, 1)"]),
        (NUMBERED, "queue", [((1, [0]), 0)], ["(1, …)"]),
        (NUMBERED, "heap", [((2, 1), 2), ((0, 0), 0)], ["0", "1"]),
        (mazes.Graph([("a", "b")]), "heap", [(("a", "b", 4), 4)], ["a–b"]),
    ],
)
def test_a_user_s_item_is_shown_as_it_was_pushed_unless_it_is_plain(maze, kind, pushes, taken):
    assert [row[1] for row in table(pushing(kind, *pushes), maze)] == taken


def test_an_item_with_two_cells_is_not_said_to_be_either():
    solver = pushing("queue", (((1, 0), (0, 0)), 0), (((2, 0), (1, 0)), 0))
    first, _ = questions(solver, MAZE)
    assert first.prompt == "Which entry is taken next?" and first.taken.cell is None
    assert "An entry is taken out" in str([it.moment().text for it in each_step(solver, MAZE)])


def test_items_that_have_no_name_give_no_question_and_no_table():
    solver = pushing("queue", (object(), 0))
    assert not questions(solver, MAZE)
    with pytest.raises(MazeError, match="took no cell or vertex"):
        table(solver, MAZE)


def test_numbers_that_look_alike_are_both_right_and_a_tie_allows_for_rounding():
    costs = [((1, 1), 0.3), ((2, 2), 0.1 + 0.2), ((3, 3), 0.3001)]
    found = rulings(questions(pushing("heap", *costs), MAZE)[0])
    assert "ties with" in found["(2,2)"].text
    assert found["(3,3)"] == (True, "Right: (3,3) and (1,1) both round to 0.3. (1,1) is lower.")


def test_the_order_is_hidden_between_questions_too():
    for timeline in each_step("dijkstra", roads()):
        for state in quiz.to_list(timeline, None):
            names = [entry.cell for entry in state.entries if not entry.is_outdated]
            assert names == sorted(names)


def test_of_two_queues_neither_is_said_to_have_the_next():
    timeline = Timeline(catalog.find("solver", "bidirectional"), MAZE)
    timeline.seek(2)
    shown = str([frontier.table(state, 8) for state in timeline.frontiers()])
    assert shown.count("first") == 2 and "next" not in shown


def test_a_table_says_where_a_search_starts_afresh():
    first, second = table("prim", mazes.Graph([("a", "b", 1), ("c", "d", 2)]))
    assert first[3] == "the tree starts at a; kept; then a new tree starts at c, and adds c–d at 2"
    assert second[3] == "kept"
    assert table("iddfs", roads())[0][2] == "then a deeper round starts at A"
    assert table("greedy", FIELD)[0][2] == f"{FIELD.distance(FIELD.start, FIELD.goal):.2f}"


def test_an_outdated_entry_is_named_so_and_its_skipping_lights_the_continue():
    timeline = Timeline(solver := catalog.find("solver", "astar"), MAZE)
    timeline.seek(43)
    rows = ["".join(words for words, _ in row) for row in frontier.table(*timeline.frontiers(), 9)]
    assert rows[1].startswith("outdated (7,2)") and "next" not in str(rows)
    timeline.seek(44)
    assert timeline.moment().text.startswith("Skip (7,2)") and timeline.yielded == 43
    lines = {line.number: line.text for line in listing.of_algorithm(solver).lines}
    assert lines[timeline.moment().line].split()[0] == "continue"
    assert not any("Skip" in str(step) for step in mazes.steps(MAZE, "astar"))


def test_a_loop_that_pops_for_ever_does_not_fill_the_recording(monkeypatch):
    def spins(maze, start, goal):
        queue = maze.queue()
        for _ in range(500):
            queue.push(start)
            queue.pop()

    monkeypatch.setattr("mazes.recording.writer._MOST_ASIDES", 50)
    timeline = Timeline(catalog.find("solver", spins), MAZE)
    timeline.seek(inf)
    assert timeline.total == 51


def test_nothing_is_taken_in_the_step_at_which_a_solver_s_process_dies():
    source = """
import os
from mazes import Step

def solve(maze, start, goal):
    queue = maze.queue()
    for _ in range(2000):
        queue.push(start)
        yield Step(queue.pop())
    os._exit(1)
"""
    *before, last = (timeline.removal() for timeline in each_step(write("dies.py", source), MAZE))
    assert before[-1].taken.cell == MAZE.start and last is None


@pytest.mark.parametrize("name", [*AUTOMATIC, *GRAPH_SOLVERS])
def test_just_the_solvers_that_are_said_to_have_a_frontier_have_questions(name):
    assert bool(questions(name, suited(name))) == (name in WITH_FRONTIER)


def test_a_wrong_answer_is_told_why_and_a_tie_is_right():
    asked = questions("dijkstra", roads())
    assert [question.taken.cell for question in asked] == ["A", "C", "D", "B", "E"]
    assert rulings(asked[1]) == {
        "B": (False, "No: C costs 2, and you chose B at 7."),
        "C": (True, "Right: C costs 2, and none is lower."),
        "D": (False, "No: C costs 2, and you chose D at 5."),
    }
    assert rulings(asked[2])["B"] == (True, "Right: B ties with D at 5. D goes first.")
    assert [entry.is_outdated for entry in asked[2].frontier.entries] == [False, False, True]


@pytest.mark.parametrize(
    ("solver", "number", "prompt", "chosen", "words"),
    [
        (
            "bfs",
            1,
            "Which vertex is",
            "C",
            "No: B was pushed before C, and a queue gives its oldest.",
        ),
        (
            "dfs",
            1,
            "Which vertex is",
            "B",
            "No: D was pushed after B, and a stack gives its newest.",
        ),
        ("kruskal", 0, "Which edge is", "A–B", "No: B–E weighs 1, and you chose A–B at 7."),
        ("prim", 0, "Which edge is", "A–D", "No: A–C weighs 2, and you chose A–D at 5."),
        ("astar", 1, "Which vertex is", "D", "No: C has f = 2, and you chose D at f = 5."),
        ("bidirectional", 1, "from the goal", "E", "Right: a queue gives its oldest, which is E."),
        ("iddfs", 2, "Which vertex is", "B", "Right: B came in one step with D, which goes first."),
    ],
)
def test_each_kind_of_frontier_has_its_own_reason(solver, number, prompt, chosen, words):
    question = questions(solver, roads())[number]
    assert prompt in question.prompt and rulings(question)[chosen].text == words


@pytest.mark.parametrize("maze", [MAZE, FIELD], ids=["terrain", "diagonals"])
def test_the_right_answers_are_those_of_least_f_and_the_choices_go_by_name(maze):
    reasons = ""
    for question in questions("astar", maze):
        least = min(entry.priority[0] for entry in question.choices)
        assert [entry.cell for entry in question.choices] == sorted(
            e.cell for e in question.choices
        )
        for entry in question.choices:
            assert question.rule_on(entry).is_right == (entry.priority[0] < least + 1e-6)
            reasons += question.rule_on(entry).text
    assert "goes first, for its lower h." in reasons


def test_prim_is_asked_only_for_the_edges_that_leave_its_tree():
    asked = questions("prim", roads())
    assert [frontier.name(question.taken) for question in asked] == ["A–C", "C–B", "B–E", "E–D"]
    assert list(rulings(asked[2])) == ["A–D", "B–E"]


def test_a_quiz_page_has_a_ruling_for_each_choice_and_never_says_what_is_next(mazes_command):
    flags = write("roads.txt", ROADS), "--start=A", "--goal=E", "--quiz", "-o", "quiz.html"
    assert mazes_command("solve", *flags).status == 0
    film = film_in(Path("quiz.html").read_text(encoding="utf-8"))
    asked = [(it["question"], it["panels"][0][1:]) for it in states(film) if it["question"]]
    assert film["questions"] == len(asked) == 5 and "next →" not in str(film["values"])
    (_, ruled, taken), rows = asked[1]
    assert [film["values"][row][2] for row in rows] == ["B", "C", "D"] and taken == 1
    assert [film["values"][number][0] for number in ruled] == [False, True, False]


TABLE = """\
| #   | Taken | cost | What changed                | Frontier after, by cost |
| --- | ----- | ---- | --------------------------- | ----------------------- |
| 1   | A     | 0    | adds B at 7, C at 2, D at 5 | C at 2, D at 5, B at 7  |
| 2   | C     | 2    | lowers B from 7 to 5        | D at 5, B at 5, ~~B at 7~~ |
| 3   | D     | 5    | adds E at 9                 | B at 5, ~~B at 7~~, E at 9 |
| 4   | B     | 5    | lowers E from 9 to 6        | E at 6, ~~B at 7~~, ~~E at 9~~ |
| 5   | E     | 6    | it is the goal              | ~~B at 7~~, ~~E at 9~~  |
"""


def cells_of(lines):
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def table(solver, maze):
    return cells_of(run_table.markdown(catalog.find("solver", solver), maze))[2:]


def test_the_table_is_all_that_is_printed(mazes_command):
    ran = mazes_command("solve", write("roads.txt", ROADS), "--start=A", "--goal=E", "--table")
    assert ran.out == TABLE
    assert ran.status == 0 and "Solved in 3 moves" in ran.err


def by_hand(graph):
    """Dijkstra as in a textbook: each entry that is taken, and the costs that wait after it."""
    heap, best = [(0, 0, graph.start)], {graph.start: 0}
    pushes = 0
    while heap:
        cost, _, vertex = heapq.heappop(heap)
        is_outdated = cost > best[vertex]
        for near in [] if is_outdated or vertex == graph.goal else graph.neighbors(vertex):
            if (new := cost + graph.cost(near, vertex)) < best.get(near, inf):
                best[near], pushes = new, pushes + 1
                heapq.heappush(heap, (new, pushes, near))
        yield cost, is_outdated, sorted(entry[0] for entry in heap)
        if vertex == graph.goal:
            return


@pytest.mark.parametrize("seed", range(25))
def test_a_table_is_what_a_plain_dijkstra_gives(seed):
    graph = varied(seed)
    rows = table("dijkstra", graph)
    for row, (cost, is_outdated, waiting) in zip(rows, by_hand(graph), strict=True):
        assert float(row[2]) == pytest.approx(cost, abs=0.006)
        assert row[1].startswith("~~") == ("skipped" in row[3]) == is_outdated
        listed = list(map(float, re.findall(r" at ([\d.]+)", row[4])))
        assert listed == pytest.approx(waiting, abs=0.006)


@pytest.mark.parametrize("solver", ["prim", "kruskal"])
def test_a_tree_s_table_keeps_its_edges_and_no_parallel_one(solver):
    for graph in (varied(seed, directed=False) for seed in range(25)):
        tree = mazes.solve(graph, solver).tree
        kept = [float(row[2]) for row in table(solver, graph) if "kept" in row[3]] if tree else []
        assert kept == pytest.approx([weight for *_, weight in tree], abs=0.006)


def test_a_table_says_where_two_searches_meet_and_which_queue_is_whose():
    rows = table("bidirectional", roads())
    assert rows[0][3] == "from the start: B, C, D; from the goal: E"
    assert rows[-1][2] == "the two searches meet"


def test_a_name_stays_text_in_a_table():
    graph = mazes.Graph([("a|b", "<i>*x*\n")])
    assert table("bfs", graph)[0][1:3] == ["a\\|b", "adds \\<i\\>\\*x\\*"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--table -a tremaux", "tremaux has none. These do: bfs"),
        ("--quiz -a backtrack", "backtrack has none"),
        ("--table --json", "needs standard output to itself"),
        ("--table -o answer.md", "use: > answer.md"),
        ("--quiz -o a.gif", "needs a screen or a web page"),
        ("--quiz --json", "needs a screen or a web page"),
        ("--table -a plain.py", "its table would be empty"),
        ("--quiz -a plain.py -o a.html", "Drop --quiz"),
        ("--table --size 9", "too long for a table"),
        ("--quiz --size 9 -o a.html", "too long for a quiz"),
    ],
)
def test_what_can_t_be_asked_or_listed_is_refused(mazes_command, monkeypatch, flags, words):
    monkeypatch.setattr("mazes.lab.run_table.MOST_ENTRIES", 10)
    monkeypatch.setattr("mazes.export.limits.MAX_CHOICES", 10)
    write("plain.py", "def solve(maze, start, goal):\n    return [start]\n")
    ran = mazes_command("solve", "--size", 1, "--seed", 1, *flags.split())
    assert (ran.status, ran.out) == (2, "") and words in ran.err and not list(Path().glob("a.*"))


def test_a_solver_s_error_is_raised_in_place_of_a_table():
    with pytest.raises(MazeError, match="ZeroDivisionError"):
        table(lambda maze, start, goal: 1 / 0, MAZE)
