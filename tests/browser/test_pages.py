"""Every page of the built book, for every kind of reader."""

import gzip
import re

import pytest

from booktools.paths import CHAPTERS

PAGES = sorted(path.stem for path in CHAPTERS.iterdir() if path.suffix in (".ipynb", ".md"))
PHONE = {"width": 375, "height": 700}


def visit(new_page, book, name, **options):
    page = new_page(offline=True, **options)
    page.goto((book / "chapters" / f"{name}.html").as_uri())
    if options.get("java_script_enabled", True):
        page.evaluate("Promise.resolve(window.MathJax?.startup?.promise).then(() => true)")
    return page


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_typeset_and_fits_a_phone(new_page, book, name):
    page = visit(new_page, book, name, viewport=PHONE)
    assert page.locator("article .math:not(:has(mjx-container)), mjx-merror").count() == 0
    prose = " ".join(page.locator("article p").all_inner_texts())
    assert not re.search(r"\$|```|\{(term|eq|prf)|\\vec", prose)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for figure in page.locator(".linreg-figure").all():
        assert figure.evaluate("f => f.scrollWidth <= f.clientWidth")
        assert len(figure.locator(".linreg-panels").get_attribute("aria-label")) > 30
        assert len(figure.locator("figcaption").inner_text()) > 30


@pytest.mark.parametrize(("theme", "width"), [("light", 375), ("dark", 1280)])
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious(new_page, book, npm_packages, name, theme, width):
    size = {"width": width, "height": 800}
    page = visit(new_page, book, name, color_scheme=theme, viewport=size)
    assert page.locator("html").get_attribute("data-theme") == theme
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.add_script_tag(path=npm_packages / "axe-core" / "axe.min.js")
    violations = page.evaluate(
        "axe.run('article.bd-article', {preload: false}).then(r => r.violations)"
    )
    serious = [
        (v["id"], v["nodes"][0]["html"][:200], v["nodes"][0]["failureSummary"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    assert serious == []


def test_figures_change_their_ink_in_the_dark_but_not_in_print(new_page, book):
    page = visit(new_page, book, "03-multivariate-ols", color_scheme="dark")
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
