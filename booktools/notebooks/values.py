"""Computed numbers in Markdown, written {value}`expression:format`. See docs/publishing.md."""

import math
import re
from collections.abc import Mapping

ROLE = r"\{value\}`([^`]+)`"
# A dollar opens or closes a formula, unless it is escaped or inside a code span.
TOKEN = re.compile(rf"{ROLE}|\\.|`[^`\n]+`|(\$\$?)")
FIELD = re.compile(r"(.*?)(?::([^:\[\](){}'\"]*))?", re.S)
TEX = str.maketrans({"−": "-", ",": "{,}", "%": r"\%"})


class BadValue(ValueError):
    """A value that cannot be computed, or cannot be shown."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{{value}}`{field}`: {reason}")


def fields(markdown: str) -> list[str]:
    """Return what each value role holds, such as "fit.intercept:.2f", once each."""
    return list(dict.fromkeys(token[1] for token in TOKEN.finditer(markdown) if token[1]))


def split(field: str) -> tuple[str, str]:
    """Return a field's expression and its format, which may be empty."""
    parts = FIELD.fullmatch(field.replace("\n", " "))
    assert parts
    return parts[1].strip(), parts[2] or ""


def typeset(field: str, number: float) -> str:
    """Return a number in the field's format, with a true minus sign and never −0."""
    _, spec = split(field)
    if not math.isfinite(number):
        raise BadValue(field, f"it is {number}")
    if not spec and isinstance(number, float):
        raise BadValue(field, f"{number} needs a format, such as :.2f")
    try:
        text = format(number, spec or ",")
    except ValueError as error:
        raise BadValue(field, str(error)) from None
    if re.fullmatch(r"-[0.]+%?", text):
        text = format(0.0, spec)
    return text.replace("-", "−")


def fill(markdown: str, values: Mapping[str, str]) -> str:
    """Replace each value role with its text, which inside a formula is written as TeX."""
    in_formula = False

    def replace(token: re.Match[str]) -> str:
        nonlocal in_formula
        field, dollars = token.groups()
        if dollars:
            in_formula = not in_formula
        if not field:
            return token[0]
        if field not in values:
            raise BadValue(field, "not computed yet; run `make refresh` and `make book`")
        return values[field].translate(TEX) if in_formula else values[field]

    return TOKEN.sub(replace, markdown)
