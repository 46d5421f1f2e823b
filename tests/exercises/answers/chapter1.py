import pandas as pd


def in_place(X, w, theta):
    X *= w
    return X.sum(axis=1) + theta


RIGHT = {
    "predict": [
        lambda X, w, theta: [sum(row * w) + theta for row in X],
        lambda X, w, theta: pd.DataFrame(X).dot(w) + theta,
        in_place,
    ],
}

WRONG = {
    "predict": [
        (lambda X, w, theta: X.dot(w), "intercept is missing"),
        (lambda X, w, theta: X * w + theta, "entry by entry"),
        (lambda X, w, theta: (X * w + theta).sum(axis=1), "once for each feature"),
        (lambda X, w, theta: X @ w + abs(theta), ""),
    ],
}
