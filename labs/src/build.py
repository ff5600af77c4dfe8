"""Generate the notebooks from their sources: python labs/src/build.py [NAME ...]

labs/src/NAME.py, in jupytext's percent format, gives labs/NAME.ipynb for students and
labs/solutions/NAME.ipynb. The student copy lacks the cells tagged "solution", and the lines
from "# BEGIN SOLUTION" to "# END SOLUTION". A cell tagged "folded" starts collapsed.
Write links as seen from labs/.
"""

import argparse
import hashlib
import posixpath
import re
import sys
from collections import Counter
from pathlib import Path

import jupytext
import nbformat

LABS = Path(__file__).resolve().parents[1]
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WITHOUT_SOLUTION = {"lecture"}

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION *\n(.*?)\n *# END SOLUTION *$", re.M | re.S)
MARKER = re.compile(r"#\s*(BEGIN|END) SOLUTION", re.I)
CODE_OR_FORMULA = r"(?P<fence>`+|\$+).*?(?P=fence)"
LINK = re.compile(CODE_OR_FORMULA + r"|(?<=\]\()(?P<path>[\w.][\w./%-]*)(?=[)# ])", re.S)


def lab_names(labs=LABS):
    return sorted(path.stem for path in (labs / "src").glob("*.py") if path.name != "build.py")


def generate(name, labs=LABS):
    """The text of each notebook that one source gives, by its path."""
    text = (labs / "src" / f"{name}.py").read_text(encoding="utf-8")
    cells = jupytext.reads(text, "py:percent").cells
    for cell, cell_id in zip(cells, cell_ids(cells), strict=True):
        cell.id = cell_id
        blocks = len(SOLUTION.findall(cell.source))
        if len(MARKER.findall(cell.source)) != 2 * blocks:
            raise ValueError(
                f"In {name}.py, pair each '# BEGIN SOLUTION' with one '# END SOLUTION' in its "
                f"cell, each on a line of its own:\n{cell.source}"
            )
    for_students = [cell for cell in cells if "solution" not in cell.metadata.get("tags", [])]
    notebooks = {labs / f"{name}.ipynb": as_notebook(for_students, student_source)}
    if name not in WITHOUT_SOLUTION:
        notebooks[labs / "solutions" / f"{name}.ipynb"] = as_notebook(cells, solution_source)
    return notebooks


def cell_ids(cells):
    """Ids that depend on a cell's text and not on its place, so that diffs stay small."""
    seen = Counter()
    for cell in cells:
        seen[cell.source] += 1
        yield hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:12]


def student_source(cell):
    if "answer" in cell.metadata.get("tags", []):
        return "*Your answer: double-click here, and write.*"
    return SOLUTION.sub(gap, cell.source)


def gap(block):
    indent = block[1]
    return f"{indent}# Your code here." + (f"\n{indent}raise NotImplementedError" if indent else "")


def solution_source(cell):
    if cell.cell_type == "markdown":
        return LINK.sub(link_from_solutions, cell.source)
    return SOLUTION.sub(r"\2", cell.source)


def link_from_solutions(match):
    path = match["path"]
    if path is None:
        return match[0]
    lab = re.fullmatch(r"(?:\./)?(\w+)\.ipynb", path)
    if lab and lab[1] not in WITHOUT_SOLUTION:
        return path  # one solution leads to the next
    return posixpath.relpath(path, "solutions")


def as_notebook(cells, source_of):
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    for cell in cells:
        metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
        if "folded" in metadata.get("tags", []):
            metadata["jupyter"] = {"source_hidden": True}
        notebook.cells.append(
            nbformat.from_dict({**cell, "source": source_of(cell), "metadata": metadata})
        )
    return nbformat.writes(notebook) + "\n"


def has_been_run(path):
    cells = nbformat.read(path, as_version=4).cells if path.exists() else []
    return any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def build(names, labs=LABS):
    """Write the notebooks and return their paths, or write nothing and say why."""
    known = lab_names(labs)
    notebooks = {}
    for name in names or known:
        if name not in known:
            raise ValueError(f"There is no lab named {name!r}. Use one of: {', '.join(known)}.")
        notebooks |= generate(name, labs)
    if worked_in := [str(path) for path in notebooks if has_been_run(path)]:
        raise ValueError(
            f"Someone has worked in {', '.join(worked_in)}, so nothing was written. "
            "Move or delete what is named here, then build again."
        )
    for path, text in notebooks.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    return list(notebooks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Generate the notebooks from labs/src.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as 00_start (default: all)")
    try:
        print(*build(parser.parse_args().names), sep="\n")
    except (ValueError, OSError) as error:
        sys.exit(str(error))
