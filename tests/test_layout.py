"""Imports point one way, from each folder to those after it in `ORDER`."""

import ast
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "rosalab"
ORDER = [
    "cli",
    "course",
    "explore",
    "exercises",
    "analysis",
    "plot",
    "datasets",
    "learners",
    "_numerics",
    "_core",
]


def imported_folders(source, package):
    """Every import counts, also one inside a function or only for the type checker."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = ""
            if isinstance(node, ast.ImportFrom):
                start = resolve_name("." * node.level + (node.module or ""), package) + "."
            for alias in node.names:
                first, _, rest = f"{start}{alias.name}".partition(".")
                if first == "rosalab" and rest.partition(".")[0] in ORDER:
                    yield rest.partition(".")[0]


def test_every_form_of_import_is_seen():
    source = "from .. import plot\nimport rosalab.cli.x\ndef f():\n from ..analysis.a import b"
    assert list(imported_folders(source, "rosalab.learners")) == ["plot", "cli", "analysis"]


def test_the_top_level_holds_only_those_folders():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert found == {*ORDER, "__init__.py", "__main__.py"}


def test_imports_point_one_way():
    backwards = []
    for place, folder in enumerate(ORDER):
        for path in (PACKAGE / folder).rglob("*.py"):
            package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
            for target in imported_folders(path.read_text("utf-8"), package):
                if target in ORDER[:place]:
                    backwards.append(f"{path.relative_to(PACKAGE)} imports {target}")
    assert backwards == []


def test_the_learners_stay_short_enough_to_read():
    files = (PACKAGE / "learners").glob("*.py")
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) <= 1300
