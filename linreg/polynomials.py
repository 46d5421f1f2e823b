"""Least squares polynomials of every degree at once, in a basis that is orthogonal on the data."""

from dataclasses import dataclass

import numpy as np

from linreg import inputs
from linreg.inputs import Data, Matrix, Names, Vector
from linreg.solver import power_of_two, root_mean_square

MAX_DEGREE = 100


@dataclass(frozen=True, eq=False, repr=False)
class Polynomials:
    """Call this on new x to evaluate every degree's fit. Made by :func:`fit_polynomials`.

    Attributes
    ----------
    training_rmse : array of shape (max_degree + 1,)
        The training error of each degree. It never rises.
    nodes, values : arrays
        The polynomial of degree k takes the value ``values[k, j]`` at ``nodes[j]``, for j ≤ k.
    """

    training_rmse: Vector
    nodes: Vector
    values: Matrix
    names: Names = None

    def __call__(self, x: Data) -> Matrix:
        """Return an array whose row k holds the predictions of the fit of degree k."""
        t = inputs.new_rows(x, 1, self.names)[:, 0]
        inputs.check_size(len(t), len(self.values), "Evaluating these polynomials")
        predictions = np.empty((len(self.values), len(t)))
        # Row j of L is the Lagrange polynomial that is 1 at node j and 0 at the other nodes so far.
        L = np.ones((len(self.nodes), len(t)))
        for k, node in enumerate(self.nodes):
            for j, earlier in enumerate(self.nodes[:k]):
                L[j] *= (t - node) / (earlier - node)
                L[k] *= (t - earlier) / (node - earlier)
            first = self.values[k, 0]
            predictions[k] = first + (self.values[k, : k + 1] - first) @ L[: k + 1]
        predictions[len(self.nodes) :] = predictions[len(self.nodes) - 1]
        return predictions

    def __repr__(self) -> str:
        return f"Polynomials(max_degree={len(self.values) - 1})"


def fit_polynomials(x: Data, y: Data, max_degree: int) -> Polynomials:
    """Fit the least squares polynomial of each degree from 0 to ``max_degree``.

    The powers 1, x, x², … are so nearly dependent that high degrees drown in round-off. This
    function never forms them. It builds polynomials that are orthogonal on the data, one degree at
    a time, so that each fit is a sum of projections.

    Parameters
    ----------
    x, y : list, array or Series
        The training data.
    max_degree : int
        At most 100. With m distinct x, degree m − 1 already passes through the mean label at
        each; higher degrees repeat that polynomial.

    Returns
    -------
    Polynomials

    Examples
    --------
    >>> fits = fit_polynomials([0, 1, 2], [0, 1, 4], max_degree=2)
    >>> fits([3]).round(3).tolist()
    [[1.667], [5.667], [9.0]]
    """
    names, (x, y) = inputs.column_names(x), inputs.paired(x, y)
    max_degree = inputs.whole_number(max_degree, "max_degree")
    if max_degree > MAX_DEGREE:
        raise ValueError(f"max_degree is {max_degree:,}; the limit is {MAX_DEGREE}.")
    inputs.check_size(len(x), max_degree + 1, f"Fitting up to degree {max_degree}")

    # Rows that share an x act as one row with their mean label, counted that many times.
    distinct, group, count = np.unique(x, return_inverse=True, return_counts=True)
    b = y - y[0]
    means = np.bincount(group, b) / count
    scatter = root_mean_square(b - means[group])
    weight = np.sqrt(count / len(x))

    Q, nodes = orthonormal_basis(distinct, weight, min(max_degree + 1, len(distinct)))
    coefficients = Q @ (weight * means)
    left_over = root_mean_square(weight * means - coefficients @ Q) * np.sqrt(len(distinct))
    if len(Q) == len(distinct):
        left_over *= 0  # a basis of the whole space leaves nothing but round-off

    # By Pythagoras, dropping the top degree adds its coefficient's square to the MSE.
    rmse = np.hypot.accumulate([np.hypot(scatter, left_over), *coefficients[:0:-1]])[::-1]
    values = y[0] + np.cumsum(coefficients[:, None] * Q[:, nodes], axis=0) / weight[nodes]
    degree = np.minimum(np.arange(max_degree + 1), len(Q) - 1)
    return Polynomials(rmse[degree], distinct[nodes], values[degree], names)


def orthonormal_basis(x: Vector, weight: Vector, size: int) -> tuple[Matrix, list[int]]:
    """Return Q, whose row k is ``weight`` times a polynomial of degree k in x, with QQᵀ = I.

    Also return the positions of ``size`` well-spread points of x. The polynomial that brings in
    each new degree is zero at the points so far, and is computed as a product of differences, so
    it stays accurate however tightly the x cluster.
    """
    Q = np.empty((size, len(x)))
    nodes: list[int] = []
    product = weight.copy()
    for k in range(size):
        q = product
        for _ in range(2):  # the second pass removes the round-off of the first
            q = q - (Q[:k] @ q) @ Q[:k]
        Q[k] = q / np.linalg.norm(q)
        nodes.append(int(np.argmax(np.abs(product))))
        product *= x - x[nodes[-1]]
        product /= power_of_two(np.abs(product).max())
    return Q, nodes
