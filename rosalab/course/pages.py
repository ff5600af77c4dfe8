"""A notebook as one web page that needs no network: pictures inline, formulas as MathML."""

import base64
import html
import mimetypes
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .formulas import wrapping
from .sources import PLACEHOLDER

SIGNATURE = "<!doctype html>\n<!-- Written by rosalab export, which may replace this file. -->\n"
FIT_FORMULAS = """<script>
// A piece of a formula that is still wider than the page is set smaller.
function fitFormulas() {
  for (const formula of document.querySelectorAll(".formula")) {
    formula.style.fontSize = "";
    const pieces = [...formula.querySelectorAll("math")];
    const widths = pieces.map((piece) => piece.getBoundingClientRect().width);
    const scale = formula.clientWidth / Math.max(...widths);
    if (scale < 1) formula.style.fontSize = `${97 * scale}%`;
  }
}
for (const event of ["DOMContentLoaded", "resize", "toggle"]) {
  addEventListener(event, fitFormulas, true);
}
</script>"""


def page(title: str, body: str) -> str:
    style = HtmlFormatter().get_style_defs(".highlight")
    style += Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        f'{SIGNATURE}<html lang="en-GB"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="generator" content="rosalab export, format 2">\n'
        f"<title>{html.escape(title)}</title>\n"
        f"<style>{style}</style>\n{FIT_FORMULAS}\n{body}\n</html>\n"
    )


class Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas typeset, pictures inline, and links led to the pages."""

    def __init__(self, pages: list[str], files: Mapping[str, Path]) -> None:
        super().__init__(escape=False)
        self.pages, self.files = pages, files

    def inline_math(self, body: str) -> str:
        return self.formula(body, "inline")

    def block_math(self, body: str) -> str:
        return self.formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def formula(self, latex: str, display: str) -> str:
        try:
            return wrapping(latex, display)
        except Exception:  # latex2mathml's errors have no common class
            return f"<code>{html.escape(latex)}</code>"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        parts = urlsplit(url)
        if parts.path and not parts.scheme and not parts.netloc:
            name = PurePosixPath(unquote(parts.path)).name.removesuffix(".ipynb")
            if name not in self.pages:
                return text  # that file is not among the pages
            url = parts._replace(path=f"{name}.html").geturl()
        return super().link(text, url, title)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if not (path := self.files.get(unquote(url).removeprefix("../"))):
            return super().image(text, url, title)
        kind, content = mimetypes.guess_type(path)[0], base64.b64encode(path.read_bytes()).decode()
        return f'<img src="data:{kind};base64,{content}" alt="{html.escape(text)}">'


def notebook_html(notebook: NotebookNode, pages: list[str], files: Mapping[str, Path]) -> str:
    renderer = Renderer(pages, files)
    markdown = MarkdownWithMath(renderer=renderer)
    sections = []
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "setup" in tags or cell.source == PLACEHOLDER:
            continue
        if cell.cell_type == "markdown":
            renderer.attachments = cell.get("attachments", {})
            body = markdown.render(cell.source)
        else:
            body = highlight(cell.source, PythonLexer(), HtmlFormatter()) if cell.source else ""
        if "folded" in tags:
            label = "Code" if cell.cell_type == "code" else "More"
            body = f'<details class="folded"><summary>{label}</summary>{body}</details>'
        for output in cell.get("outputs", []):
            if shown := output_html(output, markdown):
                body += f'<div class="output">{shown}</div>'
        kind = cell.cell_type + (" solution" if {"solution", "answer"} & set(tags) else "")
        sections.append(f'<section class="{kind}">{body}</section>')
    return "\n".join(sections)


def output_html(output: Any, markdown: MarkdownWithMath) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    text = html.escape(data.get("text/plain", ""))
    if "application/vnd.jupyter.widget-view+json" in data:
        return ""  # such as a progress bar, which means nothing once it is still
    if "text/html" in data:
        return data["text/html"]
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")  # set for high-density pictures
        size = f' width="{int(width)}"' if width else ""
        return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{text}"{size}>'
    if "text/markdown" in data:
        return markdown.render(data["text/markdown"])
    return f"<pre>{text}</pre>"
