"""Homework on chapter 5."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def many_solutions(rng: Generator) -> Question:
    base = np.array([[1, 0], [0, 1], *rng.integers(1, 4, (3, 2))])
    mix = rng.integers(1, 4, 2)
    A = np.column_stack([base, base @ mix])
    new = np.array([A[2] + A[3], A[2] + A[4] + [0, 0, 1]])
    return Question(
        "Many solutions",
        "For least squares with this `A` and `b`, and no intercept, find the rank, a vector that "
        "spans the null space, and the shortest solution. For which row of `new` do all solutions "
        "make the same prediction?",
        r"The third column is a combination of the others. Solutions differ by multiples of the "
        r"null vector $\vec v$, so they agree at $\vec x$ exactly when $\vec x \cdot \vec v = 0$.",
        solve_many_solutions,
        {"A": A, "b": rng.integers(1, 10, 5), "new": rng.permutation(new)},
        {
            "shortest_length": "the length of the shortest solution",
            "row": "of new, counting from 0",
        },
    )


def solve_many_solutions(A: Array, b: Array, new: Array) -> Answer:
    v = linreg.linalg.null_space(A)[:, 0]
    w = linreg.linalg.shortest_solution(A, b)
    return {
        "rank": linreg.linalg.rank(A),
        "null_vector": v / -v[2],
        "shortest": w,
        "shortest_length": np.linalg.norm(w),
        "row": int(np.argmin(abs(new @ v))),
    }


def a_projection(rng: Generator) -> Question:
    A = np.array([[1, 0], [0, 1], *rng.integers(1, 4, (2, 2))])
    return Question(
        "A projection by hand",
        r"Without a computer, project `b` onto the column space of `A`. Find $\|\vec p\|^2$ "
        r"and $\|\vec r\|^2$, and the leverage of the first row. Explain why the first two add "
        r"up to $\|\vec b\|^2$.",
        r"Solve $A^\top A \vec w = A^\top \vec b$, and put $\vec p = A \vec w$. The residual "
        r"is orthogonal to every column, and so to $\vec p$, and Pythagoras applies. The first "
        r"row is $(1, 0)$, so its leverage is the first entry of $(A^\top A)^{-1}$.",
        solve_a_projection,
        {"A": A, "b": rng.integers(1, 10, 4)},
        {"p_squared": "", "r_squared": "the squared length of the residual", "leverage": ""},
    )


def solve_a_projection(A: Array, b: Array) -> Answer:
    p, r = linreg.linalg.project(A, b)
    return {
        "p": p,
        "p_squared": p @ p,
        "r_squared": r @ r,
        "leverage": np.linalg.inv(A.T @ A)[0, 0],
    }


def two_thermometers(rng: Generator) -> Question:
    first = rng.uniform(10, 30, 8).round(1)
    second = (first + rng.choice([-0.03, -0.02, -0.01, 0.01, 0.02, 0.03], 8)).round(2)
    b = (2 * first + rng.normal(0, 1, 8)).round(1)
    return Question(
        "Two thermometers",
        "The columns of `A` are two thermometers' readings. Find the condition number of `A`. "
        "Fit `b` with no intercept, raise its first entry by 1, and fit again. How far do "
        "the weights move, and how far do the fitted values, each as a Euclidean length? "
        "Explain the contrast.",
        "The fitted values move by the projection of the change, which has length at most 1. "
        "The weights can move by as much as 1 over the smallest singular value, which is "
        "tiny, since the columns nearly coincide.",
        solve_two_thermometers,
        {"A": np.column_stack([first, second]), "b": b},
        {"condition": "", "weights_move": "", "fitted_move": ""},
    )


def solve_two_thermometers(A: Array, b: Array) -> Answer:
    before = linreg.ols(A, b, intercept=False)
    after = linreg.ols(A, b + np.eye(len(b))[0], intercept=False)
    return {
        "condition": linreg.linalg.condition_number(A),
        "weights_move": np.linalg.norm(after.weights - before.weights),
        "fitted_move": np.linalg.norm(after.fitted - before.fitted),
    }


PROBLEMS = [many_solutions, a_projection, two_thermometers]
