"""Draw one panel with matplotlib, as SVG whose colours follow the page's theme."""

import io
import re
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from linreg.plots.marks import Mark
from linreg.plots.style import FONT_SIZE, LOOKS, paint

SETTINGS: Any = {
    "font.size": FONT_SIZE,
    "axes.titlesize": FONT_SIZE,
    "axes.titleweight": "bold",
    "xtick.labelsize": FONT_SIZE - 1,
    "ytick.labelsize": FONT_SIZE - 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": LOOKS["guide"].colour,
    "axes.labelcolor": LOOKS["ink"].colour,
    "text.color": LOOKS["ink"].colour,
    "xtick.color": LOOKS["ink"].colour,
    "ytick.color": LOOKS["ink"].colour,
    "lines.scale_dashes": False,
    "text.parse_math": False,  # a column named "$ in, $ out" is not mathematics
    "svg.fonttype": "none",
    "svg.hashsalt": "linreg",
}


@dataclass(frozen=True)
class Panel:
    """One pair of axes and its marks.

    Parameters
    ----------
    xlabel, ylabel : str
        The axis labels. A panel with neither has no axes.
    marks : sequence of marks
        Drawn in order.
    xlim, ylim : pair of float, optional
        The limits of the axes; by default they fit the marks.
    title : str
        A heading.
    log : str
        Which axes are logarithmic: ``"x"``, ``"y"`` or ``"xy"``.
    whole : bool
        Whether the x axis counts something, and so has ticks at whole numbers only.
    equal : bool
        Whether a unit has the same length on both axes.
    """

    xlabel: str
    ylabel: str
    marks: Sequence[Mark]
    xlim: tuple[float, float] | None = None
    ylim: tuple[float, float] | None = None
    title: str = ""
    log: str = ""
    whole: bool = False
    equal: bool = False


@dataclass(frozen=True)
class Drawing:
    """A panel's SVG, and for each axis its limits and the pixels at which they lie."""

    svg: str
    scales: dict[str, Any]


def draw(panel: Panel, alone: bool, live: Collection[int] = ()) -> Drawing:
    """Draw a panel, tagging the marks numbered in `live` so that an explorer can replace them."""
    width, height = (440, 300) if alone else (350, 290)
    with matplotlib.style.context(["default", SETTINGS]), warnings.catch_warnings():
        # The browser draws the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width / 72, height / 72), dpi=72, layout="constrained")
        axes = figure.add_subplot()
        _set_up(axes, panel)
        for i, mark in enumerate(panel.marks):
            for artist in _artists(axes, mark):
                artist.set(zorder=3 + i, in_layout=False, gid="live" if i in live else None)
        axes.set(xlim=panel.xlim or axes.get_xlim(), ylim=panel.ylim or axes.get_ylim())
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        # Squares are measured on the page, so they wait until the axes have their final size.
        for i, mark in enumerate(panel.marks):
            if mark.kind == "squares":
                for artist in _squares(axes, mark):
                    artist.set(zorder=3 + i, gid="live" if i in live else None)
        file = io.StringIO()
        figure.savefig(file, format="svg", transparent=True)
    box = axes.bbox
    scales = {
        "x": {"limits": axes.get_xlim(), "pixels": (box.x0, box.x1), "log": "x" in panel.log},
        "y": {
            "limits": axes.get_ylim(),
            "pixels": (height - box.y0, height - box.y1),
            "log": "y" in panel.log,
        },
    }
    body = file.getvalue().partition("</defs>")[2]  # all but the header and a page-wide style
    body = re.sub(r"<[^>]*>\s*", lambda tag: _themed(tag[0].rstrip()), body)
    return Drawing(f'<svg viewBox="0 0 {width} {height}">{body}', scales)


def _themed(tag: str) -> str:
    """Rewrite one SVG tag: colours that follow the theme, no numbered ids, fewer digits."""
    tag = tag.replace('id="live"', 'class="linreg-live"')
    tag = re.sub(r' id="[\w.]+_\d+"|font-family: [^;"]*;? ?', "", tag)
    tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    for role, look in LOOKS.items():
        tag = tag.replace(f": {look.colour}", f": {paint(role)}")
    return tag


def _set_up(axes: Axes, panel: Panel) -> None:
    axes.set(xlabel=panel.xlabel, ylabel=panel.ylabel, title=panel.title)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=panel.whole))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if name in panel.log:
            axes.set(**{f"{name}scale": "log"})
            limits = panel.xlim if name == "x" else panel.ylim
            narrow = limits is not None and limits[1] / limits[0] < 200
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if narrow else (1,), numticks=6))
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(FuncFormatter(lambda value, _: _power_label(value)))
    if panel.equal:
        axes.set_aspect("equal")
    if not (panel.xlabel or panel.ylabel):
        axes.set_axis_off()


def _power_label(value: float) -> str:
    if 1e-3 <= value <= 1e4:
        return f"{value:g}"
    return "10" + f"{np.log10(value):.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _columns(mark: Mark) -> tuple[Any, ...]:
    return tuple(np.broadcast_arrays(*(np.atleast_1d(value) for value in mark.data.values())))


def _artists(axes: Axes, mark: Mark) -> Sequence[Artist]:
    look = LOOKS[mark.role]
    ink: dict[str, Any] = {"color": look.colour, "alpha": mark.opacity}
    pen = {**ink, "linewidth": mark.size, "linestyle": (0, look.dashes) if look.dashes else "-"}
    if mark.kind == "contours":
        x, y, z, levels, numbered = mark.data.values()
        lines = axes.contour(x, y, z, levels, colors=look.colour, linewidths=1, linestyles="-")
        if numbered:
            axes.clabel(lines, fmt="%g", fontsize=FONT_SIZE - 2, colors=LOOKS["ink"].colour)
        return [lines]
    x, y, *rest = _columns(mark)
    match mark.kind:
        case "points" | "handle":
            return axes.plot(x, y, look.marker, markersize=mark.size, markeredgewidth=0, **ink)
        case "curve":
            return axes.plot(x, y, **pen)
        case "segments":
            gaps = np.full(len(x), np.nan)
            return axes.plot(np.c_[x, rest[0], gaps].flat, np.c_[y, rest[1], gaps].flat, **pen)
        case "arrow":
            head = {**ink, "arrowstyle": "->", "linewidth": mark.size, "shrinkA": 0, "shrinkB": 0}
            note = axes.annotate("", (rest[0][0], rest[1][0]), (x[0], y[0]), arrowprops=head)
            return [note, note.arrow_patch] if note.arrow_patch else [note]
        case "area":
            return axes.fill(x, y, linewidth=0, **ink)
        case "text":
            font = {**ink, "ha": "center", "va": "center", "size": mark.size, "clip_on": True}
            return [axes.text(*place, **font) for place in zip(x, y, rest[0], strict=True)]
    return []


def _squares(axes: Axes, mark: Mark) -> Sequence[Artist]:
    """Squares above the line extend left and those below right, clear of a rising line."""
    x, y, y2 = _columns(mark)
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    side = (y2 - y) / (top - bottom) * axes.bbox.height / axes.bbox.width * (right - left)
    colour = LOOKS[mark.role].colour
    return axes.fill(
        np.array([x, x + side, x + side, x]),
        np.array([y, y, y2, y2]),
        facecolor=(colour, mark.opacity),
        edgecolor=colour,
        linewidth=mark.size,
    )
