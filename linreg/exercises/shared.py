"""Fits and inputs that several checks use."""

import numpy as np

import linreg
from linreg.exercises.definition import Array

SIZES = ("Diam1", "Diam2", "TotHt")
MEASUREMENTS = (*SIZES, "CanHt", "Dens")


def with_ones(X: Array) -> Array:
    """Append the constant feature."""
    return np.column_stack([X, np.ones(len(X))])


def solve(A: Array, b: Array) -> Array:
    """Return the shortest least squares solution."""
    return np.linalg.lstsq(A, b)[0]


def residual(A: Array, b: Array) -> Array:
    """Return the part of `b` that is orthogonal to the columns of `A`."""
    return np.asarray(b - A @ solve(A, b))


def rms(errors: Array) -> float:
    """Return the root of the mean square."""
    return float(np.sqrt(np.mean(errors**2)))


def noise(*shape: int, seed: int = 0) -> Array:
    """Return the same standard normal numbers on every call."""
    return np.random.default_rng(seed).normal(size=shape)


def students() -> tuple[Array, Array]:
    """Return the high-school and college GPAs of the training students."""
    train, _ = linreg.gpa_arrays()
    return train["hs_gpa"], train["college_gpa"]


def bushes(columns: tuple[str, ...] = MEASUREMENTS, *, test: bool = False) -> tuple[Array, Array]:
    """Return the features and labels of the training bushes, or of the test bushes."""
    part = linreg.mesquite_arrays()[test]
    return np.column_stack([part[name] for name in columns]), part["LogLeafWt"]
