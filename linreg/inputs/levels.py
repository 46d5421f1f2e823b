"""Read a column of categories, groups or times as its distinct values and a code for each row."""

from typing import Any

import numpy as np

from linreg.inputs import messages
from linreg.inputs.matching import row_order
from linreg.inputs.numbers import holds_categories
from linreg.inputs.tables import Table, count_rows, is_pandas, read, row_index
from linreg.inputs.types import Data, Positions


def levels(column: Table, what: str = "the column") -> tuple[list[Any], Positions]:
    """Return the distinct values in order, and the position among them of each row's value.

    Numbers and dates come in their own order and text in the alphabet's, unless the column's type
    lists its categories. A missing value is an error.
    """
    if column.n == 0 or column.d != 1:
        shape = column.n, column.d
        raise ValueError(f"Give one column with rows as {what}; its shape is {shape}.")
    (values,) = column.columns()
    found, codes = _factorise(values)
    if missing := [j for j, level in enumerate(found) if messages.is_missing(level)]:
        gaps = np.where(np.isin(codes, missing), np.nan, 0)
        place = f"Column {column.names[0]!r}" if column.names else what.capitalize()
        raise ValueError(messages.not_finite(place, gaps, column.index))

    listed = getattr(values.dtype, "categories", None) if holds_categories(values) else None
    place_of = {level: j for j, level in enumerate(() if listed is None else listed)}
    keys = [place_of[level] if place_of else _natural(level) for level in found]
    order = sorted(range(len(found)), key=keys.__getitem__)
    return [found[j] for j in order], np.argsort(order)[codes]


def levels_for(data: Data, column: Data, what: str, ordered: bool = False) -> Positions:
    """Return the codes of ``column`` for the rows of ``data``, in which a string names a column."""
    given = read(column, what)
    if isinstance(column, str):
        given = read(data).select([_position(read(data), column)])
    distinct, codes = levels(given, what)
    words = [level for level in distinct if isinstance(level, str)]
    if ordered and words and not hasattr(given.columns()[0].dtype, "categories"):
        raise ValueError(
            f"{what} holds text such as {messages.brief(words[0])}, whose order in time is not "
            "known. Give numbers, or read dates with pd.to_datetime."
        )
    return codes[row_order(count_rows(data), row_index(data), given, ("the data", what))]


def _position(data: Table, name: str) -> int:
    if name not in (data.names or ()):
        raise ValueError(messages.lacking("The data lacks the column(s)", [name], data.names or ()))
    return (data.names or ()).index(name)


def _factorise(values: Any) -> tuple[list[Any], Positions]:
    """Return the distinct values in any order, missing ones included, and each row's code."""
    if is_pandas(values, "Series"):
        codes, distinct = values.factorize()
        return distinct.tolist() + [None] * bool(codes.min() < 0), codes % (len(distinct) + 1)
    if not isinstance(values, np.ndarray):  # narwhals
        distinct = values.unique().to_list()
        if not any(map(messages.is_missing, distinct)) and not holds_categories(values):
            return distinct, values.replace_strict(distinct, range(len(distinct))).to_numpy()
    elif values.dtype.kind in "fiubmM":
        distinct, codes = np.unique(values, return_inverse=True)
        return list(distinct) if values.dtype.kind in "mM" else distinct.tolist(), codes
    entries = values.tolist() if isinstance(values, np.ndarray) else values.to_list()
    try:
        code_of = {value: j for j, value in enumerate(dict.fromkeys(entries))}
    except TypeError:
        raise ValueError("Each row must hold one category, not a list of them.") from None
    codes = np.fromiter(map(code_of.__getitem__, entries), np.intp, len(entries))
    return [v.item() if isinstance(v, np.number | np.str_) else v for v in code_of], codes


def _natural(level: Any) -> tuple[int, Any]:
    if messages.is_number(level):
        return 0, level
    return (1, level) if isinstance(level, messages.TIMES) else (2, str(level))
