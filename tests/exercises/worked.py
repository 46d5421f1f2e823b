"""Every number in the solutions and self-checks, computed from the data in the question.

A function is named after its exercise, or `question_2_1` after a self-check. It returns the numbers
that the text should state, and asserts any identity that the text proves.
"""

import numpy as np
from scipy import integrate, stats

import linreg

GPA, GPA_TEST = linreg.gpa_arrays()
X, Y = GPA["hs_gpa"], GPA["college_gpa"]


def fit(A, b):
    """Return the shortest least squares weights and the residuals."""
    A, b = np.array(A, dtype=float), np.array(b, dtype=float)
    w = np.linalg.lstsq(A, b)[0]
    return w, b - A @ w


def affine(x):
    return np.column_stack([x, np.ones(len(x))])


def slope(x, y):
    return np.polyfit(x, y, 1)[0]


def sample():
    rng = np.random.default_rng(0)
    return affine(rng.normal(size=(9, 2))), rng.normal(size=9), rng.normal(size=9)


def expect(function, low=0):
    return integrate.quad(function, low, low + 1)[0]


def best_line_for_square(low):
    moment = [expect(lambda x, k=k: x**k, low) for k in range(4)]
    return np.linalg.solve([[moment[2], moment[1]], [moment[1], 1]], [moment[3], moment[2]])


def two_measurements():
    w, _ = fit([[1, 1], [1, -1]], [5, 1])
    rivals = np.array([[5, 0], [0, 5]])
    assert (rivals @ [2, 2] == 10).all()
    return [w, fit([[1, 1], [1, -1]], [4, 2])[0], w @ [4, 2], rivals @ [4, 2]]


def tall_adult():
    line = np.polyfit([2, 5], [86, 110], 1)
    return [110 - 86, 5 - 2, line, np.polyval(line, [4, 30])]


def four_points():
    x, y = np.arange(4), np.array([1, 3, 2, 6])
    w, r = fit(affine(x), y)
    means = np.mean([x, y, x * x, x * y], axis=1)
    return [means, w, y - r, r, x * r, r @ r, 4 * y.var(), stats.pearsonr(x, y)[0] ** 2]


def alice_and_bob():
    def alice(m1, m2, theta):
        return np.linalg.solve([[m1, m2], [m1, 1.5 * m2]], [3.5 - theta, 4.5 - theta])

    sat, gpa = alice(0.0016, 0.5585, -0.9405)
    unrounded = alice(*fit(affine(np.column_stack([GPA["sat"], X])), Y)[0])[0]
    bob = 1.5 * (0.0016 * sat + 0.5585 * gpa) - 0.9405
    return [1.5 - 1, sat, gpa, 0.5585 * gpa, unrounded, 1.5 * gpa, 3.5 + 0.9405, bob]


def through_origin():
    w, r = fit([[1], [2]], [1, 1])
    return [w, r, r.sum()]


def regression_to_the_mean():
    rho = stats.pearsonr(X, Y)[0]
    assert np.isclose(fit(affine(X), Y)[1].var(), Y.var() * (1 - rho**2))
    return [rho, slope(X, Y) * 2 * X.std() / Y.std()]


def label_pulls():
    return [np.mean([0, 1, 2, 3, 9]), 9]


def absolute_errors():
    costs = [np.abs(c - np.arange(1, 5)).sum() for c in (1.9, 2, 2.5, 3, 3.1)]
    assert costs[0] > costs[1] == costs[2] == costs[3] < costs[4]
    return [f([1, 2, 3, 4, last]) for last in (40, 400) for f in (np.mean, np.median)]


def two_courses():
    x, y = np.array([1, 3, 5, 7]), np.array([80, 90, 50, 60])
    dx, dy = x - x.mean(), y - y.mean()
    w, _ = fit(affine(np.column_stack([x, [0, 0, 1, 1]])), y)
    within = np.polyfit(x[:2], y[:2], 1), np.polyfit(x[2:], y[2:], 1)
    return [x.mean(), y.mean(), dx, dy, dx @ dy, dx @ dx, slope(x, y), w, *within]


def plane_by_hand():
    A, y = affine([[0, 0], [1, 0], [0, 1], [1, 1]]), [1, 2, 4, 7]
    system = np.column_stack([A.T @ A, A.T @ y])
    second, third = system[1] - system[0] / 2, system[2] - system[0]
    w, r = fit(A, y)
    return [system, second, third, (third - 2 / 3 * second)[2:], w, r, r @ r, y[3] - y[2]]


def one_more_feature():
    A, b, z = sample()
    r, after = fit(A, b)[1], fit(np.column_stack([A, z]), b)[1]
    assert r @ r - after @ after >= (z @ r) ** 2 / (z @ z)
    return []


def sign_flip():
    x1, x2 = np.arange(4), np.array([0, 1, 1, 2])
    y, dx = 5 * x2 - x1, x1 - x1.mean()
    return [y, dx, dx @ y, dx @ dx, slope(x1, y), slope(x1, x2)]


def exclusive_or():
    corners, y = np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), [0, 1, 1, 0]
    exact, _ = fit(affine(np.column_stack([corners, corners.prod(axis=1)])), y)
    return [*fit(affine(corners), y), exact]


def power_law():
    error = 10**0.17
    return [10, 10**2.1386, 2**3, 8**0.7375, 2**2, error, 100, 100 / error, 100 * error]


