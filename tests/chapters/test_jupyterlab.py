"""The explorers as real widgets, in a JupyterLab that runs on this computer."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from booktools.lab import copy_chapters
from booktools.paths import CHAPTERS
from tests.browsing import by_worker

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
CLOSE_NOTEBOOK = """async () => {
  const notebook = jupyterapp.shell.currentWidget;
  await notebook.sessionContext.shutdown();
  notebook.dispose();
}"""


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """A page that shows JupyterLab, with a learner's copy of the chapters."""
    home = tmp_path_factory.mktemp("lab")
    copy_chapters(home / "notebooks")
    for path in (home / "notebooks").glob("*.ipynb"):  # a last output says that the run is over
        notebook = nbformat.read(path, 4)
        last = max(i for i, cell in enumerate(notebook.cells) if "explore." in cell.source)
        notebook.cells[last + 1 :] = [nbformat.v4.new_code_cell("print('all', 'done')")]
        nbformat.write(notebook, path)
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), "utf-8")
    token = secrets.token_hex()
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options.append("--LabApp.extension_manager=readonly")
    folders = {
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    environment = {key: str(home / name) for key, name in folders.items()}
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=home / "notebooks",
        env=os.environ | environment | {"JUPYTER_TOKEN": token},
        stderr=subprocess.DEVNULL,
    )
    try:
        for _ in range(600):
            if any((home / "runtime").glob("jpserver-*-open.html")):
                break
            time.sleep(0.1)
        time.sleep(1)
        (info,) = (home / "runtime").glob("jpserver-*.json")
        url = json.loads(info.read_text("utf-8"))["url"]
        with browser.new_page(viewport={"width": 1300, "height": 1000}) as page:
            page.goto(f"{url}lab?token={token}", timeout=120_000)
            page.wait_for_function("window.jupyterapp?.restored.then(() => true)", timeout=120_000)
            yield page
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def page(lab, name):
    """The same page, on which one notebook is open and running."""
    lab.evaluate(
        "path => void jupyterapp.commands.execute('docmanager:open', {path})", f"{name}.ipynb"
    )
    lab.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=90_000,
    )
    lab.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    yield lab
    lab.evaluate(CLOSE_NOTEBOOK)


@pytest.mark.parametrize("name", by_worker(sorted(p.stem for p in CHAPTERS.glob("[0-9]*.ipynb"))))
def test_widgets_move_the_picture_and_agree_with_python(page, explorers, name):
    expect(page.locator(".jp-OutputArea").last).to_contain_text("all done", timeout=180_000)
    widgets = page.locator(".widget-vbox.linreg-figure")
    expect(widgets).to_have_count(len(explorers(name)), timeout=30_000)

    for widget, explorer in zip(widgets.all(), explorers(name), strict=True):
        numbers, picture = widget.locator("output"), widget.locator(".linreg-panels")
        expect(numbers).to_have_text(list(explorer.shown().values()), timeout=30_000)
        state = {}
        handles = iter(widget.locator(".noUi-handle").all())
        radios = iter(widget.locator(".widget-radio-box, .widget-radio-box-horizontal").all())
        for slider in [slider for slider in explorer.sliders if not slider.folded]:
            before = picture.inner_html()
            if type(slider).__name__ == "Choice":
                next(radios).locator("input").last.check()
                state[slider.name] = slider.high
            else:
                next(handles).press("ArrowRight")
                state[slider.name] = slider.value + slider.step
            expect(picture).not_to_have_js_property("innerHTML", before, timeout=15_000)
            expect(numbers).to_have_text(list(explorer.shown(**state).values()), timeout=15_000)

        if explorer.name == "line":  # a dragged point moves the widgets, and so does the button
            widget.locator(".linreg-grip").press("ArrowRight")
            expect(widget.locator(".widget-readout").first).to_have_text("0.02", timeout=15_000)
            widget.get_by_role("button", name="Jump").click()
            expect(widget.locator(".widget-readout").first).to_have_text("0.73", timeout=15_000)
            page.wait_for_timeout(1000)  # in case a slider were to answer with a rounded value
            expect(widget.locator("output[name=sse]")).to_have_text("292.77")
        if explorer.name == "polynomial":
            for degree in range(3, 15):
                widget.locator(".noUi-handle").press("ArrowRight")
                expected = list(explorer.shown(degree=degree).values())
                expect(numbers).to_have_text(expected, timeout=15_000)

    prose = " ".join(page.locator(".jp-MarkdownOutput").all_inner_texts())
    assert not re.search(r"Unknown (Directive|Role)|\{(term|eq|prf)|\$\$", prose, re.I)
