"""Turn TeX into HTML and MathML with KaTeX, so that no page has to. See README.md here."""

import atexit
import json
import re
from functools import cache
from html import unescape
from pathlib import Path

from py_mini_racer import MiniRacer

FOLDER = Path(__file__).parent
FORMULA = re.compile(
    r'(<span class="math[^>]*>)\\\((?P<inline>[^<]*)\\\)(?=</span>)'
    r'|(<div class="(?:[^"]* )?math[^>]*>\s*(?:<span class="eqno">.*?</span>)?)'
    r"\\\[(?P<display>[^<]*)\\\]"
)
RENDER = """
function render(tex, displayMode) {
  try {
    return katex.renderToString(tex, { displayMode, strict: false });
  } catch (error) {
    return error.message;
  }
}"""
LONG = 45  # characters of TeX, which may be wider than a phone
OPENS, CLOSES = ("{", r"\begin", r"\left"), ("}", r"\end", r"\right")


class BadFormula(ValueError):
    """KaTeX could not parse a formula."""


@cache
def engine() -> MiniRacer:
    javascript = MiniRacer()
    atexit.register(javascript.close)
    javascript.eval((FOLDER / "katex.min.js").read_text("utf-8") + RENDER)
    return javascript


@cache
def formula(tex: str, display: bool = False) -> str:
    result = str(engine().eval(f"render(...{json.dumps([tex, display])})"))
    if not result.startswith("<span"):
        raise BadFormula(f"{result}\nin the formula {tex}")
    return result


def clauses(tex: str, separator: str = r"\qquad") -> list[str]:
    """Split a formula at each outermost separator, where a narrow screen may wrap it."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", tex, re.DOTALL):
        depth += (token in OPENS) - (token in CLOSES)
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [re.sub(r"(?<!\\)\s+$", "", part.lstrip()) for part in parts if part.strip()]


def inline(tex: str) -> str:
    """Let a long list break after its commas. TeX breaks only after relations and operators."""
    parts = clauses(tex, ",")
    is_list = len(tex) > LONG and len(parts) > 2 and not tex.rstrip().endswith(",")
    return formula(r",\allowbreak ".join(parts) if is_list else tex)


def displayed(tex: str) -> str:
    pieces = "".join(formula(clause, display=True) for clause in clauses(tex))
    return f'<span class="clauses">{pieces}</span>'


def typeset(html: str) -> str:
    r"""Typeset the `\(…\)` and `\[…\]` that Sphinx leaves in the elements of class `math`."""

    def replace(found: re.Match[str]) -> str:
        if found["inline"] is not None:
            return found[1] + inline(unescape(found["inline"]))
        return found[3] + displayed(unescape(found["display"]))

    return FORMULA.sub(replace, html)
