"""Print the built book as one PDF, with the solutions at the back, and as problem sheets."""

import copy
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import Tag
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from booktools.browser import launch
from booktools.paths import PDF, SHEET
from booktools.site.pages import TEMPLATES, Page, one, parse, remove, render

NUMBER_CONTENTS = """numbers => document.querySelectorAll(".contents a").forEach((entry) => {
  entry.lastChild.textContent = numbers[entry.hash.slice(1)];
})"""


def for_paper(page: Page) -> Page:
    """Return a copy with nothing that moves or folds, and with ids unique in the whole book."""
    article = copy.copy(page.article)
    for choice in article.select(".linreg-choice"):
        chosen = one(choice, "label:has(input[checked])").get_text()
        one(choice, "div").replace_with(parse("<output></output>"))
        one(choice, "output").string = chosen
    remove(article, "script, details.above-input, .exercise-local")
    remove(article, ".linreg-controls :is(input, details, .linreg-buttons)")
    for folded in article.select("details.below-input"):
        remove(folded, "summary")
        folded.unwrap()
    for aside in article.select("details.aside"):
        title = one(aside, "summary")
        aside.name, aside["class"] = "div", "admonition aside"
        title.name, title["class"] = "p", "admonition-title"
    for tag in article.select("[id]:not(svg *)"):
        tag["id"] = f"{page.name}--{tag['id']}"
    article["id"] = page.name
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if not url.scheme:
            target = Path(url.path).stem or page.name
            link["href"] = f"#{target}--{url.fragment}" if url.fragment else f"#{target}"
    return Page(page.name, page.title, page.number, article)


def take_answers(page: Page) -> list[Tag]:
    """Take the answers, hints and solutions out of a page, and return them in order."""
    answers = []
    for fold in page.article.select("details.exercise-fold"):
        summary, block = one(fold, "summary"), fold.find_parent(class_="exercise-block")
        if block and "exercise-hint" in fold["class"]:
            summary.string = f"Hint for Exercise {block['data-number']}"
        fold.name, summary.name = "div", "h4"
        answers.append(fold.extract())
    # Hints come first, so that looking one up does not give its solution away.
    return sorted(answers, key=lambda fold: "exercise-solution" in fold["class"])


def load(tab: Tab, markup: str, folder: Path) -> None:
    """Load the markup from a file in the folder, so that it finds the book's styles and fonts."""
    source = folder / "source.html"
    source.write_text(markup, encoding="utf-8")
    tab.goto(source.resolve().as_uri(), timeout=0)
    tab.evaluate("document.fonts.ready.then(() => true)")
    source.unlink()


def print_pdf(tab: Tab, path: Path) -> None:
    tab.pdf(path=path, prefer_css_page_size=True, print_background=True, outline=True, tagged=True)


def page_numbers(path: Path) -> dict[str, int]:
    """Return the page on which each link's target fell."""
    reader = PdfReader(path)
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def write_pdfs(html: Path, pages: list[Page]) -> None:
    folder = (html / PDF).parent
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    css = (TEMPLATES / "print.css").read_text("utf-8")
    pages = [for_paper(page) for page in pages]
    answers = [(page, found) for page in pages if (found := take_answers(page))]
    with sync_playwright() as playwright:
        tab = launch(playwright).new_page()
        load(tab, render("book.html", css=css, pages=pages, answers=answers), folder)
        print_pdf(tab, html / PDF)  # the first printing finds the page numbers for the contents
        tab.evaluate(NUMBER_CONTENTS, page_numbers(html / PDF))
        print_pdf(tab, html / PDF)
        for page, _answers in answers:
            for link in page.article.select("a"):
                link.unwrap()
            exercises = page.article.select(".exercise-block")
            sheet = render("sheet.html", css=css, page=page, exercises=exercises)
            load(tab, sheet, folder)
            print_pdf(tab, html / SHEET.format(page=page.name))
