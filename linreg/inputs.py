"""Turn what a user passes into checked float64 arrays, so that the formulas can stay bare."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linreg import advice

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Names: TypeAlias = tuple[str, ...] | None
Seed: TypeAlias = int | np.random.Generator
#: A list, an array, a dict of columns, a pandas Series or a pandas DataFrame.
Data: TypeAlias = Any

MAX_COLUMNS = 5_000
MAX_ENTRIES = 200_000_000
EXACT = 2**52  # whole numbers up to this size convert to floats unchanged


def examples(X: Data, y: Data) -> tuple[Matrix, Vector, Names]:
    """Check features and labels, and line up their rows.

    Parameters
    ----------
    X : list, array, dict of columns, Series or DataFrame
        One row per example. A one-dimensional ``X`` is one feature.
    y : list, array or Series
        The labels. If ``X`` and ``y`` both have a pandas index, rows are matched by it.

    Returns
    -------
    A : array of shape (n, d)
    b : array of shape (n,)
    names : tuple of str, or None
        The names of the columns, if they have any.

    Raises
    ------
    ValueError
        If a value is not a finite number, or the rows do not line up.
    """
    A, names = table(X)
    b = vector(y, "y")
    return A, line_up(X, y, len(A), b, "X", "y"), names


def paired(first: Data, second: Data, what: tuple[str, str] = ("x", "y")) -> tuple[Vector, Vector]:
    """Check two columns of numbers, called ``what`` in errors, and line up their rows."""
    u, v = vector(first, what[0]), vector(second, what[1])
    return u, line_up(first, second, len(u), v, *what)


def line_up(first: Data, second: Data, n: int, v: Vector, one: str, other: str) -> Vector:
    """Put ``v``, the numbers of ``second``, in the order of the ``n`` rows of ``first``."""
    if n != len(v):
        raise ValueError(
            f"The rows do not line up: {one} has {n:,} rows and {other} has {len(v):,}."
            + (f" Give {one} one row per example." if one == "X" else "")
        )
    wanted, given = row_index(first), row_index(second)
    if wanted is None or given is None or wanted is given or wanted.equals(given):
        return v
    if wanted.is_unique and given.is_unique:
        order: NDArray[np.intp] = given.get_indexer(wanted)
        if order.min() >= 0:
            return v[order]
    raise ValueError(
        f"The rows do not line up: {one} and {other} have different pandas indexes. Take both "
        "from the same table, or call .to_numpy() on one to pair the rows by position."
    )


def in_order_of(first: Data, second: Data) -> Data:
    """Reorder ``second`` as :func:`line_up` does, once that has passed, but keep its type."""
    wanted, given = row_index(first), row_index(second)
    if wanted is None or given is None or wanted.equals(given):
        return second
    return second.loc[wanted]


def vector(values: Data, what: str) -> Vector:
    """Return one column of finite numbers as a flat array; ``what`` names it in errors."""
    A, _ = table(values, what)
    if A.shape[1] != 1:
        raise ValueError(f"{what} must be one column of numbers, but its shape is {A.shape}.")
    return A[:, 0]


def table(X: Data, what: str = "X") -> tuple[Matrix, Names]:
    """Return a table of finite numbers as a matrix, with its column names if it has any.

    The matrix may share its memory with ``X``: do not write to it.
    """
    if _is_plain(X):  # simulations come this way thousands of times
        A = X[:, None] if X.ndim == 1 else X
        check_size(len(A), A.shape[1], what)
        if np.isfinite(A).all():
            return A, None

    X = _as_table(X, what)
    names, index = column_names(X), row_index(X)
    n, d = X.shape if X.ndim == 2 else (len(X), 1)
    if n == 0:
        raise ValueError(f"{what} has no rows, so there is nothing to compute.")
    check_size(n, d, what)
    if names and index is not None:
        advice.check_header(names, index, what)

    if all(dtype.kind in "fiub" and isinstance(dtype, np.dtype) for dtype in _dtypes(X)):
        A = np.asarray(X if index is None else X.to_numpy(float), dtype=float).reshape(n, d)
        if A.min(initial=0) >= -EXACT and A.max(initial=0) <= EXACT:  # False if there is a NaN
            return A, names

    # Anything else is converted column by column, so that an error can say where it is.
    A = np.empty((n, d), order="F")
    for j, column in enumerate(_columns(X)):
        place = f"Column {names[j]!r} of {what}" if names else f"Column {j} of {what}"
        A[:, j] = _numbers(column, place if names or d > 1 else what, index)
    return A, names


def new_rows(X: Data, d: int, names: Names) -> Matrix:
    """Check new data against the ``d`` columns, called ``names``, that something was fitted on.

    Named columns are matched by name and others by position. If ``d`` is more than 1, a flat
    ``X`` is one row.
    """
    if is_row(X, d, names):
        X = X.to_frame().T
    offered = column_names(X)
    if names and offered and offered != names:
        X = _select(X, offered, names)
    A, _ = table(X)
    if A.shape == (d, 1) and not isinstance(X, Mapping) and np.ndim(X) == 1:
        return A.T
    if A.shape[1] != d:
        raise ValueError(f"X has {A.shape[1]} column(s), but the training data had {d}.")
    return A


def is_row(X: Data, d: int, names: Names) -> bool:
    """Say whether ``X`` is a Series that holds a row, like ``df.iloc[0]``, and not a column."""
    if not _is_pandas(X, "Series"):
        return False
    if d > 1:
        return len(X) == d or X.index.dtype.kind == "O"
    return names is not None and X.name != names[0] and names[0] in X.index


def column_names(X: Data) -> Names:
    """Return the names of the columns of ``X``, or None if it has none."""
    if _is_pandas(X, "Series"):
        return None if X.name is None else (str(X.name),)
    if _is_pandas(X, "DataFrame"):
        return tuple(map(str, X.columns.tolist()))
    if isinstance(X, Mapping):
        return tuple(map(str, X))
    return X.names if isinstance(X, _Columns) else None


def row_index(X: Data) -> Any:
    """Return the pandas index of ``X``, or None if it has none."""
    if isinstance(X, np.ndarray):
        return None
    if _is_pandas(X, "Series") or _is_pandas(X, "DataFrame"):
        return X.index
    if isinstance(X, Mapping):
        return next((c.index for c in X.values() if _is_pandas(c, "Series")), None)
    return None


def precision(X: Data, A: Matrix) -> Vector | float:
    """Return the relative rounding error of each column, as stored in ``X`` before it became ``A``.

    Converting float32 to float64 adds digits but no information.
    """
    if _is_plain(X) or isinstance(X, Sequence):
        return sys.float_info.epsilon
    epsilon = np.full(A.shape[1], sys.float_info.epsilon)
    X = _as_table(X, "X")
    if any(dtype.kind == "f" and dtype.itemsize < 8 for dtype in _dtypes(X)):
        for j, (column, a) in enumerate(zip(_columns(X), A.T, strict=True)):
            if column.dtype.kind == "f" and column.dtype.itemsize < 8:
                narrow = float(np.finfo(f"f{column.dtype.itemsize}").eps)
                stored_exactly = np.all(a == np.round(a)) and np.abs(a).max() <= 2 / narrow
                epsilon[j] = epsilon[j] if stored_exactly else narrow
    return epsilon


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
        raise ValueError(f"{what} must be a whole number, at least {least}; got {value!r}.")
    return int(value)


def non_negative(value: float, what: str) -> float:
    """Return ``value`` as a float, provided that it is finite and not negative."""
    if not 0 <= value < np.inf:
        raise ValueError(f"{what} must be a finite number, at least 0; got {value!r}.")
    return float(value)


def proportion(value: float, what: str) -> float:
    """Return ``value`` as a float, provided that it lies strictly between 0 and 1."""
    if not 0 < value < 1:
        raise ValueError(f"{what} must lie strictly between 0 and 1; got {value!r}.")
    return float(value)


class _Columns:
    """A dict of columns, with the few attributes of a DataFrame that this module reads."""

    ndim = 2

    def __init__(self, X: Mapping[Any, Data], what: str) -> None:
        self.names = tuple(map(str, X))
        self.columns = [_as_table(column, what) for column in X.values()]
        shapes = {column.shape for column in self.columns}
        if len(shapes) != 1 or self.columns[0].ndim != 1:
            raise ValueError(f"The columns of {what} must be flat and equally long; got {shapes}.")
        indexes = [c.index for c in self.columns if _is_pandas(c, "Series")]
        if not all(index.equals(indexes[0]) for index in indexes):
            raise ValueError(f"The columns of {what} have different pandas indexes.")
        self.shape = (len(self.columns[0]), len(self.columns))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.columns, dtype=dtype).T


def _is_plain(X: Data) -> bool:
    return type(X) is np.ndarray and X.dtype == float and X.ndim in (1, 2) and len(X) > 0


def _is_pandas(X: Data, kind: str) -> bool:
    # If nobody has imported pandas, X cannot be one of its objects.
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(X, getattr(pandas, kind))


def _as_table(X: Data, what: str) -> Any:
    if isinstance(X, Mapping):
        return _Columns(X, what)
    if row_index(X) is not None:
        return X
    if _is_pandas(X, "Categorical"):
        return sys.modules["pandas"].Series(X)
    if isinstance(X, np.ma.MaskedArray):
        X = np.where(np.ma.getmaskarray(X), np.nan, X.data)
    try:
        array = np.asarray(X)
    except ValueError:
        raise ValueError(f"The rows of {what} do not all have the same length.") from None
    if array.dtype.kind in "US":
        array = np.asarray(X, dtype=object)  # or one word would turn every number into text
    if array.ndim == 0 and array.dtype == object and not advice.is_number(X):
        raise ValueError(
            f"{what} must be a list, an array, a Series or a DataFrame of numbers, "
            f"not a {type(X).__name__}."
        )
    if array.ndim > 2:
        raise ValueError(f"{what} must have rows and columns only, but its shape is {array.shape}.")
    return array if array.ndim else array.reshape(1)


def _dtypes(X: Any) -> list[Any]:
    if isinstance(X, _Columns):
        return [column.dtype for column in X.columns]
    return X.dtypes.tolist() if _is_pandas(X, "DataFrame") else [X.dtype]


def _columns(X: Any) -> list[Any]:
    if isinstance(X, _Columns):
        return X.columns
    if _is_pandas(X, "DataFrame"):
        return [column for _, column in X.items()]
    return [X] if X.ndim == 1 else list(X.T)


def _numbers(column: Any, place: str, index: Any) -> Vector:
    """Convert one column, or explain what is wrong with it."""
    if column.dtype.name == "category":
        raise ValueError(advice.categories(place, column.iloc[0]))
    values = np.asarray(column)
    if values.dtype.kind not in "fiub":
        entries = list(column)
        if not all(advice.is_number(v) or advice.is_missing(v) for v in entries):
            raise ValueError(advice.not_numbers(place, entries, index))
        values = np.array([np.nan if advice.is_missing(v) else v for v in entries], dtype=object)
    try:
        a = values.astype(float, copy=False)
    except OverflowError:
        raise ValueError(f"{place} holds a number beyond 1e308. Change its unit.") from None
    if not np.isfinite(a).all():
        raise ValueError(advice.not_finite(place, a, index))
    if values.dtype.kind != "f" and np.abs(a).max() > EXACT and a.tolist() != values.tolist():
        spread = int(values.max()) - int(values.min())
        if 0 < spread < 1e-10 * np.abs(a).max():
            raise ValueError(
                f"{place} holds whole numbers such as {values[0]}, too long for floating point "
                "to tell apart accurately. Subtract the smallest of them first."
            )
    return a


def _select(X: Data, offered: tuple[str, ...], names: tuple[str, ...]) -> Data:
    missing = [name for name in names if name not in offered]
    if missing:
        raise ValueError(
            f"X lacks the training column(s) {missing}; it has {list(offered)}."
            + advice.about_header(" ".join(offered))
        )
    repeated = [name for name in names if offered.count(name) > 1 or names.count(name) > 1]
    if repeated:
        raise ValueError(f"More than one column is called {repeated[0]!r}. Rename them.")
    if isinstance(X, Mapping):
        return {name: list(X.values())[offered.index(name)] for name in names}
    return X.iloc[:, [offered.index(name) for name in names]]
