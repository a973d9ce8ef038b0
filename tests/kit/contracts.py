"""An import-linter contract that lists what may be imported, so that nothing new slips past."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class ImportsOnly(Contract):
    """The packages import only themselves, the standard library and `allowed`."""

    packages = fields.ListField(subfield=fields.StringField())
    allowed = fields.ListField(subfield=fields.StringField(), default=[])

    def check(self, graph, verbose):
        known = (*self.packages, *self.allowed, *sys.stdlib_module_names)
        strays = sorted(
            f"{module} -> {imported}"
            for package in self.packages
            for module in (package, *graph.find_descendants(package))
            for imported in graph.find_modules_directly_imported_by(module)
            if not any(f"{imported}.".startswith(f"{name}.") for name in known)
        )
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
