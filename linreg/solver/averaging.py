"""Least squares with weights that are non-negative and sum to one, by an active-set method."""

import numpy as np

from linreg.inputs import Matrix, Vector
from linreg.solver.arithmetic import EPSILON, power_of_two
from linreg.solver.ordinary import solve


def best_mixture(P: Matrix, b: Vector) -> Vector:
    """Minimise ‖Pw − b‖² over those weights, in finitely many steps.

    Each step brings in the column that helps most, refits, and drops any column whose weight falls
    to zero on the way.
    """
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
