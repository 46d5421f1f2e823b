"""Chapter 1: what it means for a predictor to be linear."""

import numpy as np

from linreg import ols
from linreg.explore.controls import Choice, Readout, Slider
from linreg.explore.explorer import Explorer
from linreg.explore.formula import join, minimum, pick
from linreg.plots import Panel, band, curve, points, segments, text


def superposition() -> Explorer:
    """Mix two inputs, and compare the output of the mix with the mix of the outputs."""
    alpha = Slider("alpha", "amount α of u", 0, 1.5, 0.05, 1)
    beta = Slider("beta", "amount β of v", 0, 1.5, 0.05, 1)
    rule = Choice("rule", "function f", ["1.5x", "x + 3", "x²/3"])
    a, b, c = (pick(weights, rule) for weights in ([0, 0, 1 / 3], [1.5, 1, 0], [0, 3, 0]))
    inputs, grid, mix = np.array([1.0, 3.0]), np.linspace(0, 6.3, 64), alpha + 3 * beta
    f_u, f_v, f_grid, f_mix = (a * x * x + b * x + c for x in (1, 3, grid, mix))
    mixed = alpha * f_u + beta * f_v
    marks = [
        curve(grid, f_grid, "truth", "f"),
        points(inputs, join(f_u, f_v), size=9),
        text(inputs, join(f_u, f_v) + 1.2, ["u", "v"], "train"),
        segments((mix, f_mix), (mix, mixed), size=2),
        points(mix, f_mix, "truth", "output of the mix", 14, 0.6),
        points(mix, mixed, "fit", "mix of the outputs", 7, 1),
    ]
    return Explorer(
        "superposition",
        [Panel("input x", "output", marks, (-0.3, 6.3), (-0.8, 16))],
        [alpha, beta, rule],
        [
            Readout("output_of_mix", "f(αu + βv)", f_mix, 2),
            Readout("mix_of_outputs", "αf(u) + βf(v)", mixed, 2),
        ],
        caption="Superposition holds when the diamond sits inside the square. "
        "The two inputs are u = 1 and v = 3.",
        alt="The graph of a function with two inputs marked. One marker shows the output at a mix "
        "of the inputs, and another the same mix of their outputs.",
    ).still_at(rule=1)


def extrapolation() -> Explorer:
    """Predict a spring's stretch beyond the loads that were measured."""
    x = np.linspace(0.5, 4, 12)
    fit = ols(x, 2 * x + np.random.default_rng(1).normal(0, 0.3, len(x)))
    load = Slider("load", "new load (N)", 0, 12, 0.1, 6.5)
    spring = Choice("spring", "the spring", ["stretches freely", "stops at 10 cm"])
    limit = pick([100, 10], spring)
    grid = np.array([0, 5, 12.5])
    prediction = float(fit.weights[0]) * load + fit.intercept
    truth = minimum(2 * load, limit)
    marks = [
        band([x[0], x[-1]], -1, 26, "train", opacity=0.1),
        points(x, fit.fitted + fit.residuals, label="measurements"),
        curve(grid, fit.predict(grid), label="fitted line"),
        curve(grid, minimum(2 * grid, limit), "truth", "true stretch"),
        segments((load, prediction), (load, truth), size=2),
        points(load, truth, "truth", size=11),
        points(load, prediction, "fit", size=8),
    ]
    return Explorer(
        "extrapolation",
        [Panel("load (N)", "stretch (cm)", marks, (-0.3, 12.5), (-1, 26))],
        [load, spring],
        [
            Readout("prediction", "predicted (cm)", prediction, 1),
            Readout("truth", "true (cm)", truth, 1),
            Readout("error", "error (cm)", prediction - truth, 1),
        ],
        caption="Two simulated springs that behave alike under the loads that were measured "
        "(shaded), and so give the same fitted line.",
        alt="Twelve measurements of stretch against load, the line through them continued to "
        "three times the largest load, and the spring's true stretch.",
    ).still_at(load=12, spring=1)
