"""What the reader has solved, in a chapter and in the book, and carrying it elsewhere."""

import json

import pytest
from playwright.sync_api import expect

from booktools.serve import serve
from tests.browsing import visit
from tests.exercises.sources import EXERCISES, NUMBERED, QUESTIONS

CHAPTER = "02-ordinary-least-squares"
ALL = len(EXERCISES) + len(QUESTIONS)
HERE = sum(e.page == CHAPTER for e in EXERCISES) + sum(q.startswith("2.") for q in QUESTIONS)


def load(page, text, name="work.json"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    status = page.locator(".work-status")
    expect(status).to_contain_text(name)
    return status


def test_work_is_counted_saved_and_loaded_at_another_address(new_page, book):
    page = visit(new_page, book, CHAPTER)
    answer = page.locator("#question-2-1").get_by_label("Your answer")
    for typed, count in ("2.5", 0), ("6/2", 1):
        answer.fill(typed)
        answer.press("Enter")
        expect(page.locator(".progress-count")).to_have_text(f"{count} of {HERE} solved")
    first, second, *_ = page.get_by_label("I have solved").all()
    first.check()
    second.check()
    second.uncheck()
    expect(page.locator(".progress-count")).to_have_text(f"2 of {HERE} solved")

    page.locator(".chapter-progress > a").click()
    page.wait_for_url("**/your-work.html")
    expect(page.locator(".progress-count").first).to_have_text(f"2 of {ALL} solved")
    expect(page.locator(".progress-tally")).to_have_count(len(NUMBERED))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    saved = download.value.path().read_text("utf-8")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear the ticks").click()
    expect(page.locator(".progress-count").first).to_have_text(f"0 of {ALL} solved")

    with serve(book) as url:
        other = new_page()
        other.goto(f"{url}chapters/your-work.html")
        # As Notepad might save it.
        expect(load(other, "\ufeff" + saved.replace("\n", "\r\n"))).to_contain_text("2 more solved")
        other.get_by_role("link", name="Question 2.1, solved").click()
        other.wait_for_url(f"{url}chapters/{CHAPTER}.html#question-2-1")
        expect(other.locator("#question-2-1").get_by_label("Your answer")).to_have_value("6/2")
        expect(other.get_by_label("I have solved").first).to_be_checked()


@pytest.fixture
def work(new_page, book):
    return visit(new_page, book, "your-work")


def test_every_link_leads_to_its_question_or_exercise(work, book):
    links = work.locator(".progress-chip").evaluate_all("as => as.map(a => a.getAttribute('href'))")
    assert len(set(links)) == ALL
    pages = {p.stem: (book / f"chapters/{p.stem}.html").read_text("utf-8") for p in NUMBERED}
    for name, target in (link.split(".html#") for link in links):
        assert f'id="{target}"' in pages[name]


def test_loading_says_where_code_went_and_a_bad_files_text_stays_text(work):
    def file(code, name="ex-closed-form-line"):
        answers = {name: {"code": code, "kept": []}}
        return json.dumps({"format": "linreg-work", "version": 1, "solved": {}, "answers": answers})

    expect(load(work, file("mine"), "a.json")).to_contain_text("in the editor of Exercise 2.")
    expect(load(work, file("theirs"), "b.json")).to_contain_text("“Earlier answers” in Exercise 2.")
    expect(load(work, file("theirs"), "c.json")).to_contain_text("already here")
    expect(load(work, file("new", "ex-unwritten"), "d.json")).to_contain_text("this edition lacks")
    before = work.evaluate("({...localStorage})")
    status = load(work, file("", "<i>a</i>"), "<b>b.json")
    expect(status).to_contain_text("was not loaded. It is damaged: “<i>a</i>”")
    expect(status.locator("*")).to_have_count(0)
    assert work.evaluate("({...localStorage})") == before
