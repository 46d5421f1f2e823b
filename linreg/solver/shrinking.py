"""Solutions that are kept short: ridge regression, and the shortest least squares solution."""

import math

import numpy as np

from linreg.inputs import Matrix, Training, Vector
from linreg.solver.arithmetic import ROUND_OFF, centred, lengths, norm
from linreg.solver.ordinary import least_squares, within_range
from linreg.solver.rank import inverse_below
from linreg.solver.reduction import Wide, blocks, offsets, qr, triangle


def ridge_weights(A: Matrix, b: Vector, penalty: float, intercept: bool) -> Vector:
    """Return the w that minimises SSE + penalty·‖w‖², for a penalty above 0."""
    n, d = A.shape
    with within_range():
        if n >= d:
            origin = offsets(A, b) if intercept else np.zeros(d + 2)
            R = triangle(blocks(A, b, origin), intercept)
            return _stacked(R[1:, 1:-1], R[1:, -1], penalty)
        # Only the part of w that lies in the span of the rows changes a prediction.
        wide = Wide(centred(A) if intercept else A)
        return wide.times_q(_stacked(wide.L, centred(b) if intercept else b, penalty))


def shortest_weights(data: Training) -> Vector:
    """Return the shortest w among those that minimise ‖Aw − b‖²."""
    n, d = data.A.shape
    if n < d:  # usually the rows are independent, whatever rounding they have suffered
        wide, noise = Wide(data.A), norm((data.epsilon + ROUND_OFF) * lengths(data.A))
        if noise and inverse_below(wide.L, 1 / noise) is not None:
            return wide.times_q(np.asarray(np.linalg.solve(wide.L, data.b)))
    return least_squares(data, intercept=False)[0].shortest()


def _stacked(C: Matrix, c: Vector, penalty: float) -> Vector:
    """The penalty is the squared error on d extra examples √penalty·eⱼ, each with label 0."""
    d = C.shape[1]
    M = np.vstack([np.column_stack([C, c]), math.sqrt(penalty) * np.eye(d, d + 1)])
    # With the longer rows first, a penalty that dwarfs the data does not round it away.
    R = qr(M[np.argsort(-lengths(M[:, :d].T), kind="stable")])
    return np.asarray(np.linalg.solve(R[:d, :d], R[:d, d]))
