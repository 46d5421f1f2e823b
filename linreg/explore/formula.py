"""Arithmetic on a control's value, recorded so that Python and the browser can both carry it out.

With a slider `m` and an array `x`, the expression `m * x + 1` is a Formula. Python evaluates it for
the still picture, and `formula.js` for every frame after that. Anything harder than arithmetic is
computed beforehand for each position of a control, and looked up with `pick`.
"""

import inspect
import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from linreg import inputs
from linreg.explore.operations import ENTRYWISE, OF_A_COLUMN, OPERATIONS
from linreg.plots.columns import Moving, shared_rows

_PICK = "compute a table with one entry for each position of a Steps control, and use pick"


def _operator(name: str, reflected: bool = False) -> Callable[..., "Formula"]:
    return lambda *values: Formula(name, *(values[::-1] if reflected else values))


def _of_a_column(name: str) -> Callable[..., "Formula"]:
    return lambda values: Formula(name, values)


def _method(name: str) -> Callable[..., Any]:
    def method(self: "Formula", *values: Any, **options: Any) -> Any:
        if name in ("var", "std") and self.rows is not None:
            raise TypeError(f"pandas divides by n − 1 and numpy by n. For n, write np.{name}(…).")
        return _numpy(name, [self, *values], options)

    return method


def _both_ways(name: str) -> tuple[Callable[..., "Formula"], Callable[..., "Formula"]]:
    return _operator(name), _operator(name, reflected=True)


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise TypeError(f"A control's value is not known until the reader sets it, so {message}.")

    return refuse


class Formula(Moving):
    """An operation and its arguments, which are numbers, arrays or other formulas.

    Attributes
    ----------
    start : number, string or array
        What the formula comes to before the reader moves anything.
    """

    __pandas_priority__ = 5000  # so that `series * formula` is recorded too

    def __init__(self, operation: str, *arguments: Any) -> None:
        entrywise = operation in ENTRYWISE or operation == "where"
        numeric = entrywise or operation in (*OF_A_COLUMN, "matmul")
        if entrywise:
            self.rows = shared_rows(arguments)
        elif operation == "matmul" and np.ndim(_start(Formula.of(arguments[0]))) == 2:
            self.rows = shared_rows(arguments[:1])
        elif operation == "matmul":
            shared_rows(arguments)
        self.operation: str = operation
        self.arguments = [_constant(Formula.of(argument), numeric) for argument in arguments]
        starts = [_start(argument) for argument in self.arguments]
        if numeric and any(np.ndim(v) > 1 for v in starts[operation == "matmul" :]):
            raise TypeError(
                "A formula works on numbers and flat columns. For a matrix A, write A @ w, "
                f"or {_PICK}."
            )
        if operation in ("pick", "first", "if_positive") and np.ndim(
            starts[operation != "if_positive"]
        ):
            raise TypeError(f"{operation} chooses by one number. For a column, use np.where.")
        self.start = _apply(operation, starts)

    @staticmethod
    def of(value: Any) -> Any:
        """Return a list that holds formulas as one formula, and anything else as it is."""
        listed = isinstance(value, list | tuple) and _holds_formula(value)
        return Formula("list", *value) if listed else value

    __add__, __radd__ = _both_ways("add")
    __sub__, __rsub__ = _both_ways("subtract")
    __mul__, __rmul__ = _both_ways("multiply")
    __truediv__, __rtruediv__ = _both_ways("divide")
    __floordiv__, __rfloordiv__ = _both_ways("floor_divide")
    __mod__, __rmod__ = _both_ways("remainder")
    __pow__, __rpow__ = _both_ways("power")
    __matmul__, __rmatmul__ = _both_ways("matmul")
    __and__, __rand__ = _both_ways("logical_and")
    __or__, __ror__ = _both_ways("logical_or")
    __lt__, __gt__ = _both_ways("less")
    __le__, __ge__ = _both_ways("less_equal")
    __eq__, __ne__ = _operator("equal"), _operator("not_equal")  # type: ignore[assignment]
    __hash__ = object.__hash__
    __neg__, __abs__, __invert__ = map(_operator, ("negative", "absolute", "logical_not"))
    sum, mean, var, std, min, max = map(_method, ("sum", "mean", "var", "std", "min", "max"))

    __bool__ = _refusal(
        "`if`, `and`, `or`, max() and min() cannot test it. "
        "Use np.where, &, |, np.maximum or np.minimum"
    )
    __float__ = __int__ = __index__ = _refusal(
        f"it is not a plain number. Use numpy's functions, not math's; or {_PICK}"
    )
    __array__ = _refusal(
        f"it cannot go into an array or index one. Use join(a, b) to make a column; or {_PICK}"
    )
    __iter__ = __len__ = _refusal("it cannot be looped over or counted. Use np.sum or np.mean")
    __str__ = __format__ = _refusal("it cannot go into a string. Show it in a Readout")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} that starts at {self.start}>"

    def __pos__(self) -> "Formula":
        return self

    def __round__(self, decimals: int = 0) -> "Formula":
        return Formula("rint", self * 10.0**decimals) / 10.0**decimals

    def __getitem__(self, index: Any) -> Any:
        """Take entries by position, as from an array."""
        if isinstance(index, Formula):
            if index.operation.startswith(("less", "greater", "equal", "not_equal", "logical")):
                raise TypeError("A test on a control cannot choose rows. Use np.where.")
            return pick(self, index)
        if np.ndim(self.start) != 1 or self.rows is not None and isinstance(index, int):
            raise TypeError(
                "Only a formula that is a plain column can be indexed. Build it from arrays "
                "(call .to_numpy() on a Series), or use pick."
            )
        if isinstance(index, slice) and index == slice(None, None, -1):
            return Formula("reverse", self)
        shared_rows([self, index])
        return Formula("take", self, np.arange(len(self.start))[index])

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *values: Any, **options: Any) -> Any:
        """Record calls such as `np.sqrt(formula)` and `array * formula`."""
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        return _numpy(name, values, options)

    def __array_function__(
        self, function: Any, types: Any, values: Sequence[Any], options: Mapping[str, Any]
    ) -> Any:
        """Record calls such as `np.mean(formula)`."""
        return _numpy(function.__name__, values, options)


