"""What a check tells a learner."""

import contextlib
import io
import subprocess
import sys

import numpy as np
import pytest

import linreg
from linreg.exercises import CHECKS, grade, session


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


@pytest.mark.parametrize("rows", [2, 3])
def test_a_whole_lstsq_result_is_called_several_things(rows):
    verdict = grade("weighted-fit", lambda A, y, c: np.linalg.lstsq(np.eye(rows), np.ones(rows)))
    assert "several things (a tuple of 4)" in verdict.message


def test_a_mistake_is_not_named_if_one_input_tells_against_it():
    def no_intercept(X, w, theta):
        return X @ w + (len(X) == 30)

    assert grade("predict", no_intercept).message.endswith("one prediction for each row of X.")


def test_an_unfinished_branch_does_not_hide_an_earlier_failure():
    def my_line(x, y):
        if np.ptp(x):
            return y.mean() - 1.4 * x.mean(), 1.4
        raise NotImplementedError

    assert grade("closed-form-line", my_line).status == "incorrect"


def printed_in(encoding, name, answer):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as stream:
        linreg.check(name, answer)
    stream.seek(0)
    return stream.read()


@pytest.mark.parametrize(
    ("encoding", "tick"), [("utf-8", "✓"), ("cp1252", "[ok]"), ("ascii", "[ok]")]
)
def test_a_verdict_prints_in_any_encoding(encoding, tick):
    def greek(X, w, theta):
        raise ValueError("no θ")

    assert printed_in(encoding, "predict", CHECKS["predict"].reference).startswith(tick)
    assert "ValueError: no " in printed_in(encoding, "predict", greek)


@pytest.mark.parametrize("name", CHECKS)
def test_every_remark_is_readable_in_ascii(name):
    for mistake in CHECKS[name].mistakes.values():
        text = printed_in("ascii", name, mistake)
        assert text.startswith("[x]") and "\\" not in text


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
        "from linreg.exercises import CHECKS, grade\n"
        "print({grade(name, p.reference).status for name, p in CHECKS.items()})"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert printed == "{'correct'}\n"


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
