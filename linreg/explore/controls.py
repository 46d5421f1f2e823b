"""An explorer's controls and readouts. Each control can become a widget or a native HTML input."""

import decimal
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets
import numpy as np

from linreg.explore.formula import Formula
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

    def widget(self) -> Any:
        look = {"description": _as_text(self.label), **_WIDGET_LOOK}
        if self.positions:
            options = [(words, i) for i, words in enumerate(self.positions)]
            return ipywidgets.SelectionSlider(options=options, value=self.value, **look)
        return ipywidgets.FloatSlider(
            self.value,
            min=self.low,
            max=self.high,
            step=self.step,
            readout_format=f".{self.decimals}f" if self.decimals <= 8 else ".4e",
            **look,
        )

    def words(self, value: float) -> str:
        """Return a setting as the reader sees it. One between two steps takes more digits."""
        if self.positions:
            return self.positions[round(value)]
        between = abs(value / self.step - round(value / self.step)) > 1e-3
        return show(value, self.decimals + 2 * between)

    def html(self, value: float) -> str:
        name, words = escape(self.name), self.words(value)
        low, high, step, now = (
            repr(float(number)).removesuffix(".0") for number in (*self.limits, self.step, value)
        )
        return (
            f'<div class="linreg-slider"><label><span>{escape(self.label)}</span>'
            f'<input type="range" name="{name}" min="{low}" max="{high}" step="{step}" '
            f'value="{now}" disabled></label>'
            f'<output name="{name}_value" aria-hidden="true">{escape(words)}</output></div>'
        )


def _as_text(words: str) -> str:
    """Keep JupyterLab from typesetting part of a widget's label as mathematics."""
    words = words.replace("\\", "\\\\")
    return words.replace("$", r"\$") if words.count("$") > 1 else words


_WIDGET_LOOK = {"style": {"description_width": "11em"}, "layout": {"width": "min(98%, 640px)"}}


class Steps(Slider):
    """A slider over a list of named positions. Its value is the position's index."""

    def __init__(self, name: str, label: str, positions: Sequence[Any], value: int = 0) -> None:
        super().__init__(name, label, 0, len(positions) - 1, 1, value)
        self.positions = [str(position) for position in positions]


class Choice(Steps):
    """A row of radio buttons. Its value is the index of the chosen one."""

    def widget(self) -> Any:
        return ipywidgets.RadioButtons(
            options=[(words, i) for i, words in enumerate(self.positions)],
            value=self.value,
            description=_as_text(self.label),
            orientation="horizontal",
            style=_WIDGET_LOOK["style"],
            layout={"width": "98%"},
        )

    def html(self, value: float) -> str:
        options = "".join(
            f'<label><input type="radio" name="{escape(self.name)}" value="{i}" disabled'
            f"{' checked' * (i == value)}> {escape(words)}</label>"
            for i, words in enumerate(self.positions)
        )
        label = escape(self.label)
        return (
            f'<div class="linreg-choice" role="radiogroup" aria-label="{label}">'
            f"<span>{label}</span><div>{options}</div></div>"
        )


@dataclass(frozen=True)
class Button:
    """Sets some controls, to numbers or to formulas of the current state."""

    label: str
    sets: Mapping[Slider, Any]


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
