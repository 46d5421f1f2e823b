import ast
from functools import cache

import nbformat
import pytest

from booktools.paths import CHAPTERS


@pytest.fixture(scope="session")
def explorer_cells():
    """Returns a function from a notebook's name to a cell of code for each of its explorers.

    One that uses the chapter's variables comes with all the code before it. The rest stand alone.
    """

    def cells_of(name):
        cells, code = [], []
        for cell in nbformat.read(CHAPTERS / f"{name}.ipynb", 4).cells:
            if cell.cell_type == "code":
                tree = ast.parse(cell.source)
                if {node.id for node in ast.walk(tree) if type(node) is ast.Name} == {"explore"}:
                    cells.append(f"from linreg import explore\n{cell.source}")
                elif ast.unparse(tree.body[-1]).startswith("explore."):
                    cells.append("\n".join([*code, cell.source]))
                    code = []
                else:
                    code.append(cell.source)
        return cells

    return cells_of


@pytest.fixture(scope="session")
def explorers(explorer_cells):
    """Returns a function from a notebook's name to the explorers that its cells make, in Python."""

    @cache
    def run_notebook(name):
        names, found = {}, []
        for source in explorer_cells(name):
            *statements, last = ast.parse(source).body
            exec(compile(ast.Module(statements, []), name, "exec"), names)
            found.append(eval(ast.unparse(last), names))
        return found

    return run_notebook
