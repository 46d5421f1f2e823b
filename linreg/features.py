"""Feature expansions φ(x), and weights for averaging models.

An expansion of named columns returns the same kind of table (pandas, polars, Arrow or a dict), with
the same rows and readable new names. An expansion of a list or an array returns an array.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from linreg import inputs, solver
from linreg.inputs import Data, Matrix, Names, Vector

OTHER = "other"


def affine(X: Data) -> Data:
    """Append a constant feature: φ(x) = (x, 1).

    Examples
    --------
    >>> affine([2, 3])
    array([[2., 1.],
           [3., 1.]])
    """
    given, A = _read(X)
    Phi = np.column_stack([A, np.ones(len(A))])
    return given.like(Phi, [*_names(given), "1"], np.append(inputs.precision(given, A), 0))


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
    given, values = inputs.read(x, "x"), inputs.vector(x, "x")
    (name,) = _names(given)
    inputs.check_size(len(values), degree + 1, f"A polynomial of degree {degree:,}")
    Phi = np.ones((len(values), degree + 1), order="F")
    with _refusing_overflow(f"{name}^{degree}"):
        for k in range(1, degree + 1):
            Phi[:, k] = Phi[:, k - 1] * values
    names = ["1", name, *(f"{name}^{k}" for k in range(2, degree + 1))]
    return given.like(Phi, names[: degree + 1])


def trigonometric(x: Data, k: int) -> Data:
    """Expand one feature into waves: φ(x) = (1, sin x, cos x, …, sin kx, cos kx).

    The expansion holds its own constant, so fit it with ``intercept=False``.

    Examples
    --------
    >>> trigonometric([0], 2)
    array([[1., 0., 1., 0., 1.]])
    """
    k = inputs.whole_number(k, "k")
    given, values = inputs.read(x, "x"), inputs.vector(x, "x")
    (name,) = _names(given)
    inputs.check_size(len(values), 2 * k + 1, f"A trigonometric expansion with k = {k:,}")
    columns, names = [np.ones(len(values))], ["1"]
    for j in range(1, k + 1):
        angle = name if j == 1 else f"{j}*{name}"
        columns += [np.sin(j * values), np.cos(j * values)]
        names += [f"sin({angle})", f"cos({angle})"]
    return given.like(np.column_stack(columns), names)


def interactions(X: Data, k: int = 2) -> Data:
    """Multiply every set of ``k`` different features: for k = 2, φ(x) = (xᵢxⱼ : i < j).

    The result has "d choose k" columns, and does not include the features themselves.

    Examples
    --------
    >>> interactions([[2, 3, 5]])
    array([[ 6., 10., 15.]])
    """
    k = inputs.whole_number(k, "k", least=1)
    given, A = _read(X)
    n, d = A.shape
    if k > d:
        raise ValueError(f"{k}-way interactions need at least {k} features, but X has {d}.")
    inputs.check_size(n, math.comb(d, k), f"Forming {k}-way interactions of {d} features")
    subsets = list(itertools.combinations(range(d), k))
    columns, Phi = np.ascontiguousarray(A.T), np.empty((n, len(subsets)), order="F")
    with _refusing_overflow(f"A product of {k} features"):
        for j, subset in enumerate(subsets):
            Phi[:, j] = math.prod(columns[i] for i in subset)
    names, precision = _names(given), inputs.precision(given, A)
    products = ["*".join(names[i] for i in subset) for subset in subsets]
    return given.like(Phi, products, precision[subsets,].max(axis=1))


@dataclass(frozen=True)
class Dummies:
    """Call this on a column to encode it as 0/1 features. Made by :func:`dummies`.

    Attributes
    ----------
    levels : tuple
        The categories in order, including a dropped first one.
    drop_first : bool
        Whether the first level goes without a column.
    name : str or None
        The name of the training column.
    rare : tuple
        The values that were too rare in training, and count as the level ``"other"``.
    """

    levels: tuple[Any, ...]
    drop_first: bool
    name: str | None
    rare: tuple[Any, ...] = ()
    #: The dummies, first level included, for any value that is not a level; None refuses them.
    fallback: tuple[float, ...] | None = None

    def __call__(self, column: Data) -> Data:
        """Encode a column, or the column of a table that has the training column's name."""
        given, name = inputs.read(column), (self.name,) if self.name else None
        # A column under another name is safe only while unknown values are refused.
        if name and (self.fallback or given.d > 1 or inputs.is_row(column, 1, name)):
            given = inputs.new_table(column, 1, name)
        values, tags, marks = inputs.levels(given)
        start = 1 if self.drop_first else 0
        inputs.check_size(given.n, len(self.levels) - start, "Encoding this column")

        position = {level: j - start for j, level in enumerate(self.levels)}
        Phi, unknown = np.zeros((given.n, len(self.levels) - start), order="F"), {}
        for value, tag in zip(values, tags, strict=True):
            if value not in position:
                unknown[tag] = value
            elif position[value] >= 0:
                Phi[:, position[value]] = marks == tag
        if unknown:
            Phi[np.isin(marks, [*unknown])] = self._fallback_for([*unknown.values()])[start:]
        return given.like(Phi, [f"{self.name or 'x'}={level}" for level in self.levels[start:]])

    def _fallback_for(self, unknown: list[Any]) -> tuple[float, ...]:
        """Return the dummies of values that are not levels, or refuse the first that has none."""
        seen = [level for level in self.levels if level != OTHER]
        spelt, rare = {inputs.spelling(level): level for level in seen}, set(self.rare)
        kinds = [*seen, *rare]
        for value in (value for value in unknown if value not in rare):
            if (word := inputs.spelling(value)) in spelt:
                raise ValueError(
                    f"The level {value!r} of {self.name or 'this column'} was not seen in "
                    f"training, but {spelt[word]!r} was. Give the column the type that it had "
                    "in training, and round it if it was computed."
                )
            if not (self.fallback and any(inputs.same_kind(value, s) for s in kinds)):
                self._refuse(value)
        return self.fallback or ()

    def _refuse(self, value: Any) -> NoReturn:
        raise ValueError(
            f"The level {value!r} of {self.name or 'this column'} was not seen in training. "
            f"The training levels are {list(self.levels[:20])}"
            + (" and more." if len(self.levels) > 20 else ".")
            + " Replace it by one of them"
            + ("." if self.fallback else ", or give dummies the option min_rows.")
        )


