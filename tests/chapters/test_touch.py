"""Every figure on a phone, with real touch events. A chapter's page is loaded once."""

import pytest

from booktools import toc
from tests.browsing import by_worker, visit

WIDTH, HEIGHT = 375, 667
NOTEBOOKS = toc.notebooks()

# What is wrong with a figure's text: too small, outside the figure, or on top of other text.
TEXT_FAULTS = """figure => {
  const frame = figure.getBoundingClientRect();
  const texts = [...figure.querySelectorAll("svg text")].map(text => {
    const box = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    const slack = (box.height - size) / 2 + 1;  // a font's box is taller than its letters
    return {words: text.textContent, size, left: box.left + 0.5, right: box.right - 0.5,
            top: box.top + slack, bottom: box.bottom - slack};
  }).filter(text => text.words.trim());
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return texts.flatMap((a, i) => [
    ...(a.size < 12 ? [`${a.words} is ${a.size} px`] : []),
    ...(a.left < frame.left - 1 || a.right > frame.right + 1 ? [`${a.words} is cut`] : []),
    ...texts.slice(0, i).filter(b => overlap(a, b)).map(b => `${a.words} is on ${b.words}`),
  ]);
}"""

# Scrolls a control to the foot of the screen or to just under the picture, and says what shows.
REACH = """(control, high) => {
  const view = control.closest(".linreg-explorer").querySelector(".linreg-view");
  const top = parseFloat(getComputedStyle(view).top) || 0;
  const before = control.getBoundingClientRect();
  const by = high ? before.top - top - view.offsetHeight - 2 : before.bottom - innerHeight + 10;
  scrollBy({top: by, behavior: "instant"});
  const [box, picture] = [control, view].map(part => part.getBoundingClientRect());
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return {x, y, width: box.width, touchable: control.contains(document.elementFromPoint(x, y)),
          seen: picture.top >= -1 && picture.bottom <= innerHeight};
}"""

PLACES = """figure => [...figure.querySelectorAll("input, button")].map(control => {
  const [box, form] = [control, control.form].map(part => part.getBoundingClientRect());
  const stage = control.form.parentElement.getBoundingClientRect();
  return [box.x - form.x, box.y - stage.y, box.width].map(Math.round);
})"""

FIGURE_AT = "at => document.elementFromPoint(...at).closest('.linreg-figure')"
TOP = "figure => figure.getBoundingClientRect().top"
SCROLLED = """() => new Promise(done => {
  let [last, still] = [scrollY, 0];
  (function check() {
    [last, still] = [scrollY, scrollY === last ? still + 1 : 0];
    still > 2 ? done(scrollY) : requestAnimationFrame(check);
  })();
})"""


