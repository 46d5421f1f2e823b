"""Penalties on the size of the weights: ridge's paths, the lasso, and choosing the penalty.

Ridge minimises SSE + penalty·‖w‖², and the lasso SSE + penalty·‖w‖₁. The intercept is never
penalised. Both depend on the units of the features, so standardise those first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg import holding_out, inputs, solver
from linreg.fit import Affine, fit_checked
from linreg.inputs import Data, Matrix, Names, Seed, Training, Vector
from linreg.linalg import Ridge


class Lasso(Affine):
    """The :class:`~linreg.Affine` function that :func:`lasso` found."""


def lasso(X: Data, y: Data, penalty: float, intercept: bool = True) -> Lasso:
    """Minimise SSE + penalty·‖w‖₁. A weight that is dropped is exactly 0.

    scikit-learn's ``Lasso(alpha=penalty / (2 * n))`` has the same minimum.

    Parameters
    ----------
    X, y, intercept
        As for :func:`linreg.ols`.
    penalty : float
        At least 0, which gives OLS.

    Raises
    ------
    ArithmeticError
        If the conditions for a minimum could not be met.

    Examples
    --------
    >>> lasso([[-1, 1], [1, 1], [-1, -1], [1, -1]], [1, 5, 0, 4], penalty=8)
    Lasso(weights=[1, 0], intercept=2.5)
    """
    penalty, data = inputs.non_negative(penalty, "penalty"), inputs.training(X, y)
    if penalty == 0:
        return Lasso.with_weights(fit_checked(data, intercept).weights, data, intercept)
    C, c = solver.compact(data, intercept)
    return Lasso.with_weights(solver.lasso_weights(C, c, np.array([penalty]))[0], data, intercept)


def soft_threshold(z: float, t: float) -> float:
    """Move z towards 0 by t, and stop at 0.

    Examples
    --------
    >>> soft_threshold(5, 2), soft_threshold(-1, 2)
    (3.0, 0.0)
    """
    return float(z - max(-t, min(z, t)))


def coordinate_descent(A: Data, b: Data, penalty: float, sweeps: int) -> Matrix:
    """Lower ‖Aw − b‖² + penalty·‖w‖₁ by giving each weight in turn its best value.

    It starts from 0 and adds no intercept. It makes the sweeps asked for, whether or not they are
    enough; :func:`lasso` finds the minimum itself.

    Returns
    -------
    array of shape (sweeps + 1, d)
        The weights at the start, and after each sweep through the columns.
    """
    A, b = _checked_for_sweeps(A, b, penalty, sweeps)
    w, r = np.zeros(A.shape[1]), b.copy()
    path = [w.copy()]
    for _ in range(sweeps):
        for j, a in enumerate(A.T):
            r += w[j] * a  # what the other columns leave unexplained
            w[j] = soft_threshold(a @ r, penalty / 2) / (a @ a) if a.any() else 0
            r -= w[j] * a
        path.append(w.copy())
    return np.array(path)


@dataclass(frozen=True, eq=False)
class Path:
    """One fit for each of several penalties.

    Attributes
    ----------
    penalties : array of shape (k,)
    weights : array of shape (k, d)
    names : tuple of str, or None
        The names of the columns, if they had any.
    origin : array of shape (d,)
    at_origin : float
        Every fit predicts ``at_origin`` at ``origin``: the means, or 0 if there is no intercept.
    """

    penalties: Vector
    weights: Matrix
    names: Names
    origin: Vector
    at_origin: float

    @property
    def intercepts(self) -> Vector:
        """The intercept of each fit."""
        return self.at_origin - self.weights @ self.origin

    def predict(self, X: Data) -> Matrix:
        """Return an array whose row i holds the predictions under penalty i."""
        A = inputs.new_rows(X, len(self.origin), self.names)
        return self.weights @ (A - self.origin).T + self.at_origin


def ridge_path(X: Data, y: Data, penalties: Data = None, intercept: bool = True) -> Path:
    """Fit ridge for each penalty. By default there are 100, from almost all shrunk to almost none.

    Examples
    --------
    >>> ridge_path([-1, 1], [1, 5], [2, 6]).weights.round(6).tolist()
    [[1.0], [0.5]]
    """
    return _ridge_path(inputs.training(X, y), _checked(penalties), intercept)


def lasso_path(X: Data, y: Data, penalties: Data = None, intercept: bool = True) -> Path:
    """Fit the lasso for each penalty.

    By default there are 100, from the least that drops every weight to a thousandth of that.

    Examples
    --------
    >>> lasso_path([-1, 1], [1, 5], [4, 8]).weights.round(6).tolist()
    [[1.0], [0.0]]
    """
    return _lasso_path(inputs.training(X, y), _checked(penalties), intercept)


def _ridge_path(data: Training, penalties: Vector | None, intercept: bool) -> Path:
    C, c = solver.compact(data, intercept)
    U, s, Vt = solver.singular_directions(C)
    if penalties is None:
        largest, smallest = (s[0], s[-1]) if len(s) else (1, 1)
        penalties = np.geomspace(100 * largest**2, smallest**2 / 100, 100)
    # Along each singular direction OLS divides by s, and ridge by s + penalty / s.
    return _path(penalties, (c @ U) / (s + penalties[:, None] / s) @ Vt, data, intercept)


def _lasso_path(data: Training, penalties: Vector | None, intercept: bool) -> Path:
    C, c = solver.compact(data, intercept)
    if penalties is None:
        drops_all = 2 * np.abs(c @ C).max(initial=0) or 1
        penalties = np.geomspace(drops_all, drops_all / 1000, 100)
    return _path(penalties, solver.lasso_weights(C, c, penalties), data, intercept)


def ridge_leave_one_out(X: Data, y: Data, penalties: Data) -> Vector:
    """Return the leave-one-out RMSE of ridge, with an intercept, for each penalty.

    Leaving out a row divides its residual by 1 − leverage, so nothing is refitted. That is exact
    for the features as they are given, and so does not standardise them afresh for each row.
    """
    A, b, _ = inputs.examples(X, y)
    inputs.whole_number(len(b), "The number of rows", least=2)
    U, s, _ = solver.singular_directions(solver.centred(A))
    c = solver.centred(b)
    along, squares, errors = c @ U, U**2, []
    for penalty in inputs.positives(penalties, "penalties"):
        kept = s**2 / (s**2 + penalty)
        residuals, leverages = c - U @ (kept * along), 1 / len(b) + squares @ kept
        errors.append(solver.root_mean_square(residuals / (1 - leverages)))
    return np.array(errors)


@dataclass(frozen=True, eq=False)
class Chosen:
    """What :func:`choose_penalty` found.

    Attributes
    ----------
    penalty : float
        The one with the least cross-validated RMSE. It applies to the standardised features.
    penalties, rmse : arrays
        Every penalty tried, and its cross-validated RMSE.
    fit : Ridge or Lasso
        The fit to all the rows under that penalty. Its weights are converted back to the features'
        own units, so it predicts from raw rows.
    """

    penalty: float
    penalties: Vector
    rmse: Vector
    fit: Affine


def choose_penalty(
    X: Data,
    y: Data,
    method: Literal["ridge", "lasso"],
    penalties: Data = None,
    folds: int = 5,
    seed: Seed = 0,
    *,
    groups: Data = None,
    time: Data = None,
) -> Chosen:
    """Choose a penalty by cross-validation, standardising the features inside each fold.

    Parameters
    ----------
    X, y
        Raw features and labels, as for :func:`linreg.ols`. There is always an intercept.
    method : "ridge" or "lasso"
    penalties : list or array, optional
        By default, those of :func:`ridge_path` or :func:`lasso_path`.
    folds, seed, groups, time
        As for :func:`linreg.learning.cross_validate`.

    Returns
    -------
    Chosen
    """
    if method not in _METHODS:
        raise ValueError(f'method must be "ridge" or "lasso"; got {method!r}.')
    path_of, kind = _METHODS[method]
    data = inputs.training(X, y)
    folds = inputs.whole_number(folds, "folds", least=2)
    divisions = holding_out.folds(inputs.labelled(X, y), folds, seed, groups, time)

    def in_raw_units(rows: Training, penalties: Vector | None) -> Path:
        mean, scale, ties = solver.scales(rows.A, rows.epsilon)
        path = path_of(rows._replace(A=ties.restore((rows.A - mean) / scale)), penalties, True)
        return Path(path.penalties, path.weights / scale, None, mean, path.at_origin)

    whole = in_raw_units(data, _checked(penalties))
    sse, n = np.zeros(len(whole.penalties)), 0
    for train, test in divisions:
        predictions = in_raw_units(data.subset(train), whole.penalties).predict(data.A[test])
        sse, n = sse + np.sum((predictions - data.b[test]) ** 2, axis=1), n + len(test)
    best = np.argmin(sse)
    fit = kind.with_weights(whole.weights[best], data, intercept=True)
    return Chosen(float(whole.penalties[best]), whole.penalties, np.sqrt(sse / n), fit)


_METHODS: dict[str, tuple[Callable[[Training, Vector | None, bool], Path], type[Affine]]] = {
    "ridge": (_ridge_path, Ridge),
    "lasso": (_lasso_path, Lasso),
}


def _checked_for_sweeps(A: Data, b: Data, penalty: float, sweeps: int) -> tuple[Matrix, Vector]:
    A, b, _ = inputs.examples(A, b)
    inputs.non_negative(penalty, "penalty")
    inputs.check_size(inputs.whole_number(sweeps, "sweeps"), A.shape[1], "This path")
    solver.check_squares(A)
    return np.asfortranarray(A), b  # so that each column lies in one piece


def _checked(penalties: Data) -> Vector | None:
    return None if penalties is None else inputs.positives(penalties, "penalties")


def _path(penalties: Vector, weights: Matrix, data: Training, intercept: bool) -> Path:
    if not intercept:
        return Path(penalties, weights, data.names, np.zeros(weights.shape[1]), 0.0)
    means = solver.column_means(data.A), float(solver.column_means(data.b))
    return Path(penalties, weights, data.names, *means)
