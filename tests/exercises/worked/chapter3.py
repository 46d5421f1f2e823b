import numpy as np

from tests.exercises.worked.shared import (
    affine,
    fit,
    sample,
    slope,
)


def plane_by_hand():
    A, y = affine([[0, 0], [1, 0], [0, 1], [1, 1]]), [1, 2, 4, 7]
    system = np.column_stack([A.T @ A, A.T @ y])
    second, third = system[1] - system[0] / 2, system[2] - system[0]
    w, r = fit(A, y)
    return [system, second, third, (third - 2 / 3 * second)[2:], w, r, r @ r, y[3] - y[2]]


def one_more_feature():
    A, b, z = sample()
    r, after = fit(A, b)[1], fit(np.column_stack([A, z]), b)[1]
    assert r @ r - after @ after >= (z @ r) ** 2 / (z @ z)
    return []


def sign_flip():
    x1, x2 = np.arange(4), np.array([0, 1, 1, 2])
    y, dx = 5 * x2 - x1, x1 - x1.mean()
    return [y, dx, dx @ y, dx @ dx, slope(x1, y), slope(x1, x2)]


def question_3_1():
    return [affine(np.zeros((100, 4))).shape[1]]
