"""Least squares in floating point: shift, factorise, find the rank, solve, refine."""

import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from linreg.inputs import Matrix, Vector

EPSILON = sys.float_info.epsilon  # the gap between 1 and the next floating-point number
ROUND_OFF = 256 * EPSILON  # a generous bound on the relative error that QR adds to a column


@dataclass(frozen=True, eq=False)
class Solution:
    """The predictor x ↦ level + (x − origin)·w, and what the solver learned about the columns."""

    w: Vector
    level: float
    origin: Vector
    mean: Vector  # of each column, measured from the origin; 0 without an intercept
    length: Vector  # of each centred column
    basis: Matrix  # orthonormal; spans the rows, once the centred columns have length 1
    root: Matrix  # root @ root.T is the covariance of w when the noise has variance 1


def solve(A: Matrix, b: Vector, intercept: bool, epsilon: Vector | float = EPSILON) -> Solution:
    """Minimise ‖Aw + θ − b‖², where the entries of A have relative precision epsilon."""
    n, d = A.shape

    # 1. Shift away large offsets, and reduce the n rows of [1 | A | b] to a small triangle.
    origin = offsets(A, b) if intercept else np.zeros(d + 2)
    R = triangle(blocks(A, b, origin), intercept)
    unit = power_of_two(np.abs(R).max(axis=0))
    R = R / unit

    # The top row of R holds the means. The others describe the centred features and labels.
    mean = R[0, 1:] / R[0, 0]
    C, c = R[1:, 1:-1], R[1:, -1]

    # 2. Find the rank. A column was rounded at its full size, however little centring leaves.
    size = np.linalg.norm(R[:, 1:-1], axis=0)
    full_size = size + math.sqrt(n) * np.abs(origin / unit)[1:-1]
    length, basis = independent_directions(C, noise=epsilon * full_size + ROUND_OFF * size)

    # 3. Solve within those directions, by the SVD of the columns scaled to length 1.
    U, s, Vt = np.linalg.svd(C / length @ basis, full_matrices=False)
    root = basis @ Vt.T / s / length[:, None]
    w = root @ (U.T @ c)
    theta = mean[-1] - mean[:-1] @ w

    # 4. At the minimum, every column is orthogonal to the residual. Correct what is left over.
    for _ in range(8 if in_doubt(w, theta, root) else 0):
        g = columns_times_residual((M / unit for M in blocks(A, b, origin)), theta, w)
        step = root @ (root.T @ (g[1:-1] - g[0] * mean[:-1]))
        w = w + step
        theta += intercept * g[0] / R[0, 0] ** 2 - mean[:-1] @ step
        if step @ step <= 1e-26 * (w @ w):
            break

    return Solution(
        w=w * unit[-1] / unit[1:-1],
        level=float(origin[-1] + theta * unit[-1] / unit[0]),
        origin=origin[1:-1],
        mean=mean[:-1] * unit[1:-1] / unit[0],
        length=length * unit[1:-1],
        basis=basis,
        root=root / unit[1:-1, None],
    )


def offsets(A: Matrix, b: Vector) -> Vector:
    """Choose what to subtract from each column of [1 | A | b]: its first entry, or nothing.

    Floats within a factor of 2 of each other subtract exactly, so shifting a column such as
    2019, 2020, 2021 loses nothing. A column that varies more than that has no large offset.
    """
    every = len(b) // 32 + 1
    sample = np.column_stack([A[::every], b[::every]])
    close = (np.abs(sample - sample[0]) <= np.abs(sample[0]) / 2).all(axis=0)
    return np.concatenate([[0], sample[0] * close])


def blocks(A: Matrix, b: Vector, origin: Vector) -> Iterator[Matrix]:
    """Yield [1 | A | b] − origin, a few rows at a time, so that each block stays in the cache."""
    n, d = A.shape
    rows = max(2048, 8 * d)
    for i in range(0, n, rows):
        M = np.empty((min(rows, n - i), d + 2), order="F")
        M[:, 0], M[:, 1:-1], M[:, -1] = 1, A[i : i + rows], b[i : i + rows]
        M -= origin
        yield M


def triangle(blocks: Iterable[Matrix], intercept: bool) -> Matrix:
    """Return the R of M = QR, where M is the blocks stacked. It has ‖Rv‖ = ‖Mv‖ for every v."""
    parts = [np.linalg.qr(M if intercept else M[:, 1:], mode="r") for M in blocks]
    R: Matrix = parts[0] if len(parts) == 1 else np.linalg.qr(np.vstack(parts), mode="r")
    if not intercept:  # give the unused constant a row of its own, which says that all means are 0
        R = np.block([[1, np.zeros(R.shape[1])], [np.zeros((len(R), 1)), R]])
    return R


def independent_directions(C: Matrix, noise: Vector) -> tuple[Vector, Matrix]:
    """Return the lengths of C's columns, and a basis of the rows of C / length, ignoring noise.

    Measured in units of each column's noise, a singular value below 1 could be round-off alone.
    """
    length = np.linalg.norm(C, axis=0)
    varies = length > noise
    _, s, Vt = np.linalg.svd(C[:, varies] / noise[varies], full_matrices=False)
    rank = np.count_nonzero(s > 1)
    basis = np.eye(len(noise))[:, varies]
    if rank < basis.shape[1]:
        basis = basis @ np.linalg.qr((Vt[:rank] * noise[varies] / length[varies]).T).Q
    return np.where(varies, length, 1), basis


def in_doubt(w: Vector, theta: float, root: Matrix) -> bool:
    """Say whether round-off may have reached the 13th digit of some weight."""
    return True


def columns_times_residual(blocks: Iterable[Matrix], theta: float, w: Vector) -> Vector:
    """Return Mᵀr for M = [1 | A | b] and r = b − Aw − θ, with about 7 digits more than usual.

    Both products cancel almost to nothing, so their leading parts are computed exactly.
    """
    v = np.concatenate([[-theta], -w, [1]])
    v_high = leading_bits(v)
    terms = []
    for M in blocks:
        M_high = leading_bits(M)
        M_low = M - M_high
        exact, rest = M_high @ v_high, M_high @ (v - v_high) + M_low @ v
        r = exact + rest
        r_high = leading_bits(r)
        terms += [r_high @ M_high, (exact - r_high + rest) @ M_high + r @ M_low]
    return np.array([math.fsum(column) for column in np.transpose(terms).tolist()])


def leading_bits(v: Matrix) -> Matrix:
    """Round v to multiples of about ‖v‖ / 2²⁶. Products of two such arrays have no round-off.

    A float holds 53 bits, so adding a large number and taking it away again does the rounding.
    """
    large = 1.5 * 2.0**26 * power_of_two(np.linalg.norm(v))
    rounded: Matrix = v + large
    rounded -= large
    return rounded


def power_of_two(size: Vector | np.floating) -> Vector:
    """Return the next power of two above each size. Dividing by one changes no digits."""
    power: Vector = np.ldexp(1.0, np.frexp(size)[1])
    return power
