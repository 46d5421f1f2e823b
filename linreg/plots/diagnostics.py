"""The two standard pictures of a fit's residuals."""

import numpy as np
from numpy.typing import NDArray

from linreg import Fit, stats
from linreg.plots.figure import Figure
from linreg.plots.marks import curve, points
from linreg.plots.panel import Panel

MOST_POINTS = 1000


def sample_rows(n: int, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """Return which of n rows to draw: all of them, or a fixed random choice of `most`."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, most), replace=False))


def diagnostics(fit: Fit, caption: str = "", alt: str = "") -> Figure:
    """Plot the residuals against the predictions, and against normal quantiles (a Q–Q plot).

    A fit to more than 1,000 rows shows 1,000 of them, the two extreme residuals included.
    """
    r, n = fit.residuals, len(fit.residuals)
    rows = np.union1d(sample_rows(n, MOST_POINTS - 2 * (n > MOST_POINTS)), [r.argmin(), r.argmax()])
    ranks = np.linspace(0, n - 1, min(n, MOST_POINTS)).round().astype(int)
    quantiles = stats.normal_quantiles(n)
    ends = quantiles[[0, -1]]
    size, opacity = (6, 0.85) if n < 200 else (4, 0.5)
    against_predictions = [
        points(fit.fitted[rows], r[rows], "residual", "residual", size, opacity),
        curve([fit.fitted.min(), fit.fitted.max()], 0, "guide", size=1),
    ]
    against_normal = [
        curve(ends, r.mean() + r.std() * ends, "rival", "normal distribution"),
        points(quantiles[ranks], np.sort(r)[ranks], "residual", "residual", size, opacity),
    ]
    return Figure(
        Panel("prediction", "residual", against_predictions),
        Panel("standard normal quantile", "sorted residual", against_normal),
        caption=caption
        or "Under the normal linear model the left panel is an even band around zero, "
        "and the points on the right follow the line.",
        alt=alt or f"The residuals of {n} examples against their predictions and normal quantiles.",
    )
