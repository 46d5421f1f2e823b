"""Python and the browser, held to one table of cases."""

import json
import math
import shutil
import subprocess
from importlib.resources import files

import numpy as np
import pandas as pd
import polars as pl
import pytest

from linreg import explore, plots
from linreg.explore.controls import Readout, Slider, Steps, show
from linreg.explore.formula import Program, evaluate, first, if_positive, join, pick
from linreg.explore.operations import ENTRYWISE, OF_A_COLUMN, OPERATIONS
from linreg.explore.widgets import control

SHOWN = [
    (1.125, 2, "1.13"),
    (-1.125, 2, "−1.13"),
    (1.1249999999999998, 2, "1.13"),
    (1.005, 2, "1.01"),
    (0.5, 0, "1"),
    (2.5, 0, "3"),
    (9.9995, 3, "10.000"),
    (-0.0004, 3, "0.000"),
    (0.0005, 3, "0.001"),
    (1e-300, 2, "0.00"),
    (0, 0, "0"),
    (1700000000.125, 8, "1700000000.12500000"),
    (1.00005e12, 2, "1.0001e+12"),
    (9.99995e20, 2, "1.0000e+21"),
    (-2.5e-9, 12, "−2.5000e−9"),
    (0, 12, "0.0000e+0"),
    (math.nan, 2, "not a number"),
    (-math.inf, 2, "−∞"),
    ("one", 2, "one"),
]

X = np.array([3.0, -1.0, 2.0, 0.5])
SETTINGS = [-2.5, -1.0, 0.0, 0.5, 2.0]
# Each is run on a slider, and on a plain number to get the expected value from numpy itself.
AS_NUMPY = [
    *(
        f"np.{name}(m * X{', X[::-1]' * (getattr(np, name).nin - 1)})"
        for name in [*ENTRYWISE, "fabs", "radians"]
    ),
    *(f"np.{name}(m * X)" for name in OF_A_COLUMN),
    "np.mean(m) + np.median(m * X[:3])",
    "10**m + abs(m) - (-m) + (+m) + 7 % (m - 9) + 7 // (m - 9)",
    "(m * X).mean() + (m * X).sum() + (m * X).std() + (m * X).max()",
    "round(m) + round(m / 3, 2) + np.round(m * X, decimals=1)",
    "np.sum(m * X > 1) + (m == 2) + 2 * (m != 0) + 4 * (1 <= m)",
    "np.where((m * X > 0) & ~(m * X >= 3) | (X < 0), m, X)",
    "np.clip(m * X, -1, 2)",
    "(m * X)[0] + (m * X)[-1] + (m * X)[1:3] + (m * X)[[3, 0]]",
    "(m * X)[::-1][X > 0]",
    "m * np.array([2.0]) + X",
    "np.dot(m * X, X) + X @ (m * X) + np.linalg.norm(m * X)",
    "np.c_[X, X**2] @ np.hstack([m, 1])",
    "np.concatenate([m * X, X])",
    "sum([m, m, 1])",
    "np.mean(m * pd.Series(X) - pd.Series(X))",
    "np.mean(pd.Series(X) * m) + np.sum(m * pl.Series(X))",
]
# With k, a Steps control, at 1.
OF_THE_KIT = {
    "pick([m * X, m * X * X], k)": lambda m: m * X * X,
    "pick(pd.Series([5, 6], [1, 0]), k)": lambda m: 6,
    "pick([1, np.nan], k) + m": lambda m: np.nan,
    "pick(np.array([1, -np.inf]), k)": lambda m: -np.inf,
    "pick([5, 6, 7], k / 2) + pick([5, 6, 7], k - 2)": lambda m: 13,
    "(m * X)[k]": lambda m: -m,
    "first(join(m, X), k + 1.5)": lambda m: [m, 3, -1],
    "if_positive(m, 1, X)": lambda m: 1 if m > 0 else X,
    "plots.curve(0, [1, m]).data['y']": lambda m: [1, m],
    "plots.band([0, 1], m, m + X[:2]).data['y']": lambda m: [m, m, m - 1, m + 3],
}
NAMES = {"np": np, "pd": pd, "pl": pl, "math": math, "plots": plots, "X": X, "Readout": Readout}
NAMES |= {"pick": pick, "join": join, "first": first, "if_positive": if_positive}
NAMES |= {"m": Slider("m", "m", -3, 3, 0.5, 1), "k": Steps("k", "k", "ab")}


def expected(source, m):
    if source in OF_THE_KIT:
        return OF_THE_KIT[source](m)
    with np.errstate(all="ignore"):
        return eval(source, NAMES | {"m": np.float64(m), "pl": pd})


