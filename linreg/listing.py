"""Show a function's code in a notebook, so that a chapter never holds a copy of it."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Listing:
    """Python code that a notebook displays with highlighting."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}```"


def source(function: Callable[..., Any]) -> Listing:
    """Return a function's source code, without its docstring."""
    return Listing(re.sub(r'    """.*?"""\n', "", inspect.getsource(function), count=1, flags=re.S))
