"""The things a panel can hold. Coordinates are numbers or arrays, or in an explorer formulas."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.plots.style import LOOKS


@dataclass(frozen=True)
class Mark:
    """One layer of a panel. `size` is a marker's diameter, a line's width or a font's size."""

    kind: str
    data: dict[str, Any]
    role: str
    label: str = ""
    size: float = 2
    opacity: float = 1

    def __post_init__(self) -> None:
        if self.role not in LOOKS:
            raise ValueError(f"Unknown role {self.role!r}. The roles are: {', '.join(LOOKS)}.")


def points(
    x: Any, y: Any, role: str = "train", label: str = "", size: float = 6, opacity: float = 0.85
) -> Mark:
    """Draw a marker at each (x, y)."""
    return Mark("points", {"x": x, "y": y}, role, label, size, opacity)


def curve(
    x: Any, y: Any, role: str = "fit", label: str = "", size: float = 2.2, opacity: float = 1
) -> Mark:
    """Join the points (x, y) in order."""
    return Mark("curve", {"x": x, "y": y}, role, label, size, opacity)


def segments(
    start: tuple[Any, Any],
    end: tuple[Any, Any],
    role: str = "residual",
    label: str = "",
    size: float = 1.5,
    opacity: float = 1,
) -> Mark:
    """Join each start (x, y) to its end (x, y)."""
    data = {"x": start[0], "y": start[1], "x2": end[0], "y2": end[1]}
    return Mark("segments", data, role, label, size, opacity)


def arrow(start: tuple[Any, Any], end: tuple[Any, Any], role: str = "ink", label: str = "") -> Mark:
    """Draw an arrow from one point to another."""
    return Mark("arrow", segments(start, end).data, role, label, 2.2)


def area(x: Any, y: Any, role: str = "fit", label: str = "", opacity: float = 0.18) -> Mark:
    """Fill the polygon with corners (x, y)."""
    return Mark("area", {"x": x, "y": y}, role, label, 0, opacity)


def band(
    x: Any, low: Any, high: Any, role: str = "fit", label: str = "", opacity: float = 0.18
) -> Mark:
    """Fill between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], role, label, opacity)


def histogram(values: Any, bins: Any = 25, role: str = "train", label: str = "") -> Mark:
    """Draw a histogram whose bars have total area 1."""
    heights, edges = np.histogram(values, bins, density=True)
    return area(np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0], role, label, 0.5)


def squares(x: Any, y: Any, predictions: Any, label: str = "squared error") -> Mark:
    """Draw each error as the side of a square, so that its area on the page is the error²."""
    return Mark("squares", {"x": x, "y": y, "y2": predictions}, "residual", label, 1, 0.16)


def text(x: Any, y: Any, words: Any, role: str = "ink", size: float = 13) -> Mark:
    """Write a string centred at each (x, y)."""
    return Mark("text", {"x": x, "y": y, "words": words}, role, size=size)


def contours(x: Any, y: Any, z: Any, levels: Any, label: str = "", numbered: bool = True) -> Mark:
    """Draw the curves along which z, given on a grid, equals each level."""
    data = {"x": x, "y": y, "z": z, "levels": levels, "numbered": numbered}
    return Mark("contours", data, "guide", label, 1)
