"""The built book, the built site, and a browser that notices anything going wrong on a page."""

import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from booktools import browser as chromium
from booktools.paths import HTML, NODE_MODULES, ROOT
from booktools.serve import serve


def run(*command, cwd=ROOT):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]


@pytest.fixture(scope="session")
def book():
    """The output of `make book`."""
    run(
        shutil.which("jupyter-book", path=f"{sys.prefix}/bin") or "jupyter-book", "build", ".", "-W"
    )
    return HTML


@pytest.fixture(scope="session")
def npm_packages():
    if not NODE_MODULES.exists():
        pytest.skip("npm is not installed")
    return NODE_MODULES


@pytest.fixture(scope="session")
def site(book, browser, npm_packages, tmp_path_factory):
    """The output of `make site`, in a copy so that `book` stays as `make book` left it."""
    folder = tmp_path_factory.mktemp("site") / "html"
    shutil.copytree(book, folder)
    run(sys.executable, "-m", "booktools.site", str(folder))
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with serve(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    if chromium.find() is None:
        pytest.skip(chromium.MISSING)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens pages, given Playwright's options. Errors and outside requests fail the test."""
    problems, contexts = [], []

    def is_outside(url):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(is_outside, refuse)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.on(
            "console", lambda m: m.type == "error" and problems.append(f"{m.text} {m.location}")
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()
