"""The explorers in the built book, opened from file:// with the network off."""

import re

import numpy as np
import pytest

import linreg
from booktools.paths import CHAPTERS
from linreg import explore
from tests.browsing import by_worker, visit

NOTEBOOKS = sorted(path.stem for path in CHAPTERS.glob("*.ipynb"))


def readouts(figure):
    return figure.evaluate(
        "f => Object.fromEntries([...f.querySelectorAll('.linreg-readouts output')]"
        ".map(o => [o.name, o.textContent]))"
    )


def picture(figure):
    return figure.locator(".linreg-panels").inner_html()


def move(figure, name, value):
    control = figure.locator(f"input[name='{name}']")
    if control.first.get_attribute("type") == "radio":
        control.nth(int(value)).check()
    else:
        control.fill(f"{value:.12g}")


def test_the_book_has_every_explorer(book):
    pages = "".join((book / f"chapters/{name}.html").read_text("utf-8") for name in NOTEBOOKS)
    used = set(re.findall(r'data-explorer="(\w+)"', pages))
    assert used == set(explore.__all__) - {"Explorer"}


@pytest.mark.parametrize("name", by_worker(NOTEBOOKS))
def test_each_control_at_both_ends_changes_the_picture_and_agrees_with_python(
    new_page, book, explorers, name
):
    figures = visit(new_page, book, name).locator(".linreg-explorer").all()
    for figure, explorer in zip(figures, explorers(name), strict=True):
        assert figure.get_attribute("data-explorer") == explorer.name
        assert readouts(figure) == explorer.shown()
        figure.evaluate("f => f.querySelectorAll('details').forEach(d => d.open = true)")
        for slider in explorer.sliders:
            pictures = []
            for end in slider.limits:
                move(figure, slider.name, end)
                pictures.append(picture(figure))
                assert readouts(figure) == explorer.shown(**{slider.name: end})
                assert not re.search("NaN|Infinity|undefined", pictures[-1] + figure.inner_text())
            assert pictures[0] != pictures[1], (explorer.name, slider.name)
            move(figure, slider.name, slider.value)
        start = explorer.view.state
        for button in explorer.buttons:
            figure.get_by_role("button", name=button.label, exact=True).click()
            explorer.press(button)
            assert readouts(figure) == explorer.shown(), button.label
        explorer.view.state = start


def test_line_readouts_are_the_errors_on_all_the_training_data(new_page, book):
    figure = visit(new_page, book, NOTEBOOKS[1]).locator("[data-explorer=line]")
    train, _ = linreg.load_gpa()
    move(figure, "slope", 0.5)
    move(figure, "intercept", -1.25)
    errors = 0.5 * train["hs_gpa"] - 1.25 - train["college_gpa"]
    assert readouts(figure)["sse"] == f"{np.sum(errors**2):.2f}"
    assert readouts(figure)["rmse"] == f"{np.sqrt(np.mean(errors**2)):.4f}"
    figure.get_by_role("button").click()
    assert readouts(figure)["rmse"] == "0.6248"
    assert figure.locator("output[name=slope_value]").inner_text() == "0.7337"


@pytest.mark.xdist_group("04-features")
def test_polynomial_agrees_with_python_at_every_degree(new_page, book, explorers):
    figure = visit(new_page, book, "04-features").locator("[data-explorer=polynomial]")
    explorer = explorers("04-features")[-1]
    training = []
    for degree in range(15):
        move(figure, "degree", degree)
        assert readouts(figure) == explorer.shown(degree=degree)
        training.append(float(readouts(figure)["train_rmse"]))
    assert training == sorted(training, reverse=True)
    assert training[-1] == 0


