"""What a formula can do. formula.js has the same table, and a test holds the two together."""

from collections.abc import Callable
from typing import Any

import numpy as np


def _in_floats(function: Callable[..., Any]) -> Callable[..., Any]:
    """The browser has one kind of number: true is 1, and whole numbers do not wrap round."""
    return lambda *values: function(*(np.asarray(value, float) for value in values)) * 1.0


def _of_a_column(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda values: function(np.asarray(values, float).ravel())


def _nearest(index: float) -> int:
    """A slider widget may report 35 as 34.99999999999999."""
    return int(np.floor(index + 0.5))


#: numpy's functions that work entry by entry.
ENTRYWISE = """
    add subtract multiply divide power remainder floor_divide minimum maximum hypot arctan2
    negative absolute sign square sqrt cbrt exp expm1 log log2 log10 log1p floor ceil rint
    sin cos tan arcsin arccos arctan sinh cosh tanh
    less less_equal greater greater_equal equal not_equal logical_and logical_or logical_not
""".split()  # noqa: SIM905

#: numpy's functions of a whole column.
OF_A_COLUMN = ["sum", "prod", "mean", "var", "std", "median", "min", "max", "cumsum", "sort"]

_OF_THE_KIT: dict[str, Any] = {
    "if_positive": lambda test, then, otherwise: then if test > 0 else otherwise,
    "list": lambda *entries: list(entries),
    "join": lambda *parts: np.hstack(parts),
    "first": lambda values, count: values[: _nearest(count)],
    "pick": lambda table, index: table[_nearest(index)],
    "take": lambda values, places: np.asarray(values)[np.asarray(places, int)],
    "reverse": lambda values: values[::-1],
}

OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: _in_floats(getattr(np, name)) for name in [*ENTRYWISE, "where", "matmul"]},
    **{name: _of_a_column(getattr(np, name)) for name in OF_A_COLUMN},
    **_OF_THE_KIT,
}
