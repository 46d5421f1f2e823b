"""Compare ``linreg.ols`` with other libraries: ``python -m booktools.bench.solver [NIST_FOLDER]``.

The folder holds the ``.dat`` files of NIST's linear regression reference problems. Without it, the
accuracy table is left out.
"""

import argparse
import math
import os
import platform
import re
import timeit
import tracemalloc
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from statsmodels.api import OLS, add_constant

import linreg
from linreg.algorithms import gaussian_elimination, normal_equations
from linreg.inputs import Matrix, Vector

SIZES = [(750, 2), (100_000, 20), (1_000_000, 20)]


@dataclass(frozen=True)
class Problem:
    """A regression with certified coefficients, the intercept's first if it has one."""

    name: str
    X: Matrix
    y: Vector
    intercept: bool
    certified: list[Fraction]

    @property
    def A(self) -> Matrix:
        return np.column_stack([np.ones(len(self.y)), self.X]) if self.intercept else self.X


def read_problem(path: Path) -> Problem:
    """Read one NIST file: certified values from line 31, and data, label first, from line 61."""
    lines = path.read_text(encoding="ascii").splitlines()
    certified = dict(re.findall(r"^\s*B(\d+)\s+(\S+)", "\n".join(lines[30:60]), re.MULTILINE))
    data = np.loadtxt(lines[60:], ndmin=2)
    intercept, X = "0" in certified, data[:, 1:]
    if X.shape[1] == 1:
        X = X ** np.arange(1, len(certified) - intercept + 1)
    return Problem(path.stem, X, data[:, 0], intercept, list(map(Fraction, certified.values())))


def correct_digits(estimates: Iterable[float | Fraction], certified: Sequence[Fraction]) -> float:
    """Count the correct digits of the worst coefficient, from 0 to 15."""
    worst = max(abs(Fraction(e) / c - 1) for e, c in zip(estimates, certified, strict=True))
    return max(0.0, -math.log10(max(float(worst), 1e-15)))


def _linreg(p: Problem) -> list[float]:
    fit = linreg.ols(p.X, p.y, p.intercept)
    return [fit.intercept] * p.intercept + list(fit.weights)


def _scikit_learn(p: Problem) -> list[float]:
    model = LinearRegression(fit_intercept=p.intercept).fit(p.X, p.y)
    return [model.intercept_] * p.intercept + list(model.coef_)


def _exact(p: Problem) -> list[Fraction]:
    fractions = np.vectorize(Fraction)
    return list(gaussian_elimination(*normal_equations(fractions(p.A), fractions(p.y))))


METHODS: dict[str, Callable[[Problem], Any]] = {
    "linreg": _linreg,
    "exact": _exact,
    "scikit-learn": _scikit_learn,
    "numpy lstsq": lambda p: np.linalg.lstsq(p.A, p.y)[0],
    "statsmodels": lambda p: OLS(p.y, p.A).fit().params,
    "statsmodels QR": lambda p: OLS(p.y, p.A).fit(method="qr").params,
}


def accuracy(problems: Sequence[Problem]) -> None:
    with warnings.catch_warnings(action="ignore"):  # other libraries warn about these matrices
        digits = [[correct_digits(f(p), p.certified) for f in METHODS.values()] for p in problems]
    names = [p.name for p in problems] + ["mean", "worst"]
    scores = [*digits, np.mean(digits, axis=0), np.min(digits, axis=0)]
    rows = [[name, *(f"{s:.1f}" for s in row)] for name, row in zip(names, scores, strict=True)]
    show("Correct digits of the worst coefficient", ["problem", *METHODS], rows)


def simulate(n: int, d: int, hard: bool = False) -> tuple[Matrix, Vector]:
    """Draw a regression. A hard one has large offsets and two nearly equal columns."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    if hard:
        X[:, 1] = X[:, 0] + 1e-4 * X[:, 1]
        X += 2000
    return X, X @ rng.normal(size=d) + rng.normal(size=n)


def milliseconds(calls: Sequence[Callable[[], object]], n: int) -> list[float]:
    """Return each call's best time.

    The calls take turns, so that a busy moment slows them all; and each runs several times in a
    row, so that none is timed only while another library's threads are still spinning.
    """
    number, repeat = max(1, 50_000 // n), 5 if n < 1_000_000 else 2
    rounds = [
        [min(timeit.repeat(call, number=number, repeat=repeat)) for call in calls] for _ in range(3)
    ]
    return [1000 * min(times) / number for times in zip(*rounds, strict=True)]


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
            ours, *others = times = milliseconds(calls, n)
            label = [f"{n:,} × {d}", kind]
            rows.append([*label, *(f"{t:.4g}" for t in times), f"{ours / min(others):.2f}"])
    header = ["size", "data", "linreg", "scikit-learn", "statsmodels", "linreg / faster"]
    show("Milliseconds per fit", header, rows)


def extra_memory(X: Any, y: Vector) -> int:
    """Return the most bytes that a fit holds at once, its result included."""
    tracemalloc.start()
    linreg.ols(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth() -> None:
    rows = []
    for n in (100_000, 300_000, 1_000_000, 3_000_000):
        X, y = simulate(n, 20)
        (time,) = milliseconds([partial(linreg.ols, X, y)], n)
        tables = X, pd.DataFrame(X).astype({0: int})
        memory = [f"{extra_memory(table, y) / X.nbytes:.2f}" for table in tables]
        rows.append([f"{n:,} × 20", f"{time:.4g}", f"{1e6 * time / n:.0f}", *memory])
    header = ["size", "ms", "ns per row", "extra memory / X", "with mixed column types"]
    show("Growth with the rows", header, rows)


def show(title: str, header: list[str], rows: list[list[str]]) -> None:
    """Print a Markdown table."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * (width - 1) + ":" for width in widths]
    print(f"\n{title}\n")
    for row in (header, rule, *rows):
        print("| " + " | ".join(map(str.rjust, row, widths)) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nist_folder", nargs="?", type=Path)
    folder = parser.parse_args().nist_folder
    paths = sorted(folder.glob("*.dat")) if folder else []
    if folder and not paths:
        parser.error(f"{folder} holds no .dat files")
    libraries = ", ".join(f"{p} {version(p)}" for p in ("numpy", "scikit-learn", "statsmodels"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(libraries)
    if paths:
        accuracy([read_problem(path) for path in paths])
    else:
        print("\nFor the accuracy table, pass the folder that holds NIST's .dat files.")
    speed()
    growth()


if __name__ == "__main__":
    main()
