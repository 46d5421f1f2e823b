"""What the notebooks store and say. nbval checks that the stored outputs are still right."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
import scipy.stats

import linreg
from booktools.lab import copy_chapters
from booktools.paths import CHAPTERS

NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in sorted(CHAPTERS.glob("*.ipynb"))}
NUMBER = r"(?<![\w.])\d+\.\d+(?!\.?\d)"


def text_cells(name):
    """The exercises have tests of their own."""
    return [c for c in NOTEBOOKS[name].cells if "exercise" not in c.metadata.get("tags", [])]


def printed(name):
    outputs = [output for cell in text_cells(name) for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_stores_only_text(name):
    assert "widgets" not in NOTEBOOKS[name].metadata
    for cell in NOTEBOOKS[name].cells:
        assert cell.get("execution_count", 1), "run `make refresh`"
        for output in cell.get("outputs", []):
            assert output.output_type != "error"
            assert set(output.get("data", {})) <= {"text/plain"}, "run `make refresh`"


def worked_out():
    """The numbers that the prose derives, supposes or recalls, and that no cell prints."""
    gpa, _ = linreg.load_gpa()
    train, test = linreg.load_mesquite()
    sat = linreg.ols(gpa[["sat", "hs_gpa"]], gpa["college_gpa"]).weights[0]
    raw = linreg.ols(train.iloc[:, :5], train["LogLeafWt"])
    return {
        "01": [0.5],
        "02": [100 * sat, 3.5, 4.5, 1.5, (3.5 + 4.5) / 2],
        "04": [0.6248, linreg.rmse(raw.predict(test), test["LogLeafWt"])],
        "06": [3.3, 4 - 3.3, scipy.stats.t(20).ppf(0.975)],
        "07": [1.25],
    }


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name[0].isdigit()])
def test_every_decimal_in_the_prose_and_the_slides_comes_from_a_cell(name):
    code = "\n".join(cell.source for cell in text_cells(name) if cell.cell_type == "code")
    prose = "\n".join(cell.source for cell in text_cells(name) if cell.cell_type != "code")
    computed = [*map(float, re.findall(NUMBER, printed(name))), *worked_out().get(name[:2], [])]
    unexplained = {
        number
        for number in set(re.findall(NUMBER, prose)) - set(re.findall(NUMBER, code))
        if all(f"{value:.{len(number.split('.')[1])}f}" != number for value in computed)
    }
    assert unexplained == set()


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        (
            "02-ordinary-least-squares",
            "2.46 0.746 0.7237 0.7337 0.1247 0.6248 0.6120 0.0016 0.5585 -0.9405 0.5904 0.6030",
        ),
        (
            "03-multivariate-ols",
            "2.59 0.44 0.32 160.360 117.7840 162.4314 67.4288 "
            "0.1627 0.1552 0.3414 -0.0008 -0.0391 1.513 0.168 0.203",
        ),
        ("04-features", "0.6026 0.7519 0.9155 2.1482 0.157 0.1774 0.7375 2.1386 0.158 0.1726"),
    ],
)
def test_the_chapters_print_the_lectures_figures(name, figures):
    assert set(figures.split()) <= set(re.findall(r"-?\d+\.\d+", printed(name)))


def test_the_three_libraries_in_chapter_3_give_its_weights():
    prose = "\n".join(cell.source for cell in text_cells("03-multivariate-ols"))
    train, _ = linreg.load_mesquite()
    names = {"train": train, "names": list(train.columns[:5]), "y": train["LogLeafWt"]}
    exec(re.search(r"```python\n(.*?)```", prose, re.S)[1], names)
    for library in "numpy", "sklearn", "statsmodels":
        expected = [0.1627, 0.1552, 0.3414, -0.0008, -0.0391, 1.513]
        np.testing.assert_allclose(names[f"w_{library}"], expected, atol=5e-5)


def test_the_own_data_notebook_copes_with_rare_categories():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"year": rng.integers(1990, 2020, 80), "town": ["York", "Hull"] * 40})
    table["price"] = 2.0 * table["year"] + 5 * (table["town"] == "York")
    seen, unseen = (part.index[part["town"] == "Hull"] for part in linreg.split(table, seed=0))
    table.loc[seen[0], "town"], table.loc[unseen[0], "town"] = "Bath", "Ripon"
    names = {"table": table, "label": "price", "numbers": ["year"], "categories": ["town"]}
    for cell in text_cells("your-own-data"):
        if cell.cell_type == "code" and "satgpa.csv" not in cell.source:
            exec(cell.source, names)
    assert names["fit"].names == ("year", "town=York")
    np.testing.assert_allclose(names["fit"].weights, [2, 5], atol=0.3)


def test_a_learners_copy_is_never_overwritten(tmp_path):
    assert "04-features.ipynb" in copy_chapters(tmp_path)
    notebook = (tmp_path / "04-features.ipynb").read_text("utf-8")
    assert "@equation" not in notebook and "{term}" not in notebook
    assert "[nested](glossary.md)" in notebook
    assert "Educational Testing Service" in (tmp_path / "references.md").read_text("utf-8")
    (tmp_path / "04-features.ipynb").write_text("my answers")
    (tmp_path / "01-motivation.ipynb").unlink()
    assert copy_chapters(tmp_path) == ["01-motivation.ipynb"]
    assert (tmp_path / "04-features.ipynb").read_text() == "my answers"
