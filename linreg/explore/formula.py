"""Arithmetic on a control's value, recorded so that Python and the browser can both carry it out.

With a slider `m` and an array `x`, the expression `m * x + 1` is a Formula. Python evaluates it for
the still picture, and `formula.js` for every frame after that. Anything harder than arithmetic is
computed beforehand for each position of a control, and looked up with `pick`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

# formula.js has the same table.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "power": np.power,
    "minimum": np.minimum,
    "hypot": np.hypot,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "mean": np.mean,
    "if_positive": lambda test, then, otherwise: then if test > 0 else otherwise,
    "join": lambda *parts: np.hstack(parts),
    # A slider widget may report 35 as 34.99999999999999.
    "first": lambda values, count: values[: round(count)],
    "pick": lambda table, index: table[round(index)],
}


class Formula:
    """An operation and its arguments, which are numbers, arrays or other formulas."""

    def __init__(self, operation: str, *arguments: Any) -> None:
        self.operation, self.arguments = operation, arguments

    def __add__(self, other: Any) -> "Formula":
        return Formula("add", self, other)

    def __sub__(self, other: Any) -> "Formula":
        return Formula("subtract", self, other)

    def __rsub__(self, other: Any) -> "Formula":
        return Formula("subtract", other, self)

    def __mul__(self, other: Any) -> "Formula":
        return Formula("multiply", self, other)

    def __truediv__(self, other: Any) -> "Formula":
        return Formula("divide", self, other)

    def __rtruediv__(self, other: Any) -> "Formula":
        return Formula("divide", other, self)

    def __pow__(self, other: Any) -> "Formula":
        return Formula("power", self, other)

    def __neg__(self) -> "Formula":
        return self * -1

    __radd__, __rmul__ = __add__, __mul__

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        """Record calls such as `np.sqrt(formula)` and `array * formula`."""
        known = method == "__call__" and ufunc.__name__ in OPERATIONS
        return Formula(ufunc.__name__, *inputs) if known else NotImplemented


def hypot(a: Any, b: Any) -> Formula:
    """√(a² + b²), without overflow."""
    return Formula("hypot", a, b)


def minimum(a: Any, b: Any) -> Formula:
    """The smaller of two values, entry by entry."""
    return Formula("minimum", a, b)


def mean(values: Any) -> Formula:
    """The mean of an array."""
    return Formula("mean", values)


def if_positive(test: Any, then: Any, otherwise: Any) -> Formula:
    """One value where `test` is above zero, another where it is not."""
    return Formula("if_positive", test, then, otherwise)


def join(*parts: Any) -> Formula:
    """Numbers and arrays laid end to end."""
    return Formula("join", *parts)


def first(values: Any, count: Any) -> Formula:
    """The first `count` entries of an array."""
    return Formula("first", values, count)


def pick(table: Any, *indexes: Any) -> Any:
    """The entry `table[i][j]…` of a nested table, at the values of controls that count from 0."""
    for index in indexes:
        if (getattr(index, "low", 0), getattr(index, "step", 1)) != (0, 1):
            raise ValueError(f"To pick by {index.name!r}, it must count 0, 1, 2, …: use Steps.")
        table = Formula("pick", table, index)
    return table


def evaluate(value: Any, state: Mapping[str, Any]) -> Any:
    """Return what a formula comes to when the controls have the values in `state`."""
    if not isinstance(value, Formula):
        return value
    if value.operation == "control":
        return state[value.arguments[0]]
    arguments = [evaluate(argument, state) for argument in value.arguments]
    with np.errstate(divide="ignore", invalid="ignore"):  # in the branch that is not taken
        return OPERATIONS[value.operation](*arguments)


class Program:
    """Formulas flattened for the browser into steps, each of which refers to earlier ones."""

    def __init__(self) -> None:
        self.steps: list[list[Any]] = []
        self._seen: list[Any] = []

    def add(self, value: Any) -> int:
        """Return the number of the step that computes `value`, adding it if it is new."""
        for number, seen in enumerate(self._seen):
            if seen is value:
                return number
        if not isinstance(value, Formula):
            step = ["constant", _plain(value)]
        elif value.operation == "control":
            step = ["control", *value.arguments]
        else:
            step = [value.operation, *map(self.add, value.arguments)]
        self.steps.append(step)
        self._seen.append(value)
        return len(self.steps) - 1


def _plain(value: Any) -> Any:
    """Turn arrays into lists. JSON has no infinity, so an overflow becomes the largest float."""
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    return np.nan_to_num(value, nan=np.finfo(float).max).tolist()
