"""One short visit to the published site in each of the engines that the other tests leave out."""

import json

import pytest

from tests.engines import Tab, firefox, webkit

BACKSPACE, CONTROL, ENTER = "\ue003", "\ue009", "\ue007"
CHAPTER = "chapters/02-ordinary-least-squares.html"
EXERCISE = "[data-exercise=ex-closed-form-line]"


@pytest.fixture(params=[firefox, webkit])
def tab(request, site_url, tmp_path):
    with request.param(tmp_path) as send:
        tab = Tab(send)
        send("Navigate", url=site_url + CHAPTER)
        yield tab


def test_a_chapter_works(tab):
    mathematics_is_typeset(tab)
    a_slider_changes_the_picture(tab)
    a_point_can_be_dragged(tab)
    an_exercise_is_typed_run_and_ticked(tab)


def mathematics_is_typeset(tab):
    tab.reveal(".math .mfrac")
    tab.until(
        "body", "[...document.fonts].some(f => /Math/.test(f.family) && f.status == 'loaded')"
    )
    tops = "[...e.querySelectorAll('.mord')].map(part => part.getBoundingClientRect().top)"
    parts = tab.evaluate("div.math .mfrac", tops)
    assert max(parts) - min(parts) > 10, "a fraction's numerator stands over its denominator"


def a_slider_changes_the_picture(tab):
    figure = "[data-explorer=line]"
    picture, readout = f"{figure} .linreg-panels", f"{figure} output[name=rmse]"
    tab.reveal(figure)
    tab.until(f"{figure} input[name=slope]", "!e.disabled")
    drawn, error = tab.evaluate(picture, "e.innerHTML"), tab.text(readout)
    tab.drag(f"{figure} input[name=slope]", dx=40)
    tab.until(readout, f"e.textContent != '{error}'")
    assert tab.evaluate(picture, "e.innerHTML") != drawn


def a_point_can_be_dragged(tab):
    figure = "[data-explorer=drag_points]"
    tab.reveal(figure)
    slope = tab.text(f"{figure} output[name=slope]")
    tab.drag(f"{figure} .linreg-grip", dy=-80)
    tab.until(f"{figure} output[name=slope]", f"e.textContent != '{slope}'")
    # The first point is on the left, so raising it flattens the line.
    assert float(tab.text(f"{figure} output[name=slope]").replace("−", "-")) < float(slope)


def an_exercise_is_typed_run_and_ticked(tab):
    tab.reveal(EXERCISE)
    tab.click(f"{EXERCISE} .cm-content")
    tab.type("a", holding=CONTROL)
    # The editor supplies the indentation, and Backspace takes it away.
    lines = (
        "def f(x, y):",
        "d = x - x.mean()",
        "m = d @ (y - y.mean()) / (d @ d) if np.ptp(x) else 0",
        "return m, y.mean() - m * x.mean()",
        f'{BACKSPACE}linreg.check("closed-form-line", f)',
    )
    code = f"{EXERCISE} .runner-printed"
    for key in ENTER.join(lines):  # at the page's pace, which on a busy machine is slow
        before = tab.text(code)
        tab.type(key)
        tab.until(code, f"e.textContent != {json.dumps(before)}")
    tab.type(ENTER, holding=CONTROL)
    tab.until(f"{EXERCISE} .exercise-code[data-state=idle]")
    assert tab.text(f"{EXERCISE} .runner-verdict").startswith("✓")
    assert tab.text(f"{EXERCISE} .progress-badge") == "Solved"
