"""The homework problems. Each function draws fresh numbers and returns a Problem."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator


@dataclass(frozen=True)
class Problem:
    """A question and its data, with the method and the code that go in the answer key.

    The code leaves its results in a dictionary called `answer`.
    """

    chapter: int
    title: str
    question: str
    method: str
    code: str
    data: dict[str, Any]


def receipts(rng: Generator) -> Problem:
    u, v = [1, *rng.integers(1, 5, 2)], [0, *rng.integers(1, 5, 2)]
    baskets, prices = np.array([u, v]), rng.integers(2, 10, 3)
    new = rng.integers(2, 5, 2) @ baskets
    return Problem(
        1,
        "Two receipts",
        "A shop's bill is a linear function of the quantities of three goods. The rows of "
        "`baskets` cost `bills`. By hand, find the bill for the basket `new`. Can you find the "
        "three prices? Explain.",
        "The new basket is a combination of the old two, so by superposition its bill is the same "
        "combination of their bills. Two equations cannot fix three prices.",
        "amounts = linreg.ols(baskets.T, new, intercept=False).weights\n"
        'answer = {"amounts of the two baskets": amounts, "bill": amounts @ bills}',
        {"baskets": baskets, "bills": baskets @ prices, "new": new},
    )


def line_by_hand(rng: Generator) -> Problem:
    x = rng.integers(2, 7) + np.arange(-2, 3)
    return Problem(
        2,
        "A line by hand",
        "Without a computer, find the slope, intercept and SSE of the OLS line for these five "
        "examples. Check that its residuals satisfy both normal equations.",
        r"The slope is $\sum (x - \bar x)(y - \bar y) / \sum (x - \bar x)^2$, and the line passes "
        r"through $(\bar x, \bar y)$. The residuals sum to zero, as do the residuals times $x$.",
        "dx = x - x.mean()\nm = dx @ y / (dx @ dx)\ntheta = y.mean() - m * x.mean()\n"
        "r = y - (m * x + theta)\n"
        'answer = {"slope": m, "intercept": theta, "residuals": r, "SSE": r @ r}',
        {"x": x, "y": rng.integers(1, 4) * x + rng.integers(0, 6, 5)},
    )


def beat_the_mean(rng: Generator) -> Problem:
    x = rng.uniform(25, 120, 60).round()
    y = (rng.uniform(200, 400) + rng.uniform(6, 12) * x + rng.normal(0, 120, 60)).round()
    return Problem(
        2,
        "Beating the baseline",
        "These simulated flats have floor area `x` in m² and monthly rent `y`. Fit a line to the "
        "first 40. Report its slope, with the unit, and its RMSE on the last 20. Report the "
        "baseline's RMSE on those 20 too.",
        "The slope is in rent per m². The baseline predicts the mean of the *training* labels.",
        "fit = linreg.ols(x[:40], y[:40])\nanswer = {\n"
        '    "slope": fit.weights[0],\n'
        '    "test RMSE": linreg.rmse(fit.predict(x[40:]), y[40:]),\n'
        '    "baseline": linreg.rmse(y[:40].mean(), y[40:]),\n}',
        {"x": x, "y": y},
    )


def solve_the_system(rng: Generator) -> Problem:
    X = rng.permuted(np.tile(np.arange(8), (2, 1)), axis=1).T
    X[0, 1] += 9  # so that the two columns cannot be dependent
    return Problem(
        3,
        "The normal equations",
        "Write down the three normal equations for an affine function of the two columns of `X`, "
        "with the intercept last, and solve them. What does the last equation say about the "
        "residuals?",
        r"Append a column of ones to get $A$, and solve $A^\top A \vec w = A^\top \vec b$. "
        "The last equation says that the residuals sum to zero.",
        "M, v = linreg.algorithms.normal_equations(linreg.features.affine(X), y)\n"
        "w = linreg.algorithms.gaussian_elimination(M, v)\n"
        'answer = {"coefficients": M, "right-hand sides": v, "weights": w}',
        {"X": X, "y": X @ rng.integers(1, 5, 2) + rng.integers(0, 7, 8)},
    )


def power_law(rng: Generator) -> Problem:
    length = rng.uniform(10, 80, 30).round(1)
    mass = 0.02 * length ** rng.uniform(2.5, 3.3) * 10 ** rng.normal(0, 0.06, 30)
    return Problem(
        4,
        "A power law",
        "These simulated fish have `length` in cm and `mass` in g. Use OLS to fit "
        r"$\text{mass} \approx C \cdot \text{length}^k$. Report $k$, and the factor by which the "
        "predicted mass grows when the length doubles. Which of $C$ and $k$ would change if the "
        "lengths were in metres?",
        r"Taking logarithms gives a line with slope $k$ and intercept $\log_{10} C$, and doubling "
        "multiplies by $2^k$. A change of unit only shifts the logarithm of the length, so $k$ "
        "stays and $C$ is multiplied by $100^k$.",
        "fit = linreg.ols(np.log10(length), np.log10(mass))\nk = fit.weights[0]\n"
        'answer = {"k": k, "C": 10**fit.intercept, "factor": 2**k}',
        {"length": length, "mass": mass.round(1)},
    )


def choose_a_degree(rng: Generator) -> Problem:
    x = rng.uniform(-1, 1, 75).round(2)
    y = np.sin(rng.uniform(2.5, 4.5) * x + rng.uniform(0, 6)) + rng.normal(0, 0.25, 75)
    return Problem(
        4,
        "Choosing a degree",
        "Fit polynomials of degrees 0 to 10 to the first 25 examples, and choose among them on the "
        "next 25. Report the degree, and that same fit's RMSE on the last 25. Why is its RMSE on "
        "the middle 25 not a fair estimate of its error on new data?",
        "The middle examples chose the winner, so its score on them is the least of eleven noisy "
        "scores, and is too low on average.",
        "Phis = [linreg.features.polynomial(x, k) for k in range(11)]\n"
        "fitted = [linreg.ols(P[:25], y[:25], intercept=False).predict(P) for P in Phis]\n"
        "validation = [linreg.rmse(p[25:50], y[25:50]) for p in fitted]\n"
        "k = np.argmin(validation)\ntest = linreg.rmse(fitted[k][50:], y[50:])\n"
        'answer = {"validation RMSEs": validation, "degree": k, "test RMSE": test}',
        {"x": x, "y": y.round(2)},
    )


def many_solutions(rng: Generator) -> Problem:
    base = np.array([[1, 0], [0, 1], *rng.integers(1, 4, (3, 2))])
    mix = rng.integers(1, 4, 2)
    A = np.column_stack([base, base @ mix])
    new = np.array([A[2] + A[3], A[2] + A[4] + [0, 0, 1]])
    return Problem(
        5,
        "Many solutions",
        "For least squares with this `A` and `b`, and no intercept, find the rank, a vector that "
        "spans the null space, and the shortest solution. For which row of `new` do all solutions "
        "make the same prediction?",
        r"The third column is a combination of the others. Solutions differ by multiples of the "
        r"null vector $\vec v$, so they agree at $\vec x$ exactly when $\vec x \cdot \vec v = 0$.",
        "v = linreg.linalg.null_space(A)[:, 0]\nanswer = {\n"
        '    "rank": linreg.linalg.rank(A),\n    "null vector": v / -v[2],\n'
        '    "shortest": linreg.linalg.shortest_solution(A, b),\n'
        '    "row, counting from 0": np.argmin(abs(new @ v)),\n}',
        {"A": A, "b": rng.integers(1, 10, 5), "new": rng.permutation(new)},
    )


def error_bars(rng: Generator) -> Problem:
    x = np.arange(1, rng.integers(11, 18))
    y = rng.uniform(0, 5) + rng.uniform(0.3, 1.5) * x + rng.normal(0, rng.uniform(1, 3), len(x))
    return Problem(
        6,
        "Error bars",
        r"Assume the normal linear model, with an intercept. Find $\sigma^2_{\rm mle}$, $s^2$, the "
        "slope's standard error and its 95% confidence interval. Say what the 95% refers to.",
        r"Divide the SSE by $n$ and by $n - 2$. The standard error is "
        r"$s / \sqrt{\sum (x - \bar x)^2}$. Over many samples, 95% of intervals made this way "
        "contain the true slope.",
        "fit = linreg.ols(x, y)\nanswer = {\n"
        '    "MLE": linreg.stats.sigma2_mle(fit),\n    "s²": linreg.stats.sigma2_unbiased(fit),\n'
        '    "standard error": linreg.stats.standard_errors(fit)[0],\n'
        '    "interval": linreg.stats.confidence_intervals(fit)[0],\n}',
        {"x": x, "y": y.round(1)},
    )


def diagnose(rng: Generator) -> Problem:
    x, e = np.linspace(0, 10, 101).round(1), rng.normal(size=101)
    faults = {
        "The mean is curved: the residuals form a bend.": e + 0.25 * (x - 5) ** 2,
        "The spread is uneven: the residuals form a funnel.": e * (0.1 + 0.5 * x),
        "The noise is not normal: the residuals form two bands.": (
            e / 2 + rng.choice([-3, 3], 101)
        ),
    }
    fault = list(faults)[rng.integers(len(faults))]
    return Problem(
        6,
        "What is wrong?",
        "These data break one assumption of the normal linear model. Fit a line, and use plots to "
        "say which. Would the correlation between the residuals and `x` have told you?",
        f"{fault} The correlation is zero whatever is wrong, by the normal equations.",
        "fit = linreg.ols(x, y)\ndisplay(linreg.plots.diagnostics(fit))\n"
        'answer = {"correlation": np.corrcoef(x, fit.residuals)[0, 1]}',
        {"x": x, "y": (2 * x + faults[fault]).round(2)},
    )


def enough_data(rng: Generator) -> Problem:
    return Problem(
        7,
        "How many examples?",
        "(a) You will choose among `M` predictors whose squared errors are at most 1. How many "
        "examples does chapter 7's theorem need, to promise with probability 0.95 that ERM's risk "
        "is within `gap` of the best? (b) In the normal model with `d` zero-mean normal features "
        "and no intercept, what is the least $n$ for which OLS's expected risk is at most "
        r"$1.1\,\sigma^2$?",
        r"(a) We need $2\epsilon \le$ `gap`, so $n \ge 2 \ln(2M/\delta)$ divided by `gap` squared. "
        r"(b) We need $d/(n - d - 1) \le 0.1$, so $n \ge 11d + 1$.",
        'answer = {"a": np.ceil(2 * np.log(2 * M / 0.05) / gap**2), "b": 11 * d + 1}',
        {
            "M": rng.integers(2, 90) * 100,
            "gap": rng.integers(2, 10) / 100,
            "d": rng.integers(4, 40),
        },
    )


PROBLEMS = (
    receipts,
    line_by_hand,
    beat_the_mean,
    solve_the_system,
    power_law,
    choose_a_degree,
    many_solutions,
    error_bars,
    diagnose,
    enough_data,
)
