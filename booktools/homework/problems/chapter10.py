"""Homework on chapter 10."""

import numpy as np
from numpy.random import Generator

import linreg
from booktools.homework.question import Answer, Array, Question


def a_reversal(rng: Generator) -> Question:
    hard = np.arange(30) % 2
    hours = (rng.uniform(2, 7, 30) + rng.uniform(4, 6) * hard).round(1)
    mark = (55 + rng.uniform(1.5, 3) * hours - 28 * hard + rng.normal(0, 3, 30)).round()
    return Question(
        "A reversal",
        "These simulated students studied for `hours` a week, and those with `hard` equal to "
        "1 took a harder course. Find the slope of `mark` on the hours alone, and the hours' "
        "weight beside the dummy. Find the slope of the dummy on the hours. Show how they fit "
        "together, and say which you would quote to a student.",
        "The pooled slope is the hours' weight, plus the dummy's weight times the dummy's "
        "slope on the hours. A student has already chosen a course, so the comparison within "
        "a course is the relevant one, though it still does not prove a cause.",
        solve_a_reversal,
        {"hours": hours, "hard": hard, "mark": mark},
        {"pooled": "", "within": "", "dummy_on_hours": ""},
    )


def solve_a_reversal(hours: Array, hard: Array, mark: Array) -> Answer:
    within, dummy = linreg.ols({"hours": hours, "hard": hard}, mark).weights
    pooled, link = (linreg.ols(hours, column).weights[0] for column in (mark, hard))
    return {"pooled": pooled, "within": within, "dummy_weight": dummy, "dummy_on_hours": link}


def the_culprit(rng: Generator) -> Question:
    x = rng.uniform(10, 20, 20).round(1)
    y = (rng.uniform(1, 3) * x + rng.normal(0, 1.5, 20)).round(1)
    x[rng.integers(20)] += rng.integers(15, 25)
    return Question(
        "Find the culprit",
        "One value of `x` was mistyped. Fit a line, and find the row with the largest Cook's "
        "distance, that distance, and the slope without that row. What would you do before "
        "leaving it out of a real analysis?",
        "The row is far out in $x$ and off the others' trend, so it has both leverage and a "
        "residual. Look it up at its source: correct a slip, and otherwise report the fit "
        "with and without it.",
        solve_the_culprit,
        {"x": x, "y": y},
        {"row": "counting from 0", "distance": "", "slope_without": ""},
    )


def solve_the_culprit(x: Array, y: Array) -> Answer:
    distances = linreg.influence.cooks_distances(linreg.ols(x, y))
    row = int(np.argmax(distances))
    without = linreg.ols(np.delete(x, row), np.delete(y, row))
    return {"row": row, "distance": distances[row], "slope_without": without.weights[0]}


def a_funnel(rng: Generator) -> Question:
    x = rng.uniform(1, 10, 40).round(1)
    y = (3 + rng.uniform(1, 3) * x + rng.normal(0, 0.1 * x**2)).round(1)
    return Question(
        "A funnel",
        "The standard deviation of the noise is proportional to $x^2$. For a line, find the "
        "slope's classical standard error and its robust one (HC3). Then find the slope of "
        "the weighted fit that suits this noise. Which of the two slopes is more precise, and "
        "why?",
        "The variance is proportional to $x^4$, so the row weights are $1 / x^4$. Both slopes "
        "are right on average, but the weighted one leans on the quiet rows, and varies "
        "less.",
        solve_a_funnel,
        {"x": x, "y": y},
        {"classical": "", "robust": "", "weighted_slope": ""},
    )


def solve_a_funnel(x: Array, y: Array) -> Answer:
    fit = linreg.ols(x, y)
    return {
        "classical": linreg.stats.standard_errors(fit)[0],
        "robust": linreg.uneven.robust_standard_errors(fit, "HC3")[0],
        "weighted_slope": linreg.uneven.weighted_fit(x, y, 1 / x**4).weights[0],
    }


PROBLEMS = [a_reversal, the_culprit, a_funnel]
