"""Least squares as linear algebra: projections, rank, and the set of all solutions.

These functions take the matrix A as it is and add no intercept. They judge its rank as
:func:`linreg.ols` does, so the answer does not depend on the units of its columns.
"""

import math
from dataclasses import dataclass

import numpy as np

from linreg import inputs
from linreg.fit import Fit, fit_arrays, ols
from linreg.inputs import Data, Matrix, Names, Vector
from linreg.metrics import centred
from linreg.report import rounded
from linreg.solver import EPSILON, ROUND_OFF, solve
from linreg.stats import parameter_root


def project(A: Data, b: Data) -> tuple[Vector, Vector]:
    """Split b into p + r, with p in the column space of A and r orthogonal to that space.

    Returns
    -------
    p, r : arrays of shape (n,)
        The orthogonal projection and the residual.

    Examples
    --------
    >>> p, r = project([1, 1], [1, 3])
    >>> p.round(6), r.round(6)
    (array([2., 2.]), array([-1.,  1.]))
    """
    fit = ols(A, b, intercept=False)
    return fit.fitted, fit.residuals


def rank(A: Data) -> int:
    """Return the number of linearly independent columns of A, ignoring round-off.

    Examples
    --------
    >>> rank([[0.1, 0.3], [0.2, 0.6]])
    1
    """
    return _analyse(A).rank


def null_space(A: Data) -> Matrix:
    """Return an orthonormal basis of the vectors z with Az = 0.

    Adding such a z to a least squares solution gives another one.

    Returns
    -------
    array of shape (d, d − rank)
        One basis vector per column, with its first clearly non-zero entry positive.

    Examples
    --------
    >>> null_space([[3, 4], [6, 8]]).round(6)
    array([[ 0.8],
           [-0.6]])
    """
    return _null_space(_analyse(A))


def shortest_solution(A: Data, b: Data) -> Vector:
    """Return the w with the smallest ‖w‖ among those that minimise ‖Aw − b‖².

    Unlike the weights of :func:`linreg.ols`, its predictions on new rows can depend on the units.

    Examples
    --------
    >>> shortest_solution([[3, 1], [3, 1], [3, 1]], [1, 2, 6]).round(6)
    array([0.9, 0.3])
    """
    fit = ols(A, b, intercept=False)
    N = _null_space(fit)
    return fit.weights - N @ (N.T @ fit.weights)


def condition_number(A: Data) -> float:
    """Return the largest singular value of A divided by its smallest.

    It bounds how much A stretches one direction more than another, and depends on the units of
    the columns. It is infinite if they are dependent.

    Examples
    --------
    >>> round(condition_number([[100, 0], [0, 1]]), 6)
    100.0
    """
    fit = _analyse(A)
    if not fit.unique:
        return math.inf
    # The smallest singular value of A is lost in round-off beside the largest; but it is one over
    # the largest of the inverse, which the solver found from the scaled columns.
    inverse = parameter_root(fit)
    return float(np.linalg.norm(inputs.table(A, "A")[0], 2) * np.linalg.norm(inverse, 2))


@dataclass(frozen=True, eq=False, repr=False)
class Ridge:
    """The affine function that :func:`ridge` found.

    Attributes
    ----------
    weights : array of shape (d,)
    intercept : float
    names : tuple of str, or None
        The names of the columns, if they had any.
    origin : array of shape (d,)
        A point near the training rows.
    at_origin : float
        The prediction at ``origin``.
    """

    weights: Vector
    intercept: float
    names: Names
    origin: Vector
    at_origin: float

    def predict(self, X: Data) -> Vector:
        """Predict the label of each row of ``X``, as :meth:`linreg.Fit.predict` does."""
        A = inputs.new_rows(X, len(self.weights), self.names)
        return (A - self.origin) @ self.weights + self.at_origin

    def __repr__(self) -> str:
        weights = ", ".join(map(rounded, self.weights))
        return f"Ridge(weights=[{weights}], intercept={rounded(self.intercept)})"


def ridge(X: Data, y: Data, penalty: float, intercept: bool = True) -> Ridge:
    """Minimise SSE + penalty·‖w‖². The intercept is not penalised.

    Unlike OLS, the predictions depend on the units of the features.

    Parameters
    ----------
    X, y, intercept
        As for :func:`linreg.ols`.
    penalty : float
        At least 0, which gives OLS.

    Examples
    --------
    >>> ridge([-1, 1], [1, 5], penalty=2)
    Ridge(weights=[1], intercept=3)
    """
    penalty = inputs.non_negative(penalty, "penalty")
    A, b, names = inputs.examples(X, y)
    d = A.shape[1]
    if penalty == 0:
        fit = fit_arrays(A, b, intercept, names, inputs.precision(X, A))
        return Ridge(fit.weights, fit.intercept, names, fit.solution.origin, fit.solution.at_origin)

    # The penalty is the squared error on d extra examples √penalty·eⱼ, each with label 0.
    C, c = (centred(A), centred(b)) if intercept else (A, b)
    extra = math.sqrt(penalty) * np.eye(d)
    w = solve(np.vstack([C, extra]), np.concatenate([c, np.zeros(d)]), intercept=False).w
    origin = A[0] * intercept
    at_origin = float(np.mean(b - (A - origin) @ w)) if intercept else 0.0
    return Ridge(w, at_origin - float(origin @ w), names, origin, at_origin)


def _analyse(A: Data) -> Fit:
    M, names = inputs.table(A, "A")
    return fit_arrays(M, np.zeros(len(M)), False, names, inputs.precision(A, M))


def _null_space(fit: Fit) -> Matrix:
    solution, j = fit.solution, fit.constant_column
    d = len(fit.weights)
    used = solution.basis
    if j is not None:
        used = np.column_stack([used, np.eye(d)[j]])
    Z = np.linalg.qr(used, mode="complete").Q[:, fit.rank :]
    Z[abs(Z) < ROUND_OFF] = 0  # or a short column would magnify its round-off in the next line
    Z /= solution.length[:, None]
    if j is not None:
        # Z makes the centred columns cancel; the constant column cancels their means.
        Z[j] = 0
        means = (solution.origin + solution.mean) / solution.origin[j]
        Z[j] = -means @ Z * (abs(means @ Z) > 8 * EPSILON * (abs(means) @ abs(Z)))
    involved = Z.any(axis=1)
    N = np.zeros(Z.shape)
    N[involved] = np.linalg.qr(Z[involved]).Q
    for z in N.T:
        z *= np.sign(z[np.abs(z) > 1e-8][0])
    return N + 0.0  # turns −0.0 into 0.0
