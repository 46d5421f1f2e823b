"""The solver, held to exact rational arithmetic on the same floats."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from linreg import ols
from linreg.algorithms import gaussian_elimination
from linreg.features import affine, polynomial
from linreg.solver.arithmetic import leading_bits

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)
seeds = st.integers(0, 2**32 - 1)
fractions = np.vectorize(Fraction, otypes=[object])


def exact(X, y, intercept=True):
    """Return the weights, then the intercept, from the normal equations in fractions."""
    A = fractions(np.column_stack([X, np.ones(len(y))]) if intercept else X)
    return gaussian_elimination(A.T @ A, A.T @ fractions(y)).astype(float)


def parameters(fit):
    return np.append(fit.weights, fit.intercept) if fit.has_intercept else fit.weights


@quick
@given(seeds, st.integers(1, 5), st.booleans(), st.integers(0, 10), st.integers(0, 100))
def test_weights_are_right_at_any_scale_and_offset(seed, d, intercept, offset, scale):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(d + 8, d))
    X = (Z + 10 ** rng.uniform(0, offset, d)) * 10 ** rng.uniform(-scale, scale, d)
    y = Z @ rng.uniform(1, 2, d) + 0.1 * rng.normal(size=len(Z))
    fit = ols(X, y, intercept)
    assert fit.unique
    assert_allclose(parameters(fit), exact(X, y, intercept), rtol=1e-11)


@quick
@given(seeds, st.integers(3, 11), st.sampled_from([0, 1e-6, 1, 1e4]))
def test_nearly_dependent_columns_lose_no_more_than_a_few_digits(seed, closeness, noise):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, 1)) + 10.0**-closeness * rng.normal(size=(20, 3))
    y = X @ [1, 2, 3] + 4 + noise * rng.normal(size=20)
    expected = exact(X, y)
    # Plain QR would be wrong by 1e-16 × 10^closeness, or more.
    tolerance = max(1e-14, 1e-20 * 10**closeness) * abs(expected).max()
    assert_allclose(parameters(ols(X, y)), expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("intercept", [True, False])
def test_a_tenth_degree_polynomial_far_from_zero_has_full_rank(intercept):
    rng = np.random.default_rng(0)
    x = rng.uniform(-9, -3, 80)
    X, y = polynomial(x, 10)[:, int(intercept) :], np.sin(x) + 0.01 * rng.normal(size=80)
    fit = ols(X, y, intercept)
    assert fit.rank == 11
    assert_allclose(parameters(fit), exact(X, y, intercept), rtol=1e-11)


def test_a_huge_residual_does_not_disturb_the_weights():
    x = np.arange(15.0)
    # Sixth differences vanish on every polynomial of degree 5, so this is orthogonal to them all.
    residual = 1e6 * np.convolve([1, -6, 15, -20, 15, -6, 1], [3, 1, -4, 1, 5, -9, 2, 6, -5])
    A = polynomial(x, 5)
    assert_allclose(ols(A, A.sum(axis=1) + residual, intercept=False).weights, 1, rtol=1e-14)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("n", [4096, 4097, 9000])
def test_rows_in_several_blocks_give_the_exact_answer(n, intercept):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, 1)) + 1e-6 * rng.normal(size=(n, 2)) + 500
    y = rng.normal(size=n)
    fit = ols(X, y, intercept)
    expected = exact(X, y, intercept)
    # The condition number is 1e9 without centring. The intercept is a difference of terms near 1e6.
    assert_allclose(fit.weights, expected[:2], rtol=1e-12 if intercept else 1e-9)
    assert fit.intercept == pytest.approx(expected[2] if intercept else 0, abs=1e-8)
    assert_allclose(fit.fitted, X @ fit.weights + fit.intercept, atol=1e-7)


def test_one_distant_row_among_offset_ones():
    rng = np.random.default_rng(1)
    x, y = 1e9 + rng.normal(size=200), rng.normal(size=200)
    x[101] = 0.1
    assert_allclose(parameters(ols(x, y)), exact(x, y), rtol=1e-11)


@quick
@given(seeds, st.integers(1, 4), st.integers(1, 3), st.integers(0, 8), st.integers(6, 300))
def test_columns_computed_from_others_add_nothing_to_the_rank(seed, d, extra, offset, n):
    rng = np.random.default_rng(seed)
    Z, y = rng.normal(size=(n, d)), rng.normal(size=n)
    copies = Z @ rng.normal(size=(d, extra)) + 10 ** rng.uniform(0, offset, extra)
    X = np.column_stack([Z, copies]) * 10 ** rng.uniform(-8, 8, d + extra)
    fit = ols(X, y)
    assert (fit.rank, fit.unique) == (d + 1, False)
    assert_allclose(fit.fitted, affine(Z) @ exact(Z, y), atol=1e-4)


@quick
@given(seeds, st.integers(2, 6), st.integers(0, 4))
def test_ties_go_to_the_shortest_weights_in_standardised_columns(seed, n, extra):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, n + extra)) * 10 ** rng.uniform(-6, 6, n + extra)
    y, sd = rng.normal(size=n), X.std(axis=0)
    expected = np.linalg.pinv((X - X.mean(axis=0)) / sd, rcond=1e-9) @ (y - y.mean())
    assert_allclose(ols(X, y).weights * sd, expected, atol=1e-8)


def test_dummies_on_many_rows_are_still_seen_to_be_dependent():
    group = np.arange(300_000) % 3
    fit = ols(0.1 * np.eye(3)[group], group)
    assert fit.rank == 3
    assert_allclose(fit.fitted[:3], [0, 1, 2], atol=1e-12)


@quick
@given(seeds, st.integers(1, 3000))
def test_leading_bits_multiply_without_round_off(seed, n):
    rng = np.random.default_rng(seed)
    u, v = rng.uniform(1, 2, (2, n)) * 10 ** rng.uniform(-20, 20, (2, 1))
    u_high, v_high = leading_bits(u), leading_bits(v)
    assert Fraction(u_high @ v_high) == fractions(u_high) @ fractions(v_high)
    assert_allclose(u_high, u, atol=2**-26 * np.linalg.norm(u), rtol=0)


@pytest.mark.parametrize("offset", [0, 2000])
def test_a_fit_needs_less_memory_than_its_features(offset):
    rng = np.random.default_rng(0)
    X, y = rng.normal(offset, size=(100_000, 20)), rng.normal(size=100_000)
    tracemalloc.start()
    ols(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@quick
@given(seeds, st.integers(0, 6), st.sampled_from([20, 45, 200]), st.booleans())
def test_many_columns_with_repeats_and_constants_anywhere(seed, offset, n, intercept):
    rng = np.random.default_rng(seed)
    Z, y = rng.normal(size=(n, 40)), rng.normal(size=n)
    copies = Z[:, :5] @ rng.normal(size=(5, 3)) + 10 ** rng.uniform(0, offset, 3)
    X = np.column_stack([Z, copies, np.full(n, 7), np.zeros(n)]) * 10 ** rng.uniform(-8, 8, 45)
    order = rng.permutation(45)
    fit, varies = ols(X[:, order], y, intercept), order < 43
    assert fit.rank == min(n, 41)
    C = X[:, order[varies]] - X[:, order[varies]].mean(axis=0)
    expected = np.linalg.pinv(C / C.std(axis=0), rcond=1e-7) @ (y - y.mean())
    assert_allclose(fit.weights[varies] * C.std(axis=0), expected, atol=1e-6)
    if n > 41:
        assert (fit.solution.determined()[:45] == ((order >= 5) & (order < 40))).all()
