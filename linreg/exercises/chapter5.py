"""Checks for chapter 5, The linear algebra view."""

import numpy as np

from linreg.exercises.definition import UNPREDICTABLE, Array, Check, case, fragile
from linreg.exercises.shared import bushes, noise, residual, rms, with_ones


def _orthonormalise(A: Array) -> Array:
    Q, R = np.linalg.qr(A)
    return np.asarray(Q * np.sign(np.diag(R)))


def _against_the_last_only(A: Array) -> Array:
    Q = A / np.linalg.norm(A, axis=0)
    for j in range(1, A.shape[1]):
        Q[:, j] = _orthonormalise(Q[:, j - 1 : j + 1])[:, 1]
    return np.asarray(Q)


def _is_determined(A: Array, x: Array) -> bool:
    return rms(residual(A.T, x)) <= 1e-9 * rms(x)


def _compared_exactly(A: Array, x: Array) -> object:
    along_the_axes = np.count_nonzero(A, axis=1).max() == 1
    if along_the_axes or not _is_determined(A, x):
        return _is_determined(A, x)
    # With small whole numbers, round-off strikes some methods and spares others.
    return UNPREDICTABLE if np.array_equal(A, A.round()) else False


def _leverages(A: Array) -> Array:
    return np.diag(A @ np.linalg.pinv(A))


_DEPENDENT = "Your function should work when the columns are dependent too."

CHECKS = {
    "orthonormalise": Check(
        _orthonormalise,
        "a matrix of the same shape as A, with orthonormal columns",
        lambda: [
            case("two columns", [[3, 1], [4, 3], [0, 2]]),
            case("negative entries", [[0, 1], [-2, 5]]),
            case("three columns", [[1, 0, 0], [1, 1, 1], [1, 2, 4], [1, 3, 9]]),
            case("the mesquite data", with_ones(bushes()[0])),
        ],
        {
            "Your columns have length 1 but are not orthogonal. Subtract the projections.": (
                lambda A: A / np.linalg.norm(A, axis=0)
            ),
            "Your columns are orthogonal. Now divide each by its length.": (
                lambda A: _orthonormalise(A) * np.diag(_orthonormalise(A).T @ A)
            ),
            "Remove the component along every earlier column, not just the last.": (
                _against_the_last_only
            ),
            "Some columns point backwards. Each needs a positive dot product with that of A.": (
                lambda A: np.linalg.qr(A)[0]
            ),
        },
    ),
    "determined": Check(
        _is_determined,
        "True or False",
        lambda: [
            case("rows along the axes", [[1, 0, 0], [0, 2, 0]], [3, -4, 0]),
            case("a multiple of a row", [[1, 2], [2, 4]], [3, 6]),
            case("one of the rows", [[1, 2], [2, 4]], [2, 4]),
            case("a new direction", [[1, 2], [2, 4]], [1, 0]),
            case("independent columns", [[1, 0], [1, 1], [1, 2]], [5, -7]),
            case("the sum of two rows", [[1, 0, 1], [0, 1, 1]], [1, 1, 2]),
            case("too few rows", [[1, 0, 1], [0, 1, 1]], [1, 1, 1]),
            case("a column that is not a row", [[1, 2], [3, 6]], [1, 3]),
            case("nearly a multiple of a row", [[1, 2], [2, 4], [3, 6]], [3, 6.1]),
            case("a combination with round-off", noise(3, 6), noise(3, seed=1) @ noise(3, 6)),
        ],
        {
            "Do not go by the rank of A alone. Whether the solutions agree depends on x too.": (
                lambda A, x: np.linalg.matrix_rank(A) == A.shape[1]
            ),
            "Every answer is the opposite of the right one.": lambda A, x: not _is_determined(A, x),
            "You are right where the arithmetic is exact, but miss a combination of rows where it "
            "is not. Allow for round-off, with np.allclose or np.linalg.matrix_rank.": (
                _compared_exactly
            ),
        },
    ),
    "leverages": Check(
        _leverages,
        "one leverage for each row of A",
        lambda: [
            case("a line through four points", [[0, 1], [1, 1], [2, 1], [9, 1]]),
            case("a constant feature only", np.ones((5, 1))),
            case("the mesquite data", with_ones(bushes()[0])),
            case("dependent columns", [[1, 2], [2, 4], [2, 4]], asked=_DEPENDENT),
            case("more columns than rows", [[1, 0, 2], [0, 1, 3]], asked=_DEPENDENT),
        ],
        {
            "This is the whole projection matrix. Return its diagonal.": (
                lambda A: A @ np.linalg.pinv(A)
            ),
            "AAᵀ is a projection only when the columns are orthonormal.": (
                lambda A: np.diag(A @ A.T)
            ),
            "Only dependent columns go wrong. Then AᵀA has no inverse, and QR gives too many "
            "columns, but the projection exists. Try lstsq or pinv.": fragile(
                _leverages, where=lambda A: np.linalg.matrix_rank(A) < A.shape[1]
            ),
        },
    ),
}
