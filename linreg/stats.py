"""The normal linear model: Y = x·w + noise, where the noise is normal with variance σ².

Standard errors and intervals assume that model. They are infinite for a weight or a prediction
that the training data does not determine, as happens when columns are dependent.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from linreg import inputs
from linreg.fit import Fit, evaluate
from linreg.inputs import Data, Matrix, Seed, Vector
from linreg.metrics import root_mean_square


def sample(X: Data, w: Data, sigma: float, seed: Seed) -> Vector:
    """Draw one label for each row of ``X`` from the normal linear model.

    Parameters
    ----------
    X : array or DataFrame of shape (n, d)
        Include a constant column if the model has an intercept.
    w : array of shape (d,)
    sigma : float
        The standard deviation of the noise.
    seed : int or numpy.random.Generator

    Returns
    -------
    array of shape (n,)
    """
    A, _ = inputs.table(X)
    noise = np.random.default_rng(seed).normal(0, inputs.non_negative(sigma, "sigma"), len(A))
    return A @ _weights(w, A) + noise


def log_likelihood(X: Data, y: Data, w: Data, sigma2: float) -> float:
    """Return ln L(w, σ²) = −SSE / (2σ²) − (n/2) ln(2πσ²).

    Examples
    --------
    >>> round(log_likelihood([1.0], [2.0], [2.0], sigma2=1), 4)
    -0.9189
    """
    A, b, _ = inputs.examples(X, y)
    if not 0 < sigma2 < math.inf:
        raise ValueError(f"sigma2 must be a positive number; got {sigma2!r}.")
    r = b - A @ _weights(w, A)
    return float(-(r @ r) / (2 * sigma2) - len(b) / 2 * math.log(2 * math.pi * sigma2))


def sigma2_mle(fit: Fit) -> float:
    """Return SSE / n, the maximum likelihood estimate of σ². It is too small on average."""
    return float(fit.residuals @ fit.residuals / fit.n)


def sigma2_unbiased(fit: Fit) -> float:
    """Return SSE / (n − rank), the estimate of σ² that is right on average."""
    return float(fit.residuals @ fit.residuals / _degrees_of_freedom(fit))


def standard_errors(fit: Fit) -> Vector:
    """Estimate how much each weight would vary if the labels were drawn again.

    Returns
    -------
    array
        One standard deviation per weight, then the intercept's if there is one.
    """
    errors: Vector = _sigma(fit) * np.hypot.reduce(parameter_root(fit), axis=1, initial=0)
    return errors if fit.unique else np.where(determined(fit), errors, np.inf)


def confidence_intervals(fit: Fit, level: float = 0.95) -> Matrix:
    """Return an interval for each weight, which covers the true one with probability ``level``.

    Returns
    -------
    array with columns (low, high)
        One row per weight, then the intercept's if there is one.
    """
    estimates = np.append(fit.weights, fit.intercept) if fit.has_intercept else fit.weights
    return _intervals(fit, estimates, standard_errors(fit), level)


def mean_intervals(fit: Fit, X: Data, level: float = 0.95) -> Matrix:
    """Return a confidence interval for the mean label η(x) at each row of ``X``.

    Returns
    -------
    array of shape (rows, 2)
        The columns are (low, high).
    """
    return _intervals_at(fit, X, level, new_noise=0)


def prediction_intervals(fit: Fit, X: Data, level: float = 0.95) -> Matrix:
    """Return an interval for a new label at each row of ``X``.

    It is wider than :func:`mean_intervals`, because the new label has noise of its own.

    Returns
    -------
    array of shape (rows, 2)
        The columns are (low, high).
    """
    return _intervals_at(fit, X, level, new_noise=1)


def normal_quantiles(n: int) -> Vector:
    """Return the standard normal's quantiles at (i − ½) / n for i = 1, …, n, for a Q–Q plot.

    Examples
    --------
    >>> normal_quantiles(3).round(3)
    array([-0.967,  0.   ,  0.967])
    """
    n = inputs.whole_number(n, "n", least=1)
    inputs.check_size(n, 1, "normal_quantiles")
    quantile = NormalDist().inv_cdf
    return np.array([quantile((i + 0.5) / n) for i in range(n)])


def parameter_root(fit: Fit) -> Matrix:
    """Return a matrix W such that σ²WWᵀ is the covariance of the weights, then the intercept."""
    solution, j = fit.solution, fit.constant_column
    d, k = solution.root.shape
    if not fit.has_constant:
        return solution.root
    # The intercept is ȳ − x̄·w, and ȳ, with variance σ²/n, is independent of w.
    W = np.zeros((d + 1, k + 1))
    W[:d, :k] = solution.root
    W[d, :k] = -(solution.origin + solution.mean) @ solution.root
    W[d, k] = 1 / math.sqrt(fit.n)
    if j is None:
        return W
    W[j] = W[d] / solution.origin[j]
    return W[:d]


def determined(fit: Fit) -> NDArray[np.bool_]:
    """Say for each weight, then the intercept, whether all least squares solutions agree on it."""
    solution, j = fit.solution, fit.constant_column
    answer: NDArray[np.bool_] = np.sum(solution.basis**2, axis=1) > 1 - 1e-12
    at_zero = -(solution.origin + solution.mean)
    if j is not None:
        at_zero[j] = 0
        answer[j] = _in_row_space(fit, at_zero[None])[0]
    if fit.has_intercept:
        return np.append(answer, _in_row_space(fit, at_zero[None]))
    return answer


def _in_row_space(fit: Fit, C: Matrix) -> NDArray[np.bool_]:
    """Say for each centred row whether it is a combination of the centred training rows."""
    solution, basis = fit.solution, fit.solution.basis
    # A constant column has no length once centred, so measure it against its value.
    value = np.where(basis.any(axis=1), 0, abs(solution.origin + solution.mean))
    scaled = C / np.where(value > 0, value, solution.length)
    outside = np.linalg.norm(scaled - scaled @ basis @ basis.T, axis=1)
    size = np.linalg.norm(scaled, axis=1) + 1 / math.sqrt(fit.n)
    inside: NDArray[np.bool_] = outside <= 1e-6 * size
    return inside


def _intervals_at(fit: Fit, X: Data, level: float, new_noise: int) -> Matrix:
    solution, j = fit.solution, fit.constant_column
    A = inputs.new_rows(X, len(fit.weights), fit.names)
    # How many times each row contains the constant feature: once, in any ordinary use.
    share = np.full(len(A), float(fit.has_intercept)) if j is None else A[:, j] / solution.origin[j]
    C = A - np.outer(share, solution.origin) - np.outer(share, solution.mean)
    variance = new_noise + share**2 / fit.n + np.sum((C @ solution.root) ** 2, axis=1)
    errors = _sigma(fit) * np.sqrt(variance)
    if not fit.unique:
        errors[~_in_row_space(fit, C)] = np.inf
    return _intervals(fit, evaluate(solution, A), errors, level)


def _intervals(fit: Fit, estimates: Vector, errors: Vector, level: float) -> Matrix:
    t = _t_quantile(_degrees_of_freedom(fit), inputs.proportion(level, "level"))
    return np.column_stack([estimates - t * errors, estimates + t * errors])


@lru_cache(maxsize=256)
def _t_quantile(degrees_of_freedom: int, level: float) -> float:
    from scipy.special import stdtrit

    return -float(stdtrit(degrees_of_freedom, (1 - level) / 2))


def _sigma(fit: Fit) -> float:
    return float(root_mean_square(fit.residuals)) * math.sqrt(fit.n / _degrees_of_freedom(fit))


def _degrees_of_freedom(fit: Fit) -> int:
    if fit.n <= fit.rank:
        raise ValueError(
            f"With {fit.n} rows and rank {fit.rank}, the fit passes through every point, and no "
            "degrees of freedom are left to estimate the noise. Use more rows or fewer features."
        )
    return fit.n - fit.rank


def _weights(w: Data, A: Matrix) -> Vector:
    weights = inputs.vector(w, "w")
    if len(weights) != A.shape[1]:
        raise ValueError(
            f"w has {len(weights)} weight(s), but X has {A.shape[1]} column(s). "
            "For an intercept, add a constant column with linreg.features.affine."
        )
    return weights
