"""The book's figures.

A figure is one or more panels, and a panel is a list of marks. Each mark has a *role*, such as
``"train"`` or ``"fit"``, that fixes its colour, marker and dashes throughout the book.

Examples
--------
>>> from linreg import plots
>>> panel = plots.Panel("x", "y", [plots.points([0, 1, 2], [1, 3, 4], label="examples")])
>>> plots.Figure(panel, caption="Three examples.", alt="Three points that rise to the right.")
<Figure: Three points that rise to the right.>
"""

from linreg.plots import fonts  # noqa: F401 (it must be the first to load matplotlib)
from linreg.plots.diagnostics import diagnostics
from linreg.plots.figure import Figure
from linreg.plots.marks import (
    area,
    arrow,
    band,
    contours,
    curve,
    histogram,
    points,
    segments,
    squares,
    text,
)
from linreg.plots.panel import Panel

__all__ = [
    "Figure",
    "Panel",
    "area",
    "arrow",
    "band",
    "contours",
    "curve",
    "diagnostics",
    "histogram",
    "points",
    "segments",
    "squares",
    "text",
]
