"""Checks for chapter 1, Motivation."""

import numpy as np

from linreg.exercises.definition import Array, Check, case
from linreg.exercises.shared import noise


def _predict(X: Array, w: Array, theta: float) -> Array:
    return np.asarray(X @ w + theta)


CHECKS = {
    "predict": Check(
        _predict,
        "one prediction for each row of X",
        lambda: [
            case("two examples", [[1, 2], [3, 5]], [10, 1], 0.5),
            case("three features", [[1, 2, 3], [0, 4, 1]], [1, 0, -1], 4.0),
            case("one feature", [[0], [1], [2]], [3], -1.0),
            case("many examples", noise(30, 4), noise(4, seed=1), 2.0),
        ],
        {
            "The intercept is missing: add theta to every prediction.": lambda X, w, t: X @ w,
            "`*` multiplies entry by entry. Each row's products must still be added up.": (
                lambda X, w, t: X * w + t
            ),
            "The intercept is added once for each feature. Add it after summing.": (
                lambda X, w, t: X @ w + len(w) * t
            ),
            "You combined the rows of X. An example is a row, so its entries meet the weights.": (
                lambda X, w, t: w @ X + t
            ),
        },
    ),
}
