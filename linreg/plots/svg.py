"""Draw one panel for a web page, as SVG whose colours follow the page's theme."""

import io
import re
import warnings
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from linreg.plots.panel import SETTINGS, Panel, plot, size
from linreg.plots.style import LOOKS, paint


@dataclass(frozen=True)
class Drawing:
    """A panel's SVG, and for each axis its limits and the pixels at which they lie."""

    svg: str
    scales: dict[str, Any]


def draw(panel: Panel, count: int, live: Collection[int] = ()) -> Drawing:
    """Draw one of `count` panels. An explorer will replace the marks numbered in `live`."""
    width, height = size(count)
    with matplotlib.style.context(["default", SETTINGS]), warnings.catch_warnings():
        # The browser draws the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width / 72, height / 72), dpi=72, layout="constrained")
        plot(figure, [panel], count, live=live)
        file = io.StringIO()
        figure.savefig(file, format="svg", transparent=True)
    (axes,) = figure.axes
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
    if tag.startswith("<image"):
        tag = _tinted(re.sub(r' style="[^"]*"', "", tag))
    tag = tag.replace('id="live"', 'class="linreg-live"')
    tag = re.sub(r' id="[\w.]+_\d+"|font-family: [^;"]*;? ?', "", tag)
    if "<image" not in tag:  # an image's scale needs every digit
        tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    for role, look in LOOKS.items():
        tag = tag.replace(f": {look.colour}", f": {paint(role)}")
    return tag


def _tinted(image: str) -> str:
    """Repaint a mark's image in the colour that the page's theme gives its role."""
    role = re.search(r' id="tint-(\w+)"', image)
    if role is None:
        return image
    name = f"tint{zlib.crc32(image.encode()):x}"
    return (
        f'<filter id="{name}"><feFlood style="flood-color: {LOOKS[role[1]].colour}"/>'
        '<feComposite in2="SourceAlpha" operator="in"/></filter>'
        f'<g filter="url(#{name})">{image.replace(role[0], "")}</g>'
    )