def missing_term():
    z, y = np.arange(3) ** 2, np.array([1, 0, 1])
    dz, dy = z - z.mean(), y - y.mean()
    w, r = fit(affine(z), y)
    return [z, z.mean(), dz @ dz, dz @ dy, dy @ dy, w[0], r @ r]


def averaging_helps():
    alpha, members, y = np.array([0.2, 0.3, 0.5]), np.array([1.0, 4, -2]), 3
    f = alpha @ members
    assert np.isclose((f - y) ** 2, alpha @ (members - y) ** 2 - alpha @ (members - f) ** 2)
    return []


def projection_by_hand():
    A, b = np.array([[1, 0], [1, 1], [0, 1]]), np.array([3, 2, 5])
    w, r = fit(A, b)
    return [A.T @ A, A.T @ b, w, b - r, r, b @ b, (b - r) @ (b - r), r @ r]


def all_solutions():
    A, b = np.array([[1, 2], [2, 4]]), [3, 11]
    w, _ = fit(A, b)
    assert not (A @ [2, -1]).any()
    return [w, -1, A[:, 0] @ b, w @ w, w @ [3, 6]]


def leave_one_out():
    A, b, _ = sample()
    q, h = A[0] @ fit(A[1:], b[1:])[0], (A @ np.linalg.pinv(A))[0, 0]
    assert np.isclose(b[0] - q, fit(A, b)[1][0] / (1 - h))
    return []


def nearly_dependent():
    W = np.array([fit([[1, 1], [1, 1.001]], [2, b])[0] for b in (2.001, 2.011)])
    return [1.001 - 1, 2.011 - 2.001, W, abs(W[1] - W[0]), W @ [1, 1], W @ [1, 2]]


def likelihood_by_hand():
    r = np.array([1, -2, 0, 2, -1])
    best = stats.norm.logpdf(r, scale=r.std()).sum()
    return [r @ r, len(r), r.var(), r.var(ddof=2), 5 - 2, -len(r) / 2, 2 * r.var(), best]


def where_to_measure():
    plans = np.array([[0, 2, 4, 6, 8, 10], [0, 0, 0, 10, 10, 10]])
    spreads = [np.linalg.inv(affine(x).T @ affine(x))[0, 0] ** 0.5 for x in plans]
    return [plans.mean(axis=1), 6 * plans.var(axis=1), plans[1].var(), spreads]


def copied_data():
    once, copied = stats.linregress(X, Y), stats.linregress(np.tile(X, 4), np.tile(Y, 4))
    assert np.isclose(once.slope, copied.slope)
    assert np.isclose(once.stderr / copied.stderr, 2, rtol=0.01)
    return [4]


def two_risks():
    x, y = np.array([[1], [1], [2], [2]]), np.array([1, 3, 2, 6])
    erm, (best, r) = fit(x[1::2], y[1::2])[0], fit(x, y)
    errors = x @ erm - y
    risks = np.mean(errors**2), np.mean(r**2)
    moments = np.mean(x.T * y), np.mean(x**2)
    return [erm, errors, errors @ errors, best, -r, risks, moments, risks[0] - risks[1]]


def best_line_for_a_curve():
    m, theta = best_line_for_square(0)
    e1, e2, e3, e4 = (expect(lambda x, k=k: x**k) for k in (1, 2, 3, 4))
    risk = expect(lambda x: (m * x + theta - x**2) ** 2)
    return [e1, e2, e3, e4, e2 - e1**2, e1 * e2, e3 - e1 * e2, e4 - e2**2, m, theta, risk]


def shifted_inputs():
    old, new = (expect(lambda x: (x - 1 / 6 - x**2) ** 2, low) for low in (0, 1))
    return [old, 2**2, new, new / old, best_line_for_square(1)]


def shrinkage():
    y1, y2, future = np.reshape(np.meshgrid(*[[1.0, 5.0]] * 3), (3, -1))
    c, mu, variance, n = 0.7, future.mean(), future.var(), 2
    risk = np.mean((c * (y1 + y2) / n - future) ** 2)
    assert np.isclose(risk, variance + (1 - c) ** 2 * mu**2 + c**2 * variance / n)
    assert np.isclose(fit((y1 + y2)[:, None] / n, future)[0][0], mu**2 / (mu**2 + variance / n))
    return []


def bootstrap():
    return [stats.linregress(X, Y).stderr]


def question_1_1():
    return [2 * 2]


def question_1_2():
    return [np.dot([3, -2], [4, 5]), np.dot([3, 2], [4, 5]), 3 - 2, 3 * 4, -2 * 5]


def question_2_1():
    e = np.array([1, -1, 3, -5])
    return [np.mean(e**2) ** 0.5, np.mean(e**2), (e @ e) ** 0.5, abs(e).mean(), 6 / 4, e @ e]


def question_2_2():
    assert round(slope(X, Y), 2) == 0.73
    return [stats.pearsonr(X, Y)[0] ** 2]


def question_3_1():
    return [affine(np.zeros((100, 4))).shape[1]]


def question_4_2():
    return [np.linalg.matrix_rank(affine(np.eye(4))) - 1]


def question_5_2():
    return [13**2 - 12**2, (13**2 - 12**2) ** 0.5, 13**2, 12**2]


def question_6_2():
    A = affine(np.random.default_rng(0).normal(size=(20, 4)))
    return [4 * np.trace(np.eye(20) - A @ np.linalg.pinv(A)) / 20, 4 * 19 / 20]


def question_7_2():
    labels = [1, 1, 4, 10]
    return [np.mean(labels), np.unique(labels).mean(), np.median(labels)]