def test_the_live_picture_starts_where_the_still_does(new_page, book):
    """matplotlib draws the still and JavaScript the rest, so their scales could disagree."""
    still = visit(new_page, book, NOTEBOOKS[1], java_script_enabled=False)
    live = visit(new_page, book, NOTEBOOKS[1])
    centres = []
    for page, selector in (still, ".linreg-live use"), (live, ".linreg-grip"):
        panel = page.locator("[data-explorer=drag_points] .linreg-panels > svg")
        frame, point = panel.bounding_box(), panel.locator(selector).last.bounding_box()
        sides = ("x", "width"), ("y", "height")
        centres.append([point[at] + point[size] / 2 - frame[at] for at, size in sides])
    assert centres[0] == pytest.approx(centres[1], abs=1)


def middle(locator):
    locator.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_point_follows_the_keyboard_and_the_mouse(new_page, book):
    page = visit(new_page, book, NOTEBOOKS[1])
    figure = page.locator("[data-explorer=drag_points]")
    grip = figure.locator(".linreg-grip").last
    grip.focus()
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("ArrowLeft")
    x, y = [1, 2, 3, 4, 5, 6, 8.9], [2.4, 2.6, 4.1, 4, 5.4, 5.5, 6.6]
    assert readouts(figure)["slope"] == f"{np.polyfit(x, y, 1)[0]:.3f}"

    left, top = middle(grip)
    page.mouse.move(left, top)
    page.mouse.down()
    page.mouse.move(left, top + 300, steps=4)
    page.mouse.up()
    slope = np.polyfit(x, [*y[:-1], 0], 1)[0]
    assert readouts(figure)["slope"] == f"{slope:.3f}".replace("-", "−")


@pytest.mark.parametrize(
    ("name", "target", "control"),
    [
        (NOTEBOOKS[1], "[data-explorer=drag_points] .linreg-grip", "x1"),
        (NOTEBOOKS[4], "[data-explorer=projection] .linreg-panels > svg", "around"),
        (NOTEBOOKS[4], "[data-explorer=solutions] input", "slope"),
    ],
)
def test_a_finger_drags(new_page, book, name, target, control):
    page = visit(new_page, book, name, has_touch=True, viewport={"width": 375, "height": 700})
    value = page.locator(f"{target.split()[0]} input[name={control}]").first
    before = float(value.input_value())
    x, y = middle(page.locator(target).first)
    touch = page.context.new_cdp_session(page)
    for kind, shift in ("touchStart", 0), ("touchMove", 25), ("touchMove", 50):
        points = [{"x": x + shift, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert float(value.input_value()) > before


def test_a_column_name_stays_text(page, tmp_path):
    import pandas as pd

    name = '</script><img src=x onerror="throw 1"> $a$ #0072b2 id="live" 1.2345'
    x = pd.Series([1.0, 2, 4], name=name)
    path = tmp_path / "explorer.html"
    path.write_text('<meta charset="utf-8">' + explore.line(x, [1, 3, 2]).html(), "utf-8")
    page.goto(path.as_uri())
    assert page.locator("img").count() == 0
    assert name in page.locator("svg text").all_text_contents()
    assert page.locator("input[name=slope]").is_enabled()


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (1.7e9 + np.arange(4), [0, 1, 2, 4]),
        (1e15 * np.arange(1, 5), [4, 3, 2, 0]),
        (np.arange(4), 1e-15 * np.array([4, 3, 2, 0])),
        ([3, 3, 3], [1, 2, 6]),
    ],
)
def test_sliders_work_on_awkward_scales(page, tmp_path, x, y):
    explorer = explore.line(x, y)
    path = tmp_path / "explorer.html"
    path.write_text('<meta charset="utf-8">' + explorer.html(), "utf-8")
    page.goto(path.as_uri())
    figure = page.locator(".linreg-explorer")
    slope = explorer.sliders[0]
    figure.locator("input[name=slope]").press("ArrowRight")
    assert readouts(figure) == explorer.shown(slope=slope.value + slope.step)
    figure.get_by_role("button").click()
    assert readouts(figure)["sse"] == readouts(figure)["best_sse"]
