"""The notebooks' own starters and solutions, put through the checks."""

import re
from collections import Counter

import numpy as np
import pytest

import linreg
from linreg.exercises import PROBLEMS, grade
from tests.exercises.sources import CODE, EXERCISES, QUESTIONS

# A slip made in the printed solution: what is replaced, by what, and words from the remark.
SLIPS = [
    ("predict", " + theta", "", "intercept is missing"),
    ("predict", "return X @", "return X *", "entry by entry"),
    ("against-baseline", "y_train.mean()", "y_test.mean()", "training mean"),
    ("against-baseline", "np.sqrt", "", "square roots"),
    ("closed-form-line", "(dx @ dy) / (dx @ dx)", "np.cov(x, y)[0, 1] / x.var()", "n − 1"),
    ("closed-form-line", "m, y.mean() - m * x.mean()", "x @ y / (x @ x), 0", "intercept"),
    ("closed-form-line", "x.min() == x.max()", "False", "all x are equal"),
    ("closed-form-line", "x.min() == x.max()", "x.var() == 0", "Round-off"),
    ("closed-form-line", "x.min() == x.max()", "x.var() < 1e-12", "threshold"),
    ("closed-form-line", "(dx @ dx)", "(x @ x - len(x) * x.mean() ** 2)", "Centre"),
    ("label-pulls", "(dx @ dx)", "x.var()", "n times too large"),
    ("normal-equations", "np.column_stack([X, np.ones(len(X))])", "X", "intercept"),
    ("leftover", "X[:, j] - others @ w", "others @ w", "predictions"),
    ("weighted-fit", "np.sqrt(c)", "c", "square root"),
    ("gradient-descent", "2 * A.T", "A.T", "half as long"),
    ("dummies", "levels[1:]", "levels", "first level"),
    ("dummies", "levels[1:]", "np.unique(values)[1:]", "from `levels`"),
    ("standardise", "X_test - centre) / spread", "X_test - X_test.mean(0)) / X_test.std(0)", "own"),
    ("standardise", "std(axis=0)", "std(axis=0, ddof=1)", "n − 1"),
    ("log-options", ", y).predict", ", y, intercept=False).predict", "no intercept"),
    ("hinges", "np.maximum(0, x - k)", "x > k", "steps"),
    ("wave", "np.arctan2(w2, w1)", "np.arctan(w2 / w1)", "quadrant"),
    ("cross-validate", "A[~out], y[~out]", "A, y", "training RMSE"),
    ("determined", "np.linalg.matrix_rank(np.vstack([A, x]))", "len(x)", "depends on x"),
    ("leverages", "np.linalg.lstsq(A, np.eye(len(A)))[0]", "np.linalg.inv(A.T @ A) @ A.T", "pinv"),
    ("orthonormalise", "range(j)", "range(j)[-1:]", "every earlier column"),
    ("log-likelihood", "2 * np.pi * ", "", "2π"),
    ("standard-errors", "(n - d)", "(n - 1)", "n − d"),
    ("sandwich", "G**2 @ r**2", "(G**2).sum(axis=1) * np.mean(r**2)", "averaged"),
    ("population-risk", "chance @ (A @ w - y) ** 2", "np.mean((A @ w - y) ** 2)", "equally"),
    ("sample-size", "np.ceil", "np.floor", "Round up"),
    ("bootstrap", "rng.integers(len(x), size=len(x))", "rng.permutation(len(x))", "replacement"),
    ("screen", "np.abs", "", "negative"),
]


def run(code, capsys):
    exec(code, {"np": np, "linreg": linreg})
    return capsys.readouterr().out


def test_every_chapter_has_enough_to_do():
    exercises = Counter(int(exercise.page[:2]) for exercise in EXERCISES)
    questions = Counter(int(number.split(".")[0]) for number in QUESTIONS)
    assert len(EXERCISES) >= 50 and len(CODE) >= 20
    assert all(exercises[chapter] >= 6 for chapter in range(2, 8))
    assert all(questions[chapter] >= 3 for chapter in range(1, 8))


def test_checks_starters_and_slips_cover_the_same_exercises():
    assert set(PROBLEMS) == set(CODE) == {slip[0] for slip in SLIPS}
    assert len({exercise.name for exercise in EXERCISES}) == len(EXERCISES)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_exercise_is_marked_and_has_a_folded_hint_and_solution(exercise):
    badge = re.search(r"\*(Easy|Medium|Hard) · (By hand|Proof|Code|Break it)\*", exercise.statement)
    assert (badge[2] == "Code") == bool(exercise.starter)
    assert "{admonition} Hint\n:class: dropdown" in exercise.hint
    assert exercise.solution.startswith("\n:class: dropdown")


@pytest.mark.parametrize("name", CODE)
def test_starter_is_not_attempted(name, capsys):
    assert run(CODE[name].starter, capsys).startswith(f"○ {name}: not attempted")


@pytest.mark.parametrize(
    "exercise", [e for e in EXERCISES if e.blocks("python")], ids=lambda exercise: exercise.name
)
def test_solution_passes_and_prints_what_the_book_shows(exercise, capsys):
    printed = run(exercise.blocks("python"), capsys)
    if exercise.starter:
        verdict, printed = printed.split("\n", 1)
        assert verdict.startswith(f"✓ {exercise.name}: correct")
        assert exercise.starter.splitlines()[0] == exercise.answer.splitlines()[0]
    assert printed == exercise.blocks("text")


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SLIPS)
def test_a_slip_is_caught_and_explained(name, right, wrong, words, capsys):
    report = run(CODE[name].answer.replace(right, wrong), capsys)
    assert report.startswith(f"✗ {name}: wrong")
    assert words in report.splitlines()[-1]


@pytest.mark.parametrize("name", PROBLEMS)
def test_no_remark_is_hidden_behind_another(name):
    for remark, mistake in PROBLEMS[name].mistakes.items():
        assert grade(name, mistake).message.endswith(remark)
