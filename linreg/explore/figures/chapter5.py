"""Chapter 5: the linear algebra behind least squares."""

from typing import Any

import numpy as np

from linreg import linalg, ols
from linreg.explore.controls import Button, Readout, Slider
from linreg.explore.explorer import Explorer
from linreg.explore.formula import hypot, join, mean, minimum
from linreg.plots import Panel, area, arrow, curve, points, segments, text


def projection(close: bool = False) -> Explorer:
    """Turn the picture of b, its projection and the residual, and bring two columns together.

    With `close`, the columns start near each other, and their condition number is shown.
    """
    apart = Slider("angle", "a₁ to a₂ (°)", 1, 120, 1, 40 if close else 110)
    around = Slider("around", "turn (°)", -170, 170, 1, -10 if close else 12)
    over = Slider("above", "tilt (°)", 0, 90, 1, 65 if close else 32)
    phi, turn, tilt = (slider * (np.pi / 180) for slider in (apart, around, over))

    def seen(x: Any, y: Any, z: Any = 0) -> tuple[Any, Any]:
        """Return where a point of space falls on the page."""
        depth = x * np.sin(turn) + y * np.cos(turn)
        return x * np.cos(turn) - y * np.sin(turn), depth * np.sin(tilt) + z * np.cos(tilt)

    # The columns are unit vectors in the plane z = 0, so projecting b drops its last entry.
    b1, b2, b3 = 1.2, 0.8, 1.4
    w2 = b2 / np.sin(phi)
    w1 = b1 - w2 * np.cos(phi)
    tangent = np.sin(phi / 2) / np.cos(phi / 2)  # the ratio of the two singular values
    condition = Readout("condition", "condition number", 1 / minimum(tangent, 1 / tangent), 1)
    origin, p, b, corner = seen(0, 0), seen(b1, b2), seen(b1, b2, b3), seen(w1, 0)
    # The plane is drawn as a disc, which stays in the picture however it is turned.
    rim, ticks = np.linspace(0, 2 * np.pi, 60), np.linspace(-1.5, 1.5, 7)
    chords = np.sqrt(1.8**2 - ticks**2)
    lower = -0.24 * (1 - np.sin(tilt)) ** 2  # seen from the side, a name would lie on its arrow
    names = {
        "a₁": (seen(1, -0.22, lower), "train"),
        "a₂": (seen(1.15 * np.cos(phi) - 0.1, 1.15 * np.sin(phi) + 0.12, lower), "train"),
        "b": (seen(1.08 * b1, 1.08 * b2, 1.1 * b3), "ink"),
        "p": (seen(1.1 * b1 + 0.1, b2 - 0.12, lower), "fit"),
    }
    square = np.array([[0.88, 0.88, 1], [0, 0.2, 0.2]])
    marks = [
        area(*seen(1.8 * np.cos(rim), 1.8 * np.sin(rim)), "train", "column space", 0.1),
        segments(seen(ticks, -chords), seen(ticks, chords), "guide", size=0.5, opacity=0.6),
        segments(seen(-chords, ticks), seen(chords, ticks), "guide", size=0.5, opacity=0.6),
        curve(join(0, corner[0], p[0]), join(0, corner[1], p[1]), "rival", "w₁a₁, then w₂a₂"),
        curve(*seen(b1 * square[0], b2 * square[0], square[1]), "ink", size=1),
        arrow(origin, seen(1, 0), "train"),
        arrow(origin, seen(np.cos(phi), np.sin(phi)), "train"),
        arrow(origin, p, "fit", "projection p"),
        arrow(p, b, "residual", "residual r"),
        arrow(origin, b, "ink", "labels b"),
        *(text(*place, name, role, 15) for name, (place, role) in names.items()),
    ]
    return Explorer(
        "projection",
        [Panel("", "", marks, (-2.4, 2.4), (-1.85, 2.35), equal=True)],
        [apart, around, over],
        [
            Readout("w1", "w₁", w1, 2),
            Readout("w2", "w₂", w2, 2),
            Readout("residual", "‖r‖", b3, 2),
            *[condition] * close,
        ],
        turn=(around, over),
        caption="As a₂ closes on a₁, p stays put, but the dotted path to it runs far out and back."
        if close
        else "The projection p is the point of the plane nearest to b. The dotted path reaches "
        "it along the columns a₁ and a₂. Drag the picture to turn it.",
        alt="A plane spanned by two column vectors, a vector b above it, its projection p in the "
        "plane, and the residual rising from p to b at a right angle.",
    ).still_at(angle=15 if close else apart.value)


def solutions() -> Explorer:
    """Slide along the set of solutions for three examples that all have x = 3."""
    x, y = np.full(3, 3.0), np.array([1.0, 2.0, 6.0])
    fit, shortest = ols(x, y), linalg.shortest_solution(np.c_[x, np.ones(3)], y)
    m = Slider("slope", "slope m", -0.6, 2, 0.05, 0.4)
    theta = y.mean() - x[0] * m
    slopes, ends = np.array([-5, 5]), np.array([0, 6.5])
    errors = m * x + theta - y
    weights = [
        curve([-6, 7], 0, "guide", size=0.6),
        curve(0, [-5, 6], "guide", size=0.6),
        curve(slopes, y.mean() - x[0] * slopes, "ink", "all solutions", 1.5),
        segments((0, 0), tuple(shortest), "rival"),
        points(shortest[0], shortest[1], "rival", "shortest", 9, 1),
        points(m, theta, "fit", size=9, opacity=1),
    ]
    picture = [
        points(x, y, label="training examples", size=8),
        curve(ends, m * ends + theta, label="this solution"),
        points(6, 6 * m + theta, "test", "new prediction", 12, 1),
    ]
    return Explorer(
        "solutions",
        [
            Panel("slope m", "intercept θ", weights, (-5.5, 6.5), (-3.5, 5.5), equal=True),
            Panel("feature x", "label y", picture, tuple(ends), (-1, 10)),
        ],
        [m],
        [
            Readout("sse", "SSE", 3 * mean(errors**2), 2),
            Readout("old", "f(3)", 3 * m + theta, 2),
            Readout("new", "f(6)", 6 * m + theta, 2),
            Readout("length", "‖w‖", hypot(m, theta), 2),
        ],
        [
            Button("Shortest solution", {m: shortest[0]}),
            Button("What ols returns", {m: fit.weights[0]}),
        ],
        caption="Every point on the line of solutions is a different predictor with the same SSE.",
        alt="The solutions form a line in the plane of slope and intercept. The chosen solution's "
        "graph pivots about the mean of three examples stacked at x = 3.",
    )
