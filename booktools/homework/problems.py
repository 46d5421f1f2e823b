"""The homework problems. Each function draws fresh numbers and returns a Question."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from booktools.homework import solutions


@dataclass(frozen=True)
class Question:
    """One problem on one draw of numbers. `method` and `solve(**data)` go in the answer key."""

    chapter: int
    title: str
    text: str
    method: str
    solve: Callable[..., solutions.Answer]
    data: dict[str, Any]


def receipts(rng: Generator) -> Question:
    u, v = [1, *rng.integers(1, 5, 2)], [0, *rng.integers(1, 5, 2)]
    baskets, prices = np.array([u, v]), rng.integers(2, 10, 3)
    new = rng.integers(2, 5, 2) @ baskets
    return Question(
        1,
        "Two receipts",
        "A shop's bill is a linear function of the quantities of three goods. The rows of "
        "`baskets` cost `bills`. By hand, find the bill for the basket `new`. Can you find the "
        "three prices? Explain.",
        "The new basket is a combination of the old two, so by superposition its bill is the same "
        "combination of their bills. Two equations cannot fix three prices.",
        solutions.receipts,
        {"baskets": baskets, "bills": baskets @ prices, "new": new},
    )


def line_by_hand(rng: Generator) -> Question:
    x = rng.integers(2, 7) + np.arange(-2, 3)
    return Question(
        2,
        "A line by hand",
        "Without a computer, find the slope, intercept and SSE of the OLS line for these five "
        "examples. Check that its residuals satisfy both normal equations.",
        r"The slope is $\sum (x - \bar x)(y - \bar y) / \sum (x - \bar x)^2$, and the line passes "
        r"through $(\bar x, \bar y)$. The residuals sum to zero, as do the residuals times $x$.",
        solutions.line_by_hand,
        {"x": x, "y": rng.integers(1, 4) * x + rng.integers(0, 6, 5)},
    )


def beat_the_mean(rng: Generator) -> Question:
    x = rng.uniform(25, 120, 60).round()
    y = (rng.uniform(200, 400) + rng.uniform(6, 12) * x + rng.normal(0, 120, 60)).round()
    return Question(
        2,
        "Beating the baseline",
        "These simulated flats have floor area `x` in m² and monthly rent `y`. Fit a line to the "
        "first 40. Report its slope, with the unit, and its RMSE on the last 20. Report the "
        "baseline's RMSE on those 20 too.",
        "The slope is in rent per m². The baseline predicts the mean of the *training* labels.",
        solutions.beat_the_mean,
        {"x": x, "y": y},
    )


def solve_the_system(rng: Generator) -> Question:
    X = rng.permuted(np.tile(np.arange(8), (2, 1)), axis=1).T
    X[0, 1] += 9  # so that the two columns cannot be dependent
    return Question(
        3,
        "The normal equations",
        "Write down the three normal equations for an affine function of the two columns of `X`, "
        "with the intercept last, and solve them. What does the last equation say about the "
        "residuals?",
        r"Append a column of ones to get $A$, and solve $A^\top A \vec w = A^\top \vec b$. "
        "The last equation says that the residuals sum to zero.",
        solutions.solve_the_system,
        {"X": X, "y": X @ rng.integers(1, 5, 2) + rng.integers(0, 7, 8)},
    )


def power_law(rng: Generator) -> Question:
    length = rng.uniform(10, 80, 30).round(1)
    mass = 0.02 * length ** rng.uniform(2.5, 3.3) * 10 ** rng.normal(0, 0.06, 30)
    return Question(
        4,
        "A power law",
        "These simulated fish have `length` in cm and `mass` in g. Use OLS to fit "
        r"$\text{mass} \approx C \cdot \text{length}^k$. Report $k$, and the factor by which the "
        "predicted mass grows when the length doubles. Which of $C$ and $k$ would change if the "
        "lengths were in metres?",
        r"Taking logarithms gives a line with slope $k$ and intercept $\log_{10} C$, and doubling "
        "multiplies by $2^k$. A change of unit only shifts the logarithm of the length, so $k$ "
        "stays and $C$ is multiplied by $100^k$.",
        solutions.power_law,
        {"length": length, "mass": mass.round(1)},
    )


def choose_a_degree(rng: Generator) -> Question:
    x = rng.uniform(-1, 1, 75).round(2)
    y = np.sin(rng.uniform(2.5, 4.5) * x + rng.uniform(0, 6)) + rng.normal(0, 0.25, 75)
    return Question(
        4,
        "Choosing a degree",
        "Fit polynomials of degrees 0 to 10 to the first 25 examples, and choose among them on the "
        "next 25. Report the degree, and that same fit's RMSE on the last 25. Why is its RMSE on "
        "the middle 25 not a fair estimate of its error on new data?",
        "The middle examples chose the winner, so its score on them is the least of eleven noisy "
        "scores, and is too low on average.",
        solutions.choose_a_degree,
        {"x": x, "y": y.round(2)},
    )


def many_solutions(rng: Generator) -> Question:
    base = np.array([[1, 0], [0, 1], *rng.integers(1, 4, (3, 2))])
    mix = rng.integers(1, 4, 2)
    A = np.column_stack([base, base @ mix])
    new = np.array([A[2] + A[3], A[2] + A[4] + [0, 0, 1]])
    return Question(
        5,
        "Many solutions",
        "For least squares with this `A` and `b`, and no intercept, find the rank, a vector that "
        "spans the null space, and the shortest solution. For which row of `new` do all solutions "
        "make the same prediction?",
        r"The third column is a combination of the others. Solutions differ by multiples of the "
        r"null vector $\vec v$, so they agree at $\vec x$ exactly when $\vec x \cdot \vec v = 0$.",
        solutions.many_solutions,
        {"A": A, "b": rng.integers(1, 10, 5), "new": rng.permutation(new)},
    )


def error_bars(rng: Generator) -> Question:
    x = np.arange(1, rng.integers(11, 18))
    y = rng.uniform(0, 5) + rng.uniform(0.3, 1.5) * x + rng.normal(0, rng.uniform(1, 3), len(x))
    return Question(
        6,
        "Error bars",
        r"Assume the normal linear model, with an intercept. Find $\sigma^2_{\rm mle}$, $s^2$, the "
        "slope's standard error and its 95% confidence interval. Say what the 95% refers to.",
        r"Divide the SSE by $n$ and by $n - 2$. The standard error is "
        r"$s / \sqrt{\sum (x - \bar x)^2}$. Over many samples, 95% of intervals made this way "
        "contain the true slope.",
        solutions.error_bars,
        {"x": x, "y": y.round(1)},
    )


def diagnose(rng: Generator) -> Question:
    x, e = np.linspace(0, 10, 101).round(1), rng.normal(size=101)
    faults = {
        "The mean is curved: the residuals form a bend.": e + 0.25 * (x - 5) ** 2,
        "The spread is uneven: the residuals form a funnel.": e * (0.1 + 0.5 * x),
        "The noise is not normal: the residuals form two bands.": (
            e / 2 + rng.choice([-3, 3], 101)
        ),
    }
    fault = list(faults)[rng.integers(len(faults))]
    return Question(
        6,
        "What is wrong?",
        "These data break one assumption of the normal linear model. Fit a line, and use plots to "
        "say which. Would the correlation between the residuals and `x` have told you?",
        f"{fault} The correlation is zero whatever is wrong, by the normal equations. "
        "The other two correlations respond to a bend and to a funnel.",
        solutions.diagnose,
        {"x": x, "y": (2 * x + faults[fault]).round(2)},
    )


def enough_data(rng: Generator) -> Question:
    return Question(
        7,
        "How many examples?",
        "(a) You will choose among `M` predictors whose squared errors are at most 1. How many "
        "examples does chapter 7's theorem need, to promise with probability 0.95 that ERM's risk "
        "is within `gap` of the best? (b) In the normal model with `d` zero-mean normal features "
        "and no intercept, what is the least $n$ for which OLS's expected risk is at most "
        r"$1.1\,\sigma^2$?",
        r"(a) We need $2\epsilon \le$ `gap`, so $n \ge 2 \ln(2M/\delta)$ divided by `gap` squared. "
        r"(b) We need $d/(n - d - 1) \le 0.1$, so $n \ge 11d + 1$.",
        solutions.enough_data,
        {
            "M": rng.integers(2, 90) * 100,
            "gap": rng.integers(2, 10) / 100,
            "d": rng.integers(4, 40),
        },
    )


PROBLEMS = (
    receipts,
    line_by_hand,
    beat_the_mean,
    solve_the_system,
    power_law,
    choose_a_degree,
    many_solutions,
    error_bars,
    diagnose,
    enough_data,
)


def draw(seed: int) -> list[Question]:
    """Draw a set. One stream of numbers feeds every problem, so a new one must come last."""
    rng = np.random.default_rng(seed)
    return [problem(rng) for problem in PROBLEMS]
