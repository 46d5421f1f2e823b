"""Time ``linreg.ols`` beside scikit-learn and statsmodels, and follow its growth with the rows."""

from functools import partial
from typing import Any

import pandas as pd
from sklearn.linear_model import LinearRegression
from statsmodels.api import OLS, add_constant

import linreg
from booktools.bench.timing import milliseconds, peak_bytes, show, simulate
from linreg.inputs import Matrix, Vector

SIZES = [(750, 2), (100_000, 20), (1_000_000, 20)]


def _fit_statsmodels(y: Vector, A: Matrix) -> object:
    return OLS(y, A).fit()


def speed() -> None:
    rows = []
    for kind in ("ordinary", "DataFrame", "hard"):
        for n, d in SIZES:
            X: Any
            y: Any
            X, y = simulate(n, d, hard=kind == "hard")
            if kind == "DataFrame":
                X, y = pd.DataFrame(X), pd.Series(y)
            calls = [
                partial(linreg.ols, X, y),
                partial(LinearRegression().fit, X, y),
                partial(_fit_statsmodels, y, add_constant(X)),  # adding the constant is not timed
            ]
            ours, *others = times = milliseconds(calls)
            label = [f"{n:,} × {d}", kind]
            rows.append([*label, *(f"{t:.4g}" for t in times), f"{ours / min(others):.2f}"])
    header = ["size", "data", "linreg", "scikit-learn", "statsmodels", "linreg / faster"]
    show("Milliseconds per fit", header, rows)


def growth() -> None:
    rows = []
    for n in (100_000, 300_000, 1_000_000, 3_000_000):
        X, y = simulate(n, 20)
        (time,) = milliseconds([partial(linreg.ols, X, y)])
        tables = X, pd.DataFrame(X).astype({0: int})
        memory = [f"{peak_bytes(partial(linreg.ols, table, y)) / X.nbytes:.2f}" for table in tables]
        rows.append([f"{n:,} × 20", f"{time:.4g}", f"{1e6 * time / n:.0f}", *memory])
    header = ["size", "ms", "ns per row", "extra memory / X", "with mixed column types"]
    show("Growth with the rows", header, rows)
