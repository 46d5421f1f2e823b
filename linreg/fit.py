"""Ordinary least squares: :func:`ols` and the :class:`Fit` that it returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from linreg import inputs
from linreg.inputs import Data, Matrix, Names, Vector
from linreg.solver import Solution, solve

if TYPE_CHECKING:
    from linreg.report import Summary


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The affine function that :func:`ols` found, and how it does on the training data.

    Attributes
    ----------
    weights : array of shape (d,)
        One weight per column of ``X``.
    intercept : float
        0.0 if none was fitted.
    rank : int
        The number of linearly independent columns, counting the intercept's.
    fitted : array of shape (n,)
        The predictions on the training rows.
    residuals : array of shape (n,)
        Label minus prediction, on the training rows.
    names : tuple of str, or None
        The names of the columns, if they had any.
    has_intercept : bool
        Whether an intercept was fitted.
    constant_column : int or None
        In a fit without an intercept, the position of a constant column that does its job.
    solution : linreg.solver.Solution
        The solver's result, from which predictions and standard errors are computed.
    """

    weights: Vector
    intercept: float
    rank: int
    fitted: Vector
    residuals: Vector
    names: Names
    has_intercept: bool
    constant_column: int | None
    solution: Solution

    @property
    def n(self) -> int:
        """The number of training examples."""
        return len(self.residuals)

    @property
    def unique(self) -> bool:
        """Whether no other weights have the same, smallest, training error."""
        return self.rank == len(self.weights) + self.has_intercept

    @property
    def has_constant(self) -> bool:
        """Whether the fit has an intercept, or a constant column that does its job."""
        return self.has_intercept or self.constant_column is not None

    def predict(self, X: Data) -> Vector:
        """Predict the label of each row of ``X``.

        Parameters
        ----------
        X : list, array, dict of columns, Series or DataFrame
            If both ``X`` and the training data have column names, columns are matched by name and
            extra ones are ignored. With several features, a flat ``X`` is one row.

        Returns
        -------
        array of shape (rows,)
        """
        return evaluate(self.solution, inputs.new_rows(X, len(self.weights), self.names))

    def summary(self, level: float = 0.95) -> Summary:
        """Tabulate each weight with its standard error, t, p and confidence interval.

        These assume the normal linear model. ``level`` is the intervals' confidence level.
        """
        from linreg.report import summarise

        return summarise(self, level)

    def __repr__(self) -> str:
        from linreg.report import one_line

        return one_line(self)


def ols(X: Data, y: Data, intercept: bool = True) -> Fit:
    """Find the weights, and intercept, with the smallest sum of squared errors.

    If many weight vectors tie, the result is the shortest once the columns are centred and scaled,
    and its ``unique`` is False. A constant column then gets weight 0, unless it stands in for the
    intercept.

    Parameters
    ----------
    X : list, array, dict of columns, Series or DataFrame
        One row per example. A one-dimensional ``X`` is one feature.
    y : list, array or Series
        The labels. If ``X`` and ``y`` both have a pandas index, rows are matched by it.
    intercept : bool
        Pass False for a linear function, or if ``X`` has a constant column of its own.

    Returns
    -------
    Fit

    Raises
    ------
    ValueError
        If a value is not a finite number, the rows do not line up, or ``X`` is too large.

    Examples
    --------
    >>> fit = ols([0, 1, 2], [1, 3, 5])
    >>> fit
    Fit(weights=[2], intercept=1, n=3, rank=2)
    >>> fit.predict([10]).round(6)
    array([21.])
    """
    A, b, names = inputs.examples(X, y)
    return fit_arrays(A, b, bool(intercept), names, inputs.precision(X, A))


def fit_arrays(A: Matrix, b: Vector, intercept: bool, names: Names, epsilon: Vector | float) -> Fit:
    """Do the work of :func:`ols` on arrays that are already checked."""
    # A constant column is an intercept by another name, and lets the solver centre the others.
    j = None if intercept else _constant_column(A)
    centre = intercept or j is not None
    try:
        with np.errstate(over="raise", invalid="raise"):
            solution = solve(A, b, centre, epsilon)
            _check_underflow(solution, b)
            theta = float(solution.at_origin - solution.origin @ solution.w)
            if j is not None:
                w = solution.w.copy()
                w[j], theta = theta / A[0, j], 0.0
                solution = replace(solution, w=w)
            fitted = evaluate(solution, A)
    except (FloatingPointError, np.linalg.LinAlgError):
        raise ValueError(
            "The data or its weights are beyond the range of floating point, about 1e±308. "
            "Change the units of X or y."
        ) from None
    rank = solution.basis.shape[1] + centre
    return Fit(solution.w.copy(), theta, rank, fitted, b - fitted, names, intercept, j, solution)


def evaluate(solution: Solution, A: Matrix) -> Vector:
    """Predict for each row of A. Subtracting the origin first keeps large offsets harmless."""
    if not np.count_nonzero(solution.origin):
        return A @ solution.w + solution.at_origin
    parts = [(A[i : i + 4096] - solution.origin) @ solution.w for i in range(0, len(A), 4096)]
    return np.concatenate(parts) + solution.at_origin


def _check_underflow(solution: Solution, b: Vector) -> None:
    """Overflow raises an error by itself, but a weight that is too small just becomes 0."""
    suspect = min(map(abs, solution.w.tolist()), default=1) < 1e-300
    if suspect and 0 < abs(b).max() < 1e-300 * solution.length.max():
        raise FloatingPointError


def _constant_column(A: Matrix) -> int | None:
    """Find a constant, non-zero column: a column of ones if there is one."""
    first = A[0]
    candidates = np.flatnonzero((first == A[-1]) & (first != 0)).tolist()
    candidates.sort(key=lambda j: first[j] != 1)
    return next((j for j in candidates if (A[:, j] == first[j]).all()), None)
