"""What a check accepts, and what it tells a learner."""

import statistics
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import linreg
from linreg.exercises import grade, session


def predict_in_place(X, w, theta):
    X *= w
    return X.sum(axis=1) + theta


def scale_with_sklearn(X, Z):
    scaler = StandardScaler().fit(X)
    return [scaler.transform(X), scaler.transform(Z)]


def bootstrap_by_counts(x, y, rng):
    counts = rng.multinomial(len(x), np.full(len(x), 1 / len(x)), size=2000)
    return np.std([np.polyfit(x, y, 1, w=np.sqrt(c))[0] for c in counts], ddof=1)


OTHER_METHODS = [
    ("predict", lambda X, w, t: [sum(row * w) + t for row in X]),
    ("predict", lambda X, w, t: pd.Series(X @ w + t)),
    ("predict", predict_in_place),
    ("closed-form-line", lambda x, y: np.polyfit(x, y, 1) if np.ptp(x) else [0, y.mean()]),
    (
        "closed-form-line",
        lambda x, y: statistics.linear_regression(x, y) if np.ptp(x) else (0, y.mean()),
    ),
    ("label-pulls", lambda x: np.polyfit(x, np.eye(len(x)), 1)[0]),
    ("weighted-fit", lambda A, y, c: LinearRegression(fit_intercept=False).fit(A, y, c).coef_),
    ("standardise", scale_with_sklearn),
    ("dummies", lambda values, levels: values[:, None] == levels[1:]),
    ("log-likelihood", lambda A, y, w, v: stats.norm.logpdf(y, A @ w, v**0.5).sum()),
    ("standard-errors", lambda A, y: sm.OLS(y, A).fit().bse),
    ("sandwich", lambda A, y: sm.OLS(y, A).fit().HC0_se),
    ("bootstrap", bootstrap_by_counts),
    ("screen", lambda X, y, k: pd.DataFrame(X).corrwith(pd.Series(y)).abs().nlargest(k).index),
]


@pytest.mark.parametrize(("name", "answer"), OTHER_METHODS)
def test_any_correct_method_is_accepted(name, answer):
    verdict = grade(name, answer)
    assert verdict.status == "correct", verdict


def test_a_failure_shows_the_input_and_both_results():
    lines = grade("closed-form-line", lambda x, y: (2.0, 0.0)).message.splitlines()
    assert lines[1:5] == [
        "Input:    x = [0, 1, 2, 3]",
        "          y = [1, 3, 2, 6]",
        "Expected: (1.4, 0.9)",
        "Got:      (2, 0)",
    ]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (None, "`return` missing"),
        (1.4, "2 values"),
        ((1.4, 0.9, 0), "2 values"),
        (("1.4", "0.9"), "real numbers"),
        (([1, [2]], 0.9), "real numbers"),
        (({}, 0.9), "real numbers"),
        ((1.4j, 0.9), "real numbers"),
        ((np.array([1.4]), 0.9), "a single number but got shape (1,)"),
        ((np.nan, np.nan), "nan"),
    ],
)
def test_a_result_of_the_wrong_form_is_explained(result, words):
    verdict = grade("closed-form-line", lambda x, y: result)
    assert verdict.status == "incorrect" and words in verdict.message


def test_an_exception_is_reported_with_the_line_that_raised_it():
    def my_line(x, y):
        return x[99], 0

    message = grade("closed-form-line", my_line).message
    assert "return x[99], 0" in message and "IndexError" in message


def test_misuse_of_check_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'closed-form-line'"):
        linreg.check("closed_form_line", print)
    with pytest.raises(TypeError, match="function itself"):
        linreg.check("closed-form-line", (1.4, 0.9))


def test_checks_need_numpy_only():
    code = (
        "import sys; sys.modules.update(pandas=None, scipy=None, matplotlib=None)\n"
        "from linreg.exercises import PROBLEMS, grade\n"
        "print({grade(name, p.reference).status for name, p in PROBLEMS.items()})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'correct'}\n"


def events(source):
    seen = []
    session.run(source, lambda kind, text: seen.append((kind, text)))
    return seen


def printed(source):
    return "".join(text for kind, text in events(source) if kind == "output")


def test_the_page_shows_prints_and_the_last_value():
    assert printed("print('a')\n1 + 1\nint(np.sqrt(9))") == "a\n3\n"


def test_each_run_starts_afresh():
    assert events("x = 1") == []
    assert events("\nx") == [("error", "Line 2: x\nNameError: name 'x' is not defined")]


@pytest.mark.parametrize(
    ("source", "words"),
    [("def f(:", "SyntaxError"), ("raise SystemExit", "SystemExit"), ("input()", "not available")],
)
def test_errors_come_back_as_text(source, words):
    [(kind, text)] = events(source)
    assert kind == "error" and words in text


def test_a_missing_library_points_to_the_arrays(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    [(_, text)] = events("linreg.load_gpa()")
    assert text.startswith("Line 1: linreg.load_gpa()")
    assert "not pandas" in text and "gpa_arrays" in text


def test_a_flood_of_output_is_cut_short():
    text = printed("for i in range(100_000): print(i)")
    assert len(text) < session.OUTPUT_LIMIT + 100
    assert text.count("not shown") == 1
