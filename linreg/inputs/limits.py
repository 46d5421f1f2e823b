"""Check the sizes of tables, and arguments that are one number."""

import math
from typing import Any

import numpy as np

from linreg.inputs.messages import brief, is_number

MAX_COLUMNS = 5_000
MAX_ENTRIES = 200_000_000


def check_size(n: int, d: int, what: str) -> None:
    """Refuse a table of ``n`` rows and ``d`` columns if it is too large to work with."""
    if d > MAX_COLUMNS:
        count = f"{d:,}" if d < 10**30 else "more than 10^30"
        raise ValueError(f"{what} needs {count} columns; the limit is {MAX_COLUMNS:,}.")
    if n * d > MAX_ENTRIES:
        raise ValueError(
            f"{what} needs {n:,} rows × {d:,} columns = {n * d:,} numbers; "
            f"the limit is {MAX_ENTRIES:,}."
        )


def whole_number(value: Any, what: str, least: int = 0) -> int:
    """Return ``value`` as an int, provided that it is a whole number and at least ``least``."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{what} must be a whole number, at least {least}; got {brief(value)}.")
    return int(value)


def non_negative(value: Any, what: str) -> float:
    """Return ``value`` as a float, provided that it is finite and not negative."""
    if not (is_number(value) and 0 <= value < math.inf):
        raise ValueError(f"{what} must be a finite number, at least 0; got {brief(value)}.")
    return float(value)


def positive(value: Any, what: str) -> float:
    """Return ``value`` as a float, provided that it is finite and above 0."""
    if not (is_number(value) and 0 < value < math.inf):
        raise ValueError(f"{what} must be a positive number; got {brief(value)}.")
    return float(value)


def proportion(value: Any, what: str) -> float:
    """Return ``value`` as a float, provided that it lies strictly between 0 and 1."""
    if not (is_number(value) and 0 < value < 1):
        raise ValueError(f"{what} must lie strictly between 0 and 1; got {brief(value)}.")
    return float(value)
