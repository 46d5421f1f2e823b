"""The editor and its buttons, with no Python started. Storage has its own tests, under Node."""

import pytest
from playwright.sync_api import expect

from tests.booktools.runner.controls import CHAPTER, LINE, button, expect_code, runner

KEY = "linreg:/course/chapters/:ex-closed-form-line"


@pytest.fixture
def box(page, site_url):
    page.goto(site_url + CHAPTER)
    return runner(page)


def test_an_answer_survives_two_resets_and_reloads(page, box):
    editor = box.get_by_role("textbox")
    editor.fill("my work")
    page.reload()
    runner(page)
    expect_code(box, "my work")
    button(box, "Reset").dblclick()
    expect_code(box, LINE.starter)
    editor.fill(LINE.starter + " ")
    button(box, "Reset").click()
    page.reload()
    runner(page)
    expect_code(box, LINE.starter)
    button(box, "Restore my answer").click()
    expect_code(box, "my work")
    expect(box.get_by_role("status")).to_have_text("An earlier answer is back.")
    expect(button(box, "Run")).to_be_focused()
    editor.fill("more work")
    expect(box.get_by_role("status")).to_be_empty()


def test_answers_stored_by_the_first_edition_open_and_only_delete_removes_one(page, site_url):
    stored = {KEY: "current", f"{KEY}:replaced": "<b>replaced</b>"}
    page.add_init_script(f"Object.assign(localStorage, {stored})")
    page.goto(site_url + CHAPTER)
    box = runner(page)
    kept = box.locator(".runner-kept pre")
    expect_code(box, "current")
    button(box, "Restore my answer").click()
    expect_code(box, "<b>replaced</b>")
    box.get_by_text("Earlier answers (2)").click()
    expect(kept).to_have_text(["current", "<b>replaced</b>"])
    button(box, "Restore").first.dblclick()
    expect_code(box, "current")
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(box, "Delete").first.click()
    expect(kept).to_have_text(["<b>replaced</b>", "current"])
    page.once("dialog", lambda dialog: dialog.accept())
    button(box, "Delete").first.click()
    expect(kept).to_have_text(["current"])


def test_the_editor_says_when_it_cannot_save_and_will_not_reset(page, box):
    page.evaluate("""() => {
        Storage.prototype.setItem = (key) => {
            if (key.startsWith("linreg:")) throw new Error("full");
        };
    }""")
    box.get_by_role("textbox").fill("my work")
    expect(box.get_by_role("status")).to_contain_text("not saving")
    button(box, "Reset").click()
    expect(box.get_by_role("status")).to_contain_text("Nothing was replaced")
    expect_code(box, "my work")
    with page.expect_event("dialog") as leaving:
        page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"


def test_the_editor_indents_and_never_traps_the_keyboard(page, box):
    editor = box.get_by_role("textbox")
    editor.press("Tab")
    expect(button(box, "Run")).to_be_focused()
    editor.fill("if True:")
    for key in ("Enter", "a", "Enter", "Shift+Tab", "b", "Enter", "Tab", "c", "Escape", "Tab"):
        page.keyboard.press(key)
    expect_code(box, "if True:\n    a\nb\n    c")
    expect(button(box, "Run")).to_be_focused()


def test_undo_and_colours(page, box):
    editor = box.get_by_role("textbox")
    editor.fill("return 'a' + b")
    colours = "line => [line, ...line.children].map(e => getComputedStyle(e).color)"
    seen = set()
    for theme in ("light", "dark"):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)
        seen.update(box.locator(".cm-line").evaluate(colours))
    assert len(seen) == 6, "plain code, a keyword and a string, in each theme"
    editor.press("ControlOrMeta+z")
    expect_code(box, LINE.starter)


def test_codemirror_loads_near_an_exercise_and_takes_over_in_mid_word(page, site_url):
    held = []
    page.route("**/python/editor.js", lambda route: held.append(route))
    page.goto(site_url + CHAPTER, wait_until="networkidle")
    assert not held
    with page.expect_request("**/python/editor.js"):
        page.locator(f'[data-exercise="ex-{LINE.name}"] textarea').fill("my ork")
    for _ in "ork":
        page.keyboard.press("ArrowLeft")
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == "my ork"
    held[0].continue_()
    box = runner(page)
    page.keyboard.type("w")
    expect_code(box, "my work")


def test_on_a_phone_lines_wrap_and_buttons_stand_in_for_keys(new_page, site_url):
    page = new_page(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    page.goto(site_url + CHAPTER)
    box = runner(page)
    box.get_by_role("textbox").fill("x" * 38 + "\n" + "y + " * 30)
    short, long = (line.bounding_box()["height"] for line in box.locator(".cm-line").all())
    assert short < 25 < long
    assert box.locator(".cm-scroller").evaluate("e => e.scrollWidth <= e.clientWidth")

    box.get_by_role("textbox").fill("my work")
    button(box, "Indent").tap()
    expect_code(box, "    my work")
    expect(box.get_by_role("textbox")).to_be_focused()
    for _ in range(3):
        button(box, "Undo").tap()
    expect_code(box, LINE.starter)
    page.reload()
    button(runner(page), "Restore my answer").tap()
    expect_code(box, "    my work")


def test_a_site_opened_as_files_has_no_run_button(page, site):
    page.goto((site / CHAPTER).as_uri())
    expect(page.locator(".exercise-code").first).to_contain_text("make lab")
    expect(page.locator(".runner-run")).to_have_count(0)
