"""Feature expansions and model averaging."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import StandardScaler

import linreg
from linreg import features, ols

x = np.linspace(-3, 3, 40)
TABLE = pd.DataFrame({"a": [1, 2], "b": [3, 5], "c": [7, 11]}, index=[8, 4])


@pytest.mark.parametrize(
    ("Phi", "y", "weights"),
    [
        (features.affine(x), -2 * x + 5, [-2, 5]),
        (features.polynomial(x, 3), x**3 - 2 * x + 5, [5, -2, 0, 1]),
        (
            features.trigonometric(x, 7),
            np.sin(x) + 2 * np.cos(3 * x) - 2 * np.sin(7 * x),
            [0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, -2, 0],
        ),
    ],
)
def test_a_fit_recovers_the_lectures_functions(Phi, y, weights):
    assert_allclose(ols(Phi, y, intercept=False).weights, weights, atol=1e-13)


@pytest.mark.parametrize(
    ("Phi", "names"),
    [
        (features.affine(TABLE), "a b c 1"),
        (features.polynomial(TABLE["a"], 3), "1 a a^2 a^3"),
        (features.polynomial(TABLE[["a"]], 0), "1"),
        (features.trigonometric(TABLE["a"], 2), "1 sin(a) cos(a) sin(2*a) cos(2*a)"),
        (features.interactions(TABLE), "a*b a*c b*c"),
        (features.interactions(TABLE, 3), "a*b*c"),
        (features.dummies(TABLE["b"])(TABLE["b"]), "b=5"),
        (features.standardiser(TABLE[["b", "a"]])(TABLE), "z(b) z(a)"),
    ],
)
def test_pandas_input_keeps_its_index_and_gets_readable_names(Phi, names):
    assert Phi.columns.tolist() == names.split()
    assert Phi.index.tolist() == [8, 4]


def test_integers_do_not_overflow():
    assert features.polynomial([2020], 7)[0, -1] == pytest.approx(2020**7, rel=1e-15)
    assert features.interactions(np.array([[100, 100]], np.int8)).tolist() == [[10_000]]


def test_the_interaction_of_binary_features_is_and():
    assert features.interactions([[0, 0], [0, 1], [1, 0], [1, 1]]).ravel().tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("expand", "message"),
    [
        (lambda: features.interactions(np.ones((2, 60)), 20), "4,191,844,505,805,495 .* 5,000"),
        (lambda: features.interactions(np.ones((2, 3)), 4), "at least 4 features"),
        (lambda: features.interactions([[1e200, 1e200]]), "too large"),
        (lambda: features.polynomial(x, 10**9), "limit is 5,000"),
        (lambda: features.polynomial(np.ones(10**6), 1000), "limit is 200,000,000"),
        (lambda: features.polynomial([2020], 100), "too large"),
        (lambda: features.polynomial(x, -1), "whole number"),
        (lambda: features.polynomial(x, 2.5), "whole number"),
        (lambda: features.polynomial(TABLE, 2), "one column"),
        (lambda: features.trigonometric(x, 10**9), "limit is 5,000"),
        (lambda: features.dummies(np.arange(6000)), "limit is 5,000"),
        (lambda: features.dummies(pd.Series(["a", None], name="g")), "'g' has a missing .* row 1"),
        (lambda: features.dummies(TABLE), "one column"),
        (lambda: features.dummies(["a", "b"])(["a", "c"]), "'c' .* not seen in training"),
        (lambda: features.uniform_average(0), "at least 1"),
    ],
)
def test_impossible_requests_are_refused(expand, message):
    with pytest.raises(ValueError, match=message):
        expand()


@pytest.mark.parametrize("drop_first", [True, False])
def test_dummies_agree_with_pandas(drop_first):
    train, test = linreg.load_mesquite()
    encode = features.dummies(train["Group"], drop_first)
    assert_array_equal(encode(test["Group"]), pd.get_dummies(test["Group"], drop_first=drop_first))
    assert_array_equal(encode(["MCD"]), [[1]] if drop_first else [[0, 1]])


def test_levels_are_in_their_natural_order():
    assert features.dummies([10, 9, 10]).levels == (9, 10)
    sizes = pd.Series(pd.Categorical(["L", "S"], categories=["S", "M", "L"]))
    assert features.dummies(sizes).levels == ("S", "L")


def test_the_standardiser_applies_training_statistics_like_scikit_learn():
    train, test = linreg.load_gpa()
    standardise, theirs = features.standardiser(train), StandardScaler().fit(train)
    assert_allclose([standardise.mean, standardise.scale], [theirs.mean_, theirs.scale_])
    assert_allclose(standardise(test.iloc[:, ::-1]), theirs.transform(test))
    assert_allclose(standardise(test.iloc[0]), theirs.transform(test)[:1])


def test_the_standardiser_on_hard_columns():
    X = np.array([[0.3, 1.7e12 - 1, 1e200, 1e-200], [0.1 + 0.2, 1.7e12 + 1, 3e200, 3e-200]])
    assert_allclose(features.standardiser(X)(X), [[0, -1, -1, -1], [0, 1, 1, 1]], atol=1e-14)


def best_by_trying_every_subset(P, y):
    errors = []
    for size in range(1, P.shape[1] + 1):
        for first, *others in itertools.combinations(range(P.shape[1]), size):
            D = P[:, others] - P[:, [first]]
            w = np.linalg.lstsq(D, y - P[:, first])[0]
            if (w >= 0).all() and w.sum() <= 1:
                errors.append(np.sum((P[:, first] + D @ w - y) ** 2))
    return min(errors)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.integers(0, 2**32 - 1), st.integers(1, 12), st.integers(1, 6), st.booleans())
def test_the_constrained_average_is_the_best_one(seed, n, M, repeat_models):
    rng = np.random.default_rng(seed)
    P, y = rng.normal(size=(n, M)) * 10 ** rng.uniform(-1, 1, M), 0.3 * rng.normal(size=n)
    P = P[:, rng.integers(M, size=M)] if repeat_models else P
    w = features.constrained_average(P, y)
    assert w.min() >= 0
    assert w.sum() == pytest.approx(1, abs=1e-14)
    assert linreg.sse(P @ w, y) == pytest.approx(best_by_trying_every_subset(P, y), 1e-10, 1e-20)


@pytest.mark.parametrize(("offset", "scale"), [(1.7e9, 1), (0, 1e200), (0, 1e-200)])
def test_the_constrained_average_ignores_origin_and_unit(offset, scale):
    P, y = np.array([[0, 4, 9], [0, 4, -9]]), np.array([1, 1])
    w = features.constrained_average(offset + scale * P, offset + scale * y)
    assert_allclose(w, [0.75, 0.25, 0], atol=1e-14)


def test_dummies_keep_capitals_apart_and_find_their_column_in_a_table():
    table = pd.DataFrame({"n": [1, 2, 3], "gene": ["AA", "Aa", "aa"]})
    assert features.dummies(table["gene"])(table).columns.tolist() == ["gene=Aa", "gene=aa"]


def test_rare_and_new_levels_are_pooled_only_on_request():
    pooled = features.dummies(list("zzzaaabc"), min_rows=3)
    assert (pooled.levels, pooled.rare) == (("a", "z", "other"), ("b", "c"))
    assert pooled(list("azbx")).tolist() == [[0, 0], [1, 0], [0, 1], [0, 1]]
    assert features.dummies(list("aaab"), min_rows=1)(["x"]).tolist() == [[0.25]]
