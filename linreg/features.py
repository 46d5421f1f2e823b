"""Feature expansions φ(x), and weights for averaging models.

Given a pandas Series or DataFrame, an expansion returns a DataFrame with the same index and
readable column names. Given anything else, it returns an array.
"""

import itertools
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg import advice, inputs
from linreg.averaging import constrained_average, uniform_average
from linreg.inputs import Data, Matrix, Names, Vector
from linreg.metrics import centred, root_mean_square

__all__ = [
    "Dummies",
    "Standardiser",
    "affine",
    "constrained_average",
    "dummies",
    "interactions",
    "polynomial",
    "standardiser",
    "trigonometric",
    "uniform_average",
]


def affine(X: Data) -> Data:
    """Append a constant feature: φ(x) = (x, 1).

    Examples
    --------
    >>> affine([2, 3])
    array([[2., 1.],
           [3., 1.]])
    """
    A, names = inputs.table(X)
    Phi = np.column_stack([A, np.ones(len(A))])
    return _like(X, Phi, [*(names or ["x"]), "1"])


def polynomial(x: Data, degree: int) -> Data:
    """Expand one feature into its powers: φ(x) = (1, x, x², …), up to ``degree``.

    The expansion holds its own constant, so fit it with ``intercept=False``.

    Examples
    --------
    >>> polynomial([2, 3], 2)
    array([[1., 2., 4.],
           [1., 3., 9.]])
    """
    degree = inputs.whole_number(degree, "degree")
    values, name = inputs.vector(x, "x"), _name(x)
    inputs.check_size(len(values), degree + 1, f"A polynomial of degree {degree:,}")
    with np.errstate(over="ignore"):
        Phi = values[:, None] ** np.arange(degree + 1)
    _check_range(Phi, f"{name}^{degree}")
    names = ["1", name, *(f"{name}^{k}" for k in range(2, degree + 1))]
    return _like(x, Phi, names[: degree + 1])


def trigonometric(x: Data, k: int) -> Data:
    """Expand one feature into waves: φ(x) = (1, sin x, cos x, …, sin kx, cos kx).

    The expansion holds its own constant, so fit it with ``intercept=False``.

    Examples
    --------
    >>> trigonometric([0], 2)
    array([[1., 0., 1., 0., 1.]])
    """
    k = inputs.whole_number(k, "k")
    values, name = inputs.vector(x, "x"), _name(x)
    inputs.check_size(len(values), 2 * k + 1, f"A trigonometric expansion with k = {k:,}")
    columns, names = [np.ones(len(values))], ["1"]
    for j in range(1, k + 1):
        angle = name if j == 1 else f"{j}*{name}"
        columns += [np.sin(j * values), np.cos(j * values)]
        names += [f"sin({angle})", f"cos({angle})"]
    return _like(x, np.column_stack(columns), names)


def interactions(X: Data, k: int = 2) -> Data:
    """Multiply every set of ``k`` different features: for k = 2, φ(x) = (xᵢxⱼ : i < j).

    The result has "d choose k" columns, and does not include the features themselves.

    Examples
    --------
    >>> interactions([[2, 3, 5]])
    array([[ 6., 10., 15.]])
    """
    k = inputs.whole_number(k, "k", least=1)
    A, names = inputs.table(X)
    n, d = A.shape
    if k > d:
        raise ValueError(f"{k}-way interactions need at least {k} features, but X has {d}.")
    inputs.check_size(n, math.comb(d, k), f"Forming {k}-way interactions of {d} features")
    subsets = list(itertools.combinations(range(d), k))
    Phi = np.empty((n, len(subsets)), order="F")
    with np.errstate(over="ignore", invalid="ignore"):
        for j, subset in enumerate(subsets):
            Phi[:, j] = A[:, subset].prod(axis=1)
    _check_range(Phi, f"A product of {k} features")
    return _like(X, Phi, ["*".join((names or ["x"] * d)[j] for j in s) for s in subsets])


@dataclass(frozen=True)
class Dummies:
    """Call this on a column to encode it as 0/1 features. Made by :func:`dummies`.

    Attributes
    ----------
    levels : tuple
        Every value seen in training, in order, including a dropped first one.
    drop_first : bool
        Whether the first level goes without a column.
    name : str or None
        The name of the training column.
    """

    levels: tuple[Any, ...]
    drop_first: bool
    name: str | None

    def __call__(self, column: Data) -> Data:
        """Encode ``column``. A level that was not seen in training is an error."""
        values = _levels_in(column)
        position = {level: j for j, level in enumerate(self.levels)}
        for value in values:
            if value not in position:
                raise ValueError(
                    f"The level {value!r} of {self.name or 'this column'} was not seen in "
                    f"training. The training levels are {list(self.levels[:20])}"
                    + (" and more." if len(self.levels) > 20 else ".")
                    + " Replace it by one of them, or merge rare levels before splitting."
                )
        kept = range(int(self.drop_first), len(self.levels))
        inputs.check_size(len(values), len(kept), "Encoding this column")
        codes = np.array([position[value] for value in values])
        Phi = (codes[:, None] == np.array(kept)).astype(float)
        return _like(column, Phi, [f"{self.name or 'x'}={self.levels[j]}" for j in kept])


