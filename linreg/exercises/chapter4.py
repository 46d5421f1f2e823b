"""Checks for chapter 4, Features."""

from collections.abc import Callable

import numpy as np

from linreg.exercises.definition import Array, Check, Function, case
from linreg.exercises.shared import SIZES, bushes, noise, residual, rms, solve, with_ones


def _dummies(values: Array, levels: Array) -> Array:
    return np.equal.outer(values, levels[1:]).astype(float)


def _scale(X: Array, source: Array, ddof: int = 0) -> Array:
    spread = np.where(np.ptp(source, axis=0) > 0, source.std(axis=0, ddof=ddof), 1.0)
    return np.asarray((X - source.mean(axis=0)) / spread)


def _standardise(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    return _scale(X_train, X_train), _scale(X_test, X_train)


def _standardise_unless_std_is_zero(X: Array, Z: Array) -> tuple[Array, ...]:
    spread = np.where(X.std(axis=0) == 0, 1.0, X.std(axis=0))
    return tuple((M - X.mean(axis=0)) / spread for M in (X, Z))


def _options(X: Array) -> tuple[Array, Array]:
    return with_ones(np.log10(X)), with_ones(np.log10(X.prod(axis=1)))


def _log_options(X: Array, y: Array, X_test: Array, y_test: Array) -> tuple[float, ...]:
    pairs = zip(_options(X), _options(X_test), strict=True)
    return tuple(rms(B @ solve(A, y) - y_test) for A, B in pairs)


def _log_options_without_intercept(X: Array, y: Array, Z: Array, z: Array) -> tuple[float, ...]:
    pairs = zip(_options(X), _options(Z), strict=True)
    return tuple(rms(B[:, :-1] @ solve(A[:, :-1], y) - z) for A, B in pairs)


def _hinges(x: Array, knots: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x, np.subtract.outer(x, knots).clip(min=0)])


def _wave(t: Array, y: Array, period: float) -> tuple[float, float]:
    return _wave_fit(with_ones(_circle(t, period)), y)


def _circle(t: Array, period: float) -> Array:
    return np.column_stack([np.sin(2 * np.pi * t / period), np.cos(2 * np.pi * t / period)])


def _wave_fit(A: Array, y: Array) -> tuple[float, float]:
    w = solve(A, y)
    return float(np.hypot(w[0], w[1])), float(np.arctan2(w[1], w[0]))


def _wave_with_phase(change: Callable[[float], float]) -> Function:
    return lambda *given: (_wave(*given)[0], change(_wave(*given)[1]))


def _fold_errors(A: Array, y: Array, folds: Array) -> list[Array]:
    held_out = [folds == fold for fold in np.unique(folds)]
    return [A[out] @ solve(A[~out], y[~out]) - y[out] for out in held_out]


def _cross_validate(A: Array, y: Array, folds: Array) -> float:
    return rms(np.concatenate(_fold_errors(A, y, folds)))


_CONSTANT = "A column that is constant in training should be centred but not rescaled."
_TIMES = np.array([0.0, 1, 2, 4, 7, 8])

