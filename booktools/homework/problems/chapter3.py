"""Homework on chapter 3."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def solve_the_system(rng: Generator) -> Question:
    X = rng.permuted(np.tile(np.arange(8), (2, 1)), axis=1).T
    X[0, 1] += 9  # so that the two columns cannot be dependent
    return Question(
        "The normal equations",
        "Write down the three normal equations for an affine function of the two columns of `X`, "
        "with the intercept last, and solve them. What does the last equation say about the "
        "residuals?",
        r"Append a column of ones to get $A$, and solve $A^\top A \vec w = A^\top \vec b$. "
        "The last equation says that the residuals sum to zero.",
        solve_solve_the_system,
        {"X": X, "y": X @ rng.integers(1, 5, 2) + rng.integers(0, 7, 8)},
        {"w1": "the first column's weight", "w2": "the second's", "intercept": ""},
    )


def solve_solve_the_system(X: Array, y: Array) -> Answer:
    M, v = linreg.algorithms.normal_equations(linreg.features.affine(X), y)
    w = linreg.algorithms.gaussian_elimination(M, v)
    return {"coefficients": M, "right_hand_sides": v, "w1": w[0], "w2": w[1], "intercept": w[2]}


def held_fixed(rng: Generator) -> Question:
    area = rng.uniform(30, 130, 30).round()
    rooms = (area / 25 + rng.normal(0, 0.7, 30)).round().clip(1)
    rent = (300 + rng.uniform(9, 14) * area - 40 * rooms + rng.normal(0, 40, 30)).round()
    return Question(
        "With the other held fixed",
        "These simulated flats have `area` in m², `rooms` and `rent`. Find the weight of "
        "`rooms` when it is the only feature, and when `area` is a feature too. Say in words "
        "what each of the two compares.",
        "Alone, the weight compares flats that differ in rooms, and so mostly in area too. "
        "Beside `area`, it compares flats of the same area.",
        solve_held_fixed,
        {"area": area, "rooms": rooms, "rent": rent},
        {"alone": "", "with_area": ""},
    )


def solve_held_fixed(area: Array, rooms: Array, rent: Array) -> Answer:
    both = linreg.ols({"rooms": rooms, "area": area}, rent)
    return {"alone": linreg.ols(rooms, rent).weights[0], "with_area": both.weights[0]}


def useless_features(rng: Generator) -> Question:
    X = rng.normal(size=(40, 8)).round(1)
    y = (rng.uniform(1, 3) * X[:, 0] + rng.normal(0, 1, 40)).round(1)
    return Question(
        "Seven useless features",
        "Only the first column of `X` has anything to do with `y`. Using the first 15 rows, "
        "fit an affine function of that column, and one of all eight. Find each fit's RMSE on "
        "those rows and on the other 25. Which comparison could you have foretold for "
        "certain?",
        "The small family lies inside the large one, so the large fit's training RMSE cannot "
        "be higher. Its test RMSE is usually higher, because the extra weights follow noise, "
        "but that is not certain.",
        solve_useless_features,
        {"X": X, "y": y},
        {"train_one": "", "train_all": "", "test_one": "", "test_all": ""},
    )


def solve_useless_features(X: Array, y: Array) -> Answer:
    answer = {}
    for name, columns in ("one", X[:, :1]), ("all", X):
        fit = linreg.ols(columns[:15], y[:15])
        answer[f"train_{name}"] = linreg.rmse(fit.fitted, y[:15])
        answer[f"test_{name}"] = linreg.rmse(fit.predict(columns[15:]), y[15:])
    return answer


PROBLEMS = [solve_the_system, held_fixed, useless_features]
