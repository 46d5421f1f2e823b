"""Read a column of categories, groups or times as its distinct values and a code for each row."""

import datetime
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linreg.inputs import messages
from linreg.inputs.matching import columns, row_order
from linreg.inputs.numbers import holds_categories
from linreg.inputs.tables import Table, count_rows, is_pandas, read, row_index
from linreg.inputs.types import Data, Positions

NUMBER, TIME, TEXT = range(3)
#: Coding the rows costs more than listing the values, so it waits until it is wanted.
Coder: TypeAlias = Callable[[], Positions]


def levels(column: Table, what: str = "the column") -> tuple[list[Any], Coder]:
    """Return the distinct values in order, and a function that finds each row's among them.

    Numbers and dates come in their own order and text in the alphabet's, unless the column's type
    lists its categories. A missing value is an error.
    """
    found, codes = _sorted(column, what)
    distinct = list(found) if found.dtype.kind in "mM" else found.tolist()
    return [_plain(level) for level in distinct], codes


def same_kind(first: Any, second: Any) -> bool:
    """Say whether two levels are both numbers, both times, or both something else."""
    return _natural(first)[0] == _natural(second)[0]


def _sorted(column: Table, what: str) -> tuple[NDArray[Any], Coder]:
    if column.n == 0 or column.d != 1:
        shape = column.n, column.d
        raise ValueError(f"Give one column with rows as {what}; its shape is {shape}.")
    (values,) = column.columns()
    found, codes = _factorise(values)
    plain = found.dtype.kind in "fiubmM"
    missing = found != found if plain else np.array([*map(messages.is_missing, found)])
    if missing.any():
        gaps = np.where(missing[codes()], np.nan, 0)
        place = f"Column {column.names[0]!r}" if column.names else what.capitalize()
        raise ValueError(messages.not_finite(place, gaps, column.index))

    listed = getattr(values.dtype, "categories", None) if holds_categories(values) else None
    if plain and listed is None:
        order = np.argsort(found)
    else:
        key = _natural if listed is None else {level: j for j, level in enumerate(listed)}.get
        order = np.array(sorted(range(len(found)), key=lambda j: key(found[j]) or 0))
    return found[order], lambda: np.argsort(order)[codes()]


def levels_for(data: Data, column: Data, what: str, ordered: bool = False) -> Positions:
    """Return the codes of ``column`` for the rows of ``data``, in which a string names a column."""
    n = count_rows(data)
    named = isinstance(column, list) and len(column) < n and all(isinstance(c, str) for c in column)
    if isinstance(column, str) or named:
        column = columns(data, column)
    given = read(column, what)
    distinct, codes = _sorted(given, what)
    dtype = given.columns()[0].dtype
    declared = getattr(dtype, "ordered", hasattr(dtype, "categories"))
    if ordered and _natural(distinct[-1])[0] == TEXT and not declared:
        raise ValueError(
            f"{what} holds values such as {messages.brief(distinct[-1])}, whose order in time is "
            "not known. Give numbers, or read dates with pd.to_datetime."
        )
    return codes()[row_order(n, row_index(data), given, ("the data", what))]


def _factorise(values: Any) -> tuple[NDArray[Any], Coder]:
    """Return the distinct values in any order, missing ones included, and their coder."""
    if is_pandas(values, "Series"):
        codes, distinct = values.factorize()
        found = distinct.to_numpy()  # a missing value has the code −1, so it goes last
        return found if codes.min() >= 0 else np.array([*found, None], object), lambda: codes
    if not isinstance(values, np.ndarray):  # narwhals
        distinct = values.unique()
        if distinct.dtype.is_numeric() or distinct.dtype.is_temporal() or distinct.null_count():
            return _factorise(values.to_numpy())
        code = dict(zip(distinct.to_list(), range(len(distinct)), strict=True))
        return distinct.to_numpy(), lambda: values.replace_strict(code).to_numpy()
    if values.dtype.kind in "fiubmM":
        found = np.unique(values)
        return found, lambda: np.searchsorted(found, values)
    entries = values.tolist()
    try:
        code_of = {value: j for j, value in enumerate(dict.fromkeys(entries))}
    except TypeError:
        raise ValueError("Each row must hold one category, not a list of them.") from None
    return np.fromiter(code_of, object), lambda: np.fromiter(map(code_of.get, entries), np.intp)


def _natural(level: Any) -> tuple[int, Any]:
    if messages.is_number(level):
        return NUMBER, level
    return (TIME, level) if isinstance(level, messages.TIMES) else (TEXT, str(level))


def _plain(level: Any) -> Any:
    """Give a value one Python form, whichever library stored it. Midnight stands for its day."""
    if isinstance(level, np.datetime64 | np.timedelta64):
        level = level.astype(f"{level.dtype.kind}8[us]")
    level = level.item() if isinstance(level, np.generic) else level
    midnight = isinstance(level, datetime.datetime) and level.timetz() == datetime.time()
    return level.date() if midnight else level
