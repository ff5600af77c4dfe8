"""A notebook as one web page that needs no network: pictures inline, formulas as MathML."""

import html
import re
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

SIGNATURE = "<!doctype html>\n<!-- Written by rosalab export, which may replace this file. -->\n"

STYLE = """
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; color: #1f2430; background: white;
       font: 17px/1.55 system-ui, sans-serif }
h1, h2, h3 { line-height: 1.25; margin-top: 1.6em; break-after: avoid }
a { color: #1f63b0 }
nav, table { font-size: 0.9em }
pre, code { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 0.85rem }
pre { margin: 0; padding: 0.6em 0.8em; line-height: 1.4; white-space: pre-wrap }
img { max-width: 100%; height: auto }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre",
       "Noto Sans Math", math }
math[display="block"] { margin: 0.8em 0; padding: 0.2em 0; overflow: auto hidden }
table { border-collapse: collapse; margin: 0.8em 0 }
th, td { padding: 0.25em 0.8em; border-bottom: 1px solid #d8dce3; text-align: left }
blockquote, .solution { margin: 1em 0; padding: 0.1em 1em; border-left: 4px solid #d8dce3 }
.solution { border-color: #2e9e5b }
.highlight { margin: 0.8em 0; border-radius: 4px }
.output { margin: 0.6em 0; overflow-x: auto }
.anchor-link { display: none }
@media print { nav { display: none } img { break-inside: avoid } }
@media print { pre { max-height: none !important } }
"""


def page(title: str, body: str) -> str:
    return (
        f'{SIGNATURE}<html lang="en-GB"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n"
        f"<style>{HtmlFormatter().get_style_defs('.highlight')}{STYLE}</style>\n{body}\n</html>\n"
    )


def mathml(latex: str, display: str) -> str:
    latex = latex.replace("{aligned}", "{split}")  # the name that latex2mathml knows
    formula = convert_to_element(latex, display=display)
    for part in formula.iter():
        part.text = html.unescape(part.text or "")  # it comes half escaped
    return ElementTree.tostring(formula, encoding="unicode")


class Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas typeset and links led to the other pages."""

    def __init__(self, pages: list[str]) -> None:
        super().__init__(escape=False)
        self.pages = pages

    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        parts = urlsplit(url)
        if parts.path and not parts.scheme and not parts.netloc:
            name = PurePosixPath(parts.path).name.removesuffix(".ipynb")
            if name not in self.pages:
                return text  # that file is not among the pages
            url = parts._replace(path=f"{name}.html").geturl()
        return super().link(text, url, title)


def title_of(notebook: NotebookNode) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", text, re.M)
    return heading[1] if heading else None


def notebook_html(notebook: NotebookNode, pages: list[str]) -> str:
    markdown = MarkdownWithMath(renderer=Renderer(pages))
    sections = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            body = markdown.render(cell.source)
        else:
            body = highlight(cell.source, PythonLexer(), HtmlFormatter()) if cell.source else ""
            for output in cell.get("outputs", []):
                body += f'<div class="output">{output_html(output, markdown)}</div>'
        kind = "solution" if "solution" in cell.metadata.get("tags", []) else cell.cell_type
        sections.append(f'<section class="{kind}">{body}</section>')
    return "\n".join(sections)


def output_html(output: Any, markdown: MarkdownWithMath) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    text = html.escape(data.get("text/plain", ""))
    is_widget = "application/vnd.jupyter.widget-view+json" in data
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")  # set for high-density pictures
        size = f' width="{int(width)}"' if width else ""
        image = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{text}"{size}>'
        return f"{image}<p>{text}</p>" if is_widget else image  # an explorer's text is its readout
    if is_widget:
        return ""  # such as a progress bar, which means nothing once it is still
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markdown.render(data["text/markdown"])
    return f"<pre>{text}</pre>"
