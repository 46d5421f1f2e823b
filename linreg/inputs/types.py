"""The names that the package gives to its kinds of value."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Positions: TypeAlias = NDArray[np.intp]
Names: TypeAlias = tuple[str, ...] | None
Seed: TypeAlias = int | np.random.Generator
#: A list, an array, a dict of columns, or a table or column from pandas, polars or Arrow.
Data: TypeAlias = Any
