"""Noise whose spread differs from row to row: robust standard errors, and weighted fits."""

from dataclasses import dataclass, fields
from typing import Literal

import numpy as np

from linreg import inputs, solver
from linreg.fit import Affine, Fit
from linreg.influence import leverages
from linreg.inputs import Data, Vector


def robust_standard_errors(fit: Fit, kind: Literal["HC0", "HC1", "HC2", "HC3"] = "HC3") -> Vector:
    """Estimate standard errors without assuming that every row has the same noise.

    Each row's residual stands in for the size of its own noise. The rows must still be independent.

    Parameters
    ----------
    fit : Fit
    kind : str
        How to allow for residuals being smaller than the noise. ``"HC0"`` does not; ``"HC1"``
        multiplies them by √(n / (n − rank)); ``"HC2"`` divides each by √(1 − leverage), and
        ``"HC3"``, the safest with few rows, by 1 − leverage.

    Returns
    -------
    array
        One standard deviation per weight, then the intercept's if there is one.
    """
    h = leverages(fit)
    if h.max() == 1:
        raise ValueError(
            f"Row {fit.rows[int(h.argmax())]} decides its own prediction (its leverage is 1), so "
            "its residual says nothing of its noise. Remove it, or the feature that only it has."
        )
    shrinkage: dict[str, float | Vector]
    shrinkage = {"HC0": 1, "HC1": np.sqrt(1 - h.mean()), "HC2": np.sqrt(1 - h), "HC3": 1 - h}
    if kind not in shrinkage:
        raise ValueError(f"kind must be one of {', '.join(shrinkage)}; got {kind!r}.")
    return fit.solution.sandwich(fit.training().A, fit.residuals / shrinkage[kind])


@dataclass(frozen=True, eq=False, repr=False)
class Weighted(Affine):
    """The :class:`~linreg.Affine` function that :func:`weighted_fit` found.

    Attributes
    ----------
    standard_errors : array
        One per weight, then the intercept's if there is one. They assume that each row's noise has
        a variance proportional to 1 / its row weight, and are NaN if no rows are left to show it.
    """

    standard_errors: Vector


def weighted_fit(X: Data, y: Data, row_weights: Data, intercept: bool = True) -> Weighted:
    """Minimise the sum of row weight × squared error, so that some rows count for more.

    Parameters
    ----------
    X, y, intercept
        As for :func:`linreg.ols`.
    row_weights : column
        At least 0. For the most precise fit, 1 / the variance of each row's noise.

    Examples
    --------
    >>> weighted_fit([0, 0, 1], [0, 10, 9], [1, 4, 1])
    Weighted(weights=[1], intercept=8)
    """
    data, c = (
        inputs.training(X, y),
        inputs.column_for(inputs.labelled(X, y), row_weights, "row_weights"),
    )
    if c.min() < 0 or c.max() == 0:
        raise ValueError(
            f"row_weights must be at least 0, and not all 0; the least is {c.min():g}."
        )
    c, counts = c / c.max(), c > 0
    used = data if counts.all() else data.subset(counts)
    w, spreads, rank = solver.weighted_solution(used, c[counts], intercept)
    fit = Affine.with_weights(w, data, intercept, row_weights=c)
    left = len(used.b) - rank
    s = solver.root_mean_square(np.sqrt(c) * fit.residuals) * np.sqrt(fit.n / (left or np.nan))
    shared = {field.name: getattr(fit, field.name) for field in fields(fit)}
    return Weighted(**shared, standard_errors=solver.scaled_spreads(float(s), spreads))
