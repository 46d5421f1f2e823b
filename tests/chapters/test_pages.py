"""Every page of the built book, for every kind of reader."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from booktools.paths import CHAPTERS
from tests.browsing import by_worker, visit, watched_pages

PAGES = sorted(path.stem for path in CHAPTERS.iterdir() if path.suffix in (".ipynb", ".md"))
PHONE = {"width": 375, "height": 700}
DESKTOP = {"width": 1280, "height": 800}
# Fold or unfold everything, and wait for the scripts and the transitions that answer that.
SETTLE = """async (open) => {
  document.querySelectorAll("article details").forEach((details) => (details.open = open));
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  document.getAnimations().forEach((animation) => animation.finish());
}"""
OVERFLOWING = """boxes => boxes
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => box.id || box.dataset.exercise)"""


@pytest.fixture(scope="module", params=by_worker(PAGES))
def look(request, browser, book):
    """Loads each page once, and returns a function that shows it as one kind of reader has it."""
    with watched_pages(browser) as new_page:
        page = visit(new_page, book, request.param, viewport=PHONE)

        def show(size, theme="light", *, unfolded):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme, timeout=60_000)
            page.evaluate(SETTLE, unfolded)
            return page

        yield show


def test_a_page_is_typeset_and_fits_a_phone(look):
    page = look(PHONE, unfolded=False)
    assert page.locator("article .math:not(:has(math))").count() == 0
    prose = " ".join(page.locator("article p").all_inner_texts())
    assert not re.search(r"\$|```|\{(term|eq|prf)|\\vec", prose)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for figure in page.locator(".linreg-figure").all():
        assert figure.evaluate("f => f.scrollWidth <= f.clientWidth")
        assert len(figure.locator(".linreg-panels").get_attribute("aria-label")) > 30
        assert len(figure.locator("figcaption").inner_text()) > 30


def test_unfolded_answers_fit_a_phone(look):
    page = look(PHONE, unfolded=True)
    assert page.locator(".exercise-block, .exercise, .selfcheck").evaluate_all(OVERFLOWING) == []


@pytest.mark.parametrize(
    ("size", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "dark"]
)
def test_axe_finds_nothing_serious(look, npm_packages, size, theme):
    page = look(size, theme, unfolded=True)
    page.add_script_tag(path=npm_packages / "axe-core" / "axe.min.js")
    options = {"preload": False, "resultTypes": ["violations"]}
    violations = page.evaluate(
        "options => axe.run('article.bd-article', options).then(r => r.violations)", options
    )
    serious = [
        (v["id"], v["nodes"][0]["html"][:200], v["nodes"][0]["failureSummary"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    assert serious == []


def test_figures_change_their_ink_in_the_dark_but_not_in_print(new_page, book):
    page = visit(new_page, book, "03-multivariate-ols", color_scheme="dark")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    label = page.locator(".linreg-panels text").first

    def brightness():
        return min(map(int, re.findall(r"\d+", label.evaluate("t => getComputedStyle(t).fill"))))

    assert brightness() > 200
    page.emulate_media(media="print")
    assert brightness() < 60


def test_without_javascript_explorers_are_stills(new_page, book):
    page = visit(new_page, book, "02-ordinary-least-squares", java_script_enabled=False)
    figure = page.locator("[data-explorer=line]")
    assert figure.locator(".linreg-live path").first.is_visible()
    assert figure.locator("output[name=rmse]").inner_text() == "0.7460"
    assert figure.locator("input[name=slope]").is_disabled()
    assert not figure.get_by_role("button").is_visible()


def test_the_menu_opens_on_a_phone(new_page, book):
    page = visit(new_page, book, "index", viewport=PHONE)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="4. Features").first.click()
    assert page.url.endswith("04-features.html")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_with_its_figures_is_under_a_megabyte_gzipped(book, name):
    page = (book / "chapters" / f"{name}.html").read_bytes()
    assert b"_images/" not in page  # so the figures are all inside it
    assert len(gzip.compress(page)) <= 1_000_000
