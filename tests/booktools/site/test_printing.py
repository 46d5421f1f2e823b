"""The PDF and the problem sheets."""

import re

import pytest
from pypdf import PdfReader

from booktools.paths import PDF, SHEET
from booktools.site.pages import read_pages

pytestmark = pytest.mark.xdist_group("print")


@pytest.fixture(scope="module")
def chapters(site):
    return [page for page in read_pages(site) if page.number]


@pytest.fixture(scope="module")
def printed(site):
    return [page.extract_text() for page in PdfReader(site / PDF).pages]


def test_the_pdf_is_typeset_and_its_contents_are_right(chapters, printed):
    assert not re.search(r"\\\(|\\\[|\\vec|\\sum", " ".join(printed))
    for page in chapters:
        heading = f"{page.number}. {page.title}"
        number = int(re.search(rf"{heading}\s+(\d+)", printed[1] + printed[2])[1])
        assert printed[number - 1].startswith(f"{number}\n{heading}")


def test_solutions_are_at_the_back_and_not_on_the_problem_sheets(site, chapters, printed):
    back = next(i for i, text in enumerate(printed) if re.match(r"\d+\nAnswers, hints", text))
    assert "Solution to Exercise" not in " ".join(printed[:back])
    for page in chapters:
        pages = PdfReader(site / SHEET.format(page=page.name)).pages
        sheet = " ".join(page.extract_text() for page in pages)
        assert not re.search(r"Solution to|Hint for|\\\(", sheet)
        for exercise in page.article.select(".exercise-block"):
            assert f"Exercise {exercise['data-number']}" in sheet
            assert f"Solution to Exercise {exercise['data-number']}" in " ".join(printed[back:])
