"""Homework on chapter 9."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def two_steps(rng: Generator) -> Question:
    x = rng.integers(1, 5, 4)
    return Question(
        "Two steps by hand",
        "Descend the MSE of $f(x) = wx$ on these examples, from $w = 0$, with a step size of "
        "0.02. Without a computer, find $w$ after one step and after two, and the step size "
        "above which descent would diverge. What happens exactly at that size?",
        r"The gradient is $2(w \overline{x^2} - \overline{xy})$, so each step multiplies the "
        r"distance from the minimum by 1 less twice the step size times $\overline{x^2}$. At a "
        r"step size of $1 / \overline{x^2}$ that factor is $-1$, and $w$ jumps to and fro for "
        "ever.",
        solve_two_steps,
        {"x": x, "y": 2 * x + rng.integers(0, 6, 4)},
        {"after_one": "", "after_two": "", "limit": ""},
    )


def solve_two_steps(x: Array, y: Array) -> Answer:
    path = linreg.descent.batch(x, y, 0.02, 2)
    return {"after_one": path[1, 0], "after_two": path[2, 0], "limit": 1 / np.mean(x**2)}


def a_long_valley(rng: Generator) -> Question:
    x = rng.uniform(20, 60, 20).round()
    y = (rng.uniform(20, 60) + rng.uniform(1, 3) * x + rng.normal(0, 5, 20)).round()
    return Question(
        "A long valley",
        "Let $A$ hold `x` and the constant feature. Find its condition number. Descend the "
        "MSE from 0 for 100 steps, with half the largest safe step size, and find the MSE "
        "there. Find the least possible MSE. Why would one such step be enough if `x` were "
        "standardised?",
        "The largest safe step is $n$ over the square of the largest singular value. With "
        "half of it, the slowest direction shrinks by only 1 over the condition number "
        "squared at each step. Standardised, the two columns are orthogonal and equally long, "
        "so the bowl is round.",
        solve_a_long_valley,
        {"x": x, "y": y},
        {"condition": "", "mse_after_100": "", "least_mse": ""},
    )


def solve_a_long_valley(x: Array, y: Array) -> Answer:
    A = linreg.features.affine(x)
    w = linreg.descent.batch(A, y, linreg.descent.step_limit(A) / 2, 100)[-1]
    return {
        "condition": linreg.linalg.condition_number(A),
        "mse_after_100": linreg.mse(A @ w, y),
        "least_mse": linreg.mse(linreg.ols(x, y).fitted, y),
    }


def noisy_gradients(rng: Generator) -> Question:
    x = rng.uniform(1, 4, 10).round(1)
    y = (rng.uniform(1.5, 3) * x + rng.normal(0, 1, 10)).round(1)
    return Question(
        "Noisy gradients",
        "For $f(x) = wx$ at $w = 1$, find the gradient of each example's squared error. Find "
        "the mean and the standard deviation of that gradient, for one example drawn at "
        "random. Find the standard deviation for the mean of a batch of 16, drawn with "
        "replacement. Why does a fixed step size never settle?",
        "One example's gradient is $2x(wx - y)$, and the mean of these is the gradient of the "
        "MSE. Their standard deviation divides by $n$, and a batch of 16 has a quarter of "
        "it. At the minimum the mean is 0 but the spread is not, so a fixed step keeps "
        "moving.",
        solve_noisy_gradients,
        {"x": x, "y": y},
        {"mean": "", "sd_one": "", "sd_batch": ""},
    )


def solve_noisy_gradients(x: Array, y: Array) -> Answer:
    gradients = 2 * x * (x - y)
    return {"mean": gradients.mean(), "sd_one": gradients.std(), "sd_batch": gradients.std() / 4}


PROBLEMS = [two_steps, a_long_valley, noisy_gradients]
