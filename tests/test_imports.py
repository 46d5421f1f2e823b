"""Imports run one way, those inside functions included, and the heavy parts load on first use."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import linreg

PACKAGE = Path(linreg.__file__).parent
LAYERS = ["inputs", "solver", "lessons", "plots", "explore"]


def module_of(name):
    """Return the module of the package that holds a dotted name."""
    path = PACKAGE.parent.joinpath(*name.split("."))
    if path.is_dir() or path.with_suffix(".py").exists():
        return name
    return module_of(name.rpartition(".")[0])


def imports():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        names = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
        assert not any(name.startswith("booktools") for name in names)
        inside = {module_of(name) for name in names if name.split(".")[0] == "linreg"}
        found[".".join(parts).removesuffix(".__init__")] = inside
    # The package's front page offers these, but loads them only when they are asked for.
    found["linreg"] -= {"linreg.plots", "linreg.explore", "linreg.exercises"}
    return found


def layer(module):
    part = (module.split(".") + ["lessons"])[1]
    return LAYERS.index(part if part in LAYERS else "lessons")


def test_no_import_runs_in_a_circle_or_up_a_layer():
    graph = imports()
    assert "linreg.solver" in graph["linreg.fit"]
    graphlib.TopologicalSorter(graph).prepare()
    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []


def test_only_the_solver_reads_a_solutions_insides():
    for path in PACKAGE.glob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert not used & {"basis", "root", "length", "frexp", "ldexp"}, path


def test_other_parts_of_the_package_load_on_first_use():
    script = """
import sys, linreg
heavy = "linreg.plots", "linreg.explore", "linreg.exercises", "pandas", "narwhals", "scipy"
print([name for name in heavy if name in sys.modules], hasattr(linreg, "nothing"))
print(linreg.plots.__name__, linreg.explore.__name__, linreg.check.__name__)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert printed.splitlines() == ["[] False", "linreg.plots linreg.explore check"]
