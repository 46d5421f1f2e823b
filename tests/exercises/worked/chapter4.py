import numpy as np

from tests.exercises.worked.shared import (
    affine,
    fit,
)


def exclusive_or():
    corners, y = np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), [0, 1, 1, 0]
    exact, _ = fit(affine(np.column_stack([corners, corners.prod(axis=1)])), y)
    return [*fit(affine(corners), y), exact]


def power_law():
    error = 10**0.17
    return [10, 10**2.1386, 2**3, 8**0.7375, 2**2, error, 100, 100 / error, 100 * error]


def missing_term():
    z, y = np.arange(3) ** 2, np.array([1, 0, 1])
    dz, dy = z - z.mean(), y - y.mean()
    w, r = fit(affine(z), y)
    return [z, z.mean(), dz @ dz, dz @ dy, dy @ dy, w[0], r @ r]


def averaging_helps():
    alpha, members, y = np.array([0.2, 0.3, 0.5]), np.array([1.0, 4, -2]), 3
    f = alpha @ members
    assert np.isclose((f - y) ** 2, alpha @ (members - y) ** 2 - alpha @ (members - f) ** 2)
    return []


def question_4_2():
    return [np.linalg.matrix_rank(affine(np.eye(4))) - 1]
