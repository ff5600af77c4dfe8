"""An explorer on the page: its widgets, and what happens when they are used.

While a slider or a point moves, frames are quick drafts. When it rests, the canvas asks for one
sharp frame. Callbacks are synchronous, so the browser merges whatever arrives in the meantime.
"""

import base64
import traceback
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from .._core.threads import one_thread
from . import cells
from .canvas import Canvas
from .controls import Button, Changes, Hidden, Slider
from .stage import WIDTH
from .widgets import ControlWidget, button, close_all

if TYPE_CHECKING:
    from .shell import Explorer


class View:
    def __init__(self, explorer: "Explorer") -> None:
        self.explorer = explorer
        self.draft_width = self.sharp_width = WIDTH
        self._sharp_at = 0  # the width of the last frame, if it was sharp
        self._is_released = False  # a slider was let go, so its next value is its last
        self._gesture: tuple[float, Changes] = (0, {})  # the latest drag, and settings before it
        self._finished_gesture = 0.0

        self.canvas = Canvas(hint=explorer.hint)
        self.canvas.on_msg(lambda _, message, __: self._guarded(partial(self._receive, message)))
        self.canvas.observe(lambda change: self._guarded(partial(self._drag, change.new)), "drag")
        self.controls = {
            name: ControlWidget(control, partial(self._control_changed, name))
            for name, control in explorer._controls.items()
            if not isinstance(control, Hidden)
        }
        self.presets = {
            name: self._button(name, partial(explorer.preset, name), "preset")
            for name in explorer.presets
        }
        self.root = self._assemble()
        self.show_settings()
        if explorer.error is None:
            self.show_picture()
        else:
            self.show_error(explorer.error)

    def show_settings(self) -> None:
        settings = self.explorer.settings
        for name, widget in self.controls.items():
            widget.show(self.explorer._controls[name], settings.get(name))
        for name, preset in self.presets.items():
            preset.button_style = "primary" * (self.explorer._preset_settings[name] == settings)

    def show_picture(self) -> None:
        explorer, draft = self.explorer, self.explorer.moving
        width = self.draft_width if draft else self.sharp_width
        image = explorer._drawn_stage().frame(width, lossless=not draft)
        with one_thread():
            readout = explorer.readout(explorer.settings, explorer.result)
        self._sharp_at = 0 if draft else width
        self._send(image, draft=draft, readout=list(readout.items()))

    def show_error(self, error: Exception) -> None:
        """Keep the last picture, and say under it what went wrong."""
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
        message = message.removeprefix("NotImplementedError: ")  # unfinished work is no fault
        steps = traceback.extract_tb(error.__traceback__)
        in_cells = [step for step in steps if "ipykernel_" in step.filename and step.name[0] != "<"]
        if in_cells:
            message += f"\nIn {in_cells[-1].name}, line {in_cells[-1].lineno}: {in_cells[-1].line}"
        self._send(self.canvas.image, error=message)

    def displayed(self) -> dict[str, str]:
        """Note which cell shows this view, and give the picture for readers with no kernel."""
        cells.note_display(self)
        if self.explorer.error is not None:
            return {}
        is_ready = self._sharp_at == WIDTH
        image = self.canvas.image if is_ready else self.explorer._drawn_stage().frame(WIDTH, True)
        return {"image/png": base64.b64encode(image).decode()}

    def close(self) -> None:
        for widget in self.controls.values():
            if hasattr(widget, "link"):
                widget.link.close()
        close_all(self.root)
        self.explorer._release()

    def _send(self, image: bytes, **details: Any) -> None:
        with self.canvas.hold_sync():
            self.canvas.image = image
            self.canvas.frame = {"number": self.canvas.frame.get("number", 0) + 1, **details}

    def _assemble(self) -> w.Widget:
        explorer = self.explorer
        rows: dict[str, list[w.Widget]] = {"presets": [], "sliders": [], "tools": [], "more": []}
        rows["presets"] += self.presets.values()
        buttons_last = sorted(
            self.controls, key=lambda n: isinstance(explorer._controls[n], Button)
        )
        for name in buttons_last:
            control = explorer._controls[name]
            row = (
                "more" if control.folded else "sliders" if isinstance(control, Slider) else "tools"
            )
            rows[row] += self.controls[name].widgets
        rows["tools"].append(self._button("Reset", explorer.reset, "reset"))
        if rows["more"]:
            rows["tools"].append(self._button("More ▾", lambda: _fold(boxes["more"]), "fold"))
        boxes = {name: w.Box(row).add_class(f"rosalab-{name}") for name, row in rows.items()}
        boxes["more"].layout.display = "none"
        parts = [boxes["presets"], boxes["sliders"], self.canvas, boxes["tools"], boxes["more"]]
        root = w.VBox(parts).add_class("rosalab-explorer")
        return root.add_class("rosalab-projector") if explorer.projector else root

    def _button(self, label: str, action: Callable[[], None], kind: str) -> w.Button:
        return button(label, partial(self._guarded, action), f"rosalab-{kind}")

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            if error is not self.explorer.error:
                self.explorer.error = error
                self.show_error(error)
            raise

    def _control_changed(self, name: str, value: Any) -> None:
        control = self.explorer._controls[name]
        if isinstance(control, Button):
            self._guarded(partial(self.explorer.press, name))
        else:
            moving = isinstance(control, Slider) and not self._is_released
            self._is_released = False
            self._guarded(partial(self.explorer._change, {name: value}, moving))

    def _receive(self, message: dict[str, Any]) -> None:
        explorer = self.explorer
        if message["type"] == "release":
            self._is_released = True
        elif message["type"] == "rest":
            self._rest(message["width"], message["density"])
        elif message["type"] == "drop":
            self._drag(message, is_last=True)
        elif found := explorer._drawn_stage().locate(message["at"]):
            explorer._change(explorer.clicked(explorer.settings, *found), moving=True)
        else:
            self.show_picture()

    def _rest(self, width: float, density: float) -> None:
        self._is_released = False
        self.draft_width = min(max(round(width), 400), WIDTH)
        self.sharp_width = min(max(round(width * density), 400), 3 * WIDTH)
        if self.explorer.error is None and self._sharp_at != self.sharp_width:
            self.explorer._refresh()

    def _drag(self, drag: dict[str, Any], is_last: bool = False) -> None:
        if drag["id"] <= self._finished_gesture:  # a merged move that arrived after its drop
            return
        if is_last:
            self._finished_gesture = drag["id"]
        explorer, stage = self.explorer, self.explorer._drawn_stage()
        if self._gesture[0] != drag["id"]:
            self._gesture = (drag["id"], explorer.settings)
        changes: Changes = {}
        if start := stage.locate(drag["from"]):
            panel, end = stage.locate(drag["to"], panel=start[0]) or start
            changes = explorer.dragged(self._gesture[1], panel, start[1], end)
        explorer._change(changes, moving=not is_last)


def _fold(box: w.Box) -> None:
    box.layout.display = None if box.layout.display else "none"
