"""Read a column of categories, groups or times as its distinct values and the rows of each."""

import datetime
import sys
from itertools import repeat
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linreg.inputs import messages
from linreg.inputs.matching import columns, row_order
from linreg.inputs.numbers import holds_categories
from linreg.inputs.tables import Table, count_rows, is_pandas, read, row_index
from linreg.inputs.types import Data, Positions

NUMBER, TIME, TEXT = range(3)
SORTABLE = "fiubmM"  # numpy's kinds of number and time
LISTS = "Each row must hold one category, not a list of them."
Factors: TypeAlias = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]  # values, tags and marks


class Levels(NamedTuple):
    """A column's distinct values. The rows that hold ``values[j]`` have ``marks == tags[j]``."""

    values: list[Any]
    tags: NDArray[Any]
    marks: NDArray[Any]

    def codes(self) -> Positions:
        """Return the place of each row's value among the values."""
        return _codes(self.tags, self.marks)


def levels(column: Table, what: str = "the column") -> Levels:
    """Return the distinct values in order, and their rows.

    Numbers and dates come in their own order and text in the alphabet's, unless the column's type
    lists its categories. A missing value is an error.
    """
    found, tags, marks = _sorted(column, what)
    return Levels(_plain_list(found), tags, marks)


def _sorted(column: Table, what: str, as_listed: bool = True) -> Factors:
    """Return the parts of ``levels``, but the values as they are stored: converting is slow."""
    values = _values(column, what)
    found, tags, marks = _factorise(values)
    if (missing := _missing(found)).any():
        gaps = np.where(missing[_codes(tags, marks)], np.nan, 0)
        place = f"Column {column.names[0]!r}" if column.names else what.capitalize()
        raise ValueError(messages.not_finite(place, gaps, column.index))
    if tags.dtype.kind in "iu" and tags.min() >= 0:  # narrow integers are quicker to compare
        tags, marks = (part.astype(np.min_scalar_type(tags.max())) for part in (tags, marks))
    order = _order(found, _listed(values) if as_listed else None)
    return found[order], tags[order], marks


def distinct(column: Table, what: str = "the column") -> list[Any]:
    """Return ``levels(column).values``, without the cost of finding their rows."""
    values = _values(column, what)
    if is_pandas(values, "Series") or _missing(found := _distinct(values)).any():
        return levels(column, what).values
    return _plain_list(found[_order(found, _listed(values))])


def same_kind(first: Any, second: Any) -> bool:
    """Say whether two levels are both numbers, times, times with a zone, or something else."""
    kinds = [(_natural(v)[0], getattr(v, "tzinfo", None) is None) for v in (first, second)]
    return kinds[0] == kinds[1]


def spelling(level: Any) -> str:
    """Return how a value reads, which is the same for 0.1 as text, a float32 or a Decimal."""
    if messages.is_number(level) and 1e-30 < abs(level) < 1e30:
        return str(int(level) if level == int(level) else np.float32(level))
    return level.decode(errors="replace") if isinstance(level, bytes) else str(level)


def levels_for(data: Data, column: Data, what: str, ordered: bool = False) -> Positions:
    """Return the codes of ``column`` for the rows of ``data``, in which a string names a column."""
    n = count_rows(data)
    named = isinstance(column, list) and len(column) < n and all(isinstance(c, str) for c in column)
    if isinstance(column, str) or named:
        column = columns(data, column)
    given = read(column, what)
    given = given._replace(body=[*map(_without_zone, given.columns())])
    dtype = given.columns()[0].dtype if given.d else None
    declared = bool(getattr(dtype, "ordered", hasattr(dtype, "categories")))
    found, tags, marks = _sorted(given, what, as_listed=declared or not ordered)
    if ordered and _natural(last := _plain(found[-1]))[0] == TEXT and not declared:
        raise ValueError(
            f"{what} holds values such as {messages.brief(last)}, whose order in time "
            "is not known. Give numbers, or read dates with pd.to_datetime."
        )
    return _codes(tags, marks)[row_order(n, row_index(data), given, ("the data", what))]


def _codes(tags: NDArray[Any], marks: NDArray[Any]) -> Positions:
    order = np.argsort(tags)
    return order[np.searchsorted(tags[order], marks)]


def _without_zone(values: Any) -> Any:
    """Return times as numpy's, in UTC. They keep their order, and sort far faster than objects."""
    if getattr(values.dtype, "tz", None):
        return values.dt.tz_convert(None)
    return values.to_numpy() if getattr(values.dtype, "time_zone", None) else values


