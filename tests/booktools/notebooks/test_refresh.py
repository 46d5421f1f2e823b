"""`make refresh` changes outputs, and never sources."""

import nbformat
import pytest

from booktools.notebooks.refresh import refresh
from tests.exercises.sources import CODE


@pytest.mark.slow
def test_refresh_keeps_an_answer_written_into_a_starter(tmp_path):
    answer, path = CODE["predict"].answer, tmp_path / "chapter.ipynb"
    cells = [nbformat.v4.new_code_cell(source) for source in ("import linreg", answer)]
    cells[1].metadata.tags = ["exercise", "starter"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    cell = nbformat.read(path, as_version=4).cells[1]
    assert cell.source == answer
    assert cell.outputs[0].text.startswith("✓")
