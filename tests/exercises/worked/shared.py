"""Data and fits that several chapters' worked numbers use."""

import numpy as np
from scipy import integrate

import linreg

GPA, GPA_TEST = linreg.gpa_arrays()
X, Y = GPA["hs_gpa"], GPA["college_gpa"]


def fit(A, b):
    """Return the shortest least squares weights and the residuals."""
    A, b = np.array(A, dtype=float), np.array(b, dtype=float)
    w = np.linalg.lstsq(A, b)[0]
    return w, b - A @ w


def affine(x):
    return np.column_stack([x, np.ones(len(x))])


def slope(x, y):
    return np.polyfit(x, y, 1)[0]


def sample():
    rng = np.random.default_rng(0)
    return affine(rng.normal(size=(9, 2))), rng.normal(size=9), rng.normal(size=9)


def expect(function, low=0):
    return integrate.quad(function, low, low + 1)[0]


def best_line_for_square(low):
    moment = [expect(lambda x, k=k: x**k, low) for k in range(4)]
    return np.linalg.solve([[moment[2], moment[1]], [moment[1], 1]], [moment[3], moment[2]])
