"""Chapter 3: Gaussian elimination, step by step."""

from typing import Any

import numpy as np

from linreg import algorithms
from linreg.explore.controls import Button, Readout, Slider, show
from linreg.explore.explorer import Explorer
from linreg.explore.formula import pick
from linreg.plots import Panel, area, curve, text


def elimination(M: Any, v: Any) -> Explorer:
    """Step through Gaussian elimination on the system M w = v."""
    descriptions, matrices = zip(*algorithms.elimination_steps(M, v), strict=True)
    tables = np.array(matrices, dtype=float)
    d = tables.shape[1]
    step = Slider("step", "step", 0, len(tables) - 1, 1, 0)
    rows, columns = np.indices(tables.shape[1:])
    marks = [
        curve(d - 0.5, [0.5, 0.5 - d], "guide", size=1),
        text(
            np.arange(d + 1), 0.9, [f"w{j}".translate(_SUBSCRIPTS) for j in range(1, d + 1)] + ["="]
        ),
    ]
    changed = (np.diff(tables, axis=0, prepend=tables[:1]) != 0).any(axis=2)
    for i in range(d):
        width = pick(changed[:, i] * (d + 1.0), step) * np.array([0, 1, 1, 0])
        marks.append(
            area(width - 0.5, 0.45 * np.array([1, 1, -1, -1]) - i, label="row just changed")
        )
    entries = [[_entry(value) for value in table.flat] for table in tables]
    marks.append(text(columns.ravel(), -rows.ravel(), pick(entries, step), size=13))
    triangular = int((np.abs(np.tril(tables, -1)) < 1e-10).all(axis=(1, 2)).argmax())
    return Explorer(
        "elimination",
        [Panel("", "", marks, (-0.5, d + 0.5), (0.4 - d, 1.3))],
        [step],
        [Readout("operation", "", pick(list(descriptions), step))],
        [Button("Back", {step: step - 1}), Button("Next", {step: step + 1})],
        caption="Each row is one equation: the coefficient of each unknown, then the right-hand "
        "side. Every step changes the equations but not their solution.",
        alt=f"The table of coefficients of {d} linear equations during Gaussian elimination.",
    ).still_at(step=triangular)


_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _entry(value: float) -> str:
    if abs(value - round(value)) < 1e-10:
        return show(value, 0)
    return show(value, 3 if abs(value) < 10 else 2 if abs(value) < 100 else 1)