class Phone:
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)
        self.figures = page.locator(".linreg-figure").all()
        self.explorers = page.locator(".linreg-explorer").all()

    def swipe(self, x, y, across=0, down=0):
        """Return how far the page scrolled. The finger stops before it lifts, so nothing flings."""
        # scrollY would not do: it also changes when formulas above are laid out, and nothing moves.
        figure = self.page.evaluate_handle(FIGURE_AT, [x, y])
        before = figure.evaluate(TOP)
        self.touch("touchStart", {"x": x, "y": y})
        for share in 0.4, 0.7, 1:
            self.touch("touchMove", {"x": x + share * across, "y": y + share * down})
        if down:
            self.page.wait_for_timeout(120)
        self.touch("touchEnd")
        self.page.evaluate(SCROLLED)
        return round(before - figure.evaluate(TOP))

    def touch(self, kind, *points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture(scope="module", params=by_worker(NOTEBOOKS))
def phone(request, shared_page, book):
    size = {"width": WIDTH, "height": HEIGHT}
    page = visit(shared_page, book, request.param, has_touch=True, is_mobile=True, viewport=size)
    page.evaluate("document.fonts.ready.then(() => true)")
    page.evaluate("document.querySelectorAll('.linreg-controls details').forEach(d => d.open = 1)")
    yield Phone(page)
    page.close()


def state(figure):
    return figure.evaluate("f => f.getState()")


def put(figure, values):
    figure.evaluate("(f, values) => f.setState(values)", values)


def middle(locator):
    return locator.evaluate(
        """part => {
          part.closest(".linreg-stage").scrollIntoView({block: "start", behavior: "instant"});
          const box = part.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
    )


def test_text_is_readable_and_controls_stay_put_at_both_ends_of_every_control(phone):
    for figure in phone.figures:
        figure.scroll_into_view_if_needed()
        assert figure.evaluate(TEXT_FAULTS) == [], figure.locator("figcaption").inner_text()
    for figure in phone.explorers:
        faults = figure.evaluate(
            f"""f => {{
              const [faults, places, start] = [{TEXT_FAULTS}, {PLACES}, f.getState()];
              const before = String(places(f));
              return [...f.querySelectorAll("input")].flatMap(({{name, type, value, min, max}}) =>
                (type === "radio" ? [value] : [min, max]).flatMap(end => {{
                  f.setState({{[name]: Number(end)}});
                  const found = [...faults(f), ...(String(places(f)) === before ? [] : ["moved"])];
                  f.setState(start);
                  return found.map(fault => `${{name}} = ${{end}}: ${{fault}}`);
                }}));
            }}"""
        )
        assert faults == [], figure.get_attribute("data-explorer")


def test_the_picture_is_in_view_wherever_a_control_can_be_touched(phone):
    for figure in phone.explorers:
        places = figure.evaluate(
            f"""f => [...f.querySelectorAll("input, button")].flatMap(control =>
              [false, true].map(high => ({{...({REACH})(control, high), type: control.type}})))"""
        )
        for place in places:
            assert place["touchable"], figure.get_attribute("data-explorer")
            assert place["seen"], figure.get_attribute("data-explorer")
            assert place["type"] != "range" or place["width"] > 0.8 * WIDTH


def test_a_swipe_on_a_slider_either_slides_or_scrolls(phone):
    for figure in phone.explorers:
        for slider in figure.locator("input[type=range]").all()[:1]:
            start, name = state(figure), slider.get_attribute("name")
            low, high = (float(slider.get_attribute(end)) for end in ("min", "max"))
            put(figure, {name: low})
            at = slider.evaluate(REACH, False)
            assert phone.swipe(at["x"], at["y"], 4, -90) > 20
            assert state(figure)[name] == low
            at = slider.evaluate(REACH, False)
            assert phone.swipe(at["x"] - at["width"] / 2 + 9, at["y"], at["width"] - 9) == 0
            assert state(figure)[name] == pytest.approx(high)
            put(figure, start)


def test_a_tap_works_each_kind_of_control(phone):
    for figure in phone.explorers:
        start = state(figure)
        for kind in "[type=range]", "[type=radio]:not(:checked)", "button[aria-disabled=false]":
            for control in figure.locator(kind).all()[:1]:
                at = control.evaluate(REACH, False)
                if kind == "[type=range]":
                    upper = control.evaluate("s => s.value - s.min < s.max - s.value")
                    at["x"] += (0.45 if upper else -0.45) * at["width"]
                phone.page.touchscreen.tap(at["x"], at["y"])
                phone.page.wait_for_function(
                    "([f, start]) => Object.keys(start).some(k => f.getState()[k] !== start[k])",
                    arg=[figure.element_handle(), start],
                )
                put(figure, start)


def test_a_finger_on_a_picture_either_drags_or_scrolls(phone):
    for figure in phone.explorers:
        start = state(figure)
        for grip in figure.locator(".linreg-grip").all()[:1]:
            assert phone.swipe(*middle(grip), 20, -35) == 0
            assert state(figure) != start
        for picture in figure.locator(".linreg-turnable").all():
            assert phone.swipe(*middle(picture), 4, -90) > 20
            assert state(figure) == start
            assert phone.swipe(*middle(picture), 60) == 0
            assert state(figure) != start
        put(figure, start)
