"""Editing and running exercises on the published site."""

import pytest
from playwright.sync_api import expect

from booktools.paths import NODE_MODULES
from tests.exercises.sources import CODE, EXERCISES

CHAPTER = "chapters/02-ordinary-least-squares.html"
LINE = CODE["closed-form-line"]
PATIENCE = 180_000


def runner(page, name=LINE.name):
    return page.locator(f'[data-exercise="ex-{name}"] .exercise-code')


def button(box, name):
    return box.get_by_role("button", name=name, exact=True)


def start(box, code):
    box.locator("textarea").fill(code)
    button(box, "Run").click()


def run(box, code):
    """Run the code to its end, and return the verdict's text."""
    start(box, code)
    expect(box).to_have_attribute("data-state", "idle", timeout=PATIENCE)
    return box.locator(".runner-verdict").text_content()


@pytest.fixture
def box(page, site_url):
    page.goto(site_url + CHAPTER)
    return runner(page)


def test_python_loads_at_the_first_run_with_progress(page, site_url):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site_url + CHAPTER)
    assert not [url for url in requests if "/python/" in url]
    box = runner(page)
    start(box, LINE.starter)
    expect(box.get_by_role("progressbar")).to_be_visible(timeout=PATIENCE)
    expect(box).to_have_attribute("data-verdict", "not attempted", timeout=PATIENCE)
    expect(box.get_by_role("progressbar")).to_be_hidden()
    assert any(url.endswith(".whl") for url in requests)
    assert all(url.startswith((site_url, "data:", "blob:")) for url in requests)


def test_right_wrong_and_broken_answers(box):
    assert run(box, LINE.answer).startswith("✓")
    wrong = run(box, LINE.answer.replace("m, y.mean() - m * x.mean()", "x @ y / (x @ x), 0"))
    assert "Expected: (1.4, 0.9)" in wrong and "Fit an intercept" in wrong
    broken = run(box, "x = 1\ndef my_line(x, y)\n    return 0")
    assert "SyntaxError" in broken and "line 2" in broken
    assert "<b>b</b>" in run(box, "print('<i>a</i>')\nraise ValueError('<b>b</b>')")
    expect(box.locator(".runner-output")).to_have_text("<i>a</i>")
    expect(box.locator("i, b")).to_have_count(0)
    assert "gpa_arrays" in run(box, "linreg.load_gpa()")
    assert "RecursionError" in run(box, "def f(): f()\nf()")


def test_an_endless_loop_can_be_stopped(page, box):
    start(box, "while True:\n    print('again')")
    expect(box.locator(".runner-output")).to_contain_text("not shown", timeout=PATIENCE)
    button(box, "Stop").press("Enter")
    expect(box.get_by_role("status")).to_contain_text("Stopped")
    expect(button(box, "Run")).to_be_focused()
    start(box, "while True: pass")
    expect(box.get_by_role("status")).to_have_text("Running…", timeout=PATIENCE)
    other = CODE["label-pulls"]
    assert run(runner(page, other.name), other.answer).startswith("✓")
    expect(box.get_by_role("status")).to_contain_text("Stopped")


def test_a_failed_download_can_be_retried(page, box):
    page.context.route("**/*.whl", lambda route: route.fulfill(status=204))
    run(box, LINE.answer)
    expect(box.get_by_role("status")).to_contain_text("could not be loaded")
    page.context.unroute("**/*.whl")
    assert run(box, LINE.answer).startswith("✓")


def test_an_answer_survives_a_reload_and_a_reset(page, box):
    editor = box.locator("textarea")
    editor.fill("my work")
    page.reload()
    expect(editor).to_have_value("my work")
    button(box, "Reset").dblclick()
    expect(editor).to_have_value(LINE.starter)
    page.reload()
    expect(editor).to_have_value(LINE.starter)
    button(box, "Restore my answer").click()
    expect(editor).to_have_value("my work")


def test_a_second_tab_follows_the_first(page, box):
    other = page.context.new_page()
    other.goto(page.url)
    box.locator("textarea").fill("newer work")
    expect(runner(other).locator("textarea")).to_have_value("newer work")


def test_the_editor_warns_when_it_cannot_save(page, site_url):
    page.goto(site_url + CHAPTER)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    runner(page).locator("textarea").fill("my work")
    expect(runner(page).get_by_role("status")).to_contain_text("not saving")


def test_the_editor_indents_and_never_traps_the_keyboard(page, box):
    editor = box.locator("textarea")
    editor.press("Tab")
    expect(button(box, "Run")).to_be_focused()
    editor.fill("if True:")
    for key in ("Enter", "a", "Enter", "Shift+Tab", "b", "Enter", "Tab", "c", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(editor).to_have_value("if True:\n    a\nb\n    c")
    expect(button(box, "Run")).to_be_focused()
    editor.press("Control+Enter")
    expect(box).to_have_attribute("data-state", "busy")


def test_every_solution_runs_in_the_browser_with_the_printed_results(box):
    for exercise in EXERCISES:
        if code := exercise.blocks("python"):
            verdict = run(box, code)
            assert verdict.startswith("✓") if exercise.starter else not verdict, verdict
            assert box.locator(".runner-output").text_content() == exercise.blocks("text")


def test_a_site_opened_as_files_has_no_run_button(page, site):
    page.goto((site / CHAPTER).as_uri())
    expect(runner(page)).to_contain_text("make lab")
    expect(page.locator(".runner-run")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_exercises_fit_a_phone_and_pass_axe(new_page, site_url, scheme):
    page = new_page(viewport={"width": 375, "height": 700}, color_scheme=scheme)
    page.goto(site_url + CHAPTER)
    page.evaluate("mode => { document.documentElement.dataset.theme = mode; }", scheme)
    run(runner(page), LINE.answer.replace("return m,", "return -m,"))
    page.locator(".selfcheck-option").first.click()
    page.locator(".exercise-fold").evaluate_all("folds => folds.forEach(f => f.open = true)")
    page.evaluate("MathJax.startup.promise")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.add_script_tag(path=NODE_MODULES / "axe-core" / "axe.min.js")
    violations = page.evaluate("axe.run('.exercise-block, .selfcheck')")["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []
