"""The answer keys are right for whatever numbers are drawn, judged by other libraries."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.linalg import cond, matrix_rank, norm, pinv
from pytest import approx
from scipy import integrate, optimize, stats
from sklearn.linear_model import Lasso, Ridge

import linreg
from booktools.homework import notebooks, problems

PROBLEMS = {p.__name__: p for prefix in range(1, 11) for p in problems.of_chapter(prefix)}


def ols(X, y):
    return sm.OLS(y, sm.add_constant(X, prepend=False)).fit()


def rms(errors):
    return np.sqrt(np.mean(errors**2))


def slope(x, y):
    return np.polyfit(x, y, 1)[0]


def held_out(X, y, train, test):
    return rms(np.c_[X, X[:, 0] ** 0][test] @ ols(X[train], y[train]).params - y[test])


def descend(A, y, step, steps):
    """In closed form, the error shrinks by the same matrix at each step."""
    shrink = np.linalg.matrix_power(np.eye(A.shape[1]) - 2 * step * A.T @ A / len(y), steps)
    return pinv(A) @ y - shrink @ pinv(A) @ y


def choose_a_degree(x, y):
    errors = [np.polynomial.Chebyshev.fit(x[:25], y[:25], k)(x) - y for k in range(11)]
    k = np.argmin([rms(e[25:50]) for e in errors])
    return [k, rms(errors[k][50:])]


def two_slopes(dose, treated, growth):
    cold, warm = (np.polyfit(dose[treated == t], growth[treated == t], 1) for t in (0, 1))
    return [warm[0], np.polyval(warm - cold, 5)]


def many_solutions(A, b, new):
    ranks = [matrix_rank(np.vstack([A, row])) for row in new]
    assert sorted(ranks) == [2, 3]
    return [norm(pinv(A) @ b), ranks.index(2)]


def error_bars(x, y):
    fit = ols(x, y)
    return [fit.ssr / len(y), fit.scale, fit.bse[0], *fit.conf_int()[0]]


def diagnose(x, y):
    r = ols(x, y).resid
    return [stats.pearsonr(r, (x - 5) ** 2).statistic, stats.pearsonr(abs(r), x).statistic]


def enough_data(M, gap, d):
    n = np.arange(d + 2, 100_000)
    bound, risk = linreg.learning.hoeffding_bound(n, M, 1), linreg.learning.expected_risk(n, d)
    return [n[2 * bound <= gap][0], n[risk <= 1.1 + 1e-12][0]]


def two_risks(x, y, chance):
    def risk(w):
        return np.average((w * x - y) ** 2, weights=chance)

    (w,) = sm.OLS(y[:2], x[:2]).fit().params
    return [w, risk(w), risk(w) - optimize.minimize_scalar(risk).fun]


def best_line(low, high):
    nodes, weights = np.polynomial.legendre.leggauss(3)
    x = low + (nodes + 1) / 2 * (high - low)
    line = np.polyfit(x, x**2, 1, w=np.sqrt(weights))
    return [
        *line,
        integrate.quad(lambda t: (np.polyval(line, t) - t * t) ** 2, low, high)[0] / (high - low),
    ]


def shrink_by_hand(a, b, penalty):
    def lasso(penalty):
        return Lasso(penalty / 8, fit_intercept=False).fit(a[:, None], b).coef_[0]

    zero_at = penalty + lasso(penalty) / (lasso(penalty) - lasso(penalty + 1))
    return [
        Ridge(penalty, fit_intercept=False).fit(a[:, None], b).coef_[0],
        lasso(penalty),
        zero_at,
    ]


def choose_a_penalty(X, y):
    errors = {p: Ridge(p).fit(X[:15], y[:15]).predict(X) - y for p in (0.1, 1, 10, 100)}
    best = min(errors, key=lambda p: rms(errors[p][15:30]))
    return [best, rms(errors[best][30:]), held_out(X, y, slice(15), slice(30, None))]


def a_posterior(x, y, tau):
    w = np.linspace(-15, 15, 3001)
    density = stats.norm.pdf(w, 0, tau) * stats.norm.pdf(y, np.outer(w, x), 2).prod(axis=1)
    mean = np.average(w, weights=density)
    return [mean, np.average((w - mean) ** 2, weights=density) ** 0.5, x @ y / mean - x @ x]


def a_long_valley(x, y):
    A = np.c_[x, x**0]
    w = descend(A, y, len(y) / norm(A, 2) ** 2 / 2, 100)
    return [cond(A), rms(A @ w - y) ** 2, ols(x, y).ssr / len(y)]


def noisy_gradients(x, y):
    each = ((2 * x - y) ** 2 - y**2) / 2  # a central difference is exact for a quadratic
    return [each.mean(), each.std(), (each.var() / 16) ** 0.5]


def the_culprit(x, y):
    distances = ols(x, y).get_influence().cooks_distance[0]
    assert distances.argmax() == x.argmax()
    return [x.argmax(), distances.max(), slope(x[x < x.max()], y[x < x.max()])]


EXPECTED = {
    "receipts": lambda baskets, bills, new: [new @ pinv(baskets) @ bills],
    "line_by_hand": lambda x, y: [*np.polyfit(x, y, 1), ols(x, y).ssr],
    "beat_the_mean": lambda x, y: [
        slope(x[:40], y[:40]),
        held_out(x[:, None], y, slice(40), slice(40, None)),
        rms(y[:40].mean() - y[40:]),
    ],
    "one_slip": lambda x, y: [
        slope(x, y),
        *(slope(x, y + 20 * (x == x[i])) - slope(x, y) for i in (7, 3)),
    ],
    "solve_the_system": lambda X, y: ols(X, y).params,
    "held_fixed": lambda area, rooms, rent: [
        slope(rooms, rent),
        ols(np.c_[rooms, area], rent).params[0],
    ],
    "useless_features": lambda X, y: [
        held_out(X[:, :d], y, slice(15), rows)
        for rows in (slice(15), slice(15, None))
        for d in (1, 8)
    ],
    "power_law": lambda length, mass: [k := slope(np.log(length), np.log(mass)), 2**k],
    "a_projection": lambda A, b: [
        norm(A @ pinv(A) @ b) ** 2,
        sm.OLS(b, A).fit().ssr,
        A[0] @ pinv(A)[:, 0],
    ],
    "two_thermometers": lambda A, b: [cond(A), norm(pinv(A)[:, 0]), norm(A @ pinv(A)[:, 0])],
    "worth_adding": lambda X, y: ols(X, y).compare_f_test(ols(X[:, 0], y))[:2],
    "two_steps": lambda x, y: [
        *(descend(x[:, None], y, 0.02, t)[0] for t in (1, 2)),
        4 / norm(x) ** 2,
    ],
    "a_reversal": lambda hours, hard, mark: [
        slope(hours, mark),
        ols(np.c_[hours, hard], mark).params[0],
        slope(hours, hard),
    ],
    "a_funnel": lambda x, y: [
        ols(x, y).bse[0],
        ols(x, y).HC3_se[0],
        np.polyfit(x, y, 1, w=x**-2)[0],
    ],
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_key_is_right(name):
    expected = EXPECTED.get(name) or globals()[name]
    for seed in range(10):
        question, seen = PROBLEMS[name](np.random.default_rng(seed)), {}
        exec(notebooks.data_code(question), {"np": np}, seen)  # what the student is given
        answer = question.solve(**question.data)
        ours = [answer[ask] for ask in question.asks]
        assert ours == approx(list(expected(**seen)), rel=1e-5, abs=1e-8)


def test_every_chapter_from_the_second_has_three_problems():
    assert min(len(problems.of_chapter(prefix)) for prefix in range(2, 11)) >= 3


@pytest.mark.parametrize("seed", range(10))
def test_the_fault_that_the_key_names_is_the_one_in_the_data(seed):
    question = problems.draw(seed)[8]
    (bend, funnel), r = diagnose(**question.data), ols(*question.data.values()).resid
    seen = {
        "curved": bend > 0.6,
        "uneven": funnel > 0.33,
        "not normal": np.mean(abs(r) < r.std() / 2) < 0.1,  # 38% of normal noise lies there
    }
    assert seen == {fault: fault in question.method for fault in seen}


def test_a_seed_gives_the_set_that_instructors_already_have():
    """The last problem's numbers depend on every draw before them."""
    questions = problems.draw(1)
    assert list(questions[1].data["y"]) == [5, 7, 13, 13, 17]
    assert questions[9].data == {"M": 3000, "gap": 0.07, "d": 38}
    assert questions[9].data != problems.draw(2)[9].data
