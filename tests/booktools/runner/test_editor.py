"""The editor and its buttons, with no Python started. Storage has its own tests, under Node."""

import pytest
from playwright.sync_api import expect

from tests.booktools.runner.controls import CHAPTER, LINE, button, runner

KEY = "linreg:/course/chapters/:ex-closed-form-line"


@pytest.fixture
def box(page, site_url):
    page.goto(site_url + CHAPTER)
    return runner(page)


def test_an_answer_survives_two_resets_and_reloads(page, box):
    editor = box.get_by_role("textbox")
    editor.fill("my work")
    page.reload()
    expect(editor).to_have_value("my work")
    button(box, "Reset").dblclick()
    expect(editor).to_have_value(LINE.starter)
    editor.fill(LINE.starter + " ")
    button(box, "Reset").click()
    page.reload()
    expect(editor).to_have_value(LINE.starter)
    button(box, "Restore my answer").click()
    expect(editor).to_have_value("my work")
    expect(box.get_by_role("status")).to_have_text("An earlier answer is back.")
    expect(button(box, "Run")).to_be_focused()
    editor.fill("more work")
    expect(box.get_by_role("status")).to_be_empty()


def test_answers_stored_by_the_first_edition_open_and_only_delete_removes_one(page, site_url):
    stored = {KEY: "current", f"{KEY}:replaced": "<b>replaced</b>"}
    page.add_init_script(f"Object.assign(localStorage, {stored})")
    page.goto(site_url + CHAPTER)
    box = runner(page)
    editor, kept = box.get_by_role("textbox"), box.locator(".runner-kept pre")
    expect(editor).to_have_value("current")
    button(box, "Restore my answer").click()
    expect(editor).to_have_value("<b>replaced</b>")
    box.get_by_text("Earlier answers (2)").click()
    expect(kept).to_have_text(["current", "<b>replaced</b>"])
    button(box, "Restore").first.dblclick()
    expect(editor).to_have_value("current")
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
    expect(box.get_by_role("textbox")).to_have_value("my work")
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
    expect(editor).to_have_value("if True:\n    a\nb\n    c")
    expect(button(box, "Run")).to_be_focused()


def test_a_site_opened_as_files_has_no_run_button(page, site):
    page.goto((site / CHAPTER).as_uri())
    expect(runner(page)).to_contain_text("make lab")
    expect(page.locator(".runner-run")).to_have_count(0)
