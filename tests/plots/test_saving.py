"""A saved figure stands alone."""

import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from linreg import explore, plots

NAME = "cost ($) per <b>rent</b> ($)"
FIGURE = plots.Figure(
    plots.Panel(NAME, "left", [plots.points([1, 2], [3, 4], label="_examples")]),
    plots.Panel("x", "right", [plots.curve([1, 2], [3, 4], label="$a$ line")]),
    caption="A caption.",
    alt="Two panels.",
)


def words(svg):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return " ".join(" ".join(text.text for text in texts).split())


def test_each_format_holds_every_panel_and_the_legend(tmp_path):
    for name in "fit.svg", "fit.PDF", "fit.png":
        FIGURE.save(str(tmp_path / name))
    svg = (tmp_path / "fit.svg").read_bytes()
    for text in words(svg), PdfReader(tmp_path / "fit.PDF").pages[0].extract_text():
        for expected in NAME, "left", "right", "_examples", "$a$ line":
            assert expected in text
    assert b"var(" not in svg
    assert (tmp_path / "fit.png").read_bytes() == FIGURE.image()
    picture = Image.open(io.BytesIO(FIGURE.image()))
    assert (picture.width, picture.getpixel((0, 0))) == (1400, (255, 255, 255, 255))


@pytest.mark.parametrize("name", ["fit.docx", "fit"])
def test_another_format_is_refused_and_the_file_left_alone(tmp_path, name):
    (tmp_path / name).write_text("my work", "utf-8")
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.pdf"):
        FIGURE.save(tmp_path / name)
    assert (tmp_path / name).read_text("utf-8") == "my work"


def test_an_explorer_is_saved_as_it_now_stands(tmp_path):
    explorer = explore.line([0, 1, 3], [1, 1, 4])
    explorer.controls["slope"].value, explorer.controls["intercept"].value = 1, 0
    explorer.save(tmp_path / "line.svg")
    text = words((tmp_path / "line.svg").read_bytes())
    for expected in "SSE: 2.0000", "slope m: 1.00", "your line", "equal SSE":
        assert expected in text
    top = 0, 0, 600, 500  # the first panel, without the numbers
    before = Image.open(io.BytesIO(explorer.image())).crop(top).tobytes()
    explorer.controls["intercept"].value = 1
    assert Image.open(io.BytesIO(explorer.image())).crop(top).tobytes() != before


@pytest.mark.parametrize(
    ("module", "noisy"), [("matplotlib.figure", True), ("linreg.explore", False)]
)
def test_a_slow_first_font_scan_is_silent(tmp_path, module, noisy):
    at_once = "import threading as t; T = t.Timer; t.Timer = lambda _, f: f() or T(0, int)"
    run = subprocess.run(
        [sys.executable, "-c", f"{at_once}; import {module}"],
        env=os.environ | {"MPLCONFIGDIR": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert bool(run.stderr) == noisy
