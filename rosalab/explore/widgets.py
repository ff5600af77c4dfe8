"""The ipywidgets widget for each kind of control."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from .controls import Button, Choice, Control, Slider, Toggle, number


def button(label: str, action: Callable[[], None], css_class: str) -> w.Button:
    widget = w.Button(description=label, tooltip=label).add_class(css_class)
    widget.on_click(lambda _: action())
    return widget


class ControlWidget:
    """Shows one control. `changed(value)` is called when the user, and not `show`, changes it."""

    def __init__(self, control: Control, changed: Callable[[Any], None]) -> None:
        self._is_showing = False
        self._offered: Any = None  # the values or options that the widget was last given
        self._steps: list[float] = []
        self.input: Any = _blank_widget(control).add_class(f"rosalab-control-{control.name}")
        self.input.description = control.label
        self.widgets = [self.input]
        if isinstance(control, Button):
            self.input.on_click(lambda _: changed(None))
        else:
            self.input.observe(
                lambda change: None if self._is_showing else changed(change.new), "value"
            )
        if isinstance(control, Slider) and control.play:
            self._add_player()

    def show(self, control: Control, value: Any) -> None:
        self._is_showing = True
        try:
            with self.input.hold_sync():
                self.input.layout.display = None if control.visible else "none"
                self.input.description = control.label
                if isinstance(control, Slider):
                    self._offer_steps(control, value)
                elif isinstance(control, Choice) and control.options != self._offered:
                    self._offer_options(control)
                if not isinstance(control, Button):
                    self.input.value = value
        finally:
            self._is_showing = False

    def _offer_steps(self, slider: Slider, value: float) -> None:
        # A slider steps through a list, so that it can show λ = 0, or any value, exactly.
        if tuple(slider.values) != self._offered or value not in self._steps:
            self._offered, self._steps = tuple(slider.values), sorted({*slider.values, value})
            self.input.options = [(number(step), step) for step in self._steps]
            if slider.play:
                self.player.max = len(self._steps) - 1

    def _offer_options(self, choice: Choice) -> None:
        self._offered = options = choice.options
        words = options if isinstance(options, Mapping) else {o: str(o) for o in options}
        self.input.options = [(shown, value) for value, shown in words.items()]

    def _add_player(self) -> None:
        def step() -> None:
            self.input.index = min(self.input.index + 1, len(self._steps) - 1)

        self.player = w.Play(interval=150, show_repeat=False).add_class("rosalab-play")
        # Linked in the browser, whose timer then drives the slider: the kernel needs none.
        self.link = w.jslink((self.input, "index"), (self.player, "value"))
        self.widgets += [self.player, button("Step", step, "rosalab-step")]


def _blank_widget(control: Control) -> w.Widget:
    if isinstance(control, Slider):
        return w.SelectionSlider(options=[""])
    if isinstance(control, Choice):
        return w.Dropdown()
    if isinstance(control, Toggle):
        return w.Checkbox(indent=False)
    return w.Button(tooltip=control.label)


def close_all(widget: w.Widget) -> None:
    """Close a widget and all that it owns. ipywidgets keeps each alive until then."""
    for part in (*getattr(widget, "children", ()), *(getattr(widget, n, None) for n in _PARTS)):
        if isinstance(part, w.Widget):
            close_all(part)
    widget.close()


_PARTS = ("layout", "style")
