"""A contract for import-linter, which `make lint` runs: no module imports itself by way of others.

Its own `acyclic_siblings` compares the children of each package, and so misses a circle through an
`__init__.py`. Imports within functions and under `TYPE_CHECKING` count, as they do there.
"""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(reversed(check.metadata["circle"])))
