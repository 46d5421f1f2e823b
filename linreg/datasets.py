"""The lecture's two data sets, each divided into training and test rows, and the penguins."""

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


def load_penguins() -> pd.DataFrame:
    """Load the measurements of 344 penguins, with their missing values.

    Returns
    -------
    DataFrame
        The columns are ``species``, ``island``, ``bill_length_mm``, ``bill_depth_mm``,
        ``flipper_length_mm``, ``body_mass_g``, ``sex`` and ``year``. Two birds have no
        measurements, and eleven have no sex.

    Examples
    --------
    >>> penguins = load_penguins()
    >>> len(penguins), len(penguins.dropna())
    (344, 333)
    """
    import pandas as pd

    return pd.DataFrame(penguin_arrays())


def penguin_arrays() -> Columns:
    """Load the same data as :func:`load_penguins`, without pandas.

    Returns
    -------
    dict
        Maps each column's name to a numpy array. A missing number is NaN, and a missing sex None.
    """
    rows = _read("penguins.csv", "U9,U9,f8,f8,f8,f8,U6,i8")
    columns = {name: rows[name].copy() for name in rows.dtype.names or ()}
    return columns | {"sex": np.where(rows["sex"] == "NA", np.array(None), rows["sex"])}


def _read(name: str, types: str | None = None) -> NDArray[Any]:
    lines = (files("linreg.data") / name).read_text(encoding="utf-8").splitlines()
    return np.genfromtxt(lines, delimiter=",", names=True, dtype=types, encoding="utf-8")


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
