"""Time large figures beside plain matplotlib: ``python -m booktools.bench.figures [ROWS ...]``.

Both start from arrays and end with the bytes of a picture of the same size. matplotlib is timed
on PNG, its quick route; its SVG of the same marks grows with the rows.
"""

import argparse
import io
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from linreg import plots
from linreg.inputs import Vector

Draw = Callable[..., Any]


def _boxes(axes: Any, x: Vector, y: Vector) -> None:
    side = x - y
    corners: Any = np.array([[x, x + side, x + side, x], [y, y, x, x]]).T
    axes.add_collection(PolyCollection(corners, facecolor=("C0", 0.16), edgecolor="C0"))
    axes.autoscale_view()


CASES: dict[str, tuple[Draw, Draw]] = {
    "points": (plots.points, lambda axes, x, y: axes.plot(x, y, "o", mew=0, alpha=0.85)),
    "curve": (plots.curve, lambda axes, x, y: axes.plot(x, y, linewidth=2.2)),
    "segments": (
        lambda x, y: plots.segments((x, y), (x, x)),
        lambda axes, x, y: axes.plot(np.repeat(x, 3), np.c_[y, x, x * np.nan].ravel()),
    ),
    "squares": (lambda x, y: plots.squares(x, y, x), _boxes),
    "histogram": (lambda _, y: plots.histogram(y), lambda axes, _, y: axes.hist(y, 25)),
}


def with_linreg(mark: Draw, x: Vector, y: Vector) -> bytes:
    panel = plots.Panel("x", "y", [mark(x, y)])
    return plots.Figure(panel, caption="", alt="")._repr_html_().encode()


def with_matplotlib(draw: Draw, x: Vector, y: Vector) -> bytes:
    figure, file = Figure((440 / 72, 300 / 72), layout="constrained"), io.BytesIO()
    draw(figure.add_subplot(xlabel="x", ylabel="y"), x, y)
    with matplotlib.rc_context({"agg.path.chunksize": 10_000}):  # or a long path overflows
        figure.savefig(file, format="png", dpi=144)
    return file.getvalue()


def measure(make: Callable[[], bytes]) -> tuple[float, int]:
    """Return the least processor time of up to three runs, and the size of the result."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2:
        start = time.process_time()
        result = make()
        times.append(time.process_time() - start)
    return min(times), len(result)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[1000, 100_000, 1_000_000])
    sizes = parser.parse_args().rows
    print("| mark | rows | linreg (s) | matplotlib (s) | ratio | linreg (kB) | matplotlib (kB) |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for n in sizes:
        x, noise = np.random.default_rng(0).normal(size=(2, n))
        x.sort()
        for name, (mark, draw) in CASES.items():
            ours, size = measure(partial(with_linreg, mark, x, x + noise))
            theirs, their_size = measure(partial(with_matplotlib, draw, x, x + noise))
            times = f"{ours:.2f} | {theirs:.2f} | {ours / theirs:.2f}"
            print(f"| {name} | {n:,} | {times} | {size / 1e3:.0f} | {their_size / 1e3:.0f} |")


if __name__ == "__main__":
    main()
