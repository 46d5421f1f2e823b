"""Homework on chapter 2."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def line_by_hand(rng: Generator) -> Question:
    x = rng.integers(2, 7) + np.arange(-2, 3)
    return Question(
        "A line by hand",
        "Without a computer, find the slope, intercept and SSE of the OLS line for these five "
        "examples. Check that its residuals satisfy both normal equations.",
        r"The slope is $\sum (x - \bar x)(y - \bar y) / \sum (x - \bar x)^2$, and the line passes "
        r"through $(\bar x, \bar y)$. The residuals sum to zero, as do the residuals times $x$.",
        solve_line_by_hand,
        {"x": x, "y": rng.integers(1, 4) * x + rng.integers(0, 6, 5)},
        {"slope": "", "intercept": "", "sse": ""},
    )


def solve_line_by_hand(x: Array, y: Array) -> Answer:
    dx = x - x.mean()
    m = dx @ y / (dx @ dx)
    theta = y.mean() - m * x.mean()
    r = y - (m * x + theta)
    return {"slope": m, "intercept": theta, "residuals": r, "sse": r @ r}


def beat_the_mean(rng: Generator) -> Question:
    x = rng.uniform(25, 120, 60).round()
    y = (rng.uniform(200, 400) + rng.uniform(6, 12) * x + rng.normal(0, 120, 60)).round()
    return Question(
        "Beating the baseline",
        "These simulated flats have floor area `x` in m² and monthly rent `y`. Fit a line to the "
        "first 40. Report its slope, with the unit, and its RMSE on the last 20. Report the "
        "baseline's RMSE on those 20 too.",
        "The slope is in rent per m². The baseline predicts the mean of the *training* labels.",
        solve_beat_the_mean,
        {"x": x, "y": y},
        {
            "slope": "",
            "test_rmse": "the line's RMSE on the last 20",
            "baseline_rmse": "the baseline's",
        },
    )


def solve_beat_the_mean(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x[:40], y[:40])
    return {
        "slope": fit.weights[0],
        "test_rmse": linreg.rmse(fit.predict(x[40:]), y[40:]),
        "baseline_rmse": linreg.rmse(y[:40].mean(), y[40:]),
    }


def one_slip(rng: Generator) -> Question:
    x = np.sort(rng.choice(np.arange(1, 30), 8, replace=False))
    y = (rng.uniform(2, 9) + rng.uniform(0.5, 2) * x + rng.normal(0, 1, 8)).round(1)
    return Question(
        "One slip",
        "Fit a line to these examples. Then suppose that one label had been typed 20 too "
        "high. By how much would the slope change if it were the last example's, and if it "
        "were the fourth's? Explain the difference.",
        r"The slope is linear in the labels. Raising label $i$ by 20 adds $20 (x_i - \bar x) / "
        r"\sum (x - \bar x)^2$, which is small near the mean of $x$.",
        solve_one_slip,
        {"x": x, "y": y},
        {
            "slope": "without any slip",
            "change_last": "with its sign",
            "change_fourth": "with its sign",
        },
    )


def solve_one_slip(x: Array, y: Array) -> Answer:
    dx = x - x.mean()
    changes = 20 * dx / (dx @ dx)
    return {"slope": dx @ y / (dx @ dx), "change_last": changes[-1], "change_fourth": changes[3]}


PROBLEMS = [line_by_hand, beat_the_mean, one_slip]
