"""Robust standard errors and weighted fits, against statsmodels, on the penguins."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.api import OLS, WLS

import linreg
from booktools.paths import ROOT
from linreg import uneven
from linreg.features import affine

BIRDS = linreg.load_penguins().dropna()
X, Y = BIRDS[["flipper_length_mm", "bill_depth_mm"]], BIRDS["body_mass_g"]
C = 1 / X["flipper_length_mm"] ** 4


def test_the_penguins_are_as_pandas_reads_their_file():
    pd.testing.assert_frame_equal(linreg.load_penguins(), pd.read_csv(ROOT / "data/penguins.csv"))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3"])
def test_robust_standard_errors(kind, intercept):
    theirs = getattr(OLS(Y, affine(X) if intercept else X).fit(), f"{kind}_se")
    assert_allclose(uneven.robust_standard_errors(linreg.ols(X, Y, intercept), kind), theirs)


@pytest.mark.parametrize("intercept", [True, False])
def test_weighted_fits(intercept):
    ours = uneven.weighted_fit(X.to_numpy(), Y, C[::-1], intercept)
    theirs = WLS(Y, affine(X) if intercept else X, C).fit()
    assert_allclose(ours.weights, theirs.params[:2])
    assert_allclose(ours.predict(X), theirs.fittedvalues)
    assert_allclose(ours.standard_errors, theirs.bse)


def test_offsets_scales_and_dependent_columns():
    flipper, depth = X.to_numpy().T
    A = np.column_stack([1e-30 * (flipper + 1e12), depth, depth + 2020, 0 * depth + 0.1])
    plain, weighted = OLS(Y, affine(X)).fit(), WLS(Y, affine(X), C).fit()
    ours = uneven.weighted_fit(A, Y, C)
    assert_allclose(ours.fitted, weighted.fittedvalues, rtol=1e-5)
    for errors, expected in (
        (uneven.robust_standard_errors(linreg.ols(A, Y)), plain.HC3_se),
        (ours.standard_errors, weighted.bse),
    ):
        assert errors[0] == pytest.approx(1e30 * expected.iloc[0], rel=1e-4)
        assert np.isinf(errors[1:4]).all()


def test_a_row_of_weight_zero_is_as_if_absent():
    ours, fewer = uneven.weighted_fit(X, Y, np.arange(333) >= 50), linreg.ols(X[50:], Y[50:])
    assert_allclose([*ours.weights, ours.intercept], [*fewer.weights, fewer.intercept])
    assert_allclose(ours.standard_errors, linreg.stats.standard_errors(fewer))


def test_a_wide_weighted_fit_is_exact_and_has_no_standard_errors():
    fit = uneven.weighted_fit(np.random.default_rng(0).normal(size=(3, 8)), [1, 2, 6], [1, 9, 2])
    assert_allclose(fit.residuals, 0, atol=1e-12)
    assert np.isnan(fit.standard_errors).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: uneven.weighted_fit(X, Y, -C), "at least 0"),
        (lambda: uneven.robust_standard_errors(linreg.ols(X, Y), "HC9"), "one of HC0"),
        (lambda: uneven.robust_standard_errors(linreg.ols([0, 0, 0, 1], [1, 2, 3, 4])), "Row 3"),
    ],
)
def test_impossible_arguments_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
