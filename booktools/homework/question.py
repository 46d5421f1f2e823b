"""What a homework question is, and when an answer to it is right."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Answer = dict[str, Any]

PRECISION = "Give at least three significant digits, and give counts exactly."


@dataclass(frozen=True)
class Question:
    """One problem on one draw of numbers. `method` and `solve(**data)` go in the key.

    `asks` names the results that earn a point each, with any words needed to tell them apart.
    """

    title: str
    text: str
    method: str
    solve: Callable[..., Answer]
    data: dict[str, Any]
    asks: dict[str, str]


Problem: TypeAlias = Callable[[Generator], Question]


def is_right(given: float, expected: float) -> bool:
    """An int must be met exactly, and a float to one unit of its third significant digit."""
    if isinstance(expected, int):
        return given == expected
    if math.isclose(expected, 0, abs_tol=1e-12):  # a zero, but for round-off
        return abs(given) <= 1e-9
    unit: float = 10.0 ** (math.floor(math.log10(abs(expected))) - 2)
    return abs(given - expected) <= unit
