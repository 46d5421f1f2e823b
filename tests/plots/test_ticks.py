"""Tick labels are true, distinct and far enough apart to read."""

import re

import numpy as np
import pandas as pd
import pytest

from linreg import plots
from linreg.plots import ticks


def read(label):
    label = re.sub("^10(?=[⁻⁰¹²³⁴-⁹])", "1×10", label).replace("×10", "e")
    return float(label.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))


def labels(x, **options):
    panel = plots.Panel("x", "y", [plots.points(x, 0)], **options)
    words = re.findall(">([^<>]+)</text>", plots.Figure(panel, caption="", alt="")._repr_html_())
    return words[: words.index("x")]


@pytest.mark.parametrize("kind", ["linear", "log"])
def test_on_any_range_each_label_is_its_ticks_value(kind):
    rng = np.random.default_rng(0)
    for _ in range(500):
        low = 10 ** rng.uniform(-30, 30) * (1 if kind == "log" else rng.choice([-1, 1]))
        high = low + abs(low) * 10 ** rng.choice([rng.uniform(-11, 3), rng.uniform(3, 200)])
        chosen = ticks.choose((low, high), kind, 280, across=rng.random() < 0.5)
        assert len(chosen) >= 2, (low, high)
        assert [read(label) for label in chosen.values()] == list(chosen)
        assert low <= min(chosen) and max(chosen) <= high


def test_on_any_range_each_date_is_its_ticks_date():
    rng = np.random.default_rng(0)
    for _ in range(200):
        low = rng.uniform(-20_000, 20_000)
        high = low + 10 ** rng.uniform(-4, 4.7)
        chosen = ticks.choose((low, high), "dates", 280, across=True)
        assert len(set(chosen.values())) == len(chosen) >= 2, (low, high)
        for day, label in chosen.items():
            moment = np.datetime64("T".join(label.split("\n")[::-1]), "us")
            assert moment.astype(float) / 864e8 == pytest.approx(day, abs=1e-9)


@pytest.mark.parametrize(
    ("x", "options", "expected"),
    [
        ([1e5, 5e6], {"log": "x"}, "10⁵ 2×10⁵ 5×10⁵ 10⁶ 2×10⁶ 5×10⁶"),
        ([20, 80], {"log": "x"}, "20 40 60 80"),
        (1.7e9 + np.arange(3), {}, "1700000000 1700000001 1700000002"),
        ([0, 2], {"whole": True}, "0 1 2"),
        (pd.date_range("2020-03-01", periods=3), {}, "2020-03-01 2020-03-02 2020-03-03"),
    ],
)
def test_labels_in_a_figure(x, options, expected):
    assert labels(x, **options) == expected.split()
