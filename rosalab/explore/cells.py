"""Close a view once every cell that showed it has been run again, so reruns use no more memory."""

from typing import Protocol

from IPython.core.getipython import get_ipython


class _View(Protocol):
    def close(self) -> None: ...


_shown: dict[str, tuple[str, list[_View]]] = {}  # by cell: its latest run, and the views shown


def note_display(view: _View) -> None:
    shell = get_ipython()
    if not hasattr(shell, "kernel"):
        return
    request = shell.get_parent()  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    last_run, views = _shown.get(cell, (run, []))
    _shown[cell] = (run, [*views, view] if run == last_run else [view])
    for old in set(views):
        if not any(old in still_shown for _, still_shown in _shown.values()):
            old.close()
