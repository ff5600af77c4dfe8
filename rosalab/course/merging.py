"""Merge a corrected notebook into a student's copy, cell by cell: a merge driver for git.

git's own merge goes by lines. Where a cell has been run, it can miss a new cell beside it, or
leave a notebook that does not open.
"""

import difflib
import json
import tempfile
from pathlib import Path
from typing import Any

from .._core.whole_files import write_whole
from .git import run_git
from .records import digest

Cell = dict[str, Any]
NOTE = "**Corrected.** The next cell is as you left it. The lab now has this in its place:"


def merge_files(old: Path, mine: Path, new: Path) -> None:
    """Leave the result in `mine`. If any of the three is no notebook, it stays as it is."""
    try:
        before, notebook, after = (json.loads(path.read_bytes()) for path in (old, mine, new))
        notebook["cells"] = merged(before["cells"], notebook["cells"], after["cells"])
        notebook["nbformat_minor"] = after["nbformat_minor"]
    except (ValueError, KeyError, TypeError):
        return
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    write_whole({mine: f"{text}\n".encode()}, replace=True)


def merged(old: list[Cell], mine: list[Cell], new: list[Cell]) -> list[Cell]:
    """The new cells in their order, with all that the student wrote."""
    places = {cell.get("id"): k for k, cell in enumerate(mine)}
    copies = {i: places[cell["id"]] for i, cell in enumerate(old) if cell["id"] in places}
    copies = copies or versions(old, mine)  # saved by a tool that drops the ids
    origins = versions(new, old)
    slots: list[list[Cell]] = [[]]  # what comes first, then what stands for each new cell
    slot_of = {}
    for j, cell in enumerate(new):
        i = origins.get(j)
        if i is not None and i in copies:
            slot_of[copies[i]] = len(slots)
            slots.append(corrected(old[i], mine[copies[i]], cell))
        elif i is None or text(old[i]) != text(cell):  # else the student deleted it
            slots.append([cell])

    untouched = {k for i, k in copies.items() if text(old[i]) == text(mine[k])}
    slot = 0
    for k, cell in enumerate(mine):
        slot = slot_of.get(k, slot)
        if k not in slot_of and k not in untouched:  # their own, or their work in a dropped cell
            slots[slot].append(cell | {"id": "own-" + digest(f"{k} {cell.get('id')}".encode())})
    return [cell for slot in slots for cell in slot]


def corrected(old: Cell, mine: Cell, new: Cell) -> list[Cell]:
    mine = mine | {"id": new["id"]}
    if text(new) in (text(old), text(mine)):
        return [mine]
    if text(mine) == text(old):
        return [new]
    with tempfile.TemporaryDirectory() as folder:
        for name, cell in {"mine": mine, "old": old, "new": new}.items():
            Path(folder, name).write_bytes(f"{text(cell)}\n".encode())
        both = run_git("merge-file", "--stdout", "mine", "old", "new", cwd=Path(folder))
    if not both.returncode:
        return [mine | {"source": both.stdout.removesuffix("\n").splitlines(keepends=True)}]
    shown = f"````python\n{text(new)}\n````" if new["cell_type"] == "code" else text(new)
    note = {"cell_type": "markdown", "id": f"note-{new['id']}", "metadata": {}}
    return [note | {"source": f"{NOTE}\n\n{shown}"}, mine]


def versions(these: list[Cell], those: list[Cell]) -> dict[int, int]:
    """For each of these cells, the one among those that it is a version of, if any."""
    a, b = ([(cell["cell_type"], text(cell)) for cell in cells] for cells in (these, those))
    runs = difflib.SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
    found = {i + step: j + step for i, j, size in runs for step in range(size)}
    likeness = [
        (difflib.SequenceMatcher(None, a[i][1].split(), b[j][1].split()).ratio(), -abs(i - j), i, j)
        for i in set(range(len(a))) - set(found)
        for j in set(range(len(b))) - set(found.values())
        if a[i][0] == b[j][0]
    ]
    for ratio, _, i, j in sorted(likeness, reverse=True):  # cells that were moved or corrected
        if ratio >= 0.5 and i not in found and j not in found.values():
            found[i] = j
    return found


def text(cell: Cell) -> str:
    return "".join(cell["source"])
