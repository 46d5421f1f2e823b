import bisect
import itertools
import math

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_regression


def enough(M, B, epsilon, delta):
    return lambda n: 2 * M * math.exp(-2 * n * epsilon**2 / B**2) <= delta


def bound(M, B, epsilon, delta):
    return (math.log(2 * M) - math.log(delta)) * (B / epsilon) ** 2 / 2


def slopes(x, y):
    dx = x - x.mean(axis=-1, keepdims=True)
    return np.sum(dx * y, axis=-1) / np.sum(dx * dx, axis=-1)


def resampled(x, y, rng, share=1):
    rows = rng.choice(len(x), size=(2000, int(share * len(x))))
    return slopes(x[rows], y[rows])


def by_counts(x, y, rng):
    c = rng.multinomial(len(x), np.full(len(x), 1 / len(x)), size=2000) / len(x)
    return np.std((c @ (x * y) - (c @ x) * (c @ y)) / (c @ x**2 - (c @ x) ** 2), ddof=1)


def by_pairs(x, y, rng):
    return np.std([np.polyfit(*rng.choice(np.c_[x, y], len(x)).T, 1)[0] for _ in range(2000)])


def shuffled(x, y, rng):
    rows = np.array([rng.choice(len(x), len(x), replace=False) for _ in range(2000)])
    return slopes(x[rows], y[rows]).std()


def by_residuals(x, y, rng):
    r = y - slopes(x, y) * x
    return slopes(x, rng.choice(r, (2000, len(x)))).std()


def correlations(X, y):
    return np.corrcoef(X.T, y)[-1, :-1]


def top(scores, k):
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:k]


RIGHT = {
    "population-risk": [
        lambda w, A, y, p: np.average((A @ w - y) ** 2, weights=p),
        lambda w, A, y, p: sum(p[i] * (A[i] @ w - y[i]) ** 2 for i in range(len(y))),
        lambda w, A, y, p: w @ (A.T * p) @ A @ w - 2 * (p * y) @ A @ w + p @ y**2,
    ],
    "sample-size": [
        lambda *given: math.ceil(bound(*given)),
        lambda *given: next(filter(enough(*given), itertools.count(1))),
        lambda *given: bisect.bisect_left(range(10**9), True, key=enough(*given)),
    ],
    "bootstrap": [lambda x, y, rng: resampled(x, y, rng).std(), by_counts, by_pairs],
    "screen": [
        lambda X, y, k: top(correlations(X, y) ** 2, k),
        lambda X, y, k: pd.DataFrame(X).corrwith(pd.Series(y)).abs().nlargest(k).index,
        lambda X, y, k: f_regression(X, y)[0].argsort()[-k:][::-1],
    ],
}

WRONG = {
    "population-risk": [
        (lambda w, A, y, p: np.mean((A @ w - y) ** 2), "equally likely"),
        (lambda w, A, y, p: np.mean(p * (A @ w - y) ** 2), "do not divide"),
        (lambda w, A, y, p: (p @ (A @ w - y)) ** 2, ""),
        (lambda w, A, y, p: p @ abs(A @ w - y), ""),
    ],
    "sample-size": [
        (bound, ""),
        (lambda *given: int(bound(*given)), "Round up"),
        (lambda *given: round(bound(*given)), ""),
        (lambda M, B, e, d: math.ceil(bound(M / 2, B, e, d)), "factor 2"),
        (lambda M, B, e, d: math.ceil(bound(M, B**0.5, e, d)), "B²"),
        (lambda *given: math.ceil(bound(*given) / math.log(10)), ""),
    ],
    "bootstrap": [
        (lambda x, y, rng: resampled(x, y, rng).std() / 2000**0.5, "of the mean"),
        (lambda x, y, rng: resampled(x, y, rng).std() / len(x), ""),
        (lambda x, y, rng: resampled(x, y, rng).var(), "variance"),
        (lambda x, y, rng: resampled(x, y, rng, share=0.8).std(), ""),
        (lambda x, y, rng: slopes(*(rng.choice(v, (2000, len(x))) for v in (x, y))).std(), ""),
        (shuffled, "without replacement"),
        (by_residuals, ""),
    ],
    "screen": [
        (lambda X, y, k: abs(correlations(X, y)).argsort()[-k:], "reversed"),
        (lambda X, y, k: abs(correlations(X, y)).argsort()[:k], "weakest"),
        (lambda X, y, k: sorted(top(abs(correlations(X, y)), k)), "order of number"),
        (lambda X, y, k: top(correlations(X, y), k), "negative"),
        (lambda X, y, k: top(abs(np.cov(X.T, y)[-1, :-1]), k), "Covariance"),
        (lambda X, y, k: top(abs(y @ X) / np.linalg.norm(X, axis=0), k), ""),
    ],
}
