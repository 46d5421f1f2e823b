"""Chapter 10: groups that reverse a slope, and one bird that steers a line."""

from typing import Any

import numpy as np

from linreg import ols, penguin_arrays
from linreg.explore.controls import Button, Readout, Slider, handle
from linreg.explore.explorer import Explorer
from linreg.inputs import Vector
from linreg.plots import Panel, curve, points, segments

SPECIES = {"Adelie": "train", "Chinstrap": "rival", "Gentoo": "ink"}


def _measured(*names: str) -> list[Vector]:
    """Return these columns for the birds that were measured."""
    birds = penguin_arrays()
    return [birds[name][~np.isnan(birds["body_mass_g"])] for name in names]


def simpson() -> Explorer:
    """Slide three species of penguin together, and watch the pooled slope change sign."""
    x, y, species = _measured("bill_length_mm", "bill_depth_mm", "species")
    apart = Slider("apart", "species apart (%)", 0, 100, 5, 100)
    groups = [species == name for name in SPECIES]
    centre_x, centre_y = (np.select(groups, [v[g].mean() for g in groups]) for v in (x, y))
    dx, dy = x - centre_x, y - centre_y
    within = dx @ dy / (dx @ dx)

    def moved(own: Vector, centre: float, overall: float) -> Any:
        return own.round(2) + (overall + apart / 100 * (centre - overall))

    # Sums of squares and products are the part within the species plus the part between them.
    between_x, between_y, share = centre_x - x.mean(), centre_y - y.mean(), (apart / 100) ** 2
    pooled = (dx @ dy + share * (between_x @ between_y)) / (
        dx @ dx + share * (between_x @ between_x)
    )
    birds, lines, reach, ends = [], [], np.array([-7.0, 7.0]), np.array([30.0, 61.0])
    for (name, role), g in zip(SPECIES.items(), groups, strict=True):
        across, up = (x[g].mean(), x.mean()), (y[g].mean(), y.mean())
        label = name.replace("Adelie", "Adélie")
        birds.append(points(moved(dx[g], *across), moved(dy[g], *up), role, label, 5, 0.45))
        along = moved(reach, *across), moved(within * reach, *up)
        lines.append(curve(*along, "fit", "within a species", 2.6))
    lines.append(curve(ends, y.mean() + pooled * (ends - x.mean()), "rival", "pooled", 3))
    return Explorer(
        "simpson",
        [Panel("bill length (mm)", "bill depth (mm)", [*birds, *lines], (30, 61), (12.5, 22))],
        [apart],
        [Readout("pooled", "pooled slope", pooled), Readout("within", "within species", within)],
        caption="At 100% these are the real birds. The slider moves each species as a whole "
        "towards the middle, and changes nothing within it.",
        alt="Three clouds of penguins, each with a rising line of its own, and one pooled line "
        "that falls while the clouds are apart and rises once they overlap.",
    )


def one_point() -> Explorer:
    """Move one penguin among twelve others, and watch its leverage and Cook's distance."""
    flipper, mass, species = _measured("flipper_length_mm", "body_mass_g", "species")
    x, y = (column[species == "Gentoo"][:12] for column in (flipper, mass / 1000))
    others, n, x_bar = ols(x, y), len(x), float(x.mean())
    slope, spread = float(others.weights[0]), float(np.sum((x - x_bar) ** 2))
    at = Slider("flipper", "flipper (mm)", 170, 240, 1, 215)
    weighs = Slider("mass", "mass (kg)", 0.5, 8, 0.05, 5.2)

    # The fit with the bird follows from the fit without it, by the chapter's theorem.
    miss = weighs - (float(y.mean()) + slope * (at - x_bar))
    leverage = 1 - 1 / (1 + 1 / n + (at - x_bar) ** 2 / spread)
    residual = miss * (1 - leverage)
    new_slope = slope + residual * (at - x_bar) / spread
    s2 = (float(others.residuals @ others.residuals) + miss * residual) / (n - 1)
    ends = np.array([168.0, 242.0])
    marks = [
        curve(ends, others.predict(ends), "rival", "without it"),
        curve(ends, y.mean() + residual / n + new_slope * (ends - x_bar), label="with it"),
        segments((at, weighs), (at, weighs - residual), label="its residual"),
        points(x, y, label="twelve Gentoo penguins"),
        handle(at, weighs, "test", "the thirteenth"),
    ]
    on_the_line = round(20 * float(others.predict(185)[0])) / 20
    return Explorer(
        "one_point",
        [Panel("flipper length (mm)", "mass (kg)", marks, (168, 242), (0.2, 8.3))],
        [at, weighs],
        [
            Readout("leverage", "leverage", leverage, 2),
            Readout("residual", "residual (kg)", residual, 2),
            Readout("cook", "Cook's distance", miss**2 * leverage / (2 * s2), 2),
        ],
        [
            Button("Heavy", {at: 214, weighs: 7}),
            Button("Small", {at: 185, weighs: on_the_line}),
            Button("Mistyped", {at: 175, weighs: 5.2}),
        ],
        caption="Drag the thirteenth bird. It turns the line only when it is both far along the "
        "horizontal axis and off the others' trend.",
        alt="Twelve penguins' mass against flipper length, a thirteenth that can be moved, and the "
        "least squares line with and without it.",
    ).still_at(flipper=175, mass=5.2)
