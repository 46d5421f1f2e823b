import ast
from functools import cache

import nbformat
import pytest

from booktools.paths import CHAPTERS
from linreg.explore import Explorer


@pytest.fixture(scope="session")
def explorers():
    """Returns a function from a notebook's name to the explorers that its cells make, in Python."""

    @cache
    def run_notebook(name):
        names, found = {}, []
        cells = nbformat.read(CHAPTERS / f"{name}.ipynb", 4).cells
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
        last = max(i for i, source in enumerate(sources) if "explore." in source)
        for source in sources[: last + 1]:
            *statements, final = ast.parse(source).body
            exec(compile(ast.Module(statements, []), name, "exec"), names)
            run = eval if isinstance(final, ast.Expr) else exec
            if isinstance(value := run(ast.unparse(final), names), Explorer):
                found.append(value)
        return found

    return run_notebook
