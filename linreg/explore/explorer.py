"""The Explorer: one definition that runs as widgets with a kernel, and as HTML without one."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from linreg.explore.controls import Button, Readout, Slider, show
from linreg.explore.formula import Formula, Program, evaluate
from linreg.plots import export, figure
from linreg.plots.marks import Mark
from linreg.plots.panel import Panel
from linreg.plots.style import LOOKS, paint
from linreg.plots.svg import draw


def _read(*names: str) -> str:
    return "\n".join(files("linreg.explore").joinpath(name).read_text("utf-8") for name in names)


CSS = figure.CSS + _read("explorer.css")
VIEW = _read("formula.js", "marks.js", "drag.js", "view.js")
PAGE = _read("page.js")


class View(anywidget.AnyWidget):
    """The picture and its readouts, which the browser redraws whenever `state` changes."""

    _esm = VIEW + "\nexport default { render };"
    _css = CSS
    still = traitlets.Unicode().tag(sync=True)
    spec: Any = traitlets.Dict().tag(sync=True)
    state: Any = traitlets.Dict().tag(sync=True)


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A figure whose marks and readouts are formulas of its controls.

    Parameters
    ----------
    name : str
        Identifies the explorer in a page.
    panels : sequence of Panel
        Their axes never move, so give them limits that suit every state.
    sliders : sequence of Slider, Steps or Choice
        Every control that the formulas use.
    readouts : sequence of Readout
    buttons : sequence of Button
    caption, alt : str
        As for a Figure.
    turn : pair of Slider, optional
        The two sliders that dragging across and down the first panel moves.

    Attributes
    ----------
    controls : dict
        The ipywidgets control for each name. Setting one's ``value`` moves the picture.
    """

    def __init__(
        self,
        name: str,
        panels: Sequence[Panel],
        sliders: Sequence[Slider],
        readouts: Sequence[Readout],
        buttons: Sequence[Button] = (),
        *,
        caption: str,
        alt: str,
        turn: tuple[Slider, Slider] | None = None,
    ) -> None:
        self.name, self.caption, self.alt, self.turn = name, caption, alt, turn
        self.panels, self.sliders, self.readouts, self.buttons = panels, sliders, readouts, buttons
        if len({slider.name for slider in sliders}) < len(sliders):
            raise ValueError("Two controls have the same name. Give each its own.")
        self.view = View(state={slider.name: slider.value for slider in sliders})
        self.view.still, self.view.spec = self._draw()
        self.controls = {slider.name: slider.widget() for slider in sliders}
        for slider in sliders:
            self.controls[slider.name].observe(partial(self._read_control, slider), "value")
        self.view.observe(self._set_controls, "state")
        super().__init__([self.view, *self._control_rows()])
        for css_class in figure.CLASSES.split():
            self.add_class(css_class)

    def values(self, **state: float) -> dict[str, Any]:
        """Return each readout's value, for the current state of the controls or the one given."""
        if unknown := [name for name in state if name not in self.view.state]:
            raise ValueError(f"No control is called {unknown[0]!r}: try {list(self.view.state)}.")
        return {r.name: evaluate(r.value, self.view.state | state) for r in self.readouts}

    def shown(self, **state: float) -> dict[str, str]:
        """Return each readout as the reader sees it."""
        values = self.values(**state)
        return {r.name: show(values[r.name], r.decimals) for r in self.readouts}

    def press(self, button: Button) -> None:
        """Do what a button does."""
        state = self.view.state
        self.view.state = state | {
            slider.name: slider.clip(evaluate(value, state))
            for slider, value in button.sets.items()
        }

    def image(self, format: str = "png") -> bytes:
        """Return the present state as a ``"png"``, ``"svg"`` or ``"pdf"`` file's bytes.

        Under the panels and their legend stand the readouts, and the settings of the controls.
        """
        state, shown = self.view.state, self.shown()
        panels = [
            replace(self._still(panel), xlim=axes["x"]["limits"], ylim=axes["y"]["limits"])
            for panel, axes in zip(self.panels, self.view.spec["panels"], strict=True)
        ]
        numbers = [(r.label, shown[r.name]) for r in self.readouts]
        settings = [(s.label, s.words(state[s.name])) for s in self.sliders if not s.folded]
        return export.image(panels, format, self.alt, [_listed(numbers), _listed(settings)])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the present state to a .png, .svg or .pdf file."""
        Path(path).write_bytes(self.image(Path(path).suffix))

    def _still(self, panel: Panel) -> Panel:
        """Return a panel with numbers in place of its formulas."""
        marks = [
            replace(mark, data={key: evaluate(v, self.view.state) for key, v in mark.data.items()})
            for mark in panel.marks
        ]
        return replace(panel, marks=marks)

    def _read_control(self, slider: Slider, change: Any) -> None:
        # Set to a value between two steps, as by "Jump to the OLS line", a slider widget answers
        # with the nearest step. That is not the reader moving it.
        nearest = round(self.view.state[slider.name] / slider.step)
        if abs(change.new / slider.step - nearest) > 1e-3:
            self.view.state = self.view.state | {slider.name: change.new}

    def _set_controls(self, change: Any) -> None:
        for name, value in change.new.items():
            if value != change.old[name]:
                self.controls[name].value = value

    def _control_rows(self) -> list[Any]:
        rows = [self.controls[s.name] for s in self.sliders if not s.folded]
        if folded := [self.controls[s.name] for s in self.sliders if s.folded]:
            rows.append(ipywidgets.Accordion([ipywidgets.VBox(folded)], titles=["Sliders"]))
        buttons = []
        for button in self.buttons:
            buttons.append(ipywidgets.Button(description=button.label, layout={"width": "auto"}))
            buttons[-1].on_click(lambda _, button=button: self.press(button))
        centred = {"justify_content": "center", "flex_flow": "row wrap"}
        caption = ipywidgets.HTML(f"<figcaption>{escape(self.caption)}</figcaption>")
        return [*rows, ipywidgets.HBox(buttons, layout=centred), caption]

    def _draw(self) -> tuple[str, dict[str, Any]]:
        """Return the still picture of the current state, and what the browser needs to move it."""
        program = Program()
        drawings, panel_specs = [], []
        for panel in self.panels:
            live = {
                i: _mark_spec(mark, program)
                for i, mark in enumerate(panel.marks)
                if any(isinstance(value, Formula) for value in mark.data.values())
            }
            drawings.append(draw(self._still(panel), len(self.panels), live))
            panel_specs.append({**drawings[-1].scales, "marks": list(live.values())})
        spec = {
            "panels": panel_specs,
            "controls": {slider.name: slider.spec() for slider in self.sliders},
            "readouts": [(program.add(r.value), r.decimals) for r in self.readouts],
            "buttons": [
                {slider.name: program.add(value) for slider, value in button.sets.items()}
                for button in self.buttons
            ],
            "turn": self.turn and [slider.name for slider in self.turn],
            "steps": program.steps,
        }
        shown = self.shown()
        readouts = "".join(
            f'<label>{escape(r.label)} <output name="{escape(r.name)}">'
            f"{escape(shown[r.name])}</output></label>"
            for r in self.readouts
        )
        picture = figure.picture(self.panels, drawings, self.alt)
        return f'{picture}<div class="linreg-readouts">{readouts}</div>', spec

    def html(self) -> str:
        """Return the explorer as HTML that needs no kernel and no network."""
        state = self.view.state
        rows = "".join(s.html(state[s.name]) for s in self.sliders if not s.folded)
        if folded := "".join(s.html(state[s.name]) for s in self.sliders if s.folded):
            rows += f"<details><summary>Sliders</summary>{folded}</details>"
        buttons = "".join(
            f'<button type="button" disabled>{escape(b.label)}</button>' for b in self.buttons
        )
        # An escaped "<" cannot close the script, whatever a column is called.
        data = json.dumps({"spec": self.view.spec, "state": state}, separators=(",", ":"))
        data = data.replace("<", r"\u003c")
        return (
            f'<figure class="linreg-explorer {figure.CLASSES}" data-explorer="{escape(self.name)}">'
            f'<style>{CSS}</style><div class="linreg-view">{self.view.still}</div>'
            f'<form class="linreg-controls" autocomplete="off">{rows}'
            f'<div class="linreg-buttons">{buttons}</div></form>'
            f"<figcaption>{escape(self.caption)}</figcaption>"
            f"<script>(() => {{{VIEW}{PAGE}\n"
            f"start(document.currentScript.parentElement, {data});}})();</script></figure>"
        )

    def __repr__(self) -> str:
        numbers = ", ".join(f"{name} = {words}" for name, words in self.shown().items())
        return f"<Explorer {self.name}: {numbers}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        return {**bundle, "text/plain": repr(self), "text/html": self.html()}


def _listed(pairs: Sequence[tuple[str, str]]) -> str:
    """Write labelled values in a row, which may break only between two of them."""
    items = (f"{label.rstrip(':')}: {words}" if label else words for label, words in pairs)
    return "    ".join(
        item.replace(" ", "\N{NO-BREAK SPACE}") if len(item) < 45 else item for item in items
    )


def _mark_spec(mark: Mark, program: Program) -> dict[str, Any]:
    look = LOOKS[mark.role]
    spec = asdict(replace(mark, data={key: program.add(v) for key, v in mark.data.items()}))
    spec |= {"colour": paint(mark.role), "marker": figure.MARKERS[look.marker]}
    spec["dashes"] = " ".join(map(str, look.dashes)) or "none"
    if mark.kind == "handle":
        spec["controls"] = [slider.name for slider in mark.data.values()]
        spec["label"] = " and ".join(slider.label for slider in mark.data.values())
    return spec
