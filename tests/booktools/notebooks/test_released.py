"""Learners keep their notebooks, so those of the first release must run on today's `linreg`.

`released/` holds the code cells of its chapters and of one homework set. Never edit them.
"""

import ast
from pathlib import Path

import pytest

RELEASED = sorted(Path(__file__).with_name("released").glob("*.txt"))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_notebook_of_the_first_release_runs_and_draws(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"display": repr}  # which IPython provides
    for cell in path.read_text("utf-8").split("# %%\n")[1:]:
        *statements, last = ast.parse(cell).body
        exec(compile(ast.Module(statements, []), path.name, "exec"), names)
        value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
        if repr(value).startswith(("<Figure", "<Explorer")):
            assert "<svg" in (value.html() if hasattr(value, "html") else value._repr_html_())
    starters = path.read_text("utf-8").count("raise NotImplementedError")
    assert capsys.readouterr().out.count("not attempted") == starters
