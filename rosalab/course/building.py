"""Start an instructor's own course, and build the folder that its students get."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from .._core.whole_files import write_whole
from . import git
from .handout import handout, student_links
from .launch import original_labs
from .notebooks import Notebooks
from .records import digest, read_record, write_with_record
from .settings import FILE, read_course

RECORD = ".rosalab-build.json"


def standard_course() -> Path:
    folder = original_labs() / "src"
    if not folder.is_dir():
        raise ValueError(
            "This rosalab came with one course's notebooks, and without the labs' sources. "
            "Install it from rosalab's own repository."
        )
    return folder


def is_empty(folder: Path) -> bool:
    return not os.path.lexists(folder) or folder.is_dir() and not any(folder.iterdir())


def new(folder: Path) -> None:
    """Copy the standard labs' sources and settings."""
    standard = read_course(standard_course())
    sources = [standard.folder / FILE, *standard.labs.values()]
    if folder.is_file() or any(os.path.lexists(folder / path.name) for path in sources):
        raise ValueError(f"{folder} holds a course or a file already. Choose a new name.")
    folder.mkdir(parents=True, exist_ok=True)
    write_whole({folder / path.name: path.read_bytes() for path in sources})


def build(folder: Path, out: Path, push: bool = False) -> Iterator[str]:
    """Bring `out` up to date with the course, and say what was done."""
    course = read_course(folder)
    if folder.resolve().is_relative_to(out.resolve()):
        raise ValueError(f"Students get all of {out}, so the course's sources cannot be in it.")
    if any(out.resolve().is_relative_to((folder / name).resolve()) for name in course.files):
        raise ValueError(f"{out} is among the course's files. Build into another folder.")
    if out.is_file():
        raise ValueError(f"{out} is a file. Give a folder, new or existing.")
    if push and not course.repository:
        raise ValueError(f"To push, give the repository's address in {folder / FILE}.")
    notebooks = Notebooks(course)
    files = handout(notebooks)
    yield from notebooks.notes()

    if push and course.repository and is_empty(out):
        git.clone(course.repository, out)
    changed, removed = update(out, files)
    yield f"{out}: " + (summary("wrote", changed) + summary("removed", removed) or "no change.")
    if push and course.repository:
        git.push(course.repository, out, [*files, *withdrawn(out), RECORD])
    if not course.repository:
        yield f"For links to Binder, Colab and a hub, give the repository in {folder / FILE}."
    elif links := student_links(course):
        yield "Pushed. Students start here:" if push else "Once it is pushed, students start here:"
        yield from (f"  {host}: {link}" for host, link in links.items())
    elif push:
        yield f"Pushed. For a link to it, give your hub's address in {folder / FILE}."


def update(out: Path, files: dict[str, bytes]) -> tuple[list[str], list[str]]:
    """Write what changed, and remove what was dropped. Anyone else's file stops both."""
    before = read_record(out / RECORD) or {}
    after = {name: digest(content) for name, content in files.items()}
    found = {name: digest_at(out, name) for name in before | after}
    changed = [
        n for n in after if found[n] != after[n] and (not found[n] or before.get(n) != after[n])
    ]
    removed = [name for name in before if name not in after and found[name]]
    if theirs := [n for n in changed + removed if found[n] and found[n] != before.get(n)]:
        raise ValueError(
            f"Nothing was written, because these files in {out} are not as the build left them, "
            f"or are not its own: {', '.join(theirs)}. Move or delete them, then build again."
        )
    # What is dropped stays on the record until it has gone, in case the build is cut short.
    write_with_record(out / RECORD, before | after, {name: files[name] for name in changed})
    for name in changed:
        if name in ("binder/postBuild", "binder/start"):
            (out / name).chmod(0o755)
    for name in removed:
        (out / name).unlink()
        with contextlib.suppress(OSError):
            os.removedirs((out / name).parent)  # only while they are empty
    write_with_record(out / RECORD, after, {})
    return changed, removed


def digest_at(out: Path, name: str) -> str | None:
    path = out / name
    if path.resolve() != out.resolve() / name or path.is_dir():
        return "a link or a folder"
    return digest(path.read_bytes()) if path.exists() else None


def withdrawn(out: Path) -> list[str]:
    """What the builds since the last commit have removed."""
    committed = git.run_git("show", f"HEAD:{RECORD}", cwd=out).stdout
    names = json.loads(committed)["files"] if committed else []
    return [name for name in names if not (out / name).exists()]


def summary(verb: str, names: list[str]) -> str:
    shown = sorted(name for name in names if not name.startswith("."))
    if len(shown) > 8 or names and not shown:
        return f"{verb} {len(names)} files. "
    more = f" and {len(names) - len(shown)} hidden files" if len(shown) < len(names) else ""
    return f"{verb} {', '.join(shown)}{more}. " if names else ""
