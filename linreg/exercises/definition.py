"""What a check is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = Callable[..., Any]

# What a mistake returns where round-off decides its result, so that no two codings of it agree.
UNPREDICTABLE = object()


@dataclass(frozen=True)
class Case:
    """One input to try.

    `asked` repeats what the exercise's statement asks for on such an input. It is shown for a
    failure of any cause, so it must not suggest one.
    """

    about: str
    arguments: tuple[Any, ...]
    asked: str = ""


@dataclass(frozen=True)
class Check:
    """The check for one exercise.

    Attributes
    ----------
    reference
        A right answer. Its parameter names label the input in a report.
    returns
        What an answer returns, in words.
    cases
        Makes the inputs afresh, simplest first. They test round-off or an edge case only if the
        exercise asks for it.
    mistakes
        Usual wrong answers, each under the remark for an answer that behaves like it on every
        input. The first that fits is named.
    tolerance
        The relative error allowed.
    """

    reference: Function
    returns: str
    cases: Callable[[], list[Case]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    tolerance: float = 1e-6


def case(about: str, *arguments: Any, asked: str = "") -> Case:
    """Return a `Case`, with each list among the arguments made into an array of floats."""
    converted = (np.array(a, dtype=float) if isinstance(a, list) else a for a in arguments)
    return Case(about, tuple(converted), asked)


def fragile(reference: Function, where: Callable[..., Any]) -> Function:
    """Return the mistake that is right except on the inputs that `where` picks out."""
    return lambda *arguments: UNPREDICTABLE if where(*arguments) else reference(*arguments)