CHECKS = {
    "dummies": Check(
        _dummies,
        "a row for each value and a column for each level but the first",
        lambda: [
            case("three levels", np.array(list("bacb")), np.array(list("abc"))),
            case(
                "a level that does not occur",
                np.array(list("cca")),
                np.array(list("abc")),
                asked="There should be a column for each level but the first.",
            ),
            case(
                "levels out of alphabetical order",
                np.array(["low", "high", "mid"]),
                np.array(["low", "mid", "high"]),
                asked="The columns should be in the order of `levels`, without its first.",
            ),
            case(
                "a value that is not a level",
                np.array(list("bz")),
                np.array(list("ab")),
                asked="An unknown value gets a row of zeros.",
            ),
        ],
        {
            "These columns add up to the constant feature. Leave out the first level.": (
                lambda values, levels: np.equal.outer(values, levels)
            ),
            "You left out the last level. Leave out the first.": (
                lambda values, levels: np.equal.outer(values, levels[:-1])
            ),
            "You sorted the levels. Keep the order given.": (
                lambda values, levels: _dummies(values, np.sort(levels))
            ),
            "Your columns come from `values`. Take them from `levels`, so that all data sets get "
            "the same ones.": lambda values, levels: _dummies(values, np.unique(values)),
        },
    ),
    "standardise": Check(
        _standardise,
        "the standardised training matrix, then the standardised test matrix",
        lambda: [
            case("two features", [[1, 10], [3, 50]], [[2, 90], [6, 30]]),
            case("a value that comes twice", [[2, 1], [7, 1], [2, 4]], [[4, 0], [1, 3]]),
            case("the mesquite data", bushes()[0], bushes(test=True)[0]),
            case("a constant column", [[1, 5], [3, 5]], [[0, 7], [4, 4]], asked=_CONSTANT),
            case(
                "a constant column of 0.1",
                [[1, 0.1], [3, 0.1], [8, 0.1]],
                [[0, 0.2], [4, 0.5]],
                asked=_CONSTANT,
            ),
        ],
        {
            "You standardised the test data with its own statistics. Use the training ones.": (
                lambda X, Z: (_scale(X, X), _scale(Z, Z))
            ),
            "Your standard deviation divides by n − 1. The book divides by n.": (
                lambda X, Z: (_scale(X, X, ddof=1), _scale(Z, X, ddof=1))
            ),
            "The test rows have leaked into your statistics. Use the training rows alone.": (
                lambda X, Z: (_scale(X, np.vstack([X, Z])), _scale(Z, np.vstack([X, Z])))
            ),
            "Round-off keeps this constant column's standard deviation from being exactly 0, and "
            "you divide by it. Compare the entries themselves.": _standardise_unless_std_is_zero,
            "The test matrix has come back unchanged. Transform it as you did the other.": (
                lambda X, Z: (_scale(X, X), Z)
            ),
            "You used one mean for the whole matrix. Each column needs its own: axis=0.": (
                lambda X, Z: (_scale(X, X.ravel()), _scale(Z, X.ravel()))
            ),
        },
    ),
    "log-options": Check(
        _log_options,
        "the test RMSE of option 1, then that of option 2",
        lambda: [
            case("the lecture's split", *bushes(SIZES), *bushes(SIZES, test=True)),
            case("the two parts exchanged", *bushes(SIZES, test=True), *bushes(SIZES)),
            case("two test bushes", *bushes(SIZES), [[2, 1, 1.5], [1, 0.8, 1.2]], [2.5, 2]),
        ],
        {
            "These are training errors. Score the fits on the test bushes.": (
                lambda X, y, Z, z: _log_options(X, y, X, y)
            ),
            "You fitted to the test bushes. Fit to the training bushes only.": (
                lambda X, y, Z, z: _log_options(Z, z, Z, z)
            ),
            "Your fits have no intercept. Both options are affine.": _log_options_without_intercept,
            "These are mean squared errors. Take their square roots.": (
                lambda X, y, Z, z: tuple(e**2 for e in _log_options(X, y, Z, z))
            ),
            "Return option 1, with three weights, first.": (
                lambda X, y, Z, z: _log_options(X, y, Z, z)[::-1]
            ),
        },
    ),
    "hinges": Check(
        _hinges,
        "a row for each x, holding 1, x and one hinge for each knot",
        lambda: [
            case("one knot", [0, 1, 3, 5], [2]),
            case("an x on a knot", [-1, 0, 2, 4], [0, 3]),
            case("three knots", [7, 2, 10], [1, 5, 9]),
        ],
        {
            "The constant feature is missing.": lambda x, knots: _hinges(x, knots)[:, 1:],
            "Left of its knot a hinge is 0. Without that, it is one more straight line.": (
                lambda x, k: np.column_stack([np.ones(len(x)), x, np.subtract.outer(x, k)])
            ),
            "These are steps, so the fit would jump. A hinge rises as x − knot.": (
                lambda x, k: np.column_stack([np.ones(len(x)), x, np.greater.outer(x, k)])
            ),
        },
    ),
    "wave": Check(
        _wave,
        "the amplitude, then the phase in radians",
        lambda: [
            case("an exact wave", _TIMES, 3 * np.sin(2 * np.pi * _TIMES / 12 + 0.5) + 10, 12.0),
            case(
                "a phase beyond a quarter turn",
                _TIMES,
                2 * np.sin(2 * np.pi * _TIMES / 5 - 2.5),
                5.0,
            ),
            case("a noisy wave", np.arange(40.0), np.cos(np.arange(40.0)) + noise(40), 6.3),
        ],
        {
            "Your fit has no intercept, so the wave is trying to supply the level.": (
                lambda t, y, period: _wave_fit(_circle(t, period), y)
            ),
            "Sine and cosine are exchanged. The weight of the sine is a·cos(phase).": (
                lambda t, y, period: _wave_fit(with_ones(_circle(t, period)[:, ::-1]), y)
            ),
            "A ratio loses the quadrant. np.arctan2 keeps it, between −π and π.": (
                _wave_with_phase(lambda phase: np.arctan(np.tan(phase)))
            ),
            "Your phase runs from 0 to 2π. It should be between −π and π.": (
                _wave_with_phase(lambda phase: phase % (2 * np.pi))
            ),
        },
    ),
    "cross-validate": Check(
        _cross_validate,
        "one RMSE, over the held-out errors of all the examples",
        lambda: [
            case("folds of different sizes", np.ones((5, 1)), [1, 2, 4, 5, 13], np.arange(5) % 2),
            case("one example a fold", with_ones(np.arange(4.0)), [1, 3, 2, 6], np.arange(4)),
            case("the mesquite data", with_ones(bushes()[0]), bushes()[1], np.arange(26) % 5),
            case("no constant feature", noise(12, 2), noise(12, seed=1), np.arange(12) // 5),
        ],
        {
            "This is the training RMSE. Each fold must be left out of the fit that predicts it.": (
                lambda A, y, folds: rms(residual(A, y))
            ),
            "You averaged the folds' RMSEs. Pool all the errors, then take one RMSE.": (
                lambda A, y, folds: np.mean([rms(e) for e in _fold_errors(A, y, folds)])
            ),
            "You gave each fold the same say, though their sizes differ. Pool the errors.": (
                lambda A, y, folds: rms(np.array([rms(e) for e in _fold_errors(A, y, folds)]))
            ),
            "You added a constant feature. A already holds any that is wanted.": (
                lambda A, y, folds: _cross_validate(with_ones(A), y, folds)
            ),
            "This is the MSE. Take its square root.": lambda A, y, folds: (
                _cross_validate(A, y, folds) ** 2
            ),
        },
    ),
}
