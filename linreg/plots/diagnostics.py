"""The two standard pictures of a fit's residuals."""

import numpy as np

from linreg import influence, stats
from linreg.fit import Affine
from linreg.inputs import Positions, Vector
from linreg.plots.figure import Figure
from linreg.plots.marks import Mark, curve, points, text
from linreg.plots.panel import Panel

MOST_NAMED = 3


def diagnostics(fit: Affine, caption: str = "", alt: str = "") -> Figure:
    """Plot the residuals against the predictions, and against normal quantiles (a Q–Q plot).

    The first three of :func:`linreg.influence.wild_rows` are lettered in the picture, and named
    in the caption.
    """
    r, wild = fit.residuals, influence.wild_rows(fit)
    quantiles = stats.normal_quantiles(fit.n)
    ends = quantiles[[0, -1]]
    size, opacity = (6, 0.85) if fit.n < 200 else (4, 0.5)
    against_predictions = [
        points(fit.fitted, r, "residual", "residual", size, opacity),
        curve([fit.fitted.min(), fit.fitted.max()], 0, "guide", size=1),
        *_lettered(fit.fitted, r, wild[:MOST_NAMED]),
    ]
    against_normal = [
        curve(ends, r.mean() + r.std() * ends, "rival", "normal distribution"),
        points(quantiles, np.sort(r), "residual", "residual", size, opacity),
    ]
    caption = caption or (
        "Under the normal linear model the first panel is an even band around zero, "
        "and the points in the second follow the line."
    )
    if len(wild):
        named = [f"row {fit.rows[i]} ({letter})" for i, letter in zip(wild, "ABC", strict=False)]
        more = f" and {len(wild) - MOST_NAMED:,} more" if len(wild) > MOST_NAMED else ""
        caption += f" Far from the rest, and worth a look: {', '.join(named)}{more}."
    return Figure(
        Panel("prediction", "residual", against_predictions),
        Panel("standard normal quantile", "sorted residual", against_normal),
        caption=caption,
        alt=alt
        or f"The residuals of {fit.n} examples against their predictions and normal quantiles.",
    )


def _lettered(x: Vector, y: Vector, rows: Positions) -> list[Mark]:
    """Ring these points, and put a letter beside each, on the side that faces the middle."""
    if not len(rows):
        return []
    inwards = np.where(x[rows] > (x.min() + x.max()) / 2, -0.06, 0.06) * np.ptp(x)
    return [
        points(x[rows], y[rows], "residual", size=14, opacity=0.35),
        text(x[rows] + inwards, y[rows], list("ABC"[: len(rows)])),
    ]
