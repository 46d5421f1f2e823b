"""Homework on chapter 6."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def error_bars(rng: Generator) -> Question:
    x = np.arange(1, rng.integers(11, 18))
    y = rng.uniform(0, 5) + rng.uniform(0.3, 1.5) * x + rng.normal(0, rng.uniform(1, 3), len(x))
    return Question(
        "Error bars",
        r"Assume the normal linear model, with an intercept. Find $\sigma^2_{\rm mle}$, $s^2$, the "
        "slope's standard error and its 95% confidence interval. Say what the 95% refers to.",
        r"Divide the SSE by $n$ and by $n - 2$. The standard error is "
        r"$s / \sqrt{\sum (x - \bar x)^2}$. Over many samples, 95% of intervals made this way "
        "contain the true slope.",
        solve_error_bars,
        {"x": x, "y": y.round(1)},
        {
            "sigma2_mle": "",
            "s2": "",
            "standard_error": "",
            "low": "the interval's lower end",
            "high": "its upper end",
        },
    )


def solve_error_bars(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x, y)
    low, high = linreg.stats.confidence_intervals(fit)[0]
    return {
        "sigma2_mle": linreg.stats.sigma2_mle(fit),
        "s2": linreg.stats.sigma2_unbiased(fit),
        "standard_error": linreg.stats.standard_errors(fit)[0],
        "low": low,
        "high": high,
    }


def diagnose(rng: Generator) -> Question:
    x, e = np.linspace(0, 10, 101).round(1), rng.normal(size=101)
    faults = {
        "The mean is curved: the residuals form a bend.": e + 0.25 * (x - 5) ** 2,
        "The spread is uneven: the residuals form a funnel.": e * (0.1 + 0.5 * x),
        "The noise is not normal: the residuals form two bands.": (
            e / 2 + rng.choice([-3, 3], 101)
        ),
    }
    fault = list(faults)[rng.integers(len(faults))]
    return Question(
        "What is wrong?",
        "These data break one assumption of the normal linear model. Fit a line, and use plots to "
        "say which. Would the correlation between the residuals and `x` have told you?",
        f"{fault} The correlation is zero whatever is wrong, by the normal equations. "
        "The other two correlations respond to a bend and to a funnel.",
        solve_diagnose,
        {"x": x, "y": (2 * x + faults[fault]).round(2)},
        {
            "bend": "the residuals correlated with the squares of the centred x",
            "funnel": "their absolute values correlated with x",
        },
    )


def solve_diagnose(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x, y)
    r = fit.residuals
    return {
        "plots": linreg.plots.diagnostics(fit),
        "with_x": np.corrcoef(r, x)[0, 1],
        "bend": np.corrcoef(r, (x - x.mean()) ** 2)[0, 1],
        "funnel": np.corrcoef(abs(r), x)[0, 1],
    }


def worth_adding(rng: Generator) -> Question:
    X = rng.normal(size=(25, 4)).round(1)
    y = (X @ [2, *rng.uniform(0, 0.5, 3)] + rng.normal(0, 1, 25)).round(1)
    return Question(
        "Are they worth adding?",
        "Compare the affine function of the first column of `X` with that of all four. Find "
        "the $F$ statistic, and its p-value. State the null hypothesis, and one thing that "
        "the p-value does not tell you.",
        "$F$ is the fall in SSE, divided by the 3 added weights and by the larger fit's "
        "$s^2$. The null hypothesis is that those three true weights are all 0. The p-value "
        "is not the probability that this is so, and does not measure the size of any effect.",
        solve_worth_adding,
        {"X": X, "y": y},
        {"f": "", "p": ""},
    )


def solve_worth_adding(X: Array, y: Array) -> Answer:
    test = linreg.stats.f_test(linreg.ols(X[:, 0], y), linreg.ols(X, y))
    return {"f": test.f, "p": test.p}


PROBLEMS = [error_bars, diagnose, worth_adding]