# numpy's functions that are other names for an operation, or are made of several.
_RECIPES: dict[str, Callable[..., Any]] = {
    **{name: _operator(name) for name in ENTRYWISE},
    **{name: _of_a_column(name) for name in OF_A_COLUMN},
    "amin": lambda a: Formula("min", a),
    "amax": lambda a: Formula("max", a),
    "fabs": abs,
    "bitwise_and": _operator("logical_and"),
    "bitwise_or": _operator("logical_or"),
    "matmul": lambda a, b: Formula("matmul", a, b),
    "dot": lambda a, b: Formula("matmul", a, b),
    "where": lambda test, a, b: (
        if_positive(test != 0, a, b) if isinstance(a, str) else Formula("where", test, a, b)
    ),
    "clip": lambda a, low, high: Formula("minimum", Formula("maximum", a, low), high),
    "round": lambda a, decimals=0: round(a, decimals),
    "radians": lambda a: a * (np.pi / 180),
    "deg2rad": lambda a: a * (np.pi / 180),
    "norm": lambda a: Formula("sqrt", Formula("sum", a * a)),
    "hstack": lambda parts: join(*parts),
    "concatenate": lambda parts: join(*parts),
}


def _numpy(name: str, values: Sequence[Any], options: Mapping[str, Any]) -> Any:
    if name not in _RECIPES:
        raise TypeError(
            f"np.{name} cannot follow a control. Use arithmetic, or one of numpy's "
            f"{', '.join(sorted(_RECIPES))}; or {_PICK}."
        )
    if "out" in options:
        raise TypeError("An array cannot hold a formula. Write a = a + m in place of a += m.")
    try:
        inspect.signature(_RECIPES[name]).bind(*values, **options)
    except TypeError:
        raise TypeError(
            f"On a control, np.{name} takes no options. Omit them, or {_PICK}."
        ) from None
    return _RECIPES[name](*values, **options)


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
        if (last := getattr(index, "high", 0)) >= (count := len(_start(table.arguments[0]))):
            raise ValueError(
                f"{index.name!r} has {last + 1:g} positions, but the table has {count} entries."
            )
    return table


def evaluate(value: Any, state: Mapping[str, Any]) -> Any:
    """Return what a formula comes to when the controls have the values in `state`."""
    if not isinstance(value, Formula):
        return value
    if value.operation == "control":
        if (name := value.arguments[0]) not in state:
            raise ValueError(f"A formula uses the control {name!r}: add it to the explorer's list.")
        return state[name]
    return _apply(value.operation, [evaluate(argument, state) for argument in value.arguments])


def _apply(operation: str, arguments: Sequence[Any]) -> Any:
    with np.errstate(all="ignore"):  # in the branch that is not taken
        return OPERATIONS[operation](*arguments)


def _start(value: Any) -> Any:
    return value.start if isinstance(value, Formula) else value


def _holds_formula(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_formula, value))
    return isinstance(value, Formula)


def _constant(value: Any, checked: bool) -> Any:
    """Return an argument as numbers, strings and arrays. A table for `pick` may be ragged."""
    if isinstance(value, Formula) or (np.isscalar(value) and not checked):
        return value
    if isinstance(value, list | tuple) and not checked:
        return [_constant(entry, checked) for entry in value]
    if type(value) is np.ndarray and not checked:
        return value
    if isinstance(value, int | float):
        return float(value)
    numbers, _ = inputs.table(value, "A formula's column")
    if not checked or isinstance(value, np.ndarray | np.generic | list | tuple):
        return numbers.reshape(np.shape(value)).copy()
    return (numbers[:, 0] if numbers.shape[1] == 1 else numbers).copy()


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
            unusual: list[float] = []
            plain = _plain(value, unusual)
            step = ["decode" if unusual else "constant", plain]
        elif value.operation == "control":
            step = ["control", *value.arguments]
        else:
            step = [value.operation, *map(self.add, value.arguments)]
        self.steps.append(step)
        self._seen.append(value)
        return len(self.steps) - 1


def _plain(value: Any, unusual: list[float]) -> Any:
    """Turn arrays into lists. JSON has no infinity or NaN, so those are spelt out, and noted."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(entry, unusual) for entry in value]
    if isinstance(value, float) and not math.isfinite(value):
        unusual.append(value)
        return {"number": json.dumps(value)}
    return int(value) if isinstance(value, bool) else value
