"""What a notebook stores of a figure, so that it has a picture however it is reopened."""

import warnings
from base64 import b64encode
from collections.abc import Callable
from html import escape
from sys import modules
from typing import Any

# A notebook that is not trusted loses its styles, scripts and SVG, and so shows only the image.
TRUSTED = (
    "<style>.linreg-untrusted{display:none!important}"
    ".linreg-trusted{display:block!important}</style>"
)


def attended() -> bool:
    """Say whether a person is running the cell. A program, such as the book's build, is not."""
    shell = modules["IPython"].get_ipython() if "IPython" in modules else None
    request = getattr(shell, "parent_header", {})
    return bool(request.get("content", {}).get("allow_stdin"))


def bundle(html: str, image: Callable[[], bytes], alt: str, caption: str) -> dict[str, Any]:
    """Return a figure's output, as HTML and as PNG."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the HTML has the browser's fonts
        png = b64encode(image()).decode()
    if attended():
        html = (
            f'{TRUSTED}<div class="linreg-untrusted">{stored(png, alt, caption)}</div>'
            f'<div class="linreg-trusted" style="display:none">{html}</div>'
        )
    return {"text/html": html, "image/png": png}


def stored(png: str, alt: str, caption: str) -> str:
    """Return an image and its caption, in the little HTML that every notebook allows."""
    return (
        f'<img src="data:image/png;base64,{png}" alt="{escape(alt)}" '
        'style="max-width:100%;max-height:400px">'
        f'<p class="mathjax_ignore tex2jax_ignore">{escape(caption)}</p>'
    )
