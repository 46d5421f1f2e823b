"""The things a panel can hold.

A coordinate is a number, a date or one column of either; in an explorer it may be a formula.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg import inputs
from linreg.plots.columns import Moving, as_days, coordinates, entries, labelled_like
from linreg.plots.style import LOOKS

MOST_WORDS = 2000


@dataclass(frozen=True)
class Mark:
    """One layer of a panel. `size` is a marker's diameter, a line's width or a font's size."""

    kind: str
    data: dict[str, Any]
    role: str
    label: str = ""
    size: float = 2
    opacity: float = 1
    dates: str = ""  # the axes along which its numbers are days since 1970

    def __post_init__(self) -> None:
        if self.role not in LOOKS:
            raise ValueError(f"Unknown role {self.role!r}. The roles are: {', '.join(LOOKS)}.")


def _mark(kind: str, role: str, label: str, size: float, opacity: float, **given: Any) -> Mark:
    data, dates = coordinates(**given)
    return Mark(kind, data, role, str(label), size, opacity, dates)


def points(
    x: Any, y: Any, role: str = "train", label: str = "", size: float = 6, opacity: float = 0.85
) -> Mark:
    """Draw a marker at each (x, y)."""
    return _mark("points", role, label, size, opacity, x=x, y=y)


def curve(
    x: Any, y: Any, role: str = "fit", label: str = "", size: float = 2.2, opacity: float = 1
) -> Mark:
    """Join the points (x, y) in order."""
    return _mark("curve", role, label, size, opacity, x=x, y=y)


def segments(
    start: tuple[Any, Any],
    end: tuple[Any, Any],
    role: str = "residual",
    label: str = "",
    size: float = 1.5,
    opacity: float = 1,
) -> Mark:
    """Join each start (x, y) to its end (x, y)."""
    (x, y), (x2, y2) = start, end
    return _mark("segments", role, label, size, opacity, x=x, y=y, x2=x2, y2=y2)


def arrow(start: tuple[Any, Any], end: tuple[Any, Any], role: str = "ink", label: str = "") -> Mark:
    """Draw an arrow from one point to another."""
    mark = replace(segments(start, end, role, label, 2.2), kind="arrow")
    if any(not isinstance(v, Moving) and np.size(v) != 1 for v in mark.data.values()):
        raise ValueError("An arrow has one start and one end. For many, use segments.")
    return mark


def area(x: Any, y: Any, role: str = "fit", label: str = "", opacity: float = 0.18) -> Mark:
    """Fill the polygon with corners (x, y)."""
    return _mark("area", role, label, 0, opacity, x=x, y=y)


def band(
    x: Any, low: Any, high: Any, role: str = "fit", label: str = "", opacity: float = 0.18
) -> Mark:
    """Fill between two curves."""
    data, dates = coordinates(x=x, y_low=low, y_high=high)
    zero = 0 * data["x"] + 0 * data["y_low"] + 0 * data["y_high"] + np.zeros(1)
    x, low, high = (value + zero for value in data.values())  # all equally long, formulas too
    outline = {"x": np.hstack([x, x[::-1]]), "y": np.hstack([low, high[::-1]])}
    return Mark("area", outline, role, str(label), 0, opacity, dates)


def histogram(values: Any, bins: Any = 25, role: str = "train", label: str = "") -> Mark:
    """Draw a histogram whose bars have total area 1."""
    days = as_days(values)
    values = inputs.vector(values if days is None else days, "values")
    if np.ndim(bins):
        bins = inputs.vector(bins if days is None else as_days(bins), "bins")
    heights, edges = np.histogram(values, bins, density=True)
    bars = area(np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0], role, label, 0.5)
    return replace(bars, dates="" if days is None else "x")


def squares(x: Any, y: Any, predictions: Any, label: str = "squared error") -> Mark:
    """Draw each error as the side of a square, so that its area on the page is the error²."""
    return _mark("squares", "residual", label, 1, 0.16, x=x, y=y, y2=predictions)


def text(x: Any, y: Any, words: Any, role: str = "ink", size: float = 13) -> Mark:
    """Write a string centred at each (x, y)."""
    if isinstance(words, Moving) or not entries(words).ndim:
        mark = _mark("text", role, "", size, 1, x=x, y=y)
    else:
        order = labelled_like(words, np.arange(len(entries(words))))
        mark = _mark("text", role, "", size, 1, x=x, y=y, words=order)
        words = entries(words)[mark.data["words"].astype(int)].astype(str)
    data = mark.data | {"words": words}
    if any(not isinstance(v, Moving) and np.size(v) > MOST_WORDS for v in data.values()):
        raise ValueError(f"More than {MOST_WORDS:,} texts cannot be read. Label fewer rows.")
    return replace(mark, data=data)


def contours(x: Any, y: Any, z: Any, levels: Any, label: str = "", numbered: bool = True) -> Mark:
    """Draw the curves along which z, given on a grid, equals each level."""
    x, y = (inputs.table(grid, name)[0].squeeze() for grid, name in ((x, "x"), (y, "y")))
    z = inputs.table(z, "z")[0]
    data = {"x": x, "y": y, "z": z, "levels": levels, "numbered": numbered}
    return Mark("contours", data, "guide", label, 1)
