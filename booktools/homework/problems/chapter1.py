"""Homework on chapter 1."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def receipts(rng: Generator) -> Question:
    u, v = [1, *rng.integers(1, 5, 2)], [0, *rng.integers(1, 5, 2)]
    baskets, prices = np.array([u, v]), rng.integers(2, 10, 3)
    new = rng.integers(2, 5, 2) @ baskets
    return Question(
        "Two receipts",
        "A shop's bill is a linear function of the quantities of three goods. The rows of "
        "`baskets` cost `bills`. By hand, find the bill for the basket `new`. Can you find the "
        "three prices? Explain.",
        "The new basket is a combination of the old two, so by superposition its bill is the same "
        "combination of their bills. Two equations cannot fix three prices.",
        solve_receipts,
        {"baskets": baskets, "bills": baskets @ prices, "new": new},
        {"bill": ""},
    )


def solve_receipts(baskets: Array, bills: Array, new: Array) -> Answer:
    amounts = linreg.ols(baskets.T, new, intercept=False).weights
    return {"amounts": amounts, "bill": amounts @ bills}


PROBLEMS = [receipts]
