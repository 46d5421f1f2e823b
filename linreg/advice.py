"""Word the errors for columns that are not numbers: where the trouble is, and what to do."""

import datetime
import decimal
import numbers
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

_DUMMIES = "turn it into 0/1 columns with linreg.features.dummies"
_DATES = "for example days since a fixed date: (column - start) / pd.Timedelta(days=1)"
_TITLE = "If the file has title rows above its header, skip them: pd.read_csv(..., skiprows=1)."


def is_number(value: Any) -> bool:
    """Say whether ``value`` is a real number."""
    real = isinstance(value, numbers.Real | decimal.Decimal | np.bool_)
    return real and not isinstance(value, np.timedelta64)


def is_missing(value: Any) -> bool:
    """Say whether ``value`` is None, NaN or one of pandas' markers for a missing value."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return is_number(value) and bool(value != value)


def check_header(names: tuple[str, ...], index: Any, what: str) -> None:
    """Refuse a table whose whole header was read as the name of one column.

    With semicolons *and* decimal commas, ``read_csv`` splits each row at the commas and puts all
    but the last piece in the index. What remains looks like a healthy column of numbers.
    """
    if len(names) == 1 and index.dtype.kind == "O" and re.search("[;\t]", names[0]):
        raise ValueError(f"{what} has the single column {names[0]!r}.{about_header(names[0])}")


def about_header(text: str) -> str:
    """Suggest the ``read_csv`` option that would repair this header, if one would."""
    if ";" in text:
        return (
            ' If the file is separated by semicolons, use pd.read_csv(..., sep=";"), '
            'and decimal="," if its numbers have decimal commas.'
        )
    if "\t" in text or "\\t" in text:
        return ' If the file is separated by tabs, use pd.read_csv(..., sep="\\t").'
    if "Unnamed: " in text:
        return f" {_TITLE} Leave out empty columns with usecols=."
    return ""


def categories(place: str, example: Any) -> str:
    """Explain a column of pandas categories."""
    return f"{place} holds categories such as {_show(example)}: {_DUMMIES}."


def not_finite(place: str, a: NDArray[np.float64], index: Any) -> str:
    """Explain the first missing or infinite value in a column."""
    bad = np.flatnonzero(~np.isfinite(a))
    where = f"{_row(bad[0], index)} ({len(bad):,} of {len(a):,} rows are not finite)"
    if np.isinf(a[bad[0]]):
        return (
            f"{place} is infinite ({a[bad[0]]}) in {where}. "
            "Look for a logarithm of 0 or a division by 0."
        )
    return (
        f"{place} has a missing value (NaN) in {where}. Fill such values in, or remove their rows "
        f"from both features and labels, for example with DataFrame.dropna().{about_header(place)}"
    )


def not_numbers(place: str, entries: list[Any], index: Any) -> str:
    """Explain the first entry of a column that is not a number."""
    bad = [i for i, v in enumerate(entries) if not is_number(v) and not is_missing(v)]
    # One stray word makes pandas read a whole column as text: point at the word.
    words = [i for i in bad if not _reads_as_number(entries[i])]
    first = (words or bad)[0]
    value = entries[first]
    found = f"{place} holds {_show(value)} in {_row(first, index)}"

    if isinstance(value, datetime.timedelta | np.timedelta64):
        return f"{found}, a duration. Make it a number, for example column / pd.Timedelta(days=1)."
    if isinstance(value, datetime.date | np.datetime64) or type(value).__name__ == "Period":
        return f"{found}, a date. Make it a number, {_DATES}."
    if not isinstance(value, str):
        return f"{found}, which is not a real number."

    found += ", which is text."
    if repair := about_header(place) or about_header(value):
        return found + repair
    if not words:
        return f"{found} Convert the column with pd.to_numeric."
    if re.fullmatch(r"\s*[-+]?[\d. ]*\d,[\d,.]+([eE][-+]?\d+)?\s*", value):
        return (
            f'{found} For decimal commas use pd.read_csv(..., decimal=","); '
            'for commas between thousands, thousands=",".'
        )
    if re.match(r"\s*\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}", value):
        return f"{found} Read dates with pd.to_datetime, then make them numbers, {_DATES}."
    if len(words) == len(entries):
        return (
            f"{found} If the column names groups, {_DUMMIES}. If it holds numbers with units or "
            "signs, remove those and call pd.to_numeric."
        )
    return (
        f"{found} Correct it; or, if it marks a missing value, use "
        f"pd.read_csv(..., na_values=[{_show(value)}]) and then dropna()."
        + (f" {_TITLE}" if first == bad[0] else "")
    )


def _reads_as_number(value: Any) -> bool:
    try:
        return isinstance(value, str) and bool(np.isfinite(float(value)))
    except ValueError:
        return False


def _show(value: Any) -> str:
    return repr(str(value)[:60]) if isinstance(value, str) else str(value)[:60]


def _row(position: Any, index: Any) -> str:
    if index is None or (index.dtype.kind in "iu" and index[position] == position):
        return f"row {position}"
    return f"the row labelled {_show(index[position])}, at position {position}"
