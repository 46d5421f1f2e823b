"""Finding and working an exercise's editor."""

import re

from playwright.sync_api import expect

from tests.exercises.sources import CODE

CHAPTER = "chapters/02-ordinary-least-squares.html"
LINE = CODE["closed-form-line"]
PATIENCE = 180_000


def runner(page, name=LINE.name):
    """Go to an exercise, and return its runner once CodeMirror has taken over."""
    box = page.locator(f'[data-exercise="ex-{name}"] .exercise-code')
    box.scroll_into_view_if_needed()
    box.locator(".cm-editor").wait_for()
    return box


def expect_code(box, code):
    lines = [re.compile(f"^{re.escape(line)}$") for line in code.split("\n")]
    expect(box.get_by_role("textbox").locator(".cm-line")).to_have_text(lines)


def button(box, name):
    return box.get_by_role("button", name=name, exact=True)


def start(box, code):
    box.get_by_role("textbox").fill(code)
    button(box, "Run").click()


def finish(box):
    """Wait for the run to end, and return the verdict's text."""
    expect(box).to_have_attribute("data-state", "idle", timeout=PATIENCE)
    return box.locator(".runner-verdict").text_content()


def run(box, code):
    start(box, code)
    return finish(box)
