"""The lecture's two data sets, each divided into training and test rows."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

Columns: TypeAlias = dict[str, NDArray[Any]]


def load_gpa() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Load the grades and SAT scores of 1,000 college students.

    Returns
    -------
    train, test : DataFrame
        750 and 250 students, indexed by their row in the file. The columns are ``hs_gpa``
        (high-school GPA), ``sat`` (out of 1600), ``college_gpa`` (first-year GPA, the label),
        ``sat_v`` and ``sat_m`` (verbal and mathematics scores, divided by 10) and ``sex`` (1 or 2).

    Examples
    --------
    >>> train, test = load_gpa()
    >>> len(train), len(test)
    (750, 250)
    """
    return _frames(*_gpa())


def load_mesquite() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Load the measurements of 46 mesquite bushes.

    Returns
    -------
    train, test : DataFrame
        26 and 20 bushes, indexed by their row in the file. The columns are ``Diam1`` and ``Diam2``
        (canopy diameters), ``TotHt`` and ``CanHt`` (total and canopy height), all in metres;
        ``Dens`` (number of stems); ``Group`` (``"ALS"`` or ``"MCD"``); ``LeafWt`` (leaves, in
        grams) and ``LogLeafWt`` (its base-10 logarithm, the label).
    """
    return _frames(*_mesquite())


def gpa_arrays() -> tuple[Columns, Columns]:
    """Load the same data as :func:`load_gpa`, without pandas.

    Returns
    -------
    train, test : dict
        Each maps a column's name to a numpy array.
    """
    return _arrays(*_gpa())


def mesquite_arrays() -> tuple[Columns, Columns]:
    """Load the same data as :func:`load_mesquite`, without pandas.

    Returns
    -------
    train, test : dict
        Each maps a column's name to a numpy array.
    """
    return _arrays(*_mesquite())


def _read(name: str) -> NDArray[Any]:
    lines = (files("linreg.data") / name).read_text(encoding="utf-8").splitlines()
    return np.genfromtxt(lines, delimiter=",", names=True, dtype=None, encoding="utf-8")


def _gpa() -> tuple[Columns, NDArray[np.bool_]]:
    rows = _read("satgpa.csv")
    columns = {"hs_gpa": rows["hs_gpa"], "sat": 10 * rows["sat_sum"], "college_gpa": rows["fy_gpa"]}
    columns |= {name: rows[name] for name in ("sat_v", "sat_m", "sex")}
    return columns, rows["split"] == "train"


def _mesquite() -> tuple[Columns, NDArray[np.bool_]]:
    rows = _read("mesquite.csv")
    names = ("Diam1", "Diam2", "TotHt", "CanHt", "Dens", "Group", "LeafWt")
    columns = {name: rows[name] for name in names} | {"LogLeafWt": np.log10(rows["LeafWt"])}
    return columns, rows["split"] == "train"


def _arrays(columns: Columns, in_train: NDArray[np.bool_]) -> tuple[Columns, Columns]:
    train = {name: values[in_train] for name, values in columns.items()}
    test = {name: values[~in_train] for name, values in columns.items()}
    return train, test


def _frames(columns: Columns, in_train: NDArray[np.bool_]) -> tuple[pd.DataFrame, pd.DataFrame]:
    import pandas as pd

    table = pd.DataFrame(columns)
    return table[in_train].copy(), table[~in_train].copy()