def _values(column: Table, what: str) -> Any:
    """Return the column as an array, a pandas Series, or a narwhals Series of text with no gaps."""
    if column.n == 0 or column.d != 1:
        shape = column.n, column.d
        raise ValueError(f"Give one column with rows as {what}; its shape is {shape}.")
    (values,) = column.columns()
    if isinstance(values, np.ndarray) or is_pandas(values, "Series"):
        return values
    # `to_numpy` would give Arrow's missing categories a value, and drop a time zone.
    if values.null_count() or getattr(values.dtype, "time_zone", None):
        return np.fromiter(values.to_list(), object)
    if values.dtype.is_nested():
        raise ValueError(LISTS)
    is_text = str(values.dtype) == "String" or holds_categories(values)
    return values if is_text else values.to_numpy()


def _factorise(values: Any) -> Factors:
    """Return the distinct values in any order, missing ones included, their tags and the marks."""
    if is_pandas(values, "Series"):
        try:
            codes, index = values.factorize(use_na_sentinel=False)
        except TypeError:
            raise ValueError(LISTS) from None
        found = index.to_numpy()
    elif isinstance(values, np.ndarray) and values.dtype.kind in SORTABLE:
        found = _distinct(values)
        return found, found, values
    elif _is_polars(values) and holds_categories(values):
        kinds = values.to_native().unique()
        tags, marks = (part.to_physical().to_numpy() for part in (kinds, values.to_native()))
        return kinds.to_numpy(), tags, marks
    else:  # A sample holds all but the rarest words, which spares a pass over the column.
        found = _distinct(values[np.arange(0, len(values), len(values) // 5000 + 1)])
        codes = _look_up(values, found)
        if len(missed := np.flatnonzero(codes < 0)):
            rare = _distinct(values[missed])
            codes[missed] = len(found) + _look_up(values[missed], rare)
            found = np.concatenate([found, rare])
    return found, np.arange(len(found)), codes


def _is_polars(values: Any) -> bool:
    return not isinstance(values, np.ndarray) and values.implementation.is_polars()


def _distinct(values: Any) -> NDArray[Any]:
    if not isinstance(values, np.ndarray):
        return np.array(values.unique().to_list(), object)
    if values.dtype.kind in SORTABLE:  # np.unique hashes integers, which takes longer
        rising = np.sort(values)
        return rising[np.append(True, rising[1:] != rising[:-1])]
    try:
        return np.fromiter(set(values.tolist()), object)
    except TypeError:
        raise ValueError(LISTS) from None


def _look_up(values: Any, found: NDArray[Any]) -> NDArray[Any]:
    """Return each value's place among those found, or −1."""
    place = {value: j for j, value in enumerate(found)}
    if _is_polars(values):  # which does this on every core, in half of narwhals' time
        pl = sys.modules["polars"]
        codes = pl.first().cast(pl.Enum([*place]), strict=False).to_physical().cast(pl.Int32)
        query = values.to_native().to_frame().lazy().select(codes.fill_null(-1))
        return np.array(query.collect().to_series())
    if not isinstance(values, np.ndarray):
        return np.array(values.replace_strict(place, default=-1).to_numpy())
    if values.dtype.kind in "US":
        order = np.argsort(words := found.astype(values.dtype))
        nearest = order[np.searchsorted(words[order][:-1], values)]
        return np.where(words[nearest] == values, nearest, -1)
    try:
        return np.fromiter(map(place.get, values.tolist(), repeat(-1)), np.intp, len(values))
    except TypeError:  # a list, which `_distinct` will refuse
        return np.full(len(values), -1)


def _missing(found: NDArray[Any]) -> NDArray[np.bool_]:
    return np.array(
        found != found if found.dtype.kind in SORTABLE else [*map(messages.is_missing, found)]
    )


def _listed(values: Any) -> Any:
    return getattr(values.dtype, "categories", None) if holds_categories(values) else None


def _order(found: NDArray[Any], listed: Any) -> Positions:
    if found.dtype.kind in SORTABLE and listed is None:
        return np.argsort(found)
    key = _natural if listed is None else {level: j for j, level in enumerate(listed)}.get
    try:
        return np.array(sorted(range(len(found)), key=lambda j: key(found[j]) or 0))
    except TypeError:
        raise ValueError(
            "The column mixes kinds of time, such as dates with and without a time of day or a "
            "time zone. Make them one kind, as with pd.to_datetime."
        ) from None


def _plain_list(found: NDArray[Any]) -> list[Any]:
    return [*map(_plain, found if found.dtype.kind in "mM" else found.tolist())]


def _natural(level: Any) -> tuple[int, Any]:
    if messages.is_number(level):
        return NUMBER, level
    return (TIME, level) if isinstance(level, messages.TIMES) else (TEXT, str(level))


def _plain(level: Any) -> Any:
    """Give a value one Python form, whichever library stored it. Midnight stands for its day."""
    if isinstance(level, np.datetime64 | np.timedelta64):
        level = level.astype(f"{level.dtype.kind}8[us]")
    level = level.item() if isinstance(level, np.generic) else level
    naive = isinstance(level, datetime.datetime) and level.tzinfo is None
    return level.date() if naive and level.time() == datetime.time() else level
