"""What chapter 6 tells its reader to see in the real data."""

import numpy as np
import pytest

import linreg
from linreg import influence, stats

BUSHES, STUDENTS = linreg.load_mesquite()[0], linreg.load_gpa()[0]
VOLUME, MASS = np.log10(BUSHES["Diam1"] * BUSHES["Diam2"] * BUSHES["TotHt"]), BUSHES["LogLeafWt"]
MCD = BUSHES["Group"] == "MCD"


def test_the_diagnostics_letter_no_student_and_no_bush():
    plane = linreg.ols(STUDENTS[["sat", "hs_gpa"]], STUDENTS["college_gpa"])
    assert len(influence.wild_rows(plane)) == 0
    assert len(influence.wild_rows(linreg.ols(VOLUME, MASS))) == 0


def test_the_mcd_bushes_tend_to_be_the_smaller():
    assert VOLUME[MCD].mean() < VOLUME[~MCD].mean()


def test_the_group_and_its_interaction_fall_on_opposite_sides_of_the_level():
    X = np.column_stack([VOLUME, MCD, VOLUME * MCD])
    line, grouped, crossed = (linreg.ols(X[:, :k], MASS) for k in (1, 2, 3))
    assert 0.04 < stats.f_test(line, grouped).p < 0.05
    assert stats.f_test(grouped, crossed).p == pytest.approx(0.061, abs=5e-4)
