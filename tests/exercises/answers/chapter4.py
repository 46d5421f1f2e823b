import cmath
import statistics

import numpy as np
import pandas as pd
from numpy.linalg import pinv, solve
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import StandardScaler

import linreg


def rms(errors):
    return np.mean(np.square(errors)) ** 0.5


def affine(X):
    return np.c_[X, np.ones(len(X))]


def scaler(spread):
    return lambda X, Z: [(M - X.mean(axis=0)) / spread(X) for M in (X, Z)]


def spread_unless(constant, ddof=0):
    return lambda X: [1 if constant(column) else column.std(ddof=ddof) for column in X.T]


def all_equal(column):
    return len(set(column)) == 1


standardise = scaler(spread_unless(all_equal))


def by_pinv(F, y, F_test):
    return affine(F_test) @ pinv(affine(F)) @ y


def by_scikit_learn(F, y, F_test):
    return LinearRegression().fit(F, y).predict(F_test)


def by_normal_equations(F, y, F_test):
    return affine(F_test) @ solve(affine(F).T @ affine(F), y @ affine(F))


def options(predict=by_pinv, score=rms, second=lambda X: np.log(X.prod(axis=1))[:, None]):
    return lambda X, y, Z, z: [score(predict(f(X), y, f(Z)) - z) for f in (np.log, second)]


def waves(t, period):
    return np.c_[np.sin(2 * np.pi * t / period), np.cos(2 * np.pi * t / period)]


def wave(polar, weights=lambda F, y: (pinv(affine(F)) @ y)[:2]):
    return lambda t, y, period: polar(*weights(waves(t, period), y))


def polar(s, c):
    return cmath.polar(s + 1j * c)


def by_exponentials(t, y, period):
    z = np.exp(2j * np.pi * t / period)
    return cmath.polar(2j * (pinv(affine(np.c_[z, 1 / z])) @ y)[0])


def held_out(A, y, folds, labels=set):
    return [
        y[folds == k] - A[folds == k] @ pinv(A[folds != k]) @ y[folds != k] for k in labels(folds)
    ]


def by_downdating(A, y, folds):
    M = np.eye(len(y)) - A @ pinv(A)
    return rms(solve(M * (folds[:, None] == folds), M @ y))


def with_splitter(A, y, folds):
    model = LinearRegression(fit_intercept=False)
    return rms(y - cross_val_predict(model, A, y, cv=PredefinedSplit(folds)))


RIGHT = {
    "dummies": [
        lambda values, levels: values[:, None] == levels[1:],
        lambda values, levels: [[int(v == level) for level in levels[1:]] for v in values],
        lambda values, levels: pd.get_dummies(values).reindex(columns=levels[1:], fill_value=0),
    ],
    "standardise": [
        standardise,
        scaler(lambda X: [statistics.pstdev(column) or 1 for column in X.T]),
        scaler(spread_unless(lambda column: np.isclose(column.std(), 0))),
        lambda X, Z: [StandardScaler().fit(X).transform(M) for M in (X, Z)],
    ],
    "log-options": [options(), options(by_scikit_learn), options(by_normal_equations)],
    "hinges": [
        lambda x, knots: [[1, v, *(max(0, v - k) for k in knots)] for v in x],
        lambda x, knots: np.c_[x**0, x, np.subtract.outer(x, knots).clip(0)],
        lambda x, knots: np.array([x**0, x, *((x > k) * (x - k) for k in knots)]).T,
    ],
    "wave": [
        wave(polar, lambda F, y: linreg.ols(F, y).weights),
        wave(lambda s, c: (rms([s, c]) * 2**0.5, np.copysign(np.arccos(s / np.hypot(s, c)), c))),
        by_exponentials,
    ],
    "cross-validate": [
        lambda A, y, folds: rms(np.concatenate(held_out(A, y, folds))),
        by_downdating,
        with_splitter,
        lambda A, y, f: rms(np.concatenate(held_out(A, y, f, lambda f: range(max(f) + 1)))),
    ],
}

WRONG = {
    "dummies": [
        (lambda values, levels: values[:, None] == levels, "add up"),
        (lambda values, levels: values[:, None] == levels[:-1], "the last level"),
        (lambda values, levels: values[:, None] == np.sort(levels)[1:], "sorted"),
        (lambda values, levels: pd.get_dummies(values, drop_first=True), "from `values`"),
        (lambda values, levels: [values == level for level in levels[1:]], ""),
        (lambda v, levels: np.eye(len(levels))[[list(levels).index(a) for a in v], 1:], ""),
    ],
    "standardise": [
        (scaler(spread_unless(lambda column: column.std() == 0)), "Round-off"),
        (scaler(spread_unless(lambda column: column[0] == column[-1])), ""),
        (scaler(spread_unless(all_equal, ddof=1)), "n − 1"),
        (scaler(lambda X: X.std(axis=0)), ""),
        (scaler(lambda X: X.std(axis=0) + 1e-12), ""),
        (lambda X, Z: (standardise(X, X)[0], standardise(Z, Z)[0]), "own statistics"),
        (lambda X, Z: (standardise(X, X)[0], Z), "unchanged"),
    ],
    "log-options": [
        (options(score=lambda errors: np.mean(errors**2)), "square roots"),
        (options(second=lambda X: np.log(X.sum(axis=1))), ""),
        (options(lambda F, y, F_test: F_test @ pinv(F) @ y), "no intercept"),
        (lambda X, y, Z, z: options()(X, y, X, y), "training errors"),
        (lambda X, y, Z, z: options()(Z, z, Z, z), "fitted to the test"),
    ],
    "hinges": [
        (lambda x, knots: [[v, *(max(0, v - k) for k in knots)] for v in x], "constant"),
        (lambda x, knots: [[1, v, *(max(0, k - v) for k in knots)] for v in x], ""),
        (lambda x, knots: [[1, v, *(abs(v - k) for k in knots)] for v in x], ""),
        (lambda x, knots: [[1, v, *(v * (v > k) for k in knots)] for v in x], ""),
        (lambda x, knots: [[1, v, *(v > k for k in knots)] for v in x], "steps"),
        (lambda x, knots: [[1, max(0, v), *(max(0, v - k) for k in knots)] for v in x], ""),
    ],
    "wave": [
        (wave(lambda s, c: (np.hypot(s, c), np.arctan(c / s))), "quadrant"),
        (wave(lambda s, c: (np.hypot(s, c), np.arccos(s / np.hypot(s, c)))), ""),
        (wave(lambda s, c: (np.hypot(s, c), np.arctan2(c, s) % (2 * np.pi))), "0 to 2π"),
        (wave(lambda s, c: polar(c, s)), "exchanged"),
        (wave(polar, lambda F, y: pinv(F) @ y), "no intercept"),
        (wave(polar, lambda F, y: 2 * (y - y.mean()) @ F / len(y)), ""),
    ],
    "cross-validate": [
        (lambda A, y, folds: np.mean([rms(r) for r in held_out(A, y, folds)]), "averaged"),
        (lambda A, y, folds: rms([rms(r) for r in held_out(A, y, folds)]), "same say"),
        (lambda A, y, folds: rms(y - A @ pinv(A) @ y), "training RMSE"),
        (lambda A, y, folds: by_downdating(A, y, folds) ** 2, "square root"),
        (lambda A, y, folds: with_splitter(affine(A), y, folds), "added a constant"),
        (lambda A, y, f: rms(np.concatenate(held_out(A, y, f, lambda f: range(max(f))))), ""),
    ],
}