def dummies(training_column: Data, drop_first: bool = True, min_rows: int | None = None) -> Dummies:
    """Learn the levels of a categorical feature, to encode it as dummy variables.

    Parameters
    ----------
    training_column : list, array or Series
        Its levels are sorted, unless its type lists them, as a pandas categorical's does.
    drop_first : bool
        Give the first level no column, so that the columns and an intercept are independent.
    min_rows : int, optional
        Pool the values that have fewer training rows into a last level, ``"other"``. New values
        join it too or, if there is no such level, get the mean of the training rows' dummies.
        Without ``min_rows``, a value that was not seen in training is an error.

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
    >>> dummies(["red", "blue", "green", "blue"], min_rows=2).rare
    ('green', 'red')
    """
    given = inputs.read(training_column)
    levels = inputs.distinct(given)
    if twice := [word for word, count in Counter(map(str, levels)).items() if count > 1]:
        raise ValueError(
            f"The column holds {twice[0]} both as text and as a number or a date. "
            "Make it all text, as with .astype(str)."
        )
    rare, fallback = [], None
    if min_rows is not None:
        least = inputs.whole_number(min_rows, "min_rows", least=1)
        counts = dict(zip(levels, np.bincount(inputs.levels(given).codes()).tolist(), strict=True))
        rare = [level for level in levels if counts[level] < least]
        if rare or OTHER in counts:
            levels = [level for level in levels if counts[level] >= least and level != OTHER]
            levels, fallback = [*levels, OTHER], (0.0,) * len(levels) + (1.0,)
        else:
            fallback = tuple(count / given.n for count in counts.values())
    inputs.check_size(1, len(levels[1:] if drop_first else levels), "A dummy for each level")
    name = given.names[0] if given.names else None
    return Dummies(tuple(levels), drop_first, name, tuple(rare), fallback)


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
    _ties: solver.Ties = field(default=solver.Ties(), repr=False)

    def __call__(self, X: Data) -> Data:
        """Standardise ``X`` with the training statistics. The column ``a`` becomes ``z(a)``."""
        given = inputs.new_table(X, len(self.mean), self.names)
        Z = inputs.numbers_in(given) - self.mean
        Z /= self.scale
        names = [f"z({name})" for name in self.names or _names(given)]
        return given.like(self._ties.restore(Z), names)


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
    given, A = _read(X_train)
    mean, scale, ties = solver.scales(A, inputs.precision(given, A))
    return Standardiser(mean, scale, given.names, ties)


def uniform_average(M: int) -> Vector:
    """Return the weights (1/M, …, 1/M) that average ``M`` models equally.

    Examples
    --------
    >>> uniform_average(4)
    array([0.25, 0.25, 0.25, 0.25])
    """
    M = inputs.whole_number(M, "The number of models M", least=1)
    inputs.check_size(1, M, "This average")
    return np.full(M, 1 / M)


def constrained_average(predictions: Data, y: Data) -> Vector:
    """Find the weights with the smallest SSE among those that are non-negative and sum to one.

    Parameters
    ----------
    predictions : array or DataFrame of shape (n, M)
        One column per model, on rows that the models were *not* fitted on.
    y : list, array or Series
        The labels of those rows.

    Returns
    -------
    array of shape (M,)

    Examples
    --------
    >>> constrained_average([[0, 4, 9], [0, 4, -9]], [1, 1]).round(6)
    array([0.75, 0.25, 0.  ])
    """
    P, b, _ = inputs.examples(predictions, y)
    inputs.whole_number(P.shape[1], "The number of models", least=1)
    return solver.best_mixture(P, b)


def _read(X: Data) -> tuple[inputs.Table, Matrix]:
    given = inputs.read(X)
    return given, inputs.numbers_in(given)


def _names(given: inputs.Table) -> Sequence[str]:
    return given.names or ["x"] * given.d


@contextmanager
def _refusing_overflow(what: str) -> Iterator[None]:
    try:
        with np.errstate(over="raise"):
            yield
    except FloatingPointError:
        message = f"{what} is too large for floating point. Standardise the input first."
        raise ValueError(message) from None
