"""Weights for averaging the predictions of several models."""

import numpy as np

from linreg import inputs
from linreg.inputs import Data, Matrix, Vector
from linreg.solver import EPSILON, power_of_two, solve


def uniform_average(M: int) -> Vector:
    """Return the weights (1/M, …, 1/M) that average ``M`` models equally.

    Examples
    --------
    >>> uniform_average(4)
    array([0.25, 0.25, 0.25, 0.25])
    """
    M = inputs.whole_number(M, "The number of models M", least=1)
    inputs.check_size(1, M, "This average")
    return np.full(M, 1 / M)


def constrained_average(predictions: Data, y: Data) -> Vector:
    """Find the weights with the smallest SSE among those that are non-negative and sum to one.

    An active-set method finds the minimum itself, in finitely many steps: it brings in the model
    that helps most, refits, and drops any model whose weight falls to zero on the way.

    Parameters
    ----------
    predictions : array or DataFrame of shape (n, M)
        One column per model, on rows that the models were *not* fitted on.
    y : list, array or Series
        The labels of those rows.

    Returns
    -------
    array of shape (M,)

    Examples
    --------
    >>> constrained_average([[0, 4, 9], [0, 4, -9]], [1, 1]).round(6)
    array([0.75, 0.25, 0.  ])
    """
    P, b, _ = inputs.examples(predictions, y)
    inputs.whole_number(P.shape[1], "The number of models", least=1)
    # Weights that sum to one average the models' errors too, so minimise ‖Ew‖.
    E = P - b[:, None]
    E = np.linalg.qr(E / power_of_two(np.abs(E).max())).R
    w = np.zeros(E.shape[1])
    w[np.argmin(np.linalg.norm(E, axis=0))] = 1
    while True:
        r = E @ w
        towards = E - r[:, None]
        slope = r @ towards / np.maximum(np.linalg.norm(towards, axis=0), EPSILON**8)
        slope[w > 0] = 0
        if slope.min() >= 0:
            return w
        better = _descend(E, w, int(np.argmin(slope)))
        if np.linalg.norm(E @ better) >= np.linalg.norm(r):
            return w
        w = better


def _descend(E: Matrix, w: Vector, newcomer: int) -> Vector:
    """Move from w to the best mix of its models and the newcomer, keeping all weights ≥ 0."""
    active = w > 0
    active[newcomer] = True
    while True:
        first, *others = sorted(np.flatnonzero(active), key=lambda j: -w[j])
        target = np.zeros(len(w))
        target[others] = solve(E[:, [first]] - E[:, others], E[:, first], intercept=False).w
        target[first] = 1 - target.sum()
        negative = np.flatnonzero(target < 0)
        if len(negative) == 0:
            return target
        reach = w[negative] / (w[negative] - target[negative])
        w = np.maximum(w + reach.min() * (target - w), 0)
        active[negative[np.argmin(reach)]] = False
        w[~active] = 0
