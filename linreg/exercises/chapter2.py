"""Checks for chapter 2, Ordinary least squares."""

import numpy as np

from linreg.exercises.problem import Array, Problem, case
from linreg.exercises.shared import noise, rms, students


def _against_baseline(predictions: Array, y_test: Array, y_train: Array) -> tuple[float, float]:
    return rms(predictions - y_test), rms(y_train.mean() - y_test)


def _line(x: Array, y: Array, stretch: float = 1.0) -> tuple[float, float]:
    m = stretch * (_pulls(x) @ (y - y.mean())) if np.ptp(x) else 0.0
    return float(m), float(y.mean() - m * x.mean())


def _closed_form_line(x: Array, y: Array) -> tuple[float, float]:
    return _line(x, y)


def _pulls(x: Array) -> Array:
    return np.asarray((x - x.mean()) / (len(x) * x.var()))


PROBLEMS = {
    "against-baseline": Problem(
        _against_baseline,
        "the test RMSE of the predictions, then that of the training mean",
        lambda: [
            case("three test examples", [1, 2, 6], [2, 4, 3], [0, 1, 2, 5]),
            case("perfect predictions", [1, 5], [1, 5], [2, 2, 5]),
            case("one test example", [3], [1], [4, 6]),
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
    "closed-form-line": Problem(
        _closed_form_line,
        "the slope, then the intercept",
        lambda: [
            case("four points", [0, 1, 2, 3], [1, 3, 2, 6]),
            case("a falling line", [-2, 0, 5], [7, 3, -7]),
            case("the GPA data", *students()),
            case(
                "every x the same",
                [3, 3, 3],
                [1, 2, 6],
                remark="When all x are equal, return slope 0 and the mean label.",
            ),
            case("one point", [2], [5], remark="One point is a case of all x being equal."),
            case(
                "every x is 0.1",
                [0.1, 0.1, 0.1],
                [1, 2, 4],
                remark="Round-off keeps this variance from being exactly 0. "
                "Compare the x values themselves.",
            ),
            case(
                "x far from zero",
                1e9 + np.arange(4.0),
                [1, 3, 2, 6],
                remark="The mean of x² and the squared mean cancel here. Centre x first.",
            ),
            case(
                "x in tiny units",
                1e-9 * np.arange(4.0),
                [1, 3, 2, 6],
                remark="These x are small but different. A fixed threshold takes them as equal.",
            ),
        ],
        {
            "This is the best line through the origin. Fit an intercept too.": (
                lambda x, y: (x @ y / (x @ x), 0.0)
            ),
            "Return the slope first and the intercept second.": lambda x, y: _line(x, y)[::-1],
            "Your slope is n/(n − 1) times too large. np.cov divides by n − 1, np.var by n.": (
                lambda x, y: _line(x, y, len(x) / np.float64(len(x) - 1))
            ),
            "Your slope is (n − 1)/n times the right one. Divide the variance by n, not n − 1.": (
                lambda x, y: _line(x, y, 1 - 1 / len(x))
            ),
            "This line predicts x from y. Divide by the variance of x.": lambda x, y: _line(y, x),
        },
    ),
    "label-pulls": Problem(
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
