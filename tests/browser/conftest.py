import ast

import nbformat
import pytest

from booktools.paths import CHAPTERS
from linreg.explore import Explorer


@pytest.fixture(scope="session")
def explorers():
    """For each notebook, the explorers that its cells make, built here in Python."""
    found = {}
    for path in sorted(CHAPTERS.glob("*.ipynb")):
        names, found[path.stem] = {}, []
        cells = [c for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        last = max(i for i, cell in enumerate(cells) if "explore." in cell.source)
        for cell in cells[: last + 1]:
            *statements, final = ast.parse(cell.source).body
            exec(compile(ast.Module(statements, []), path.name, "exec"), names)
            run = eval if isinstance(final, ast.Expr) else exec
            if isinstance(value := run(ast.unparse(final), names), Explorer):
                found[path.stem].append(value)
    return found
