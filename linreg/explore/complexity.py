"""Explorers in which a slider adds features, and the training and test errors part ways."""

from typing import Any

import numpy as np

from linreg import features, ols, rmse
from linreg.explore.controls import Readout, Slider, decimals_for
from linreg.explore.explorer import Explorer
from linreg.explore.formula import minimum, pick
from linreg.explore.sample import Sample, padded, spread
from linreg.plots import Panel, curve, points
from linreg.polynomials import fit_polynomials

HIGHEST_DEGREE = 20


def polynomial(
    x: Any, y: Any, x_test: Any, y_test: Any, xlabel: str = "", ylabel: str = ""
) -> Explorer:
    """Fit a polynomial, with a slider for its degree.

    The degree runs from 0 to the number of distinct x less one, and at most to 20. The picture
    holds at most 1,000 examples of each kind, but the errors use every example.
    """
    train, test = Sample.of(x, y, xlabel, ylabel), Sample.of(x_test, y_test)
    top = min(len(np.unique(train.x)) - 1, HIGHEST_DEGREE)
    fits = fit_polynomials(train.x, train.y, top)
    degree = Slider("degree", "degree", 0, top, 1, min(1, top))
    return _family("polynomial", degree, fits, fits.training_rmse, train, test)


def harmonics(x: Any, y: Any, x_test: Any, y_test: Any, most: int = 12) -> Explorer:
    """Fit a function of period 2π, with a slider for the number of harmonics."""
    train, test = Sample.of(x, y, "x (radians)"), Sample.of(x_test, y_test)
    fits = [
        ols(features.trigonometric(train.x, k), train.y, intercept=False) for k in range(most + 1)
    ]

    def predict(x: Any) -> Any:
        return np.array([fit.predict(features.trigonometric(x, k)) for k, fit in enumerate(fits)])

    errors = np.array([rmse(fit.fitted, train.y) for fit in fits])
    k = Slider("harmonics", "number of harmonics", 0, most, 1, min(1, most))
    return _family("harmonics", k, predict, errors, train, test)


def _family(
    name: str, size: Slider, predict: Any, train_rmse: Any, train: Sample, test: Sample
) -> Explorer:
    """Explore fits of growing size. `predict` gives one row of predictions for each size."""
    test_rmse = np.array([rmse(row, test.y) for row in predict(test.x)])
    xlim, ylim = padded(np.r_[train.x, test.x], 0.03), padded(np.r_[train.y, test.y], 0.25)
    grid = np.linspace(*xlim, 300)
    if len(train.x) <= 100:
        grid = np.union1d(grid, train.x)  # so that even a steep curve is seen to hit its points
    sizes = np.arange(len(train_rmse))
    ceiling = 1.6 * max(train_rmse[0], test_rmse[0]) or 1.0
    now = pick(train_rmse, size), pick(test_rmse, size)
    picture = [
        test.points("test", "test examples"),
        train.points(),
        curve(grid, pick(predict(grid), size), label="fit"),
    ]
    errors = [
        curve(sizes, train_rmse, "train", "training RMSE"),
        curve(sizes, np.minimum(test_rmse, 1e3 * ceiling), "test", "test RMSE"),
        curve(size, [-ceiling, ceiling], "guide", size=1),
        points(size, now[0], "train", size=10),
        points(size, minimum(now[1], 0.97 * ceiling), "test", size=11),
    ]
    decimals = decimals_for(spread(train.y))
    return Explorer(
        name,
        [
            Panel(train.xlabel, train.ylabel, picture, xlim, ylim),
            Panel(size.label, "RMSE", errors, padded(sizes), (-ceiling / 25, ceiling), whole=True),
        ],
        [size],
        [
            Readout("train_rmse", "training RMSE", now[0], decimals),
            Readout("test_rmse", "test RMSE", now[1], decimals),
        ],
        caption=f"The training error never rises with the {size.label}, but the test error can. "
        "One too large for the axes is marked at the top edge.",
        alt=f"Training and test examples with a fitted curve, and a plot of training and test "
        f"RMSE against the {size.label}.",
    )
