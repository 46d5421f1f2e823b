"""Checks for chapter 2, Ordinary least squares."""

import numpy as np

from linreg.exercises.definition import Array, Check, Function, case, fragile
from linreg.exercises.shared import noise, rms, students


def _against_baseline(predictions: Array, y_test: Array, y_train: Array) -> tuple[float, float]:
    return rms(predictions - y_test), rms(y_train.mean() - y_test)


def _line(x: Array, y: Array, stretch: float = 1.0) -> tuple[float, float]:
    m = stretch * (_pulls(x) @ (y - y.mean())) if np.ptp(x) else 0.0
    return float(m), float(y.mean() - m * x.mean())


def _closed_form_line(x: Array, y: Array) -> tuple[float, float]:
    return _line(x, y)


def _flat_when(taken_as_equal: Function) -> Function:
    return lambda x, y: (0.0, y.mean()) if taken_as_equal(x) else _line(x, y)


def _through_origin(x: Array, y: Array) -> tuple[float, float]:
    return (x @ y / (x @ x), 0.0) if np.ptp(x) else _line(x, y)


def _pulls(x: Array) -> Array:
    return np.asarray((x - x.mean()) / (len(x) * x.var()))


_ALL_EQUAL = "When all x are equal, return slope 0 and the mean label."
_GUARD = "Your test for equal x takes {} as equal. Compare the x values exactly."

CHECKS = {
    "against-baseline": Check(
        _against_baseline,
        "the test RMSE of the predictions, then that of the training mean",
        lambda: [
            case("three test examples", [1, 2, 6], [2, 4, 3], [0, 1, 2, 5]),
            case("two test examples", [3, 0], [1, 2], [4, 6, 11]),
            case("many examples", noise(40), noise(40, seed=1), noise(90, seed=2) + 1),
        ],
        {
            "Your baseline is the mean of the test labels, which nobody knows in advance. "
            "Use the training mean.": lambda p, y, train: _against_baseline(p, y, y),
            "Your baseline is scored on the training labels. Score both on the test labels.": (
                lambda p, y, train: (rms(p - y), train.std())
            ),
            "These are mean squared errors. Take their square roots.": (
                lambda p, y, train: tuple(e**2 for e in _against_baseline(p, y, train))
            ),
            "You divided by n − 1. The MSE is a plain average, so divide by n.": (
                lambda p, y, train: tuple(
                    np.array(_against_baseline(p, y, train)) / np.sqrt(1 - 1 / len(y))
                )
            ),
        },
    ),
    "closed-form-line": Check(
        _closed_form_line,
        "the slope, then the intercept",
        lambda: [
            case("four points", [0, 1, 2, 3], [1, 3, 2, 6]),
            case("a falling line", [-2, 0, 5], [7, 3, -7]),
            case("the GPA data", *students()),
            case("the first x comes again last", [1, 4, 2, 1], [1, 6, 2, 3]),
            case("the first x comes twice", [2, 2, 5, 3], [1, 3, 6, 2]),
            case("every x the same", [3, 3, 3], [1, 2, 6], asked=_ALL_EQUAL),
            case("every x is 0.1", [0.1, 0.1, 0.1], [1, 2, 4], asked=_ALL_EQUAL),
            case(
                "x far from zero",
                1.7e9 + np.array([0, 60, 130, 310]),
                [1, 3, 2, 6],
                asked="Your function must cope with x far from zero.",
            ),
            case(
                "x in tiny units",
                1e-20 * np.arange(4.0),
                [1, 3, 2, 6],
                asked="Your function must cope with x in very small units.",
            ),
        ],
        {
            "This is the best line through the origin. Fit an intercept too.": _through_origin,
            "Return the slope first and the intercept second.": lambda x, y: _line(x, y)[::-1],
            "Your slope is n/(n − 1) times too large. np.cov divides by n − 1, np.var by n.": (
                lambda x, y: _line(x, y, len(x) / np.float64(len(x) - 1))
            ),
            "Your slope is (n − 1)/n times the right one. Divide both sums by the same number.": (
                lambda x, y: _line(x, y, 1 - 1 / len(x))
            ),
            "This line predicts x from y. Divide by the variance of x.": (
                lambda x, y: _line(y, x) if np.ptp(x) else _line(x, y)
            ),
            "Your test for equal x looks at the first and the last only. Compare them all.": (
                _flat_when(lambda x: x[0] == x[-1])
            ),
            _GUARD.format("values that are merely close"): _flat_when(
                lambda x: np.allclose(x, x[0])
            ),
            _GUARD.format("small values, below some threshold,"): _flat_when(
                lambda x: np.ptp(x) < 1e-12
            ),
            _GUARD.format("large values with small differences"): _flat_when(
                lambda x: np.allclose(x, x[0], atol=0)
            ),
            "Equal x are recognised when they are 3, but not when they are 0.1. Round-off keeps "
            "this variance from being exactly 0, so compare the x values themselves.": fragile(
                _line, where=lambda x, y: np.all(x == 0.1)
            ),
            "Only x far from zero goes wrong: huge, nearly equal numbers lose their digits when "
            "subtracted. Centre x before you multiply.": fragile(
                _line, where=lambda x, y: x.min() > 1e9
            ),
        },
    ),
    "label-pulls": Check(
        _pulls,
        "one number for each example",
        lambda: [
            case("one x far from the rest", [0, 1, 2, 9]),
            case("two points", [1, 3]),
            case("repeated values, not in order", [4, -1, 4, 0, -1]),
            case("the GPA data", students()[0]),
        ],
        {
            "These are the pulls on a line with no intercept. Centre x.": lambda x: x / (x @ x),
            "These are n times too large. Divide by the sum of squares, not the mean square.": (
                lambda x: len(x) * _pulls(x)
            ),
            "Keep the signs: raising a label on the left lowers the slope.": (
                lambda x: np.abs(_pulls(x))
            ),
        },
    ),
}
