"""An explorer as HTML that needs no kernel: native inputs, and the scripts that run them."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from linreg.explore.controls import Button, Choice, Slider
from linreg.plots import figure

CSS = figure.source("linreg.explore", "explorer.css")
VIEW = figure.source("linreg.explore", "formula.js", "marks.js", "labels.js", "drag.js", "view.js")
PAGE = figure.source("linreg.explore", "page.js")


def html(name: str, view: str, controls: str, caption: str, data: Mapping[str, Any]) -> str:
    """Return the whole explorer. The parts marked `data-linreg` are the same in every one."""
    # An escaped "<" cannot close the script, whatever a column is called.
    given = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<figure class="linreg-explorer {figure.CLASSES}" data-explorer="{escape(name)}">'
        f'{figure.STYLE}<style data-linreg="explorer">{CSS}</style>'
        f'<div class="linreg-stage"><div class="linreg-view">{view}</div>{controls}</div>'
        f"<figcaption>{escape(caption)}</figcaption>"
        f'<script data-linreg="kit">window.linregStart = (() => {{{VIEW}{PAGE}return start;}})();'
        f"</script><script>linregStart(document.currentScript.parentElement, {given});</script>"
        "</figure>"
    )


def form(sliders: Sequence[Slider], buttons: Sequence[Button], state: Mapping[str, float]) -> str:
    """Return the controls, set to `state` and disabled until the script has run."""
    rows = "".join(_control(s, state[s.name]) for s in sliders if not s.folded)
    pressed = "".join(f'<button type="button" disabled>{escape(b.label)}</button>' for b in buttons)
    rows += f'<div class="linreg-buttons">{pressed}</div>'
    if folded := "".join(_control(s, state[s.name]) for s in sliders if s.folded):
        rows += f"<details><summary>Sliders</summary>{folded}</details>"
    return f'<form class="linreg-controls" autocomplete="off">{rows}</form>'


def readout(name: str, label: str, words: str, widest: str) -> str:
    """Return a readout that always takes the room of `widest`, so that nothing under it moves."""
    kind = ' class="linreg-sentence"' * (" " in widest)
    return (
        f'<label>{escape(label)} <span{kind} data-widest="{escape(widest)}">'
        f'<output name="{escape(name)}">{escape(words)}</output></span></label>'
    )


def _control(slider: Slider, value: float) -> str:
    name, label = escape(slider.name), escape(slider.label)
    if isinstance(slider, Choice):
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{i}" disabled'
            f"{' checked' * (i == value)}> {escape(words)}</label>"
            for i, words in enumerate(slider.positions)
        )
        return (
            f'<div class="linreg-choice" role="radiogroup" aria-label="{label}">'
            f"<span>{label}</span><div>{options}</div></div>"
        )
    low, high, step, now = (
        repr(float(number)).removesuffix(".0") for number in (*slider.limits, slider.step, value)
    )
    widest = max([*slider.positions, *map(slider.words, slider.limits)], key=len)
    return (
        f'<div class="linreg-slider"><label><span data-widest="{escape(widest)}">{label}</span>'
        f'<input type="range" name="{name}" min="{low}" max="{high}" step="{step}" '
        f'value="{now}" disabled></label>'
        f'<output name="{name}_value" aria-hidden="true">{escape(slider.words(value))}</output>'
        "</div>"
    )
