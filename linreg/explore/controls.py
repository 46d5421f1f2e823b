"""An explorer's controls and readouts."""

import decimal
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.explore.formula import Formula, evaluate
from linreg.plots.marks import Mark


def show(value: float | str, decimals: int) -> str:
    """Write a number for the reader, rounding a tie away from zero. formula.js has a twin.

    Only 15 digits are trusted, so round-off in the last place does not decide a tie.
    """
    if isinstance(value, str):
        return value
    if not math.isfinite(value):
        return "not a number" if math.isnan(value) else "−∞" if value < 0 else "∞"
    with decimal.localcontext(prec=15, rounding=decimal.ROUND_HALF_UP) as context:
        number = context.create_decimal(float(value))
        if abs(value) >= 1e12 or decimals > 8:
            return (f"{number:.4e}" if number else "0.0000e+0").replace("-", "−")
        return f"{number:z.{decimals}f}".replace("-", "−")


def decimals_for(size: float, digits: int = 4) -> int:
    """Return how many decimals give a number of this size so many significant digits."""
    return max(0, digits - 1 - math.floor(math.log10(size))) if size else digits


class Slider(Formula):
    """A number from `low` to `high`. A `folded` slider is tucked away until the reader asks."""

    positions: Sequence[str] = ()

    def __init__(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        step: float,
        value: float,
        folded: bool = False,
    ) -> None:
        if not (low <= value <= high and step > 0):
            raise ValueError(
                f"The slider {name!r} needs low ≤ value ≤ high and a positive step; "
                f"got low={low}, high={high}, step={step}, value={value}."
            )
        self.operation, self.arguments, self.start = "control", [name], float(value)
        self.name, self.label, self.folded = name, label, folded
        self.low, self.high, self.step, self.value = map(float, (low, high, step, value))
        # Enough to write 0.25 in full, but not 1/3.
        needed = -int(decimal.Decimal(f"{step:.3g}").normalize().as_tuple().exponent)
        self.decimals = max(0, needed)

    @classmethod
    def spanning(cls, name: str, label: str, centre: float, reach: float, value: float) -> "Slider":
        """Make a slider with round ends and a few hundred round steps over centre ± reach."""
        reach = max(reach, 1e-12 * abs(centre))  # a finer step would be lost in rounding
        power = math.floor(math.log10(reach / 100))
        low = math.floor((centre - reach) / 10 ** (power + 1)) * 10
        high = math.ceil((centre + reach) / 10 ** (power + 1)) * 10
        counts = low, high, 1, round(value / 10**power)
        a, b, step, start = (float(f"{count}e{power}") for count in counts)
        return cls(name, label, a, b, step, min(max(start, a), b))

    @property
    def limits(self) -> tuple[float, float]:
        return self.low, self.high

    def clip(self, value: float) -> float:
        return min(max(float(value), self.low), self.high)

    def spec(self) -> dict[str, Any]:
        """What the browser needs to know."""
        keys = "low", "high", "step", "decimals", "positions"
        return {key: getattr(self, key) for key in keys}

    def words(self, value: float) -> str:
        """Return a setting as the reader sees it. One between two steps takes more digits."""
        if self.positions:
            return self.positions[round(value)]
        between = abs(value / self.step - round(value / self.step)) > 1e-3
        return show(value, self.decimals + 2 * between)


class Steps(Slider):
    """A slider over a list of named positions. Its value is the position's index."""

    def __init__(self, name: str, label: str, positions: Sequence[Any], value: int = 0) -> None:
        super().__init__(name, label, 0, len(positions) - 1, 1, value)
        self.positions = [str(position) for position in positions]


class Choice(Steps):
    """A row of radio buttons. Its value is the index of the chosen one."""


@dataclass(frozen=True)
class Button:
    """Sets some controls, to numbers or to formulas of the current state.

    It is dimmed while pressing it would change nothing.
    """

    label: str
    sets: Mapping[Slider, Any]


def outcome(button: Button, state: Mapping[str, float]) -> dict[str, float]:
    """Return the state after a button is pressed."""
    return {**state, **{s.name: s.clip(evaluate(v, state)) for s, v in button.sets.items()}}


@dataclass(frozen=True)
class Readout:
    """A number, or a few words, shown under the picture."""

    name: str
    label: str
    value: Any
    decimals: int = 3

    def __post_init__(self) -> None:
        if np.ndim(self.value.start if isinstance(self.value, Formula) else self.value):
            raise ValueError(
                f"The readout {self.name!r} is a column, not one number. Use np.mean or np.sum."
            )


def handle(x: Slider, y: Slider, role: str = "fit", label: str = "") -> Mark:
    """A point that the reader can drag, or move with the arrow keys, to set two sliders."""
    return Mark("handle", {"x": x, "y": y}, role, label, 11)
