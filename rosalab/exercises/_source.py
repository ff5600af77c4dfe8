"""Show the package's own code in a notebook."""

import html
import inspect
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ._display import PRE, Shown

PACKAGE = Path(__file__).resolve().parents[1]


def show_source(thing: Any) -> Shown:
    """The file that defines one of rosalab's classes or functions, as in `show_source(KNN)`."""
    module = inspect.getmodule(thing)
    if module is None or module.__name__.partition(".")[0] != PACKAGE.name:
        raise ValueError(
            f"show_source shows rosalab's own code, but it was given {thing!r}. "
            "Give it a class or a function, with no quotes, as in show_source(KNN)."
        )
    path = Path(inspect.getfile(module)).resolve()
    code = path.read_text(encoding="utf-8")
    title = html.escape(path.relative_to(PACKAGE.parent).as_posix())
    # JupyterLab colours the class "highlight" to suit its theme.
    coloured = highlight(code, PythonLexer(), HtmlFormatter(prestyles=f"{PRE}; max-height: 30em"))
    return Shown(code, f'<div class="mathjax_ignore"><b>{title}</b>{coloured}</div>')
