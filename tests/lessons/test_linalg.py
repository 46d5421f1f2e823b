"""Projection, rank, null space, shortest solution, condition number and ridge."""

from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import linreg
from linreg import features, linalg
from linreg.algorithms import gaussian_elimination


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.integers(0, 2**32 - 1), *[st.integers(1, 6)] * 3, st.sampled_from([0, 1, -3]))
def test_agrees_with_scipy_at_every_rank(seed, n, d, k, constant):
    rng = np.random.default_rng(seed)
    A = rng.integers(-3, 4, (n, k)) @ rng.integers(-3, 4, (k, d))
    A = np.insert(A, rng.integers(d + 1), constant, axis=1) if constant else A
    b = rng.normal(size=n)
    w, N = scipy.linalg.pinv(A, rtol=1e-10) @ b, scipy.linalg.null_space(A, rcond=1e-10)
    assert linalg.rank(A) == A.shape[1] - N.shape[1]
    assert_allclose(linalg.shortest_solution(A, b), w, atol=1e-9)
    assert_allclose(linalg.project(A, b), [A @ w, b - A @ w], atol=1e-9)
    ours = linalg.null_space(A)
    assert_allclose(ours @ ours.T, N @ N.T, atol=1e-9)
    assert_allclose(linalg.condition_number(A), np.inf if N.size else np.linalg.cond(A))


def test_a_column_in_tiny_units_is_neither_lost_nor_mixed_up():
    u, v = np.random.default_rng(0).normal(size=(2, 10))
    A = np.column_stack([1e-20 * u, v, v])
    assert linalg.rank(A) == 2
    assert_allclose(linalg.null_space(A).ravel(), [0, 0.5**0.5, -(0.5**0.5)])
    assert_allclose(linalg.shortest_solution(A, u + 2 * v), [1e20, 1, 1])


def test_the_normal_equations_square_the_condition_number():
    A = features.polynomial(np.linspace(0, 1, 20), 4)
    assert linalg.condition_number(A.T @ A) == pytest.approx(linalg.condition_number(A) ** 2)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [0, 0.1, 1e4])
def test_ridge_agrees_with_scikit_learn(penalty, intercept):
    train, test = linreg.load_gpa()
    X, y = train[["sat", "hs_gpa"]], train["college_gpa"]
    ours = linalg.ridge(X, y, penalty, intercept)
    theirs = Ridge(penalty, fit_intercept=intercept).fit(X, y)
    assert_allclose([*ours.weights, ours.intercept], [*theirs.coef_, theirs.intercept_])
    assert_allclose(ours.predict(test), theirs.predict(test[X.columns]))


def test_ridge_depends_on_the_unit_but_not_the_origin():
    x, y = np.array([-1, 1]), [1, 5]
    assert_allclose(linalg.ridge(1.7e12 + x, y, 2).predict(1.7e12 + x), [2, 4])
    assert_allclose(linalg.ridge(2 * x, y, 2).predict(2 * x), [1.4, 4.6])


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="penalty"):
        linalg.ridge([1, 2], [1, 2], -1)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(4, 9), (9, 4), (5, 5)])
@pytest.mark.parametrize("penalty", [1e-4, 1, 1e30])
def test_ridge_is_right_on_columns_of_any_scale(shape, penalty, intercept):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) * 10.0 ** rng.integers(-8, 9, shape[1])
    y, exact = rng.normal(size=len(X)), np.vectorize(Fraction, otypes=[object])
    C, c = (v - v.mean(axis=0) if intercept else v for v in (exact(X), exact(y)))
    w = gaussian_elimination(C.T @ C + exact(penalty * np.eye(shape[1])), C.T @ c).astype(float)
    fit = linalg.ridge(X, y, penalty, intercept)
    assert_allclose(fit.weights, w, rtol=1e-7)
    assert_allclose(fit.fitted + fit.residuals, y)
    assert_allclose(fit.predict(X), X @ fit.weights + fit.intercept, atol=1e-9)


@pytest.mark.parametrize("rank", [12, 30])
@pytest.mark.parametrize("constant", [False, True])
def test_wide_matrices(rank, constant):
    rng = np.random.default_rng(0)
    A, b = rng.normal(size=(30, rank)) @ rng.normal(size=(rank, 200)), rng.normal(size=30)
    A = features.affine(A) if constant else A
    assert_allclose(linalg.shortest_solution(A, b), scipy.linalg.pinv(A) @ b, atol=1e-12)
    ours, theirs = linalg.null_space(A), scipy.linalg.null_space(A)
    assert_allclose(ours @ ours.T, theirs @ theirs.T, atol=1e-12)
    assert_allclose(
        linalg.ridge(A, b, 3).weights, Ridge(3, solver="svd").fit(A, b).coef_, atol=1e-12
    )


@pytest.mark.parametrize("scale", [1, 1e6, 1e8, 1e12])
def test_ridge_shares_a_weight_between_equal_columns_of_any_size(scale):
    x, y = scale * np.array([1, 2, 4, 7, 11.0]), np.array([1, 3, 2, 5, 4])
    dx = x - x.mean()
    expected = [dx @ y / (2 * dx @ dx + 1e-6)] * 2 + [0]
    assert_allclose(linalg.ridge(np.c_[x, x, 0 * x + scale / 3], y, 1e-6).weights, expected)
    assert linalg.ridge([3, 3], [1, 2], 1).weights.tolist() == [0]
