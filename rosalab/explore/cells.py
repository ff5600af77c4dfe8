"""Close a view once every cell that showed it has been run again, so reruns use no more memory."""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class _View(Protocol):
    root: Any

    def close(self) -> None: ...


_WIDGET = "application/vnd.jupyter.widget-view+json"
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
            _forget_picture(shell, old.root.model_id)
            old.close()


def _forget_picture(shell: Any, model_id: str) -> None:
    """IPython 9 keeps a copy of every output, even of those that a rerun has replaced."""
    for outputs in getattr(shell.history_manager, "outputs", {}).values():
        for bundle in (output.bundle for output in outputs):
            if bundle.get(_WIDGET, {}).get("model_id") == model_id:
                bundle.pop("image/png", None)
