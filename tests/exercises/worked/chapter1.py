import numpy as np

from tests.exercises.worked.shared import (
    fit,
)


def two_measurements():
    w, _ = fit([[1, 1], [1, -1]], [5, 1])
    rivals = np.array([[5, 0], [0, 5]])
    assert (rivals @ [2, 2] == 10).all()
    return [w, fit([[1, 1], [1, -1]], [4, 2])[0], w @ [4, 2], rivals @ [4, 2]]


def tall_adult():
    line = np.polyfit([2, 5], [86, 110], 1)
    return [110 - 86, 5 - 2, line, np.polyval(line, [4, 30])]


def question_1_1():
    return [2 * 2]


def question_1_2():
    return [np.dot([3, -2], [4, 5]), np.dot([3, 2], [4, 5]), 3 - 2, 3 * 4, -2 * 5]
