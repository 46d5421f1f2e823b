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
    """The predictor x ↦ at_origin + (x − origin)·w, and what was learned about the columns."""

    w: Vector
    at_origin: float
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
    unit = power_of_two(abs(R).max(axis=0))  # rescales each column without rounding it
    R /= unit
    mean = R[0, 1:-1] / R[0, 0]  # the top row of R holds the means ...
    C, c = R[1:, 1:-1], R[1:, -1]  # ... and the others, the centred features and labels

    # 2. Find the rank. A column was rounded at its full size, however little centring leaves.
    size = lengths(R[:, 1:-1])
    full_size = size + math.sqrt(n) * abs(origin / unit)[1:-1]
    noise = epsilon * full_size + ROUND_OFF * size
    length, basis, U, root = factorise(C, noise)

    # 3. Solve. U = C @ root is an orthonormal basis, so the projection U Uᵀc is C @ (root Uᵀc).
    w = root @ (c @ U)
    theta = float(R[0, -1] / R[0, 0] - mean @ w)

    # 4. At the minimum, the residual is orthogonal to every column. Correct what is left over.
    kappa = float(abs(root).max(initial=1))  # roughly, the condition number
    if in_doubt(w, theta if intercept else 1, norm(c - C @ w), kappa):
        for _ in range(8):
            g = columns_times_residual((M / unit for M in blocks(A, b, origin)), theta, w)
            step = root @ (root.T @ (g[1:-1] - g[0] * mean))
            w += step
            theta += intercept * g[0] / R[0, 0] ** 2 - mean @ step
            if kappa * norm(step) <= 1e-6 * norm(w):
                break  # the next step would be about kappa * EPSILON times this one

    x_unit, y_unit = unit[1:-1], unit[-1]
    return Solution(
        w=w * y_unit / x_unit,
        at_origin=float(origin[-1] + theta * y_unit / unit[0]),
        origin=origin[1:-1],
        mean=mean * x_unit / unit[0],
        length=length * x_unit,
        basis=basis,
        root=root / x_unit[:, None],
    )


def offsets(A: Matrix, b: Vector) -> Vector:
    """Choose what to subtract from each column of [1 | A | b]: its first entry, or nothing.

    Floats within a factor of 2 of each other subtract exactly, so shifting a column such as
    2019, 2020, 2021 loses nothing. A column that varies more than that has no large offset.
    """
    every = len(b) // 32 + 1
    sample = augmented(A[::every], b[::every])
    first = sample[0]
    origin: Vector = first * (abs(sample - first).max(axis=0) <= abs(first) / 2)
    origin[0] = 0
    return origin


def augmented(A: Matrix, b: Vector) -> Matrix:
    """Return [1 | A | b], stored column by column, as QR reads it."""
    M = np.empty((len(b), A.shape[1] + 2), order="F")
    M[:, 0], M[:, 1:-1], M[:, -1] = 1, A, b
    return M


def blocks(A: Matrix, b: Vector, origin: Vector) -> Iterator[Matrix]:
    """Yield [1 | A | b] − origin, a few rows at a time, so that each block stays in the cache."""
    rows = max(4096, 8 * A.shape[1])
    for i in range(0, len(b), rows):
        M = augmented(A[i : i + rows], b[i : i + rows])
        if np.count_nonzero(origin):
            M -= origin
        yield M


def triangle(blocks: Iterable[Matrix], intercept: bool) -> Matrix:
    """Return the R of M = QR, where M is the blocks stacked. It has ‖Rv‖ = ‖Mv‖ for every v."""
    parts = [qr(M if intercept else M[:, 1:]) for M in blocks]
    R = parts[0] if len(parts) == 1 else qr(np.vstack(parts))
    if not intercept:  # give the unused constant a row of its own, which makes every mean 0
        R, without = np.eye(len(R) + 1, R.shape[1] + 1), R
        R[1:, 1:] = without
    return R


def qr(M: Matrix) -> Matrix:
    """Return the R of M = QR. Replacing some rows of M by their own R leaves the result alone."""
    n, d = M.shape
    if d <= 32 and n % 256 == 0:  # pieces this small run on one core, never waiting for a busy one
        M = np.reshape(np.linalg.qr(M.reshape(-1, 256, d), mode="r"), (-1, d))
    return np.asarray(np.linalg.qr(M, mode="r"))


def factorise(C: Matrix, noise: Vector) -> tuple[Vector, Matrix, Matrix, Matrix]:
    """Take the SVD of C with its columns scaled to length 1, leaving out what is only noise.

    Return the lengths, the directions kept, and U and root with C @ root = U orthonormal.
    """
    length = lengths(C)
    varies = length > noise
    length[~varies] = 1
    B, noise = C / length, noise / length
    U, s, Vt = np.linalg.svd(B, full_matrices=False)
    if len(s) == len(noise) and min(s.tolist(), default=1) > norm(noise):
        return length, np.eye(len(s)), U, Vt.T / s / length[:, None]

    # In units of each column's noise, a singular value below 1 could be round-off alone.
    _, s, Vt = np.linalg.svd(B[:, varies] / noise[varies], full_matrices=False)
    basis = np.zeros((len(noise), np.count_nonzero(s > 1)))
    basis[varies] = np.linalg.qr((Vt[s > 1] * noise[varies]).T).Q
    U, s, Vt = np.linalg.svd(B @ basis, full_matrices=False)
    return length, basis, U, basis @ Vt.T / s / length[:, None]


def in_doubt(w: Vector, theta: float, residual: float, kappa: float) -> bool:
    """Say whether round-off may matter: to an exact fit, or in the 13th digit of a weight.

    A weight that is smaller than the residual is measured against the residual instead.
    """
    error = EPSILON * kappa * (1 + norm(w) + kappa * residual)
    return error > residual / 1000 or error > 1e-13 * (
        min(map(abs, [theta, *w.tolist()])) + residual
    )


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
    large = math.ldexp(1.5, math.frexp(np.linalg.norm(v))[1] + 26)
    rounded: Matrix = v + large
    rounded -= large
    return rounded


def norm(v: Vector) -> float:
    """Return the Euclidean length of a short vector."""
    return math.hypot(*v.tolist())


def lengths(M: Matrix) -> Vector:
    """Return the Euclidean length of each column."""
    result: Vector = np.hypot.reduce(M, axis=0, initial=0)
    return result


def power_of_two(size: Vector | np.floating) -> Vector:
    """Return the next power of two above each size. Dividing by one changes no digits."""
    power: Vector = np.ldexp(1.0, np.frexp(size)[1])
    return power
