"""A contract for import-linter: each part of the package lists all the parts that it may import."""

from importlinter import Contract, ContractCheck, fields, output


class AllowedImports(Contract):
    """Each of `parts` is "NAME: ALLOWED ALLOWED". A module's part is the longest that holds it."""

    parts = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        lines = (line.partition(":") for line in self.parts)
        allowed = {part: {part, *others.split()} for part, _, others in lines}

        def part_of(module):
            name = module.removeprefix("mazes.")
            holding = [part for part in allowed if f"{name}.".startswith(f"{part}.")]
            return max(holding, key=len, default=name)

        wrong = [
            f"{module} imports {imported}"
            for module in sorted(graph.modules)
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if part_of(imported) not in allowed.get(part_of(module), ())
        ]
        return ContractCheck(kept=not wrong, metadata={"wrong": wrong})

    def render_broken_contract(self, check):
        for line in check.metadata["wrong"]:
            output.print_error(line)
