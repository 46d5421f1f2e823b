"""The published site: links, search, PDFs and the zip."""

import re
import subprocess
import sys
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from booktools.site import downloads
from booktools.site.pages import parse, read_pages
from booktools.site.printing import BOOK, sheet_name


def test_every_internal_link_is_relative_and_leads_somewhere(site):
    @cache
    def soup(path):
        return parse(path.read_text("utf-8"))

    broken = []
    pages = [*site.glob("*.html"), *site.glob("chapters/*.html"), *site.glob("slides/*.html")]
    for path in pages:
        for tag in soup(path).select("a[href], link[href], [src]"):
            url = urlsplit(tag.get("href", tag.get("src")))
            if url.scheme:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.path.startswith("/") or not target.is_file():
                broken.append((path.name, url.path))
            elif url.fragment and not soup(target).find(id=unquote(url.fragment)):
                broken.append((path.name, url.path, url.fragment))
    assert broken == []


def test_from_the_front_door_to_a_deck_under_a_sub_path(page, site_url):
    page.goto(site_url)
    page.get_by_role("link", name="Start with chapter 1").click()
    page.locator("p.downloads").get_by_role("link", name="Slides").click()
    expect(page.locator("h1")).to_have_text("Motivation")
    assert page.url.startswith(site_url + "slides/")


def test_search_finds_the_normal_equations(page, site_url):
    page.goto(site_url + "search.html?q=normal+equations")
    expect(page.locator("ul.search")).to_contain_text("Ordinary least squares", timeout=20_000)
    expect(page.locator("#search-results")).to_contain_text("Search finished", timeout=20_000)
    assert "linreg-" not in page.locator("ul.search").inner_text()


def test_there_are_no_repository_buttons_without_a_repository(site):
    assert not re.search("mybinder|github.com", (site / "chapters/04-features.html").read_text())


def test_adding_the_links_twice_adds_them_once(site):
    downloads.add_links(site, read_pages(site))
    assert (site / "chapters/04-features.html").read_text().count('class="downloads"') == 1


@pytest.fixture(scope="module")
def printed(site):
    return [page.extract_text() for page in PdfReader(site / "print" / BOOK).pages]


def test_the_pdf_is_typeset_and_its_contents_are_right(site, printed):
    assert not re.search(r"\\\(|\\\[|\\vec|\\sum", " ".join(printed))
    for page in read_pages(site):
        if page.number:
            heading = f"{page.number}. {page.title}"
            number = int(re.search(rf"{heading}\s+(\d+)", printed[1] + printed[2])[1])
            assert printed[number - 1].startswith(f"{number}\n{heading}")


def test_solutions_are_at_the_back_and_not_on_the_problem_sheets(site, printed):
    back = next(i for i, text in enumerate(printed) if re.match(r"\d+\nAnswers, hints", text))
    assert "Solution to Exercise" not in " ".join(printed[:back])
    for page in [page for page in read_pages(site) if page.number]:
        pages = PdfReader(site / "print" / sheet_name(page)).pages
        sheet = " ".join(page.extract_text() for page in pages)
        assert not re.search(r"Solution to|Hint for|\\\(", sheet)
        for exercise in page.article.select(".exercise-block"):
            assert f"Exercise {exercise['data-number']}" in sheet
            assert f"Solution to Exercise {exercise['data-number']}" in " ".join(printed[back:])


def test_the_zip_runs_outside_the_checkout(site, tmp_path, monkeypatch):
    zipfile.ZipFile(site / downloads.ZIP).extractall(tmp_path)
    folder = tmp_path / "linear-regression"
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "README.txt").read_text()
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    where = [sys.executable, "-c", "import linreg.data; print(linreg.data.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, cwd=folder, text=True)
    notebooks = ["03-multivariate-ols.ipynb", "your-own-data.ipynb"]
    subprocess.run([sys.executable, "-m", "jupyter", "execute", *notebooks], cwd=folder, check=True)
