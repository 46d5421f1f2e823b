"""What holds an explorer's state: widgets where they can work, and plain objects elsewhere."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from linreg.explore.controls import Button, Slider


def _has_widgets() -> bool:
    """Colab's pages cannot show ipywidgets 8, whichever version has been installed there."""
    if "google.colab" in sys.modules or not (find_spec("ipywidgets") and find_spec("anywidget")):
        return False
    return int(import_module("ipywidgets").__version__.split(".")[0]) >= 8


@dataclass
class Setting:
    """Stands for a control's widget: its `value` is the control's part of the view's state."""

    view: Any
    slider: Slider

    @property
    def value(self) -> Any:
        return self.view.state[self.slider.name]

    @value.setter
    def value(self, value: float) -> None:
        self.view.state = self.view.state | {self.slider.name: self.slider.clip(value)}


class Plain:
    """Stands for `widgets.Box`."""

    def __init__(
        self, sliders: Sequence[Slider], buttons: Sequence[Button], caption: str, **view: Any
    ) -> None:
        self.view = SimpleNamespace(**view)
        self.controls = {slider.name: Setting(self.view, slider) for slider in sliders}

    def _as_widget(self, png: str, alt: str, caption: str) -> dict[str, Any]:
        return {}


if TYPE_CHECKING or _has_widgets():
    from linreg.explore.widgets import Box as Host
else:
    Host = Plain

__all__ = ["Host"]
