"""The lasso's exact minimum, by Newton steps on the weights that are not zero."""

import numpy as np

from linreg.inputs import Matrix, Vector
from linreg.solver.arithmetic import EPSILON, lengths


def lasso_weights(C: Matrix, c: Vector, penalties: Vector) -> Matrix:
    """Return in each row the w that minimises ‖Cw − c‖² + penalty·‖w‖₁, for penalties above 0."""
    length, size = lengths(C), float(lengths(c)) or 1.0
    length[length == 0] = 1
    problem = _Scaled(C / length, c / size)
    path, w = np.empty((len(penalties), len(length))), np.zeros(len(length))
    for i in np.argsort(-penalties):  # each minimum is a good start for the next
        with np.errstate(over="ignore"):
            w = problem.minimise(np.minimum(penalties[i] / 2 / size / length, 2), w)
        path[i] = w * size / length
    return path


class _Scaled:
    """The problem with columns and labels of length 1, in which each column has its own penalty."""

    def __init__(self, B: Matrix, c: Vector) -> None:
        self.B, self.c = B, c
        self.gram = B.T @ B if len(B) >= B.shape[1] else None

    def minimise(self, threshold: Vector, start: Vector) -> Vector:
        """At the minimum, a column's pull is threshold × its weight's sign, or less at 0."""
        w, settled = start.copy(), True
        for _ in range(50 * len(w) + 200):
            pull, sign = (self.c - self.B @ w) @ self.B, np.sign(w)
            gap = np.where(w != 0, abs(pull - threshold * sign), abs(pull) - threshold)
            gap -= 64 * EPSILON * (1 + abs(w).sum())
            if gap.max(initial=0) <= 0:
                return w
            if settled or gap[w != 0].max(initial=0) <= 0:
                waiting = np.flatnonzero((w == 0) & (gap > 0))
                used = np.count_nonzero(w)
                room = min(used + 8, (len(self.B) - used) // 2 if self.gram is None else len(w))
                new = waiting[np.argsort(-gap[waiting])[: max(room, 1)]]
                sign[new] = np.sign(pull[new])
            step = self._step(pull - threshold * sign, sign, w)
            # The objective is a quadratic only until some weight reaches zero, so stop there.
            crossing = np.flatnonzero(sign * (w + step) < 0)
            settled = len(crossing) == 0
            reach = -w[crossing] / step[crossing]
            w += reach.min(initial=1) * step
            w[crossing[reach == reach.min(initial=1)]] = 0
        raise ArithmeticError(
            "The lasso did not reach its minimum: the columns are nearly dependent, and the "
            "penalty is too small to choose between them. Raise it, or remove a column."
        )

    def _step(self, slope: Vector, sign: Vector, w: Vector) -> Vector:
        """Return Newton's step, leaving out any newcomer that it would send the wrong way.

        Along dependent columns the objective is straight. A trace of curvature makes the step
        there very long, so that it ends where one of them drops out.
        """
        step, active = np.zeros(len(w)), np.flatnonzero(sign)
        while True:
            if self.gram is None:
                columns = self.B[:, active]
                G = columns.T @ columns
            else:
                G = self.gram[active][:, active]
            G.flat[:: len(G) + 1] += 8 * EPSILON * len(G)
            found = np.linalg.solve(G, slope[active])
            wrong = (w[active] == 0) & (found * sign[active] <= 0)
            if not wrong.any():
                step[active] = found
                return step
            active = active[~wrong]
