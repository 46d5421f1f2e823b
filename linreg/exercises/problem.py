"""What a check is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = Callable[..., Any]


@dataclass(frozen=True)
class Case:
    """One input to try, and what to say if it fails for no recognised reason."""

    about: str
    arguments: tuple[Any, ...]
    remark: str = ""


@dataclass(frozen=True)
class Problem:
    """The check for one exercise.

    Attributes
    ----------
    reference
        A right answer. Its parameter names label the input in a report.
    returns
        What an answer returns, in words.
    cases
        Makes the inputs afresh, simplest first.
    mistakes
        Usual wrong answers, each under the remark for a learner whose result matches it.
    tolerance
        The relative error allowed.
    """

    reference: Function
    returns: str
    cases: Callable[[], list[Case]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    tolerance: float = 1e-6


def case(about: str, *arguments: Any, remark: str = "") -> Case:
    """Return a `Case`, with each list among the arguments made into an array of floats."""
    converted = (np.array(a, dtype=float) if isinstance(a, list) else a for a in arguments)
    return Case(about, tuple(converted), remark)