def dummies(training_column: Data, drop_first: bool = True) -> Dummies:
    """Learn the levels of a categorical feature, to encode it as dummy variables.

    Parameters
    ----------
    training_column : list, array or Series
        Its levels are sorted; a pandas categorical keeps its own order.
    drop_first : bool
        Give the first level no column, so that the columns and an intercept are independent.

    Returns
    -------
    Dummies
        Call it on training and test data alike, to get the same columns for both.

    Examples
    --------
    >>> encode = dummies(["red", "blue", "green", "blue"])
    >>> encode.levels
    ('blue', 'green', 'red')
    >>> encode(["red", "blue"])
    array([[0., 1.],
           [0., 0.]])
    """
    seen = set(_levels_in(training_column))
    dtype = getattr(training_column, "dtype", None)
    if dtype is not None and dtype.name == "category":
        levels = [level for level in dtype.categories.tolist() if level in seen]
    else:
        levels = sorted(seen, key=lambda v: (0, v) if advice.is_number(v) else (1, str(v)))
    inputs.check_size(1, len(levels) - drop_first, "A dummy variable for each level")
    names = inputs.column_names(training_column)
    return Dummies(tuple(levels), drop_first, names[0] if names else None)


@dataclass(frozen=True, eq=False)
class Standardiser:
    """Call this on a table to compute (x − mean) / scale. Made by :func:`standardiser`.

    Attributes
    ----------
    mean : array of shape (d,)
        The training mean of each column.
    scale : array of shape (d,)
        The training standard deviation of each column, dividing by n; 1 for a constant column.
    names : tuple of str, or None
        The names of the training columns.
    """

    mean: Vector
    scale: Vector
    names: Names

    def __call__(self, X: Data) -> Data:
        """Standardise ``X`` with the training statistics, matching named columns by name."""
        Z = (inputs.new_rows(X, len(self.mean), self.names) - self.mean) / self.scale
        if inputs.is_row(X, len(self.mean), self.names):
            X = X.to_frame().T
        names = self.names or inputs.column_names(X) or ["x"]
        return _like(X, Z, names)


def standardiser(X_train: Data) -> Standardiser:
    """Learn each column's mean and standard deviation from the training data.

    Returns
    -------
    Standardiser
        Call it on training and test data alike. Its result has one column per feature.

    Examples
    --------
    >>> standardise = standardiser([1, 5])
    >>> standardise([3, 7])
    array([[0.],
           [2.]])
    """
    A, names = inputs.table(X_train)
    mean = A[0] + (A - A[0]).mean(axis=0)
    sd = root_mean_square(centred(A))
    varies = sd > inputs.precision(X_train, A) * np.abs(mean)
    return Standardiser(mean, np.where(varies, sd, 1.0), names)


def _like(X: Data, Phi: Matrix, names: Sequence[str]) -> Data:
    """Label the result if the input was labelled."""
    index = inputs.row_index(X)
    if index is None:
        return Phi
    return sys.modules["pandas"].DataFrame(Phi, index=index, columns=list(names))


def _name(x: Data) -> str:
    return (inputs.column_names(x) or ["x"])[0]


def _check_range(Phi: Matrix, what: str) -> None:
    if not np.isfinite(Phi).all():
        raise ValueError(f"{what} is too large for floating point. Standardise the input first.")


def _levels_in(column: Data) -> list[Any]:
    """Return a column's entries as Python values, none of them missing."""
    array = np.atleast_1d(np.asarray(column, dtype=object))
    if array.size == 0 or array.size != len(array):
        raise ValueError(f"Dummy variables need one column with rows; got shape {array.shape}.")
    values = [v.item() if isinstance(v, np.generic) else v for v in array.flat]
    missing = np.array([np.nan if advice.is_missing(v) else 0.0 for v in values])
    if np.isnan(missing).any():
        names = inputs.column_names(column)
        place = f"Column {names[0]!r}" if names else "The column"
        raise ValueError(advice.not_finite(place, missing, inputs.row_index(column)))
    return values