def in_node(expression, data):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    script = files("linreg.explore").joinpath("formula.js").read_text("utf-8")
    script += f"const data = {json.dumps(data)}; console.log(JSON.stringify({expression}));"
    run = subprocess.run(["node"], input=script, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_python_writes_numbers_as_the_table_says():
    assert [show(value, decimals) for value, decimals, _ in SHOWN] == [row[2] for row in SHOWN]
    assert explore.superposition().shown(alpha=0.75, beta=0)["output_of_mix"] == "1.13"


def test_the_browser_writes_numbers_as_python_does():
    rng = np.random.default_rng(0)
    values = rng.integers(-99_999, 99_999, 3000) / 8 * 10.0 ** rng.integers(-12, 12, 3000)
    cases = [row[:2] for row in SHOWN] + [(v, i % 11) for i, v in enumerate(values.tolist())]
    assert in_node("data.map((c) => show(...c))", cases) == [show(*case) for case in cases]


def test_python_computes_each_formula_as_numpy_does():
    for source in *AS_NUMPY, *OF_THE_KIT:
        for m in SETTINGS:
            value = evaluate(eval(source, NAMES), {"m": m, "k": 1})
            np.testing.assert_allclose(value, expected(source, m), 1e-13, err_msg=source)


def test_the_browser_computes_each_formula_as_numpy_does():
    program = Program()
    steps = {source: program.add(eval(source, NAMES)) for source in [*AS_NUMPY, *OF_THE_KIT]}
    json.dumps(program.steps, allow_nan=False)  # or a widget could not send it
    assert {step[0] for step in program.steps} >= set(OPERATIONS)
    results = in_node(
        "data[1].map((m) => run(data[0], { m, k: 1 }).map((v) => [v].flat().map(String)))",
        [program.steps, SETTINGS],
    )
    for m, values in zip(SETTINGS, results, strict=True):
        for source, step in steps.items():
            value, right = np.array(values[step], float), np.ravel(expected(source, m))
            np.testing.assert_allclose(value, right, 1e-13, err_msg=f"{source} at {m}")


@pytest.mark.parametrize(
    ("source", "remedy"),
    [
        ("1 if m > 0 else 2", "np.where"),
        ("max(m, 0)", "np.maximum"),
        ("math.sqrt(m)", "numpy's functions"),
        ("range(k)", "pick"),
        ("[5, 6][k]", "pick"),
        ("X[k]", "pick"),
        ("X[m * X > 0]", "pick"),
        ("(m * X)[m * X > 0]", "np.where"),
        ("(m * X)[m > 0]", "np.where"),
        ("np.array([m, 1])", "join"),
        ("np.mean([m, 1])", "join"),
        ("sum(m * X)", "np.sum"),
        ("f'slope {m:.2f}'", "Readout"),
        ("np.polyfit(X, m * X, 1)", "np.polyfit cannot.*pick"),
        ("np.add.reduce(m * X)", "pick"),
        ("np.std(m * X, ddof=1)", "no options"),
        ("(m * X).std(ddof=1)", "no options"),
        ("(m * pd.Series(X)).std()", "np.std"),
        ("X.copy().__iadd__(m)", r"a = a \+ m"),
        ("m * np.eye(2)", "A @ w"),
        ("m * np.ma.masked_equal(X, 2)", "missing"),
        ("m * pd.Series(X) - pd.Series(X)[::-1]", "indexes"),
        ("plots.points(pd.Series(X)[::-1], m * pd.Series(X))", "indexes"),
        ("plots.points([1, 2], m * X)", "do not line up"),
        ("plots.histogram(m * X)", "pick"),
        ("pick([1], k)", "2 positions"),
        ("Readout('a', 'a', m * X)", "np.mean"),
    ],
)
def test_what_a_formula_cannot_do_is_refused_with_the_remedy(source, remedy):
    with pytest.raises((TypeError, ValueError), match=remedy):
        eval(source, NAMES)


def test_a_slider_shows_its_steps_in_full():
    assert Slider("a", "a", 0, 1, 0.25, 0).words(0.75) == "0.75"


def test_a_widgets_label_is_escaped_from_mathjax():
    assert control(Slider("a", r"$ per $ \(a\)", 0, 1, 1, 0)).description == r"\$ per \$ \\(a\\)"


def test_where_can_choose_between_words():
    words = np.where(NAMES["m"] > 0, "rises", "falls")
    assert [evaluate(words, {"m": m}) for m in (1, -1)] == ["rises", "falls"]
