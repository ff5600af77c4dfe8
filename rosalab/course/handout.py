"""What students get: the notebooks, a README of links, and rosalab itself for hosts to install.

The folder is a Python project, so every host runs the rosalab that the instructor built with.
"""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from .._core.folders import shipped
from .hosts import binder_badge
from .notebooks import Notebooks
from .settings import Course, files_in

PACKAGE = Path(__file__).resolve().parents[1]
POST_BUILD = """\
#!/bin/bash
set -euo pipefail
python -m pip install --no-cache-dir --no-deps .
python -c "import matplotlib.font_manager"  # so that the first picture does not wait for its cache
"""
ATTRIBUTES = """\
* -text
# On a hub that defines this driver, corrections are merged into students' work cell by cell.
*.ipynb merge=rosalab
"""
PROJECT = """\
# Installs rosalab, from .rosalab/, with this course's labs.
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "rosalab"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}
optional-dependencies.faces = []  # among the dependencies, so that the address alone installs all
scripts.rosalab = "rosalab.cli:main"

[tool.hatch.build.targets.wheel]
bypass-selection = true

[tool.hatch.build.targets.wheel.force-include]
".rosalab" = "rosalab"
"binder" = "rosalab/_shipped/binder"
{labs}
"""


def handout(notebooks: Notebooks) -> dict[str, bytes]:
    """The contents of each file, by its name in the students' folder."""
    course = notebooks.course
    texts = notebooks.texts() | {
        "README.md": readme(notebooks),
        "pyproject.toml": project([*notebooks.paths, *course.handed_out()]),
        ".gitattributes": ATTRIBUTES,
        "binder/postBuild": POST_BUILD,
    }
    copies = course.handed_out() | package_files()
    copies |= {f"binder/{path.name}": path for path in files_in(shipped("binder"))}
    contents = {name: path.read_bytes() for name, path in copies.items()}
    licence = distribution("rosalab").read_text("licenses/LICENSE") or ""
    texts |= {".rosalab/LICENSE": licence} if licence else {}
    return contents | {name: text.encode() for name, text in texts.items()}


def package_files() -> dict[str, Path]:
    """The package and its data sets, without the standard labs and their solutions."""
    code = {path.relative_to(PACKAGE).as_posix(): path for path in files_in(PACKAGE)}
    files = {name: path for name, path in code.items() if not name.startswith("_shipped/")}
    data = (path for path in files_in(shipped("datasets")) if path.suffix != ".py")
    files |= {f"_shipped/datasets/{path.name}": path for path in data}
    return {f".rosalab/{name}": path for name, path in files.items()}


def project(names: list[str]) -> str:
    installed = distribution("rosalab")
    needs = [re.sub(r"(;| and) extra == .faces.$", "", need) for need in installed.requires or []]
    wanted = [need for need in needs if "extra ==" not in need]
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    return PROJECT.format(
        version=installed.version,
        python=installed.metadata["Requires-Python"],
        dependencies=json.dumps(wanted, indent=4),
        labs="\n".join(f'{name} = "rosalab/_shipped/labs/{name[1:]}' for name in quoted),
    )


def student_links(course: Course) -> dict[str, str]:
    """The link to the first lab on each host that can reach the repository."""
    repository, first = course.repository, f"{next(iter(course.labs))}.ipynb"
    if not repository:
        return {}
    links = {"JupyterHub": repository.on_hub(course.hub, first)} if course.hub else {}
    if not repository.is_local:
        links |= {"Binder": repository.on_binder(first), "Colab": repository.on_colab(first)}
    return links


def readme(notebooks: Notebooks) -> str:
    course, repository = notebooks.course, notebooks.course.repository
    links = student_links(course)
    on_colab = repository.on_colab if repository and "Colab" in links else None
    rows = "| Lab | Links |\n|:--|:--|"
    for lab in course.labs:
        cell = [f"[Colab]({on_colab(f'{lab}.ipynb')})"] if on_colab else []
        cell += [f"[Solution](solutions/{lab}.ipynb)"] if lab in course.solutions else []
        rows += f"\n| {notebooks.links.to(lab)} | {', '.join(cell)} |"
    parts = [f"# {course.title}", rows]
    if on_colab:
        parts += [
            "## On Colab",
            "Open a lab from the table; if Colab asks for a notebook, upload the lab's file. "
            "Choose **Runtime ▸ Run all**, and keep your work: **File ▸ Save a copy in Drive**.",
            "## On Binder",
            binder_badge(links["Binder"]),
            "Nothing is kept there, so download your notebook before each break.",
        ]
    if repository:
        link = repository.on_hub(course.hub, f"{next(iter(course.labs))}.ipynb")
        parts += [
            "## On JupyterHub",
            f"[Open the labs]({link})." if course.hub else f"After its address, put `{link}`",
            "Your work is kept. To get corrections, save and close your notebooks, then follow "
            "the link again. To start a lab afresh, rename it first.",
            "## On your own computer",
            "With git and Python 3.11 or newer, in a virtual environment:",
            f'```sh\npip install "{repository.requirement}"\nrosalab\n```',
            "To get corrections, add `--force-reinstall --no-deps` to the first command, and run "
            "both again. A lab that you have worked in is kept, with its new version beside it.",
        ]
    parts.append(
        "Made with rosalab, which is under the MIT licence. Its data sets belong to "
        "[their authors](.rosalab/_shipped/datasets/README.md)."
    )
    return "\n\n".join(parts) + "\n"
