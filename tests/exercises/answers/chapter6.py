import numpy as np
import statsmodels.api as sm
from numpy.linalg import inv, norm, pinv, qr
from scipy import stats


def densities(A, y, w, v):
    return np.exp(-((y - A @ w) ** 2) / (2 * v)) / np.sqrt(2 * np.pi * v)


def residuals(A, y):
    return y - A @ pinv(A) @ y


def errors(A, y, lost):
    return norm(residuals(A, y)) / np.sqrt(len(y) - lost) * norm(pinv(A), axis=1)


def by_pythagoras(A, y):
    p = A @ inv(A.T @ A) @ A.T @ y
    return np.sqrt((y @ y - p @ p) / (len(y) - A.shape[1]) * np.diag(inv(A.T @ A)))


def sandwich(A, y):
    bread = inv(A.T @ A)
    return bread @ A.T @ np.diag(residuals(A, y) ** 2) @ A @ bread


RIGHT = {
    "log-likelihood": [
        lambda A, y, w, v: stats.norm.logpdf(y, A @ w, v**0.5).sum(),
        lambda A, y, w, v: np.log(densities(A, y, w, v)).sum(),
        lambda A, y, w, v: -(np.log(2 * np.pi * v) + np.mean((y - A @ w) ** 2) / v) * len(y) / 2,
    ],
    "standard-errors": [
        by_pythagoras,
        lambda A, y: sm.OLS(y, A).fit().bse,
        lambda A, y: residuals(A, y).dot(y / (len(y) - len(A.T))) ** 0.5 * norm(inv(qr(A).R), 2, 1),
    ],
    "sandwich": [
        lambda A, y: np.diag(sandwich(A, y)) ** 0.5,
        lambda A, y: sm.OLS(y, A).fit().HC0_se,
        lambda A, y: norm(pinv(A) * residuals(A, y), axis=1),
    ],
}

WRONG = {
    "log-likelihood": [
        (lambda A, y, w, v: np.log(densities(A, y, w, v).prod()), "rounds to 0"),
        (lambda A, y, w, v: stats.norm.logpdf(y, A @ w, v).sum(), "not σ"),
        (lambda A, y, w, v: -np.sum((y - A @ w) ** 2 / v + np.log(v)) / 2, "2π"),
        (lambda A, y, w, v: np.log10(densities(A, y, w, v)).sum(), "base 10"),
        (lambda A, y, w, v: np.log(densities(A, y, w, v)).mean(), "average"),
        (lambda A, y, w, v: -np.sum((y - A @ w) ** 2) / (2 * v), ""),
        (lambda A, y, w, v: np.log(densities(A, y, pinv(A) @ y, v)).sum(), ""),
    ],
    "standard-errors": [
        (lambda A, y: errors(A, y, 0), "by n,"),
        (lambda A, y: errors(A, y, 1), "n − 1"),
        (lambda A, y: errors(A, y, 2), ""),
        (lambda A, y: by_pythagoras(A, y) ** 2, "square roots"),
        (lambda A, y: residuals(A, y).std(ddof=len(A.T)) * norm(pinv(A), axis=1), ""),
        (lambda A, y: residuals(A, y).std(ddof=len(A.T)) / norm(A, axis=0), ""),
    ],
    "sandwich": [
        (by_pythagoras, "classical"),
        (lambda A, y: errors(A, y, 0), "averaged"),
        (lambda A, y: np.diag(sandwich(A, y)), "square roots"),
        (lambda A, y: sm.OLS(y, A).fit().HC1_se, ""),
        (lambda A, y: abs(pinv(A)) @ abs(residuals(A, y)), ""),
        (lambda A, y: np.sqrt(sandwich(A, y)), ""),
    ],
}
