"""Checks for chapter 7, The statistical learning view."""

import math

import numpy as np

from linreg.exercises.definition import Array, Check, case
from linreg.exercises.shared import bushes, noise, solve, students, with_ones


def _risk(w: Array, A: Array, y: Array, chance: Array) -> float:
    return float(np.average((A @ w - y) ** 2, weights=chance))


def _sample_size(M: int, B: float, epsilon: float, delta: float) -> int:
    return math.ceil((B / epsilon) ** 2 * math.log(2 * M / delta) / 2)


def _bootstrap(x: Array, y: Array, rng: np.random.Generator) -> float:
    rows = rng.integers(len(x), size=(2000, len(x)))
    centred = x[rows] - x[rows].mean(axis=1, keepdims=True)
    return float(np.std((centred * y[rows]).sum(axis=1) / (centred**2).sum(axis=1)))


def _correlations(X: Array, y: Array) -> Array:
    return np.array([solve(with_ones(x), y)[0] * x.std() / y.std() for x in X.T])


def _screen(X: Array, y: Array, k: int) -> Array:
    return np.argsort(-np.abs(_correlations(X, y)))[:k]


_FAN = np.linspace(0, 4, 80)

CHECKS = {
    "population-risk": Check(
        _risk,
        "one number, the expected squared error",
        lambda: [
            case("three outcomes", [2], [[1], [2], [3]], [1, 4, 9], [0.5, 0.3, 0.2]),
            case("one x with two labels", [1], [[1], [1]], [0, 2], [0.5, 0.5]),
            case("equal chances", [1, -2], noise(10, 2), noise(10, seed=1), np.full(10, 0.1)),
        ],
        {
            "You treated the outcomes as equally likely. Weight each by its chance.": (
                lambda w, A, y, chance: np.mean((A @ w - y) ** 2)
            ),
            "The chances already add up to 1, so do not divide by the number of outcomes.": (
                lambda w, A, y, chance: _risk(w, A, y, chance) / len(y)
            ),
            "Risk is a mean squared error. Take no square root.": lambda w, A, y, chance: (
                _risk(w, A, y, chance) ** 0.5
            ),
        },
    ),
    "sample-size": Check(
        _sample_size,
        "the smallest whole number of examples that is enough",
        lambda: [
            case("ten predictors", 10, 1.0, 0.1, 0.05),
            case("one predictor", 1, 1.0, 0.05, 0.01),
            case("losses up to 4", 100, 4.0, 0.5, 0.1),
            case("a loose demand", 3, 0.5, 0.2, 0.5),
        ],
        {
            "This is enough for one predictor. The union bound multiplies the chance by M.": (
                lambda M, B, epsilon, delta: _sample_size(1, B, epsilon, delta)
            ),
            "The error can go either way, which gives the factor 2 in 2M.": (
                lambda M, B, epsilon, delta: _sample_size(M, B, epsilon, 2 * delta)
            ),
            "The bound B enters as B².": (
                lambda M, B, epsilon, delta: _sample_size(M, B**0.5, epsilon, delta)
            ),
            "Round up: one example fewer does not meet the bound.": (
                lambda M, B, epsilon, delta: _sample_size(M, B, epsilon, delta) - 1
            ),
        },
    ),
    "bootstrap": Check(
        _bootstrap,
        "the standard deviation of the slopes, to within 8%",
        lambda: [
            case(
                "noise that grows with x",
                _FAN,
                5 * _FAN + _FAN**2 * noise(80),
                np.random.default_rng(7),
            ),
            case("even noise", _FAN, 2 * _FAN + 1 + noise(80, seed=1), np.random.default_rng(1)),
            case("the GPA data", *students(), np.random.default_rng(0)),
        ],
        {
            "The slopes do not vary. That happens if every sample has the same rows, as it does "
            "when they are drawn without replacement.": lambda x, y, rng: 0.0,
            "This is the standard error of the mean of 2000 slopes. Return the spread of the "
            "slopes themselves.": lambda x, y, rng: _bootstrap(x, y, rng) / math.sqrt(2000),
            "This is the variance. Take its square root.": lambda x, y, rng: (
                _bootstrap(x, y, rng) ** 2
            ),
        },
        # A run of 2,000 resamples has a standard deviation of under 2%, however the rows are
        # drawn. The seeds above put the reference near the middle of that spread.
        tolerance=0.08,
    ),
    "screen": Check(
        _screen,
        "k column numbers, the strongest first",
        lambda: [
            case(
                "three features", [[10, 4, 0], [30, 3, 1], [20, 2, 1], [90, 1, 0]], [1, 2, 3, 4], 2
            ),
            case("all the mesquite features", *bushes(), 5),
            case("more features than examples", noise(12, 40), noise(12, seed=1), 4),
        ],
        {
            "A strong negative correlation is as useful as a positive one. Rank by size.": (
                lambda X, y, k: np.argsort(-_correlations(X, y))[:k]
            ),
            "These are the right columns, but their order is reversed. Put the strongest first.": (
                lambda X, y, k: _screen(X, y, k)[::-1]
            ),
            "These are the right columns, but in order of number. Put the strongest first.": (
                lambda X, y, k: np.sort(_screen(X, y, k))
            ),
            "These are the weakest features. np.argsort puts the smallest first.": (
                lambda X, y, k: _screen(X, y, X.shape[1])[::-1][:k]
            ),
            "Covariance favours features in large units. Divide by each column's spread.": (
                lambda X, y, k: np.argsort(-np.abs(X.T @ (y - y.mean())))[:k]
            ),
        },
    ),
}
