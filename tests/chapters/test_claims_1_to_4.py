"""What chapters 1 to 4 say that the reader will see, or that a library does."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg
from linreg import algorithms, explore

MEASUREMENTS = ["Diam1", "Diam2", "TotHt", "CanHt", "Dens"]


def test_one_slider_alone_gains_almost_nothing():
    train, _ = linreg.load_gpa()
    line = explore.line(train["hs_gpa"], train["college_gpa"])
    start = line.values()
    tilted = min(line.values(slope=m)["rmse"] for m in np.arange(0, 1, 0.01))
    assert 0 < start["rmse"] - tilted < 0.05 * (start["rmse"] - start["best_rmse"])


def test_an_outlier_reverses_the_slope_at_the_edge_and_hardly_turns_it_in_the_middle():
    points = explore.drag_points()
    assert points.values(y7=0)["slope"] < 0 < points.values()["slope"]
    assert points.values(y4=10)["slope"] == approx(points.values()["slope"], rel=0.1)


@pytest.mark.parametrize(
    ("load", "columns", "label", "n"),
    [
        (linreg.load_gpa, ["hs_gpa"], "college_gpa", 750),
        (linreg.load_gpa, ["hs_gpa"], "college_gpa", 990),
        (linreg.load_mesquite, MEASUREMENTS, "LogLeafWt", 26),
    ],
)
def test_splitting_again_understates_the_spread_of_a_weight(load, columns, label, n):
    """Drawing with replacement stands in for fresh samples."""
    table, rng = pd.concat(load()), np.random.default_rng(0)
    A, b = np.c_[table[columns], np.ones(len(table))], table[label].to_numpy()

    def spread(replace):
        samples = (rng.choice(len(b), n, replace) for _ in range(1000))
        return np.std([np.linalg.lstsq(A[rows], b[rows])[0][0] for rows in samples])

    assert spread(False) / spread(True) == approx(np.sqrt(1 - n / len(b)), rel=0.15)


def test_numpy_usually_solves_dependent_equations_that_our_elimination_refuses():
    train, _ = linreg.load_mesquite()
    A, silent = np.c_[train[MEASUREMENTS], np.ones(len(train))], 0
    for mix in np.random.default_rng(0).uniform(0.1, 3, (200, 2)):
        system = algorithms.normal_equations(np.c_[A, A[:, :2] @ mix], train["LogLeafWt"])
        with pytest.raises(ValueError, match="round-off"):
            algorithms.gaussian_elimination(*system)
        with suppress(np.linalg.LinAlgError):
            np.linalg.solve(*system)
            silent += 1
    assert silent > 100


def test_weights_learned_on_the_training_examples_all_go_to_the_larger_model():
    rng = np.random.default_rng(0)
    x, y = rng.uniform(size=(2, 30))
    outputs = np.column_stack([np.polyval(np.polyfit(x, y, k), x) for k in (1, 7)])
    assert linreg.features.constrained_average(outputs, y) == approx([0, 1], abs=1e-6)
