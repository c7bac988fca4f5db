"""Build a graph script from parts, on a seeded graph. Its truth is known by construction."""

import re
from itertools import combinations
from textwrap import indent
from typing import NamedTuple

import mazes
from tests.scripts.graph_parts import ALGORITHMS, ANSWERS, FORMS

NAMES = {
    "letters": list("ABCDEFGHIJ"),
    "towns": "Aldby,Brook,Castle Hill,Dale,Elm,Ford,Glen,Holt,Isle,Jetty".split(","),
    "digits": list("5372486190"),
    "from 0": list(range(10)),
    "from 1": list(range(1, 11)),
}
OWNERS = "argument", "global", "method", "main"


class Parts(NamedTuple):
    form: str
    algorithm: str
    answer: str
    names: str
    owner: str
    directed: bool
    mistake: str | None


def mistakes_of(algorithm):
    return list(dict.fromkeys(re.findall(r"#([^:#]+):", ALGORITHMS[algorithm].body)))


def fits(parts):
    form, algorithm = FORMS[parts.form], ALGORITHMS[parts.algorithm]
    is_number = parts.names.startswith("from")
    return all(
        [
            form.each or "EACH" not in algorithm.body,
            algorithm.weighted in (None, form.weighted),
            algorithm.directed in (None, parts.directed),
            is_number or not form.numbered,
            form.from_one or parts.names != "from 1",
        ]
    )


def choose(seed, is_wrong=False, **fixed):
    rng = mazes.Rng(seed, "graph parts")
    algorithm = fixed.pop("algorithm", None) or rng.choice([*ALGORITHMS])
    while True:
        parts = Parts(
            rng.choice([*FORMS]),
            algorithm,
            rng.choice(ALGORITHMS[algorithm].answers),
            rng.choice([*NAMES]),
            rng.choice(OWNERS),
            rng.random() < 0.5,
            rng.choice(mistakes_of(algorithm)) if is_wrong else None,
        )._replace(**fixed)
        if fits(parts):
            return parts


class GraphScript:
    def __init__(self, parts, seed):
        self.parts, self.form = parts, FORMS[parts.form]
        self.algorithm = ALGORITHMS[parts.algorithm]
        rng = mazes.Rng(seed, "graph")
        self.vertices = NAMES[parts.names][: rng.choice(range(5, 11))]
        self.arcs = self._arcs(rng)
        self.function = rng.choice(self.algorithm.names)

    def _arcs(self, rng):
        """The first vertex reaches all the rest, unless the problem is to find the pieces."""
        size, problem = len(self.vertices), self.algorithm.problem
        pairs = [(rng.choice(range(b)), b) for b in range(1, size)]
        others = [pair for pair in combinations(range(size), 2) if pair not in pairs]
        for a, b in (pair for pair in others if rng.random() < 2 / size):
            pairs.append((b, a) if problem != "order" and rng.random() < 0.4 else (a, b))
        if problem == "components":
            pairs = [pair for pair in pairs if max(pair) < size - 2] + [(size - 2, size - 1)]
        rng.shuffle(pairs)
        return [(self.vertices[a], self.vertices[b], rng.choice(range(1, 20))) for a, b in pairs]

    @property
    def demand(self):
        if self.algorithm.problem != "route":
            return {}
        return {"cheapest" if self.form.weighted else "shortest": True}

    @property
    def edges(self):
        """As `debug` must find them."""
        ends = tuple if self.parts.directed else frozenset
        return {(ends([a, b]), weight if self.form.weighted else 1) for a, b, weight in self.arcs}

    @property
    def source(self):
        owner, form = self.parts.owner, self.form
        ends = ["start", "goal"][: self.algorithm.ends]
        given = list(map(repr, [self.vertices[0], self.vertices[-1]][: self.algorithm.ends]))
        size = [str(len(self.vertices))] if form.takes_size else []
        made = form.write(self.vertices, self.arcs, self.parts.directed)
        head = "import heapq\nfrom collections import deque\nINF = float('inf')\n"
        if "guess" in self.algorithm.body:
            guesses = {vertex: at % 2 for at, vertex in enumerate(reversed(self.vertices))}
            head += f"guess = {dict(reversed(guesses.items()))!r}\n"
        if owner == "method":
            body = ("n = self.n\n" if size else "") + self._body("self.graph", "self.result = dist")
            init = "def __init__(self, n):\n    self.n = n\n    self.graph = None\n"
            method = f"def {self.function}({', '.join(['self', *ends])}):\n{indent(body, '    ')}"
            run = f"net = Net({len(self.vertices)})\nnet.graph = graph\n"
            run += f"print(net.{self.function}({', '.join(given)}))\n"
            return f"{head}class Net:\n{indent(init + method, '    ')}\n{made}\n{run}"
        is_passed = owner != "global"
        body = self._body("network" if is_passed else "graph", "global result\nresult = dist")
        parameters = ["network"] * is_passed + ["n"] * len(size) + ends
        function = f"def {self.function}({', '.join(parameters)}):\n{indent(body, '    ')}"
        run = f"print({self.function}({', '.join(['graph'] * is_passed + size + given)}))\n"
        if owner == "main" and "km =" not in made and "class " not in made:
            main = f"def main():\n{indent(f'{made}{chr(10)}{run}', '    ')}"
            return f"{head}{function}\n{main}\nif __name__ == '__main__':\n    main()\n"
        return f"{head}{made}\n{function}\n{run}"

    def _body(self, graph, stored):
        form, lines = self.form, []
        answer = ANSWERS[self.parts.answer].replace("RESULT = dist", stored)
        for line in (self.algorithm.body.strip() + "\n" + answer).splitlines():
            right, *planted = line.split("  #")
            wrong = dict(mistake.split(": ", 1) for mistake in planted).get(self.parts.mistake)
            lines.append(re.match(" *", right)[0] + wrong if wrong else right)
        text = "\n".join(self._expanded(lines))
        table = r"[\1] * len(G)" if form.numbered else r"{x: \1 for x in ALL}"
        text = re.sub(r"TABLE\((\w+)\)", r"[\1] * n" if form.takes_size else table, text)
        text = text.replace("ALL", form.vertices).replace("FIRST", str(self.vertices[0]))
        return re.sub(r"\bG\b", graph, text) + "\n"

    def _expanded(self, lines):
        """Each macro becomes the loops of this form, and its block is indented to suit."""
        block, deeper = None, ""
        for line in filter(str.strip, lines):
            margin = re.match(" *", line)[0]
            if block is not None and len(margin) <= len(block):
                block, deeper = None, ""
            opening = {"EACH u": self.form.each, "EDGES": self.form.edges}.get(line.strip(), "")
            if opening is None:
                opening = "for u in ALL:\n" + indent(self.form.each, " ")
                block, deeper = margin, "    "
            for part in opening.splitlines():
                yield margin + "    " * (len(part) - len(part.lstrip())) + part.lstrip()
            if not opening:
                yield deeper + line
