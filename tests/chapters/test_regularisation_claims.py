"""Chapter 8's statements, on data that the chapter does not use."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize
from sklearn.linear_model import Lasso, Ridge

import linreg


def centred_data(n, d):
    rng = np.random.default_rng(n + d)
    A = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
    b = A[:, 0] * 2 - A[:, 1] + rng.normal(size=n)
    return A - A.mean(axis=0), b - b.mean()


def ridge(A, b, penalty):
    return np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ b)


@pytest.mark.parametrize("shape", [(12, 4), (5, 9)])
def test_ridge_is_stacked_least_squares_and_shrinks_each_singular_direction(shape):
    A, b = centred_data(*shape)
    d, k = shape[1], np.linalg.matrix_rank(A)
    stacked = np.linalg.lstsq(np.r_[A, 3**0.5 * np.eye(d)], np.r_[b, np.zeros(d)])[0]
    assert stacked == pytest.approx(ridge(A, b, 3))
    U, s, Vt = np.linalg.svd(A)
    terms = (b @ U[:, :k] / s[:k])[:, None] * Vt[:k]
    assert s[:k] ** 2 / (s[:k] ** 2 + 3) @ terms == pytest.approx(stacked)
    assert terms.sum(axis=0) == pytest.approx(np.linalg.lstsq(A, b)[0])


@pytest.mark.parametrize("size", [0.1, 1, 30])
def test_the_expected_error_of_ridge_and_the_range_in_which_it_beats_ols(size):
    A, _ = centred_data(12, 4)
    w, variance = size * np.array([1, -2, 0, 3]), 2.5
    _, s, Vt = np.linalg.svd(A)

    def expected(penalty):
        G = ridge(A, np.eye(12), penalty)
        return np.sum((G @ A @ w - w) ** 2) + variance * np.sum(G**2)

    for penalty in np.array([0.01, 0.5, 1]) * variance / (w @ w):
        terms = (penalty**2 * (Vt @ w) ** 2 + variance * s**2) / (s**2 + penalty) ** 2
        assert terms.sum() == pytest.approx(expected(penalty))
        assert expected(penalty) < expected(0)


@pytest.mark.parametrize("penalty", [1, 8, 30])
def test_the_lassos_conditions_hold_at_a_minimum_found_another_way(penalty):
    A, b = centred_data(12, 4)
    both = np.c_[A, -A]  # w is the difference of two vectors that are not negative

    def objective(v):
        errors = both @ v - b
        return errors @ errors + penalty * v.sum(), 2 * errors @ both + penalty

    v = optimize.minimize(objective, np.zeros(8), jac=True, bounds=[(0, None)] * 8, tol=1e-14).x
    w = v[:4] - v[4:]
    c, kept = A.T @ (b - A @ w), abs(w) > 1e-6
    assert kept.any()
    assert c[kept] == pytest.approx(penalty / 2 * np.sign(w[kept]), abs=1e-4)
    assert (abs(c[~kept]) <= penalty / 2).all()


@pytest.mark.parametrize("shape", [(12, 4), (5, 9)])
def test_leaving_one_out_divides_the_residual(shape):
    A, b = centred_data(*shape)
    y, H = b + 7, 1 / len(b) + A @ ridge(A, np.eye(len(b)), 2)
    fits = [Ridge(2).fit(np.delete(A, i, 0), np.delete(y, i)) for i in range(len(y))]
    q = [fit.predict(A)[i] for i, fit in enumerate(fits)]
    assert (1 - np.diag(H)) * (y - q) == pytest.approx(y - H @ y)


@pytest.mark.parametrize("tau", [0.3, 0.5, 2])
def test_the_posterior_modes_of_the_three_points(tau):
    a, b, w = np.array([-1, 0, 1]), np.array([-2, -1, 3]), np.linspace(-1, 3, 4001)
    log_likelihood = -np.sum((np.outer(w, a) - b) ** 2, axis=1) / (2 * 3)
    for log_prior, fit in [
        (-(w**2) / (2 * tau**2), linreg.ridge(a, b, 3 / tau**2)),
        (-abs(w) / tau, linreg.lasso(a, b, 2 * 3 / tau)),
    ]:
        assert w[np.argmax(log_prior + log_likelihood)] == pytest.approx(fit.weights[0], abs=1e-3)


def test_the_table_of_other_libraries_penalties():
    A, b = centred_data(12, 4)
    A, b = np.c_[A, np.ones(12)], b + 7  # a constant column, which is penalised like any other
    ours = [method(A, b, 6, intercept=False).weights for method in (linreg.ridge, linreg.lasso)]
    theirs = Ridge(6, fit_intercept=False), Lasso(6 / 24, fit_intercept=False, tol=1e-10)
    for w, model, alpha, share in zip(ours, theirs, (6 / 12, 6 / 24), (0, 1), strict=True):
        assert model.fit(A, b).coef_ == pytest.approx(w, abs=1e-6)
        fitted = sm.OLS(b, A).fit_regularized(alpha=alpha, L1_wt=share)
        assert fitted.params == pytest.approx(w, abs=1e-4)
