import numpy as np
import statsmodels.api as sm

from tests.exercises.worked.shared import affine, fit, slope


def question_10_1():
    x = np.arange(5.0)
    z = 2 * x + (x - 2) ** 2
    return [slope(x, 3 * x - 4 * z), 3 + 4 * 2, 4 * 2]


def read_interaction():
    a, b = np.polynomial.Polynomial([10, 4]), np.polynomial.Polynomial([10 - 12, 4 + 3])
    assert ((b - a)(np.arange(5, 10)) > 0).all()
    return [b.coef[1], b(6), (b - a).roots()]


def cook_by_hand():
    A, y = affine([0, 1, 2]), np.array([1, 2, 6])
    theirs = sm.OLS(y, A).fit()
    h, distances = theirs.get_influence().hat_matrix_diag, theirs.get_influence().cooks_distance[0]
    w, _ = fit(A[1:], y[1:])
    moves = theirs.fittedvalues - A @ w
    factors = [*(h / (1 - h) ** 2)[:2], theirs.resid[1] ** 2 / (2 * theirs.scale)]
    return [theirs.fittedvalues, theirs.resid[:2], factors, distances[:2], w, moves, moves @ moves]


def centre_first():
    x, z, y = np.arange(8.0), np.arange(8) % 2, np.random.default_rng(0).normal(size=8)
    (theta, v, w, u), new = (fit(np.c_[x**0, z, t, t * z], y)[0] for t in (x, x - 3))
    assert np.allclose(new, [theta + 3 * w, v + 3 * u, w, u])
    return []
