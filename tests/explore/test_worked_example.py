"""The explorers that the reference and the docs tell a reader to type."""

import re

import pytest
from sklearn.linear_model import Ridge

from booktools.paths import ROOT
from linreg.explore.formula import evaluate


def run(page):
    names = {}
    for code in re.findall("```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(code, names)
    return names


def test_the_readers_own_explorer_does_what_the_reference_says():
    names = run("chapters/reference.md")
    explorer, x, y = names["explorer"], names["x"], names["y"]
    assert explorer.values() == {"mse": 9, "mae": 1.5}
    slopes = [step / 20 for step in range(61)]
    assert min(slopes, key=lambda m: explorer.values(slope=m)["mae"]) == 1
    assert min(slopes, key=lambda m: explorer.values(slope=m)["mse"]) == 1.8
    explorer.press(explorer.buttons[0])
    assert explorer.controls["slope"].value == pytest.approx(1.8)

    line = evaluate(names["ridge_line"].data["y"], {"penalty": 2})
    assert line == pytest.approx(Ridge(10).fit(x[:, None], y).predict(x[:, None]))


def test_the_example_in_the_docs_runs():
    assert run("docs/explorers.md")["readouts"][0].value.start == 1
