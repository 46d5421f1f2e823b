"""Every slide of every deck, at 1280×720."""

import pytest

from booktools.site.pages import chapter_names

DECKS = chapter_names()

# The things on the current slide that leave the screen, or run into its title.
OUTSIDE = """() => {
  const slide = Reveal.getCurrentSlide();
  const top = slide.querySelector("h2")?.getBoundingClientRect().bottom ?? 0;
  const parts = "h1, .body > *, .body :is(.katex-base, table, pre, figure, form > *, label)";
  return [...slide.querySelectorAll(parts)].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.width && (box.left < 0 || box.right > 1280 || box.top < top || box.bottom > 720);
  }).map((part) => part.textContent.slice(0, 60));
}"""


def open_deck(new_page, site, name):
    page = new_page(offline=True, viewport={"width": 1280, "height": 720})
    page.goto((site / "slides" / f"{name}.html").as_uri())
    page.evaluate("document.fonts.ready.then(() => true)")
    page.wait_for_function("Reveal.isReady()")
    return page


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_is_typeset_and_is_alive(new_page, site, name):
    page = open_deck(new_page, site, name)
    moved = 0
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number}, 0, 99)")
        slide = page.locator("section.present")
        assert page.evaluate(OUTSIDE) == [], number
        assert "\\" not in slide.inner_text() and "$" not in slide.inner_text(), number
        assert number == 0 or slide.locator("aside.notes").text_content().strip()
        for figure in slide.locator(".linreg-explorer").all():
            before = figure.locator(".linreg-panels").inner_html()
            control = figure.locator("input:visible:is([type=range], :checked), .linreg-grip")
            control.last.press("ArrowRight")
            assert figure.locator(".linreg-panels").inner_html() != before, number
            assert page.evaluate("Reveal.getIndices().h") == number
            moved += 1
    chapter = (site / "chapters" / f"{name}.html").read_text("utf-8")
    assert moved == chapter.count("data-explorer=") > 0


def test_arrows_move_the_deck_and_a_remote_gets_past_a_focused_slider(new_page, site):
    page = open_deck(new_page, site, DECKS[1])
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == 1
    number = page.evaluate(
        "Reveal.getSlides().findIndex(slide => slide.querySelector('[data-explorer=line]'))"
    )
    page.evaluate(f"Reveal.slide({number})")
    page.locator("section.present input[name=slope]").press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == number + 1
    assert page.locator("input[name=slope]").input_value() == "0"
