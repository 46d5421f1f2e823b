"""Checks for chapter 6, The classical statistics view."""

import numpy as np

from linreg.exercises.definition import Array, Check, case
from linreg.exercises.shared import bushes, noise, residual, students, with_ones


def _log_likelihood(A: Array, y: Array, w: Array, variance: float) -> float:
    return float(np.sum(-((y - A @ w) ** 2) / variance - np.log(2 * np.pi * variance)) / 2)


def _log_of_product(A: Array, y: Array, w: Array, variance: float) -> float:
    return float(np.log(np.exp(_log_likelihood(A, y, w, variance))))


def _spread(A: Array, variances: Array | float) -> Array:
    """Return the standard deviation of each weight when the labels have these variances."""
    return np.asarray(np.sqrt(np.sum(np.linalg.pinv(A) ** 2 * variances, axis=1)))


def _classical(A: Array, y: Array, lost: int) -> Array:
    return _spread(A, np.sum(residual(A, y) ** 2) / (len(y) - lost))


def _standard_errors(A: Array, y: Array) -> Array:
    return _classical(A, y, A.shape[1])


def _sandwich(A: Array, y: Array) -> Array:
    return _spread(A, residual(A, y) ** 2)


_LINE = [[0, 1], [1, 1], [2, 1], [3, 1]]

CHECKS = {
    "log-likelihood": Check(
        _log_likelihood,
        "one number, the natural logarithm of the likelihood",
        lambda: [
            case("four examples", _LINE, [1, 3, 2, 6], [1, 1], 4.0),
            case("little noise", [[2], [1]], [6.1, 3], [3], 0.01),
            case(
                "many examples",
                noise(2000, 2),
                noise(2000, seed=1),
                [1, -1],
                2.0,
                asked="Your function must work for thousands of examples.",
            ),
        ],
        {
            "The last argument is the variance σ², not σ. Do not square it.": (
                lambda A, y, w, v: _log_likelihood(A, y, w, v**2)
            ),
            "The factor 2π is missing. It does not move the maximum, but it changes the value.": (
                lambda A, y, w, v: _log_likelihood(A, y, w, v) + len(y) * np.log(2 * np.pi) / 2
            ),
            "This is the average over the examples. Return the sum.": (
                lambda A, y, w, v: _log_likelihood(A, y, w, v) / len(y)
            ),
            "A product of many densities rounds to 0. Add their logarithms instead.": (
                _log_of_product
            ),
            "These logarithms are to base 10. Use the natural one, np.log.": (
                lambda A, y, w, v: _log_likelihood(A, y, w, v) / np.log(10)
            ),
            "This is the negative log-likelihood.": lambda A, y, w, v: -_log_likelihood(A, y, w, v),
        },
    ),
    "standard-errors": Check(
        _standard_errors,
        "one standard error for each column of A",
        lambda: [
            case("a line through four points", _LINE, [1, 3, 2, 6]),
            case("a constant feature only", np.ones((3, 1)), [1, 2, 6]),
            case("no constant feature", noise(8, 3), noise(8, seed=1) + 2),
            case("the mesquite data", with_ones(bushes()[0]), bushes()[1]),
        ],
        {
            "You divided the SSE by n, which underestimates σ². Divide by n − d.": (
                lambda A, y: _classical(A, y, 0)
            ),
            "You divided the SSE by n − 1. Each of the d weights takes one away: use n − d.": (
                lambda A, y: _classical(A, y, 1)
            ),
            "These are variances. Take their square roots.": (
                lambda A, y: _standard_errors(A, y) ** 2
            ),
        },
    ),
    "sandwich": Check(
        _sandwich,
        "one standard error for each column of A",
        lambda: [
            case("a line through four points", _LINE, [1, 3, 2, 6]),
            case("a constant feature only", np.ones((3, 1)), [1, 2, 6]),
            case("no constant feature", noise(8, 3), noise(8, seed=1) + 2),
            case("the GPA data", with_ones(students()[0]), students()[1]),
            case("the mesquite data", with_ones(bushes()[0]), bushes()[1]),
        ],
        {
            "These are the classical standard errors. Give each example its own variance.": (
                _standard_errors
            ),
            "You averaged the squared residuals. Keep each with its own row of A.": (
                lambda A, y: _classical(A, y, 0)
            ),
            "These are variances. Take their square roots.": lambda A, y: _sandwich(A, y) ** 2,
        },
    ),
}
