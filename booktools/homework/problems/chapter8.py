"""Homework on chapter 8."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def shrink_by_hand(rng: Generator) -> Question:
    a = rng.integers(1, 5, 4)
    b = rng.integers(1, 4) * a + rng.integers(0, 5, 4)
    return Question(
        "Shrinking by hand",
        "There is one feature `a`, and no intercept. Without a computer, find the weight that "
        "minimises the SSE plus `penalty` times $w^2$, and the one that minimises the SSE "
        "plus `penalty` times $|w|$. Find the least penalty at which the second is 0. Why has "
        "ridge no such penalty?",
        r"Ridge gives $\vec a \cdot \vec b / (\vec a \cdot \vec a + \lambda)$, which only "
        r"tends to 0. The lasso takes $\lambda / 2$ from $\vec a \cdot \vec b$ before dividing "
        r"by $\vec a \cdot \vec a$, so it reaches 0 at $\lambda = 2 \vec a \cdot \vec b$.",
        solve_shrink_by_hand,
        {"a": a, "b": b, "penalty": rng.integers(2, 8)},
        {"ridge": "", "lasso": "", "least_penalty": ""},
    )


def solve_shrink_by_hand(a: Array, b: Array, penalty: int) -> Answer:
    return {
        "ridge": a @ b / (a @ a + penalty),
        "lasso": (a @ b - penalty / 2) / (a @ a),
        "least_penalty": 2.0 * a @ b,
    }


def choose_a_penalty(rng: Generator) -> Question:
    X = rng.normal(size=(45, 12)).round(1)
    y = (X @ rng.normal(0, 0.5, 12) + rng.normal(0, 1.5, 45)).round(1)
    return Question(
        "Choosing a penalty",
        "The columns of `X` share one unit, so leave them as they are. Fit `linreg.ridge` to "
        "the first 15 rows, with the penalties 0.1, 1, 10 and 100, and choose among them on "
        "the next 15. Find that fit's RMSE on the last 15, and the RMSE there of OLS fitted "
        "to the same first rows. Explain the result by bias and variance.",
        "With 13 weights and 15 rows, OLS is unbiased but has a very large variance. A "
        "penalty adds bias and removes variance, and here usually far more of the second.",
        solve_choose_a_penalty,
        {"X": X, "y": y},
        {"penalty": "", "ridge_rmse": "", "ols_rmse": ""},
    )


def solve_choose_a_penalty(X: Array, y: Array) -> Answer:
    fits = {penalty: linreg.ridge(X[:15], y[:15], penalty) for penalty in (0.1, 1.0, 10.0, 100.0)}
    best = min(fits, key=lambda penalty: linreg.rmse(fits[penalty].predict(X[15:30]), y[15:30]))
    return {
        "penalty": best,
        "ridge_rmse": linreg.rmse(fits[best].predict(X[30:]), y[30:]),
        "ols_rmse": linreg.rmse(linreg.ols(X[:15], y[:15]).predict(X[30:]), y[30:]),
    }


def a_posterior(rng: Generator) -> Question:
    x = rng.uniform(0.5, 3, 5).round(1)
    y = (rng.normal(0, 1.5) * x + rng.normal(0, 2, 5)).round(1)
    return Question(
        "A posterior",
        "Each label is $wx$ plus normal noise of variance 4. The prior for $w$ is normal, "
        "with mean 0 and standard deviation `tau`. Find the posterior's mean and standard "
        "deviation, and the ridge penalty that gives the same weight. What becomes of that "
        "mean as `tau` grows?",
        r"With $\lambda = \sigma^2 / \tau^2$, the posterior is normal, with mean $\sum xy / "
        r"(\sum x^2 + \lambda)$ and variance $\sigma^2 / (\sum x^2 + \lambda)$. A vaguer prior "
        "is a smaller penalty, so the mean tends to the OLS weight.",
        solve_a_posterior,
        {"x": x, "y": y, "tau": rng.integers(5, 20) / 10},
        {"mean": "", "sd": "", "penalty": ""},
    )


def solve_a_posterior(x: Array, y: Array, tau: float) -> Answer:
    penalty = 4 / tau**2
    return {
        "mean": x @ y / (x @ x + penalty),
        "sd": np.sqrt(4 / (x @ x + penalty)),
        "penalty": penalty,
    }


PROBLEMS = [shrink_by_hand, choose_a_penalty, a_posterior]
