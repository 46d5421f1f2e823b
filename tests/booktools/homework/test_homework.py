"""The answer key is right for whatever numbers are drawn, judged by other libraries."""

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import linreg
from booktools.homework import notebooks, solutions
from booktools.homework.problems import draw


def solved(problem):
    names = {}
    exec(notebooks.data_code(problem), {"np": np}, names)
    for name, value in problem.data.items():  # the student sees exactly what was drawn
        np.testing.assert_allclose(names[name], value, rtol=1e-12)
    return *problem.data.values(), problem.solve(**names)


def rms(errors):
    return np.sqrt(np.mean(errors**2))


@pytest.mark.parametrize("seed", range(20))
def test_the_key_is_right(seed, monkeypatch):
    monkeypatch.setattr(solutions, "display", lambda figure: None)
    questions = draw(seed)
    problems = map(solved, questions)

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

    x, y, answer = next(problems)
    r = sm.OLS(y, sm.add_constant(x)).fit().resid
    bend, funnel = stats.pearsonr(r, (x - 5) ** 2), stats.pearsonr(abs(r), x)
    assert answer["of r with (x − mean)²"] == approx(bend.statistic)
    assert answer["of |r| with x"] == approx(funnel.statistic)
    seen = {
        "curved": bend.statistic > 0.6,
        "uneven": funnel.statistic > 0.33,
        "not normal": np.mean(abs(r) < r.std() / 2) < 0.1,  # 38% of normal noise lies there
    }
    assert seen == {fault: fault in questions[8].method for fault in seen}

    M, gap, d, answer = next(problems)
    bounds = 2 * linreg.learning.hoeffding_bound([answer["a"], answer["a"] - 1], M, 1)
    assert bounds[0] <= gap < bounds[1]
    assert linreg.learning.expected_risk(answer["b"], d) == approx(1.1)


def test_a_seed_fixes_the_numbers():
    first, again, other = ([*map(notebooks.data_code, draw(seed))] for seed in (1, 1, 2))
    assert first == again
    assert all(a != b for a, b in zip(first, other, strict=True))


def test_a_seed_gives_the_set_that_instructors_already_have():
    """The last problem's numbers depend on every draw before them."""
    questions = draw(1)
    assert list(questions[1].data["y"]) == [5, 7, 13, 13, 17]
    assert questions[9].data == {"M": 3000, "gap": 0.07, "d": 38}


@pytest.mark.slow
def test_the_students_copy_has_no_answers_and_nothing_is_overwritten(tmp_path):
    folder = tmp_path / "set"
    notebooks.write(918273645, folder)
    student = (folder / "homework.ipynb").read_text("utf-8")
    assert "def " not in student and "918273645" not in student
    key = nbformat.read(folder / "answer-key.ipynb", 4)
    assert sum(bool(cell.get("outputs")) for cell in key.cells) == 10
    assert "def power_law(length: Array, mass: Array)" in key.cells[20].source
    k = solved(draw(918273645)[4])[-1]["k"]
    assert key.cells[20].outputs[0].text.startswith(f"k: {k:.4f}".rstrip("0"))
    (folder / "homework.ipynb").write_text("edited", "utf-8")
    with pytest.raises(SystemExit, match="exists already"):
        notebooks.write(918273645, folder)
    assert (folder / "homework.ipynb").read_text("utf-8") == "edited"
