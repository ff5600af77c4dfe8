"""Run the solutions and the lecture, and write them as a folder of web pages."""

import html
import os
from pathlib import Path

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from .execute import execute
from .pages import SIGNATURE, notebook_html, page, title_of


def export(labs: Path, folder: Path) -> Path:
    """Write one page for each notebook and return the index. If one fails, none is written."""
    sources = [*sorted(labs.glob("solutions/*.ipynb")), *labs.glob("lecture.ipynb")]
    names = [source.stem for source in sources]
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give export a folder, new or existing.")
    for name in ["index", *names]:
        require_ours(folder / f"{name}.html")
    folder.mkdir(parents=True, exist_ok=True)

    pages, contents = {}, ""
    for name, source in zip(names, sources, strict=True):
        print(f"Running {name}", flush=True)
        try:
            notebook = execute(source)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise ValueError(f"{source} failed, so no page was written.\n{error}") from None
        title = title_of(notebook) or name
        body = '<nav><a href="index.html">All the labs</a></nav>' + notebook_html(notebook, names)
        pages[name] = page(title, body)
        contents += f'<li><a href="{html.escape(name)}.html">{html.escape(title)}</a></li>'
    pages["index"] = page(
        "rosalab",
        "<h1>rosalab</h1><p>The labs with their solutions, and the lecture. These pictures are "
        f"still: run <code>rosalab</code> to move the sliders.</p><ul>{contents}</ul>",
    )
    for name, text in pages.items():
        (folder / f"{name}.html").write_text(text, encoding="utf-8", newline="\n")
    return folder / "index.html"


def require_ours(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if not path.is_file() or not path.read_bytes().startswith(SIGNATURE.encode()):
        raise ValueError(
            f"{path} was not written by rosalab export, so it is left alone. "
            "Move it, or export to another folder."
        )
