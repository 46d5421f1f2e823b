"""Self-checks, hints and solutions in the book as `make book` leaves it, with no runtime."""

import pytest
from playwright.sync_api import expect

from booktools.serve import serve
from tests.browsing import visit
from tests.exercises.sources import EXERCISES, QUESTIONS

CHAPTER = "chapters/02-ordinary-least-squares.html"
PAGES = sorted({exercise.page for exercise in EXERCISES})


@pytest.fixture
def chapter(new_page, book):
    return visit(new_page, book, "02-ordinary-least-squares")


@pytest.mark.parametrize("name", PAGES)
def test_a_chapters_exercises_and_questions(new_page, book, name):
    page = visit(new_page, book, name)
    exercises_are_numbered_by_chapter_and_folded(page, name)
    every_option_and_listed_number_gets_its_explanation(page, name)


def exercises_are_numbered_by_chapter_and_folded(page, name):
    count = sum(exercise.page == name for exercise in EXERCISES)
    titles = [f"Exercise {int(name[:2])}.{i + 1}" for i in range(count)]
    expect(page.locator(".exercise-block .caption-number")).to_have_text(titles)
    expect(page.locator(".exercise-solution > summary")).to_contain_text(titles)
    expect(page.locator(".exercise-block > .exercise-hint")).to_have_count(count)
    expect(page.locator(".fold-body:visible")).to_have_count(0)


def every_option_and_listed_number_gets_its_explanation(page, name):
    boxes = page.locator(".selfcheck").all()
    assert len(boxes) == sum(number.startswith(f"{int(name[:2])}.") for number in QUESTIONS)
    for box in boxes:
        feedback, verdicts = box.get_by_role("status"), []
        for index, item in enumerate(box.locator(".selfcheck-explanations > li").all()):
            opening = item.locator("strong").first.text_content()
            if box.locator("input").count():
                box.get_by_label("Your answer").fill(opening)
                box.get_by_label("Your answer").press("Enter")
            else:
                box.locator(".selfcheck-option").nth(index).press("Space")
            expect(feedback.locator("strong").first).to_have_text(opening)
            verdicts.append(feedback.get_attribute("data-verdict"))
            assert (verdicts[-1] == "right") == ("right" in feedback.inner_text()[:15].lower())
        assert verdicts.count("right") == 1


def test_a_number_can_be_typed_in_several_ways(chapter):
    box = chapter.locator("#question-2-1")
    for typed, words in [
        (" 6/2 ", "is right"),
        ("2,5", "mean absolute error"),
        ("−3", "-3 is not it"),
        ("3,000", "thousands or decimals. Type 3000 or 3."),
        ("1/2,500", "Type 2500 or 2.5."),
        ("3.000", "is right"),
        ("3,0000", "is right"),
        ("0,250", "0.25 is not it"),
        ("1 000", "1000 is not it"),
        ("1\u202f000,5", "1000.5 is not it"),
        ("1,000.5", "1000.5 is not it"),
        ("1.000,5", "1000.5 is not it"),
        ("1,000,000", "1000000 is not it"),
        ("3 000 / 1’000", "is right"),
        (".3E+1", "is right"),
        ("1,00,0", "not grouped in thousands"),
        ("1,000,5", "not grouped in thousands"),
        ("2 1/2", "not grouped in thousands"),
        ("6/2/1", "Type a number"),
        ("", "Type a number"),
        ("1/0", "Type a number"),
        ("3 or 4", "Type a number"),
    ]:
        box.get_by_label("Your answer").fill(typed)
        expect(box.get_by_role("status")).to_be_empty()
        box.get_by_role("button", name="Check").click()
        expect(box.get_by_role("status")).to_contain_text(words)


def test_answers_unfold_by_keyboard_without_javascript(new_page, book):
    page = new_page(java_script_enabled=False)
    page.goto((book / CHAPTER).as_uri())
    for kind in (".exercise-hint", ".exercise-solution", ".selfcheck-answer"):
        fold = page.locator(kind).first
        expect(fold.locator(".fold-body")).to_be_hidden()
        fold.locator("summary").press("Enter")
        expect(fold.locator(".fold-body")).to_be_visible()
    expect(page.locator(".selfcheck button, .exercise-block button")).to_have_count(0)


def test_print_has_the_answers_and_no_form(chapter):
    chapter.emulate_media(media="print")
    assert "mean absolute error" in chapter.locator("#question-2-1").inner_text()
    expect(chapter.locator(".selfcheck-form")).to_be_hidden()


def test_without_the_runtime_a_starter_says_how_to_run_it(page, book):
    with serve(book) as url:
        page.goto(url + CHAPTER)
        starter = page.locator('[data-exercise="ex-closed-form-line"] .exercise-code')
        expect(starter).to_contain_text("def my_line")
        expect(starter).to_contain_text("make lab")
        expect(page.locator(".runner-run")).to_have_count(0)
