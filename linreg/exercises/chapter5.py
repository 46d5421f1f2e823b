"""Checks for chapter 5, The linear algebra view."""

import numpy as np

from linreg.exercises.problem import Array, Problem, case
from linreg.exercises.shared import bushes, noise, residual, rms, with_ones


def _orthonormalise(A: Array) -> Array:
    Q, R = np.linalg.qr(A)
    return np.asarray(Q * np.sign(np.diag(R)))


def _is_determined(A: Array, x: Array) -> bool:
    return rms(residual(A.T, x)) <= 1e-9 * rms(x)


def _leverages(A: Array) -> Array:
    return np.diag(A @ np.linalg.pinv(A))


PROBLEMS = {
    "orthonormalise": Problem(
        _orthonormalise,
        "a matrix of the same shape as A, with orthonormal columns",
        lambda: [
            case("two columns", [[3, 1], [4, 3], [0, 2]]),
            case("one column", [[0], [-2]]),
            case(
                "three columns",
                [[1, 0, 0], [1, 1, 1], [1, 2, 4], [1, 3, 9]],
                remark="Remove the component along every earlier column, not just the last.",
            ),
            case("the mesquite data", with_ones(bushes()[0])),
        ],
        {
            "Your columns have length 1 but are not orthogonal. Subtract the projections.": (
                lambda A: A / np.linalg.norm(A, axis=0)
            ),
            "Your columns are orthogonal. Now divide each by its length.": (
                lambda A: _orthonormalise(A) * np.diag(_orthonormalise(A).T @ A)
            ),
            "Some columns point backwards. Each needs a positive dot product with that of A.": (
                lambda A: np.linalg.qr(A)[0]
            ),
        },
    ),
    "determined": Problem(
        _is_determined,
        "True or False",
        lambda: [
            case("a multiple of a row", [[1, 2], [2, 4]], [3, 6]),
            case("a new direction", [[1, 2], [2, 4]], [1, 0]),
            case("independent columns", [[1, 0], [1, 1], [1, 2]], [5, -7]),
            case("the sum of two rows", [[1, 0, 1], [0, 1, 1]], [1, 1, 2]),
            case("too few rows", [[1, 0, 1], [0, 1, 1]], [1, 1, 1]),
            case("the zero vector", [[1, 2]], [0, 0]),
            case(
                "a combination with round-off",
                noise(3, 6),
                noise(3, seed=1) @ noise(3, 6),
                remark="Allow for round-off: do not test a computed number for exact equality.",
            ),
            case(
                "rows that are not columns",
                [[1, 2], [0, 0]],
                [1, 0],
                remark="Compare x with the rows of A, not with its columns.",
            ),
        ],
        {
            "Do not go by the rank of A alone. Whether the solutions agree depends on x too.": (
                lambda A, x: np.linalg.matrix_rank(A) == A.shape[1]
            ),
        },
    ),
    "leverages": Problem(
        _leverages,
        "one leverage for each row of A",
        lambda: [
            case("a line through four points", [[0, 1], [1, 1], [2, 1], [9, 1]]),
            case("a constant feature only", np.ones((5, 1))),
            case("the mesquite data", with_ones(bushes()[0])),
            case(
                "dependent columns",
                [[1, 2], [2, 4], [2, 4]],
                remark="AᵀA has no inverse here, but the projection exists. Try lstsq or pinv.",
            ),
            case(
                "more columns than rows",
                [[1, 0, 2], [0, 1, 3]],
                remark="The column space is everything, so each label is fitted exactly.",
            ),
        ],
        {
            "This is the whole projection matrix. Return its diagonal.": (
                lambda A: A @ np.linalg.pinv(A)
            ),
            "AAᵀ is a projection only when the columns are orthonormal.": (
                lambda A: np.diag(A @ A.T)
            ),
        },
    ),
}
