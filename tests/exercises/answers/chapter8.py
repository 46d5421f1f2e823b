import numpy as np
from numpy.linalg import cholesky, inv, lstsq, solve
from sklearn.linear_model import Ridge


def centred(weights, intercept=lambda X, y, w: np.mean(y - X @ w)):
    def ridge_fit(X, y, penalty):
        w = weights(X - X.mean(axis=0), y - y.mean(), penalty)
        return w, intercept(X, y, w)

    return ridge_fit


def by_equations(A, b, penalty):
    return inv(A.T @ A + penalty * np.eye(A.shape[1])) @ A.T @ b


def by_stacking(A, b, entry):
    d = A.shape[1]
    return lstsq(np.r_[A, entry * np.eye(d)], np.r_[b, np.zeros(d)])[0]


def with_constant(last):
    def ridge_fit(X, y, penalty):
        A = np.c_[X, np.ones(len(y))]
        *w, theta = solve(A.T @ A + penalty * np.diag([1] * X.shape[1] + [last]), A.T @ y)
        return w, theta

    return ridge_fit


def by_library(X, y, penalty):
    model = Ridge(penalty).fit(X, y)
    return model.coef_, model.intercept_


def soft(z, t):
    return np.sign(z) * max(abs(z) - t, 0)


def sweeping(step, stale=False, own=True):
    def elastic_net(A, b, one, two, sweeps):
        w = np.zeros(A.shape[1])
        for _ in range(sweeps):
            seen = w.copy() if stale else w
            for j in range(len(w)):
                left = b - (np.delete(A, j, 1) @ np.delete(seen, j) if own else A @ seen)
                w[j] = step(A[:, j] @ left, A[:, j] @ A[:, j], one, two)
        return w

    return elastic_net


def subtract_and_divide(z, size, one, two):
    return soft(z, one / 2) / (size + two)


def best_of_three(z, size, one, two):
    candidates = 0, (z - one / 2) / (size + two), (z + one / 2) / (size + two)
    return min(candidates, key=lambda w: (size + two) * w**2 - 2 * z * w + one * abs(w))


def stacked_lasso(A, b, one, two, sweeps):
    d = A.shape[1]
    tall, labels = np.r_[A, np.sqrt(two) * np.eye(d)], np.r_[b, np.zeros(d)]
    return sweeping(subtract_and_divide)(tall, labels, one, 0, sweeps)


def by_precision(variance, remember=1, finish=inv, square=np.outer):
    def update(mean, C, x, y, sigma):
        P = inv(C) + square(x, x) / variance(sigma)
        return solve(P, remember * solve(C, mean) + x * y / variance(sigma)), finish(P)

    return update


def by_conditioning(mean, C, x, y, sigma):
    cross, total = C @ x, x @ C @ x + sigma**2
    return mean + cross * (y - x @ mean) / total, C - np.outer(cross, cross) / total


def by_invented_examples(mean, C, x, y, sigma):
    L = inv(cholesky(C))
    A = np.vstack([L, x / sigma])
    return lstsq(A, np.r_[L @ mean, y / sigma])[0], inv(A.T @ A)


RIGHT = {
    "ridge-fit": [
        centred(by_equations),
        centred(lambda A, b, penalty: by_stacking(A, b, np.sqrt(penalty))),
        with_constant(0),
        by_library,
    ],
    "elastic-net": [sweeping(subtract_and_divide), sweeping(best_of_three), stacked_lasso],
    "posterior-update": [by_precision(np.square), by_conditioning, by_invented_examples],
}

WRONG = {
    "ridge-fit": [
        (with_constant(1), "penalised the intercept"),
        (centred(by_equations, lambda X, y, w: y.mean()), "their means"),
        (centred(by_stacking), "square root"),
        (centred(lambda A, b, p: by_equations(A / len(b) ** 0.5, b / len(b) ** 0.5, p)), "MSE"),
        (centred(lambda A, b, p: lstsq(A.T @ A + p, A.T @ b)[0]), ""),
        (lambda X, y, p: (w := by_equations(X, y, p), np.mean(y - X @ w)), "Centre the features"),
    ],
    "elastic-net": [
        (sweeping(lambda z, size, one, two: soft(z, one) / (size + two)), "half"),
        (sweeping(lambda z, size, one, two: soft(z, one / 2) / size), "denominator"),
        (sweeping(subtract_and_divide, stale=True), "at once"),
        (sweeping(subtract_and_divide, own=False), "other columns"),
        (sweeping(lambda z, size, one, two: max(z - one / 2, 0) / (size + two)), ""),
        (sweeping(lambda z, size, one, two: (z - np.sign(z) * one / 2) / (size + two)), ""),
    ],
    "posterior-update": [
        (by_precision(lambda sigma: sigma), "its square"),
        (by_precision(lambda sigma: 1), "variance 1"),
        (by_precision(np.square, remember=0), "forgets"),
        (by_precision(np.square, finish=lambda P: P), "inverse"),
        (by_precision(np.square, square=np.dot), ""),
    ],
}
