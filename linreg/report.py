"""Show a fit as text or HTML, with rounded numbers and no raw round-off."""

from __future__ import annotations

import html
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from linreg import inputs, stats
from linreg.fit import Fit
from linreg.inputs import Vector
from linreg.metrics import centred, root_mean_square
from linreg.solver import EPSILON

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """What :meth:`linreg.Fit.summary` returns. It displays as a table with notes.

    Attributes
    ----------
    table : DataFrame
        One row per weight, then the intercept. The columns are ``estimate``, ``standard error``,
        ``t``, ``p``, ``low`` and ``high``, unrounded; NaN marks what cannot be estimated.
    n, rank : int
    rmse : float
        On the training data.
    r_squared : float
        Against the mean label if the model has a constant, and against 0 otherwise.
    notes : tuple of str
        The lines under the table.
    cells : tuple of tuple of str
        The table as it is displayed, header first.
    """

    table: pd.DataFrame
    n: int
    rank: int
    rmse: float
    r_squared: float
    notes: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]

    def __repr__(self) -> str:
        first, *widths = (max(map(len, column)) for column in zip(*self.cells, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, row, widths)])
            for name, *row in self.cells
        ]
        return "\n".join([*lines, "", *self.notes])

    def _repr_html_(self) -> str:
        header, *rows = ([html.escape(cell) for cell in row] for row in self.cells)
        head = "<td></td>" + "".join(f'<th scope="col">{cell}</th>' for cell in header[1:])
        body = "".join(
            f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in row)}</tr>'
            for name, *row in rows
        )
        notes = "<br>".join(map(html.escape, self.notes))
        return (
            '<div class="linreg-summary"><table class="dataframe">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{notes}</p></div>"
        )


def summarise(fit: Fit, level: float) -> Summary:
    """Build the :class:`Summary` of a fit."""
    import pandas as pd
    from scipy.special import stdtr

    level = inputs.proportion(level, "level")
    d, freedom = len(fit.weights), fit.n - fit.rank
    names = [*(fit.names or (f"x{j + 1}" for j in range(d))), "intercept"][: d + fit.has_intercept]
    estimate = np.append(fit.weights, fit.intercept)[: len(names)]
    error, t, p, low, high = np.full((5, len(names)), np.nan)

    labels = fit.fitted + fit.residuals
    rmse = float(root_mean_square(fit.residuals))
    exact = freedom == 0 or rmse <= _round_off(fit)
    if not exact:
        known = stats.determined(fit) | fit.unique
        error[known] = stats.standard_errors(fit)[known]
        low[known], high[known] = stats.confidence_intervals(fit, level)[known].T
        t = estimate / error
        p = 2 * stdtr(freedom, -np.abs(t))

    baseline = float(root_mean_square(centred(labels) if fit.has_constant else labels))
    varies = baseline > EPSILON * np.abs(labels).max()
    r_squared = 1 - (rmse / baseline) ** 2 if varies else math.nan

    kind = (
        "centred: against the mean label" if fit.has_constant else "uncentred: against predicting 0"
    )
    notes = [
        f"n = {fit.n}, rank = {fit.rank} of {len(names)}, "
        f"training RMSE = {rounded(0 if exact else rmse)}",
        f"R² = {_decimals(r_squared, 4)} ({kind})" if varies else "R² is undefined: equal labels.",
    ]
    if not fit.unique:
        notes.append(
            "The columns are dependent, so these weights are one of many with the same training "
            "error.\nA weight that the data does not determine has no standard error."
        )
    if exact:
        notes.append("The fit passes through every point, so the noise cannot be estimated.")

    columns = {"estimate": estimate, "standard error": error, "t": t, "p": p}
    table = pd.DataFrame(columns | {"low": low, "high": high}, index=names)
    cells = [("", *columns, f"{100 * level:g}% low", f"{100 * level:g}% high")]
    for j, shown in enumerate(_without_round_off(fit)[: len(names)]):
        p_text = "<0.001" if p[j] < 0.001 else _decimals(p[j], 3)
        numbers = [rounded(shown), rounded(error[j]), _decimals(t[j], 2), p_text]
        cells.append((names[j], *numbers, rounded(low[j]), rounded(high[j])))
    lines = tuple("\n".join(notes).splitlines())
    return Summary(table, fit.n, fit.rank, rmse, r_squared, lines, tuple(cells))


def one_line(fit: Fit) -> str:
    """Describe a fit in one short line."""
    *weights, intercept = map(rounded, _without_round_off(fit))
    if fit.names:
        weights = [f"{name}: {w}" for name, w in zip(fit.names, weights, strict=True)]
    listed = ", ".join(weights if len(weights) <= 20 else [*weights[:10], "…", weights[-1]])
    parts = [f"weights={{{listed}}}" if fit.names else f"weights=[{listed}]"]
    parts += [f"intercept={intercept}"] if fit.has_intercept else []
    parts += [f"n={fit.n}", f"rank={fit.rank}"] + ([] if fit.unique else ["unique=False"])
    return f"Fit({', '.join(parts)})"


def rounded(value: float) -> str:
    """Write a number to four significant digits, or to the nearest unit if it is in thousands."""
    if math.isnan(value):
        return "–"
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e12 else f"{value + 0.0:.4g}"


def _decimals(value: float, places: int) -> str:
    return "–" if math.isnan(value) else f"{round(value, places) + 0.0:.{places}f}"


def _round_off(fit: Fit) -> float:
    """Estimate how far round-off alone could move a prediction."""
    solution = fit.solution
    size = np.abs(solution.mean) + solution.length / math.sqrt(fit.n)
    size[~solution.basis.any(axis=1)] = 0
    terms = size @ np.abs(fit.weights)
    return EPSILON * float(np.abs(fit.fitted).max() + 16 * terms)


def _without_round_off(fit: Fit) -> Vector:
    """Return the weights and the intercept, with 0 for those that round-off could account for."""
    values = np.append(fit.weights, fit.intercept)
    reach = np.hypot.reduce(stats.parameter_root(fit), axis=1, initial=0) * math.sqrt(fit.n)
    labels = fit.fitted + fit.residuals
    scale = 8 * np.abs(centred(labels) if fit.has_constant else labels).max()
    negligible = np.abs(values[: len(reach)]) <= EPSILON * scale * reach
    values[: len(reach)][negligible] = 0
    return values
