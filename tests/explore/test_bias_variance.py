"""The bias and variance explorer, against a simulation and against what chapter 4 says of it."""

import numpy as np
import pytest
from numpy.polynomial import legendre
from pytest import approx

from linreg import explore
from linreg.explore.formula import evaluate


@pytest.fixture(scope="module")
def explorer():
    return explore.bias_variance()


def curves(explorer, label, **state):
    marks = [m for panel in explorer.panels for m in panel.marks if m.label == label]
    return np.array([[evaluate(m.data[c], state) for c in "xy"] for m in marks])


def wave(x):
    return np.sin(2 * np.pi * x)


@pytest.mark.parametrize(("size", "n"), [(0, 15), (1, 60)])
@pytest.mark.parametrize("degree", [0, 1, 3, 12])
def test_the_numbers_are_those_of_many_fresh_training_sets(explorer, size, n, degree):
    rng = np.random.default_rng(1)
    x, new = np.linspace(0, 1, n), (np.arange(200) + 0.5) / 200
    labels = wave(x)[:, None] + rng.normal(0, 0.3, (n, 10_000))
    fits = legendre.legval(2 * new - 1, legendre.legfit(2 * x - 1, labels, degree))
    new_labels = wave(new) + rng.normal(0, 0.3, fits.shape)
    assert explorer.values(size=size, degree=degree) == {
        "squared_bias": approx(np.mean((fits.mean(axis=0) - wave(new)) ** 2), abs=1e-3),
        "variance": approx(fits.var(axis=0).mean(), rel=0.05),
        "noise": approx(0.09),
        "mse": approx(np.mean((fits - new_labels) ** 2), rel=0.05),
    }


def test_lines_agree_and_are_wrong_while_high_degrees_are_right_only_on_average(explorer):
    def gaps(degree):
        ((x, average),) = curves(explorer, "average fit", size=0, degree=degree)
        fits = curves(explorer, "ten fits", size=0, degree=degree)[:, 1]
        assert len(fits) == 10
        return np.abs(average - wave(x)).max(), np.abs(fits - average).max(axis=1)

    bias, strays = gaps(1)
    assert bias > 0.6 and strays.max() < 0.4
    bias, strays = gaps(12)
    assert bias < 0.01 and strays.min() > 0.4


@pytest.mark.parametrize("degree", range(13))
def test_more_examples_lower_the_variance_and_hardly_move_the_bias(explorer, degree):
    few, many = (explorer.values(size=size, degree=degree) for size in (0, 1))
    assert many["variance"] < few["variance"] / 3
    assert many["squared_bias"] == approx(few["squared_bias"], abs=0.015)


def test_the_error_curve_stops_at_the_chosen_degree(explorer):
    ((x, y),) = curves(explorer, "expected MSE", size=1, degree=4)
    assert x.max() == 4
    assert y == approx([explorer.values(size=1, degree=k)["mse"] for k in x], abs=1e-4)
