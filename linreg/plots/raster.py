"""Paint a mark with too many rows for SVG. Every row is painted, so no outlier is lost.

Coordinates here are pixels of the image, and the time taken is about that of counting the rows.
"""

from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Grid = NDArray[Any]
Shape = tuple[int, int]  # height and width


def points(at: Grid, shape: Shape, marker: str, size: float, opacity: float) -> Grid:
    """Return the opacity of each pixel under markers that darken where they overlap."""
    margin = int(size) + 1  # a marker just outside the axes reaches into them
    height, width = shape[0] + 2 * margin, shape[1] + 2 * margin
    x, y = at.T + margin
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    cells = y[inside].astype(int) * width + x[inside].astype(int)
    counts = np.bincount(cells, minlength=height * width).reshape(height, width)
    return _stacked(_stamped(counts, marker, size)[margin:-margin, margin:-margin], opacity)


def lines(start: Grid, end: Grid, shape: Shape, size: float, opacity: float) -> Grid:
    """Return the opacity of each pixel under straight lines, all drawn in one stroke."""
    return _stacked(_stamped(_traced(start, end, shape), "o", size) > 0, opacity)


def squares(corner: Grid, opposite: Grid, shape: Shape, size: float, opacity: float) -> Grid:
    """Return the opacity of each pixel under translucent boxes with solid edges."""
    (x0, y0), (x1, y1) = _cells(corner, shape), _cells(opposite, shape)
    sides = (x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)
    edges = np.sum([_boxes(*side, shape) for side in sides], axis=0)
    inside = _stacked(_boxes(x0, y0, x1, y1, shape), opacity)
    return np.where(_stamped(edges, "o", size) > 0, 1, inside)


def area(corners: Grid, shape: Shape, opacity: float) -> Grid:
    """Return the opacity of each pixel in a polygon, or on a spike of it thinner than a pixel."""
    following = np.roll(corners, -1, axis=0)
    (x0, y0), (x1, y1) = corners.T, following.T
    first, last = (np.ceil(x - 0.5).clip(0, shape[1]) for x in (x0, x1))
    wide = first != last
    x0, y0, x1, y1, first, last = (a[wide] for a in (x0, y0, x1, y1, first, last))
    turns = np.zeros((shape[0] + 1, shape[1]))
    for column in range(shape[1]):
        i = np.flatnonzero((first <= column) != (last <= column))
        y = y0[i] + (column + 0.5 - x0[i]) * (y1[i] - y0[i]) / (x1[i] - x0[i])
        rows = y.round().clip(0, shape[0]).astype(int)
        turns[:, column] = np.bincount(rows, np.sign(x1[i] - x0[i]), shape[0] + 1)
    inside = turns.cumsum(axis=0)[:-1] != 0
    return _stacked(inside | (_traced(corners, following, shape) > 0), opacity)


def _stacked(layers: Grid, opacity: float) -> Grid:
    return np.asarray(1 - (1.0 - opacity) ** layers)


def _cells(at: Grid, shape: Shape) -> tuple[Grid, Grid]:
    """Return each place's column and row. All that lies outside the image is one pixel outside."""
    x, y = (np.floor(at[:, i]).clip(-1, shape[1 - i]).astype(np.int32) for i in (0, 1))
    return x, y


def _boxes(x0: Grid, y0: Grid, x1: Grid, y1: Grid, shape: Shape) -> Grid:
    """Count the boxes over each pixel: mark their corners with ±1, and sum along both axes."""
    height, width = shape[0] + 3, shape[1] + 3
    left, right = np.minimum(x0, x1) + 1, np.maximum(x0, x1) + 2
    low, high = (np.minimum(y0, y1) + 1) * width, (np.maximum(y0, y1) + 2) * width
    plus, minus = (
        np.bincount(np.concatenate(cells), minlength=height * width)
        for cells in ((low + left, high + right), (low + right, high + left))
    )
    return (plus - minus).reshape(height, width).cumsum(axis=0).cumsum(axis=1)[1:-2, 1:-2]


def _traced(start: Grid, end: Grid, shape: Shape) -> Grid:
    """Return a grid that is positive along each line. Upright ones, like residuals, are boxes."""
    (x0, y0), (x1, y1) = _cells(start, shape), _cells(end, shape)
    upright = x0 == x1
    ends = np.stack([start[~upright], end[~upright]], axis=1).reshape(-1, 2)
    image = Image.new("L", shape[::-1])
    if len(ends):
        path = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(ends) // 2))
        path = path.cleaned(clip=(0, 0, shape[1], shape[0]))
        places = np.floor(np.asarray(path.vertices)).astype(int)
        i = np.flatnonzero(np.asarray(path.codes) == Path.LINETO)
        pen = ImageDraw.Draw(image)
        for line in zip(*places[i - 1].T.tolist(), *places[i].T.tolist(), strict=True):
            pen.line(line, 1)
    return np.asarray(image + _boxes(x0[upright], y0[upright], x1[upright], y1[upright], shape))


def _stamped(counts: Grid, marker: str, size: float) -> Grid:
    """Spread each pixel's count over the shape of a marker centred there."""
    style, reach = MarkerStyle(marker), int(size) + 1
    outline = style.get_path().transformed(style.get_transform() + Affine2D().scale(max(size, 1)))
    offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    padded, total = np.pad(counts.astype(np.int32), reach), np.zeros(counts.shape, np.int32)
    height, width = counts.shape
    for x, y in (reach - offsets[outline.contains_points(offsets)]).tolist():
        total += padded[y : y + height, x : x + width]
    return total
