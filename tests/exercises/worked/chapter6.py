import numpy as np
from scipy import stats

from tests.exercises.worked.shared import (
    X,
    Y,
    affine,
)


def likelihood_by_hand():
    r = np.array([1, -2, 0, 2, -1])
    best = stats.norm.logpdf(r, scale=r.std()).sum()
    return [r @ r, len(r), r.var(), r.var(ddof=2), 5 - 2, -len(r) / 2, 2 * r.var(), best]


def where_to_measure():
    plans = np.array([[0, 2, 4, 6, 8, 10], [0, 0, 0, 10, 10, 10]])
    spreads = [np.linalg.inv(affine(x).T @ affine(x))[0, 0] ** 0.5 for x in plans]
    return [plans.mean(axis=1), 6 * plans.var(axis=1), plans[1].var(), spreads]


def copied_data():
    once, copied = stats.linregress(X, Y), stats.linregress(np.tile(X, 4), np.tile(Y, 4))
    assert np.isclose(once.slope, copied.slope)
    assert np.isclose(once.stderr / copied.stderr, 2, rtol=0.01)
    return [4]


def question_6_2():
    A = affine(np.random.default_rng(0).normal(size=(20, 4)))
    return [4 * np.trace(np.eye(20) - A @ np.linalg.pinv(A)) / 20, 4 * 19 / 20]


def question_6_6():
    return [stats.binom(200, level).mean() for level in (0.05, 0.05 / 200)]


def slope_test_by_hand():
    x, y = np.arange(4), np.array([1, 3, 2, 6])
    line = stats.linregress(x, y)
    sse = np.sum((line.slope * x + line.intercept - y) ** 2)
    t, spread = line.slope / line.stderr, stats.t(2).ppf([0.025, 0.975]) * line.stderr
    assert line.pvalue > 0.05
    return [sse / 2, 4 * x.var(), line.stderr, t, 4 * y.var(), t**2, line.slope + spread]
