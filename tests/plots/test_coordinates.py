"""A mark takes a column of any kind as `ols` would, or says what is wrong with it."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from linreg import explore, plots

KINDS = {
    "list": list,
    "column vector": lambda v: np.array(v)[:, None],
    "pandas Series": pd.Series,
    "pandas table": lambda v: pd.DataFrame({"a": v}),
    "polars Series": pl.Series,
    "polars table": lambda v: pl.DataFrame({"a": v}),
    "Arrow column": lambda v: pa.table({"a": v})["a"],
    "Arrow table": lambda v: pa.table({"a": v}),
    "dict": lambda v: {"a": v},
    "masked array": np.ma.array,
}
MARKS = {
    "points": plots.points,
    "curve": plots.curve,
    "area": plots.area,
    "segments": lambda x, y: plots.segments((x, 0), (x, y)),
    "band": lambda x, y: plots.band(x, 0, y),
    "squares": lambda x, y: plots.squares(x, 0, y),
    "text": lambda x, y: plots.text(x, y, ["a", "b", "c"]),
    "histogram": lambda x, y: plots.histogram(y, 2),
}
DAYS = [datetime.date(1970, 1, day) for day in (2, 3, 5)]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kind_of_column_gives_the_same_mark(kind):
    x, y = [1.0, 2.0, 4.0], [3.0, 1.0, 2.0]
    for mark in MARKS.values():
        np.testing.assert_equal(mark(kind(x), kind(y)).data, mark(x, y).data)
    assert plots.points(kind(x), y).data["x"].tolist() == x
    assert plots.text(x, y, kind(["a", "b", "c"])).data["words"].tolist() == ["a", "b", "c"]
    dated = plots.points(kind(DAYS), y)
    assert (dated.dates, dated.data["x"].tolist()) == ("x", [1, 2, 4])


@pytest.mark.parametrize("mark", MARKS.values(), ids=MARKS)
def test_a_missing_value_is_named_however_it_is_marked(mark):
    for y in (
        np.ma.masked_equal([1, 2, -999], -999),
        [1, 2, None],
        pd.Series([1, 2, pd.NA], dtype="Int64"),
        pl.Series([1, 2, None]),
        pd.to_datetime(["2020-01-01", "2020-01-02", None]),
    ):
        with pytest.raises(ValueError, match="missing.*row 2"):
            mark([1, 2, 3], y)


def test_a_masked_height_is_not_contoured():
    with pytest.raises(ValueError, match="missing"):
        plots.contours([0, 1], [0, 1], np.ma.masked_equal([[1, 2], [3, -999]], -999), [2])


def test_named_rows_are_matched_by_name():
    y, back = pd.Series([1, 2, 3], list("abc")), pd.Series([30, 20, 10], list("cba"))
    assert plots.points(y, back).data["y"].tolist() == [10, 20, 30]
    assert plots.squares([0, 1, 2], y, back).data["y2"].tolist() == [10, 20, 30]
    assert plots.text(y, 0, back.astype(str)).data["words"].tolist() == ["10", "20", "30"]
    dates = pd.Series(pd.to_datetime(DAYS), list("cba"))
    assert plots.curve(y, dates).data["y"].tolist() == [4, 2, 1]


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (pd.Series([1, 2, 3])[::-1], pd.Series([6, 4, 2]), "index"),
        ([1, 2, 3], [1, 2], "do not line up"),
        ([1, 2, 3], [], "do not line up"),
        (np.ones((3, 2)), [1, 2, 3], "one column"),
        (["1,5", "2", "3"], [1, 2, 3], "text"),
    ],
)
def test_columns_that_cannot_be_paired_are_refused(x, y, message):
    with pytest.raises(ValueError, match=message):
        plots.points(x, y)


def test_dates_are_placed_by_the_local_clock():
    noon = pd.Series(pd.to_datetime(["1970-01-02 12:00"])).dt.tz_localize("Asia/Tokyo")
    for column in noon, noon.tolist(), pl.Series(noon), pa.table({"at": noon}):
        assert plots.points(column, 0).data["x"].tolist() == [1.5]
    assert plots.points(pd.period_range("1970-02", periods=1, freq="M"), 0).data["x"] == [31]


def test_a_panel_refuses_what_it_would_hide_or_misplace():
    with pytest.raises(ValueError, match="logarithmic y axis cannot show -2"):
        plots.Panel("x", "y", [plots.points([1, 2], [1, -2])], log="y")
    with pytest.raises(ValueError, match="both dates and plain numbers"):
        plots.Panel("x", "y", [plots.points(DAYS, 1), plots.curve([0, 1], 1)])


def test_a_group_with_no_members_draws_nothing():
    panel = plots.Panel("x", "y", [plots.points([], [], "test"), plots.points(DAYS, 1)])
    assert ">1970-01-0" in plots.Figure(panel, caption="", alt="")._repr_html_()


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_an_explorer_takes_its_labels_from_any_table(table):
    explorer = explore.line(table({"age": [0, 1, 3]}), table({"height": [1, 1, 4]}))
    assert (explorer.panels[0].xlabel, explorer.panels[0].ylabel) == ("age", "height")
    assert explorer.values(slope=1, intercept=0)["sse"] == pytest.approx(2)


@pytest.mark.parametrize("explorer", [explore.polynomial, explore.harmonics])
def test_an_explorer_finds_the_test_feature_by_name(explorer):
    x, y = pd.DataFrame({"age": [0.0, 1, 3]}), [1, 1, 4]
    errors = explorer(x, y, pl.DataFrame({"other": [9, 8, 7], "age": x["age"]}), y).values()
    assert errors["test_rmse"] == pytest.approx(errors["train_rmse"], abs=1e-9)
    with pytest.raises(ValueError, match="age"):
        explorer(x, y, {"other": [9, 8, 7]}, y)
