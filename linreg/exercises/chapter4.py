"""Checks for chapter 4, Features."""

import numpy as np

from linreg.exercises.problem import Array, Problem, case
from linreg.exercises.shared import SIZES, bushes, noise, residual, rms, solve, with_ones


def _dummies(values: Array, levels: Array) -> Array:
    return np.equal.outer(values, levels[1:]).astype(float)


def _scale(X: Array, source: Array, ddof: int = 0) -> Array:
    spread = np.where(np.ptp(source, axis=0) > 0, source.std(axis=0, ddof=ddof), 1.0)
    return np.asarray((X - source.mean(axis=0)) / spread)


def _standardise(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    return _scale(X_train, X_train), _scale(X_test, X_train)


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


def _fold_errors(A: Array, y: Array, folds: Array) -> list[Array]:
    held_out = [folds == fold for fold in np.unique(folds)]
    return [A[out] @ solve(A[~out], y[~out]) - y[out] for out in held_out]


def _cross_validate(A: Array, y: Array, folds: Array) -> float:
    return rms(np.concatenate(_fold_errors(A, y, folds)))


_TIMES = np.array([0.0, 1, 2, 4, 7, 8])

PROBLEMS = {
    "dummies": Problem(
        _dummies,
        "a row for each value and a column for each level but the first",
        lambda: [
            case("three levels", np.array(list("bacb")), np.array(list("abc"))),
            case(
                "a level that does not occur",
                np.array(list("cca")),
                np.array(list("abc")),
                remark="Take the columns from `levels`, so that all data sets get the same ones.",
            ),
            case(
                "levels out of alphabetical order",
                np.array(["low", "high", "mid"]),
                np.array(["low", "mid", "high"]),
                remark="Keep the order of `levels`.",
            ),
            case(
                "a value that is not a level",
                np.array(list("bz")),
                np.array(list("ab")),
                remark="An unknown value gets a row of zeros.",
            ),
        ],
        {
            "These columns add up to the constant feature. Leave out the first level.": (
                lambda values, levels: np.equal.outer(values, levels)
            ),
            "You left out the last level. Leave out the first.": (
                lambda values, levels: np.equal.outer(values, levels[:-1])
            ),
        },
    ),
    "standardise": Problem(
        _standardise,
        "the standardised training matrix, then the standardised test matrix",
        lambda: [
            case("two features", [[1, 10], [3, 50]], [[2, 90], [6, 30]]),
            case("one test example", [[0], [2], [7]], [[4]]),
            case("the mesquite data", bushes()[0], bushes(test=True)[0]),
            case(
                "a constant column",
                [[1, 5], [3, 5]],
                [[0, 7]],
                remark="Centre a constant column, but divide it by 1.",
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
            "You used one mean for the whole matrix. Each column needs its own: axis=0.": (
                lambda X, Z: (_scale(X, X.ravel()), _scale(Z, X.ravel()))
            ),
        },
    ),
    "log-options": Problem(
        _log_options,
        "the test RMSE of option 1, then that of option 2",
        lambda: [
            case("the lecture's split", *bushes(SIZES), *bushes(SIZES, test=True)),
            case("the two parts exchanged", *bushes(SIZES, test=True), *bushes(SIZES)),
            case("one test bush", *bushes(SIZES), [[2, 1, 1.5]], [2.5]),
        ],
        {
            "These are training errors. Score the fits on the test bushes.": (
                lambda X, y, Z, z: _log_options(X, y, X, y)
            ),
            "You fitted to the test bushes. Fit to the training bushes only.": (
                lambda X, y, Z, z: _log_options(Z, z, Z, z)
            ),
            "Your fits have no intercept. Both options are affine.": _log_options_without_intercept,
            "Return option 1, with three weights, first.": lambda X, y, Z, z: _log_options(
                X, y, Z, z
            )[::-1],
        },
    ),
    "hinges": Problem(
        _hinges,
        "a row for each x, holding 1, x and one hinge for each knot",
        lambda: [
            case("one knot", [0, 1, 3, 5], [2]),
            case("an x on a knot", [-1, 0, 2, 4], [0, 3]),
            case("no knots", [1, 2, 3], [], remark="With no knots this is the affine expansion."),
            case("one x", [7], [1, 5, 9]),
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
    "wave": Problem(
        _wave,
        "the amplitude, then the phase in radians",
        lambda: [
            case("an exact wave", _TIMES, 3 * np.sin(2 * np.pi * _TIMES / 12 + 0.5) + 10, 12.0),
            case(
                "a phase beyond a quarter turn",
                _TIMES,
                2 * np.sin(2 * np.pi * _TIMES / 5 - 2.5),
                5.0,
                remark="A ratio loses the quadrant. np.arctan2 keeps it, between −π and π.",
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
        },
    ),
    "cross-validate": Problem(
        _cross_validate,
        "one RMSE, over the held-out errors of all the examples",
        lambda: [
            case("folds of different sizes", np.ones((5, 1)), [1, 2, 4, 5, 13], np.arange(5) % 2),
            case("one example a fold", with_ones(np.arange(4.0)), [1, 3, 2, 6], np.arange(4)),
            case("the mesquite data", with_ones(bushes()[0]), bushes()[1], np.arange(26) % 5),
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
            "This is the MSE. Take its square root.": lambda A, y, folds: (
                _cross_validate(A, y, folds) ** 2
            ),
        },
    ),
}
