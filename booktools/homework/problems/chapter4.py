"""Homework on chapter 4."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def power_law(rng: Generator) -> Question:
    length = rng.uniform(10, 80, 30).round(1)
    mass = 0.02 * length ** rng.uniform(2.5, 3.3) * 10 ** rng.normal(0, 0.06, 30)
    return Question(
        "A power law",
        "These simulated fish have `length` in cm and `mass` in g. Use OLS to fit "
        r"$\text{mass} \approx C \cdot \text{length}^k$. Report $k$, and the factor by which the "
        "predicted mass grows when the length doubles. Which of $C$ and $k$ would change if the "
        "lengths were in metres?",
        r"Taking logarithms gives a line with slope $k$ and intercept $\log_{10} C$, and doubling "
        "multiplies by $2^k$. A change of unit only shifts the logarithm of the length, so $k$ "
        "stays and $C$ is multiplied by $100^k$.",
        solve_power_law,
        {"length": length, "mass": mass.round(1)},
        {"k": "", "factor": "for a doubling of the length"},
    )


def solve_power_law(length: Array, mass: Array) -> Answer:
    fit = linreg.ols(np.log10(length), np.log10(mass))
    k = fit.weights[0]
    return {"k": k, "C": 10**fit.intercept, "factor": 2**k}


def choose_a_degree(rng: Generator) -> Question:
    x = rng.uniform(-1, 1, 75).round(2)
    y = np.sin(rng.uniform(2.5, 4.5) * x + rng.uniform(0, 6)) + rng.normal(0, 0.25, 75)
    return Question(
        "Choosing a degree",
        "Fit polynomials of degrees 0 to 10 to the first 25 examples, and choose among them on the "
        "next 25. Report the degree, and that same fit's RMSE on the last 25. Why is its RMSE on "
        "the middle 25 not a fair estimate of its error on new data?",
        "The middle examples chose the winner, so its score on them is the least of eleven noisy "
        "scores, and is too low on average.",
        solve_choose_a_degree,
        {"x": x, "y": y.round(2)},
        {"degree": "", "test_rmse": "on the last 25"},
    )


def solve_choose_a_degree(x: Array, y: Array) -> Answer:
    Phis = [linreg.features.polynomial(x, k) for k in range(11)]
    fitted = [linreg.ols(P[:25], y[:25], intercept=False).predict(P) for P in Phis]
    validation = [linreg.rmse(p[25:50], y[25:50]) for p in fitted]
    k = np.argmin(validation)
    test = linreg.rmse(fitted[k][50:], y[50:])
    return {"validation": validation, "degree": int(k), "test_rmse": test}


def two_slopes(rng: Generator) -> Question:
    dose, treated = rng.uniform(0, 10, 30).round(1), np.arange(30) % 2
    slopes = rng.uniform(0.5, 1.5) + rng.uniform(0.5, 1.5) * treated
    growth = (4 - rng.uniform(1, 3) * treated + slopes * dose + rng.normal(0, 1, 30)).round(1)
    return Question(
        "A slope for each group",
        "These simulated plants had a `dose` of fertiliser, and those with `treated` equal to "
        "1 were also kept warm. Fit `growth` to the dose, the dummy and their product. Find "
        "the slope for the treated plants, and their predicted gain over the others at a dose "
        "of 5. Why is that gain not the dummy's weight?",
        "The treated slope is the dose's weight plus the product's. The gap between the lines "
        "is the dummy's weight plus the dose times the product's, so the dummy's weight "
        "alone is the gap at dose 0.",
        solve_two_slopes,
        {"dose": dose, "treated": treated, "growth": growth},
        {"treated_slope": "", "gain_at_5": ""},
    )


def solve_two_slopes(dose: Array, treated: Array, growth: Array) -> Answer:
    w, v, u = linreg.ols(np.column_stack([dose, treated, dose * treated]), growth).weights
    return {"treated_slope": w + u, "gain_at_5": v + 5 * u}


PROBLEMS = [power_law, choose_a_degree, two_slopes]
