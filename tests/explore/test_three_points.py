"""The three points that chapters 5 and 6 work by hand, and the explorer that draws them."""

import itertools

import numpy as np
import pytest
import statsmodels.api as sm

from linreg import explore
from linreg.explore.formula import evaluate

A, B = np.array([[0, 1], [1, 1], [2, 1]]), np.array([1, 2, 6])
CORNERS = list(itertools.product([0, 6], repeat=3))


@pytest.fixture(scope="module")
def explorer():
    return explore.points_and_vectors()


def state(labels, around=22):
    return dict(zip(["y1", "y2", "y3"], labels, strict=True)) | {"around": around}


def drawn(explorer, kind, setting):
    """Return the coordinates of the vector picture's marks of one kind."""
    marks = [mark for mark in explorer.panels[1].marks if mark.kind == kind]
    return [{key: evaluate(value, setting) for key, value in m.data.items()} for m in marks]


def tips(explorer, setting):
    """Return where p and b fall on the page."""
    return np.array([np.ravel([a["x2"], a["y2"]]) for a in drawn(explorer, "arrow", setting)])


def test_the_numbers_worked_by_hand():
    fit = sm.OLS(B, A).fit()
    assert (A.T @ A).tolist() == [[5, 3], [3, 3]] and (A.T @ B).tolist() == [14, 9]
    assert fit.params == pytest.approx([2.5, 0.5])
    assert fit.resid == pytest.approx([0.5, -1, 0.5])
    assert (fit.scale, fit.centered_tss) == pytest.approx((1.5, 14))
    np.testing.assert_allclose(6 * A @ np.linalg.pinv(A), [[5, 2, -1], [2, 2, 2], [-1, 2, 5]])


def test_it_opens_on_the_worked_example(explorer):
    assert explorer.shown() == {"slope": "2.50", "intercept": "0.50", "sse": "1.50"}


@pytest.mark.parametrize("labels", [*CORNERS, (1, 3.5, 6), (4.5, 0.5, 2)])
def test_the_readouts_are_least_squares(explorer, labels):
    w, sse = np.linalg.lstsq(A, labels)[:2]
    assert list(explorer.values(**state(labels)).values()) == pytest.approx([*w, *sse], abs=1e-12)


def test_b_meets_p_when_the_points_are_on_a_line(explorer):
    p, b = tips(explorer, state((1, 3.5, 6)))
    assert p == pytest.approx(b)


@pytest.mark.parametrize("labels", [B, (0, 6, 0), (6, 1, 3)])
def test_edge_on_the_residual_has_its_true_length_and_a_right_angle(explorer, labels):
    setting = state(labels, around=0)
    p, b = tips(explorer, setting)
    (plane,) = drawn(explorer, "area", setting)
    assert (b - p) @ np.array([plane["x"], plane["y"]]) == pytest.approx(0, abs=1e-12)
    assert (b - p) @ (b - p) == pytest.approx(np.linalg.lstsq(A, labels)[1][0])


@pytest.mark.parametrize("around", [-10, 10, 30])
def test_the_vectors_stay_in_the_picture(explorer, around):
    x, y = np.vstack([tips(explorer, state(labels, around)) for labels in CORNERS]).T
    (left, right), (bottom, top) = explorer.panels[1].xlim, explorer.panels[1].ylim
    assert left < x.min() and x.max() < right and bottom < y.min() and y.max() < top
