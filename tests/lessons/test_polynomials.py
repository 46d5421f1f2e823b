"""Polynomial fits of every degree, held to exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.polynomials import fit_polynomials

STEPS = np.arange(21.0)
DESIGNS = {
    "even": STEPS,
    "offset": 1.7e12 + STEPS,
    "huge": 2.0**600 * STEPS,
    "tiny": 2.0**-600 * STEPS,
    "repeated": np.repeat(STEPS[:12], [1, 5, 2, 1] * 3),
    "clustered": np.concatenate([STEPS[:8], 2**40 + STEPS[:8]]) / 2**40,
    "geometric": 4 ** STEPS[:15],
    "outlier": np.append(STEPS[:15], 1e9),
}


def exact_predictions(x, y, points, max_degree):
    """Project on the orthogonal polynomials of the three-term recurrence, in fractions."""
    n, fractions = len(x), np.vectorize(Fraction, otypes=[object])
    t, y = fractions(np.concatenate([x, points])), fractions(y)
    before, p, fit, rows = 0 * t, t**0, 0 * t, []
    for degree in range(max_degree + 1):
        square = p[:n] @ p[:n]
        fit = fit + p * (p[:n] @ y / square)
        rows.append(fit.astype(float))
        back = square / (before[:n] @ before[:n]) if degree else 0
        before, p = p, (t - (t * p)[:n] @ p[:n] / square) * p - back * before
    return np.hsplit(np.array(rows), [n])


@pytest.mark.parametrize("design", DESIGNS)
def test_every_degree_is_right_up_to_interpolation(design):
    x = DESIGNS[design]
    y = np.random.default_rng(0).integers(-50, 50, len(x)).astype(float)
    distinct = np.unique(x)
    between, top = (distinct[1:] + distinct[:-1]) / 2, len(distinct) - 1
    on_data, off_data = exact_predictions(x, y, between, top)
    fits = fit_polynomials(x, y, top)
    assert_allclose(fits(x), on_data, atol=1e-9)
    assert_allclose(fits(between), off_data, rtol=1e-9, atol=1e-9)
    assert_allclose(fits.training_rmse, np.sqrt(np.mean((on_data - y) ** 2, axis=1)), atol=1e-10)
    assert (np.diff(fits.training_rmse) <= 0).all()
    assert (fits.training_rmse[-1] == 0) == (len(distinct) == len(x))


def test_many_rows_agree_with_numpy():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 100_000)
    y, grid = np.sin(9 * x) + rng.normal(size=len(x)), np.linspace(-1, 1, 9)
    fits = fit_polynomials(x, y, 20)
    for degree in (0, 7, 20):
        theirs = np.polynomial.Legendre.fit(x, y, degree)
        assert_allclose(fits(grid)[degree], theirs(grid), atol=1e-10)
        assert fits.training_rmse[degree] == pytest.approx(linreg.rmse(theirs(x), y))


def test_degrees_past_interpolation_repeat_it():
    assert_allclose(fit_polynomials([0, 0, 1], [0, 2, 4], 3)([2]).ravel(), [2, 7, 7, 7])
    assert_allclose(fit_polynomials([3, 3, 3], [1, 2, 6], 1)([0]).ravel(), [3, 3])


def test_the_degree_is_limited():
    with pytest.raises(ValueError, match="limit is 100"):
        fit_polynomials([1, 2], [1, 2], 101)
