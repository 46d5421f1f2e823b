"""The worked solutions. The answer key shows and runs this source, so it is written to be read."""

from typing import Any

import numpy as np
from IPython.display import display
from numpy.typing import NDArray

import linreg

Array = NDArray[Any]
Answer = dict[str, Any]


def show(answer: Answer) -> None:
    for name, value in answer.items():
        rounded = np.asarray(np.round(value, 4) + 0)  # adding 0 turns -0 into 0
        print(f"{name}:", np.array2string(rounded, suppress_small=True))


def receipts(baskets: Array, bills: Array, new: Array) -> Answer:
    amounts = linreg.ols(baskets.T, new, intercept=False).weights
    return {"amounts of the two baskets": amounts, "bill": amounts @ bills}


def line_by_hand(x: Array, y: Array) -> Answer:
    dx = x - x.mean()
    m = dx @ y / (dx @ dx)
    theta = y.mean() - m * x.mean()
    r = y - (m * x + theta)
    return {"slope": m, "intercept": theta, "residuals": r, "SSE": r @ r}


def beat_the_mean(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x[:40], y[:40])
    return {
        "slope": fit.weights[0],
        "test RMSE": linreg.rmse(fit.predict(x[40:]), y[40:]),
        "baseline": linreg.rmse(y[:40].mean(), y[40:]),
    }


def solve_the_system(X: Array, y: Array) -> Answer:
    M, v = linreg.algorithms.normal_equations(linreg.features.affine(X), y)
    w = linreg.algorithms.gaussian_elimination(M, v)
    return {"coefficients": M, "right-hand sides": v, "weights": w}


def power_law(length: Array, mass: Array) -> Answer:
    fit = linreg.ols(np.log10(length), np.log10(mass))
    k = fit.weights[0]
    return {"k": k, "C": 10**fit.intercept, "factor": 2**k}


def choose_a_degree(x: Array, y: Array) -> Answer:
    Phis = [linreg.features.polynomial(x, k) for k in range(11)]
    fitted = [linreg.ols(P[:25], y[:25], intercept=False).predict(P) for P in Phis]
    validation = [linreg.rmse(p[25:50], y[25:50]) for p in fitted]
    k = np.argmin(validation)
    test = linreg.rmse(fitted[k][50:], y[50:])
    return {"validation RMSEs": validation, "degree": k, "test RMSE": test}


def many_solutions(A: Array, b: Array, new: Array) -> Answer:
    v = linreg.linalg.null_space(A)[:, 0]
    return {
        "rank": linreg.linalg.rank(A),
        "null vector": v / -v[2],
        "shortest": linreg.linalg.shortest_solution(A, b),
        "row, counting from 0": np.argmin(abs(new @ v)),
    }


def error_bars(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x, y)
    return {
        "MLE": linreg.stats.sigma2_mle(fit),
        "s²": linreg.stats.sigma2_unbiased(fit),
        "standard error": linreg.stats.standard_errors(fit)[0],
        "interval": linreg.stats.confidence_intervals(fit)[0],
    }


def diagnose(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x, y)
    display(linreg.plots.diagnostics(fit))
    r = fit.residuals
    return {
        "correlation of r with x": np.corrcoef(r, x)[0, 1],
        "of r with (x − mean)²": np.corrcoef(r, (x - x.mean()) ** 2)[0, 1],
        "of |r| with x": np.corrcoef(abs(r), x)[0, 1],
    }


def enough_data(M: int, gap: float, d: int) -> Answer:
    return {"a": np.ceil(2 * np.log(2 * M / 0.05) / gap**2), "b": 11 * d + 1}
