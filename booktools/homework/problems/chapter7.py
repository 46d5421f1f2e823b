"""Homework on chapter 7."""

import numpy as np
from numpy.random import Generator

from booktools.homework.question import Answer, Array, Question


def enough_data(rng: Generator) -> Question:
    return Question(
        "How many examples?",
        "(a) You will choose among `M` predictors whose squared errors are at most 1. How many "
        "examples does the book's theorem need, to promise with probability 0.95 that ERM's risk "
        "is within `gap` of the best? (b) In the normal model with `d` zero-mean normal features "
        "and no intercept, what is the least $n$ for which OLS's expected risk is at most "
        r"$1.1\,\sigma^2$?",
        r"(a) We need $2\epsilon \le$ `gap`, so $n \ge 2 \ln(2M/\delta)$ divided by `gap` squared. "
        r"(b) We need $d/(n - d - 1) \le 0.1$, so $n \ge 11d + 1$.",
        solve_enough_data,
        {
            "M": rng.integers(2, 90) * 100,
            "gap": rng.integers(2, 10) / 100,
            "d": rng.integers(4, 40),
        },
        {"a": "", "b": ""},
    )


def solve_enough_data(M: int, gap: float, d: int) -> Answer:
    return {"a": int(np.ceil(2 * np.log(2 * M / 0.05) / gap**2)), "b": int(11 * d + 1)}


def two_risks(rng: Generator) -> Question:
    x = np.sort(rng.choice(np.arange(1, 8), 4, replace=False))
    data = {"x": x, "y": x + rng.integers(0, 9, 4), "chance": rng.permutation([0.1, 0.2, 0.3, 0.4])}
    return Question(
        "Two risks",
        "Under $P$, the example is `(x[i], y[i])` with probability `chance[i]`. A training "
        "set holds the first two of these outcomes, once each. Among predictors $f(x) = wx$, "
        "find ERM's weight, its population risk, and its excess risk. Can an excess risk be "
        "negative?",
        r"ERM's weight is $\sum xy / \sum x^2$ over the sample, and the best weight is the "
        "same ratio with each outcome counted by its chance. The best weight has the least "
        "population risk by definition, so the excess is never negative.",
        solve_two_risks,
        data,
        {"w": "", "risk": "", "excess": ""},
    )


def solve_two_risks(x: Array, y: Array, chance: Array) -> Answer:
    w, best = x[:2] @ y[:2] / (x[:2] @ x[:2]), chance @ (x * y) / (chance @ x**2)
    risk = chance @ (w * x - y) ** 2
    return {"w": w, "risk": risk, "excess": risk - chance @ (best * x - y) ** 2}


def best_line(rng: Generator) -> Question:
    low = rng.integers(0, 6)
    return Question(
        "The best line for a curve",
        "The feature is uniform between `low` and `high`, and the label is its square, with "
        "no noise. Find the slope and intercept of the affine function of least population "
        "risk, and that risk. Will OLS, given ever more data, approach the regression "
        "function?",
        "With midpoint $c$ and width $L$, write $x^2 = c^2 + 2c(x - c) + (x - c)^2$. The last "
        "term is uncorrelated with $x$, and has mean $L^2/12$ and variance $L^4/180$. So the "
        "slope is $2c$, the intercept $L^2/12 - c^2$, and the risk $L^4/180$. OLS approaches "
        "this line, not the parabola.",
        solve_best_line,
        {"low": low, "high": low + rng.integers(2, 10)},
        {"slope": "", "intercept": "", "risk": ""},
    )


def solve_best_line(low: int, high: int) -> Answer:
    c, L = (low + high) / 2, high - low
    return {"slope": 2 * c, "intercept": L**2 / 12 - c**2, "risk": L**4 / 180}


PROBLEMS = [enough_data, two_risks, best_line]
