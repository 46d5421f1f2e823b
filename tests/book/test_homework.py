"""The answer key is right for whatever numbers are drawn, judged by other libraries."""

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

import linreg
from booktools.homework import __main__ as homework


def solved(problem):
    names = {"np": np, "linreg": linreg, "display": lambda figure: None}
    exec(homework.data_code(problem), names)
    for name, value in problem.data.items():  # the student sees exactly what was drawn
        np.testing.assert_allclose(names[name], value, rtol=1e-12)
    exec(problem.code, names)
    return *problem.data.values(), names["answer"]


def rms(errors):
    return np.sqrt(np.mean(errors**2))


@pytest.mark.parametrize("seed", range(20))
def test_the_key_is_right(seed):
    problems = map(solved, homework.draw(seed))

    baskets, bills, new, answer = next(problems)
    assert answer["bill"] == approx(new @ np.linalg.pinv(baskets) @ bills)

    x, y, answer = next(problems)
    assert [answer["slope"], answer["intercept"]] == approx(np.polyfit(x, y, 1), abs=1e-9)
    assert answer["SSE"] == approx(sm.OLS(y, sm.add_constant(x)).fit().ssr, abs=1e-9)

    x, y, answer = next(problems)
    assert answer["test RMSE"] == approx(
        rms(np.polyval(np.polyfit(x[:40], y[:40], 1), x[40:]) - y[40:])
    )
    assert answer["baseline"] == approx(rms(y[:40].mean() - y[40:]))

    X, y, answer = next(problems)
    assert answer["weights"] == approx(sm.OLS(y, sm.add_constant(X, prepend=False)).fit().params)

    length, mass, answer = next(problems)
    assert answer["k"] == approx(np.polyfit(np.log(length), np.log(mass), 1)[0])

    x, y, answer = next(problems)
    errors = [np.polynomial.Chebyshev.fit(x[:25], y[:25], k)(x) - y for k in range(11)]
    k = np.argmin([rms(e[25:50]) for e in errors])
    assert (answer["degree"], answer["test RMSE"]) == approx((k, rms(errors[k][50:])))

    A, b, new, answer = next(problems)
    assert answer["shortest"] == approx(np.linalg.pinv(A) @ b)
    ranks = [np.linalg.matrix_rank(np.vstack([A, row])) for row in new]
    assert ranks[answer["row, counting from 0"]] == answer["rank"] == 2 == sum(ranks) - 3

    x, y, answer = next(problems)
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert [answer["s²"], *answer["interval"]] == approx([fit.scale, *fit.conf_int()[1]])

    assert next(problems)[-1]["correlation"] == approx(0, abs=1e-12)

    M, gap, d, answer = next(problems)
    bounds = 2 * linreg.learning.hoeffding_bound([answer["a"], answer["a"] - 1], M, 1)
    assert bounds[0] <= gap < bounds[1]
    assert linreg.learning.expected_risk(answer["b"], d) == approx(1.1)


def test_a_seed_fixes_the_numbers():
    first, again, other = ([*map(homework.data_code, homework.draw(seed))] for seed in (1, 1, 2))
    assert first == again
    assert all(a != b for a, b in zip(first, other, strict=True))


def test_the_students_copy_has_no_answers_and_nothing_is_overwritten(tmp_path):
    folder = tmp_path / "set"
    homework.write(918273645, folder)
    student = (folder / "homework.ipynb").read_text("utf-8")
    assert "answer =" not in student and "918273645" not in student
    key = nbformat.read(folder / "answer-key.ipynb", 4)
    assert sum(bool(cell.get("outputs")) for cell in key.cells) == 10
    (folder / "homework.ipynb").write_text("edited")
    with pytest.raises(SystemExit, match="exists already"):
        homework.write(918273645, folder)
    assert (folder / "homework.ipynb").read_text() == "edited"
