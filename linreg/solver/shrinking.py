"""Solutions that are kept short: ridge regression, and the shortest least squares solution."""

import math

import numpy as np

from linreg.inputs import Matrix, Training, Vector
from linreg.solver.arithmetic import EPSILON, ROUND_OFF, centred, lengths, norm
from linreg.solver.ordinary import least_squares, within_range
from linreg.solver.rank import inverse_below
from linreg.solver.reduction import Wide, blocks, offsets, qr, triangle


def compact(A: Matrix, b: Vector, intercept: bool) -> tuple[Matrix, Vector]:
    """Return C and c, with few rows, such that ‖Cw − c‖² is the SSE at w's best intercept."""
    n, d = A.shape
    if n <= d + 1:
        return (centred(A), centred(b)) if intercept else (A, b)
    with within_range():
        R = triangle(blocks(A, b, offsets(A, b) if intercept else np.zeros(d + 2)), intercept)
    # Centring leaves round-off of a constant column, and a tiny penalty would give it a weight.
    return R[1:, 1:-1] * (lengths(R[1:, 1:-1]) > ROUND_OFF * lengths(R[:, 1:-1])), R[1:, -1]


def singular_directions(C: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """Return the SVD of C, without the directions that are only round-off."""
    U, s, Vt = np.linalg.svd(C, full_matrices=False)
    real = s > 16 * EPSILON * s.max(initial=0)
    return U[:, real], s[real], Vt[real]


def ridge_weights(A: Matrix, b: Vector, penalty: float, intercept: bool) -> Vector:
    """Return the w that minimises SSE + penalty·‖w‖², for a penalty above 0."""
    C, c = compact(A, b, intercept)
    with within_range():
        if len(C) >= C.shape[1]:
            return _stacked(C, c, penalty)
        # Only the part of w that lies in the span of the rows changes a prediction.
        wide = Wide(C)
        return wide.times_q(_stacked(wide.L, c, penalty))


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
