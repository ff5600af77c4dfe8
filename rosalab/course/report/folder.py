"""Find a class's notebooks, and say whose each is and which lab."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..._core.folders import shipped
from .notebook import Work, read_work

_NOT_WORK = {"solutions", "site-packages", "node_modules", "__MACOSX", "__pycache__"}
_DEEPEST = 6
_ADDED_TO_FOLDERS = re.compile(r"^jupyter-|_\d+_assignsubmission_file_?$")  # by hubs and Moodle
_ADDED_TO_FILES = re.compile(
    r"^Copy of |-Copy\d+| ?\((\d+|new version)\)|(_LATE)?_\d+_\d{4,}_.*|(?<![a-z])lab[ _-]?\d+",
    re.I,
)


@dataclass
class HandedIn:
    work: dict[str, dict[str, Work]] = field(default_factory=dict)  # by student, then by lab
    unread: dict[str, str] = field(default_factory=dict)  # why, by file
    remarks: dict[str, str] = field(default_factory=dict)  # on files that were read


def read_class(folder: Path) -> HandedIn:
    """Each subfolder is a student's. A notebook outside them has its student's name in its own."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give the folder that holds the notebooks.")
    handed, found = HandedIn(), {}
    for path in _notebooks(folder, folder, handed.unread):
        file = path.relative_to(folder)
        if len(file.parts) > 1:
            handed.work.setdefault(_student(file, ""), {})
        try:
            found[file] = read_work(path)
        except (ValueError, OSError) as error:
            handed.unread[file.as_posix()] = getattr(error, "strerror", None) or str(error)
    if not found and not handed.unread:
        raise ValueError(f"There are no notebooks (.ipynb) in {folder} or the folders inside it.")

    labs = {read_work(path).title: path.stem for path in shipped("labs").glob("*.ipynb")}
    labs |= {work.title: work.lab for work in found.values() if work.lab and work.title}
    for file, work in sorted(found.items(), key=lambda pair: pair[1].amount, reverse=True):
        lab = work.lab or _lab(work, file, labs)
        if not lab:
            handed.remarks[file.as_posix()] = "Not counted: it is no lab, and has no exercises."
            continue
        student = _student(file, lab)
        if handed.work.setdefault(student, {}).setdefault(lab, work) is not work:
            if work.amount[0]:
                handed.remarks[file.as_posix()] = (
                    f"Not counted: {student} has another copy of this lab, with as much work."
                )
        elif work.is_solutions:
            handed.remarks[file.as_posix()] = "Counted, but it holds cells from the solutions."
    return handed


def _notebooks(folder: Path, top: Path, unread: dict[str, str]) -> Iterator[Path]:
    """Links to folders are followed only at the top, where the instructor put them."""
    place = folder.relative_to(top)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        unread[f"{place.as_posix()}/"] = str(error.strerror)
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.name.startswith(".") or entry.name in _NOT_WORK:
            continue
        if os.path.isdir(path):
            if len(place.parts) < _DEEPEST and (folder == top or not entry.is_symlink()):
                yield from _notebooks(path, top, unread)
        elif path.suffix.lower() == ".ipynb":
            yield path
        elif len(place.parts) < 2 and entry.name.lower().endswith((".zip", ".ipynb.txt")):
            unread[(place / entry.name).as_posix()] = "Only .ipynb is read. Unpack or rename it."


def _lab(work: Work, file: Path, labs: dict[str, str]) -> str:
    """The lab of a notebook that does not name it, by its title or else its file's name."""
    by_title = (lab for title, lab in labs.items() if title and work.title.startswith(title))
    by_name = (lab for lab in labs.values() if _without(lab, file.stem) != file.stem)
    by_itself = (work.title or "Other notebooks") if work.verdicts else ""
    return next(by_title, None) or next(by_name, by_itself)


def _student(file: Path, lab: str) -> str:
    if len(file.parts) > 1:
        return _ADDED_TO_FOLDERS.sub("", file.parts[0]) or file.parts[0]
    return _ADDED_TO_FILES.sub("", _without(lab, file.stem)).strip(" _-.") or file.stem


def _without(lab: str, name: str) -> str:
    """Only a whole word goes, so that a lab called rain leaves Lorraine as she is."""
    return re.sub(rf"(?<![A-Za-z](?=[a-z])){re.escape(lab)}(?![a-z])", "", name)
