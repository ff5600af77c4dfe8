"""A lab's source as cells, and what of each cell the students and the solutions get."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jupytext

from .settings import read_text

SOLUTION = re.compile(r"^([ \t]*)# BEGIN SOLUTION *\n(.*?)\n[ \t]*# END SOLUTION *$", re.M | re.S)
MARKER = re.compile(r"#\s*(BEGIN|END)[ _]+SOLUTION", re.I)
HIDING = {"solution", "answer"}
PLACEHOLDER = "*Your answer: double-click here, and write.*"


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    text: str
    tags: list[str] = field(default_factory=list)
    attachments: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    line: int = 1

    def place(self, offset: int = 0) -> str:
        """Where in the source a character of the text is."""
        lines_before = self.text.count("\n", 0, offset)
        return f"{self.file}, line {self.line + lines_before}"


def read_cells(path: Path) -> list[Cell]:
    """The cells of a notebook, or of a script in jupytext's percent format."""
    text, is_script = read_text(path), path.suffix == ".py"
    try:
        notebook = jupytext.reads(text, "py:percent" if is_script else "ipynb")
    except Exception as error:  # each format and version has errors of its own
        fault = str(error).partition("\n")[0]
        raise ValueError(f"{path} cannot be read as a notebook: {fault}") from None
    cells, offset = [], 0
    for number, cell in enumerate(notebook.cells, 1):
        file, line = f"{path}, cell {number}", 1
        if is_script:
            start = max(offset, text.find(cell.source.partition("\n")[0], offset))
            file, line = str(path), text.count("\n", 0, start) + 1
            offset = start + len(cell.source)
        tags, attachments = cell.metadata.get("tags", []), cell.get("attachments", {})
        cells.append(Cell(cell.cell_type, cell.source, tags, attachments, file, line))
        require_sealed(cells[-1], cell.metadata)
    return cells


def require_sealed(cell: Cell, metadata: dict[str, Any]) -> None:
    """A slip in a marker or a tag must stop the build, or it would hand out the answer."""
    blocks = [block.span() for block in SOLUTION.finditer(cell.text)]
    markers = list(MARKER.finditer(cell.text))
    if len(markers) != 2 * len(blocks):
        stray = [m for m in markers if not any(a <= m.start() < b for a, b in blocks)] or markers
        raise ValueError(
            f"{cell.place(stray[0].start())}: pair each '# BEGIN SOLUTION' with one "
            "'# END SOLUTION' in its cell, each on a line of its own."
        )
    labels = [metadata.get(key, "") for key in ("tags", "tag", "incorrectly_encoded_metadata")]
    is_meant = re.search("solution|answer", f"{labels} {[*metadata]}", re.I)
    if not isinstance(cell.tags, list) or is_meant and not HIDING & set(cell.tags):
        raise ValueError(
            f'{cell.place()}: write this cell\'s tag exactly, as tags=["solution"] or ["answer"].'
        )


def for_students(cell: Cell) -> str | None:
    if "solution" in cell.tags:
        return None
    if "answer" in cell.tags:
        return PLACEHOLDER if cell.kind == "markdown" else "# Your code here."
    return SOLUTION.sub(gap, cell.text)


def gap(block: re.Match[str]) -> str:
    """Outside a function nothing is raised, since that would stop Run All."""
    indent = block[1]
    return f"{indent}# Your code here." + (f"\n{indent}raise NotImplementedError" if indent else "")


def with_solutions(cell: Cell) -> str:
    return SOLUTION.sub(r"\2", cell.text)


def title_of(cells: list[Cell]) -> str | None:
    heading = re.search(r"^# (.+)", "\n".join(c.text for c in cells if c.kind == "markdown"), re.M)
    return heading[1].strip() if heading else None
