"""The one shell that every explorer runs in: settings → compute → draw → a frame on the page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from ipywidgets import Widget
from matplotlib.figure import Figure

from .._core.checks import one_of
from .._core.threads import one_thread
from ..plot.panel import Panel
from .controls import Button, Control
from .listing import call_listing
from .own_data import refuse_data
from .settings import Changes, R, S, Typed
from .stage import Stage
from .view import View

T = TypeVar("T")
Place = tuple[float, float]


class Explorer(Typed[S, R]):
    """A picture with controls. A subclass writes `controls`, `compute` and `draw`.

    Keyword arguments set starting values. `presets` maps names to settings, and gives each a
    button. `projector` enlarges the type.
    """

    name: ClassVar[str] = ""  # in rosalab.explore
    layout: Sequence[Sequence[str]] = [["main"]]  # panel names, as in matplotlib's subplot_mosaic
    widths: Sequence[float] | None = None  # of the layout's columns
    hint = ""  # one line under the picture

    def __init__(
        self,
        *data: Any,
        presets: Mapping[str, Changes] | None = None,
        projector: bool = False,
        **settings: Any,
    ) -> None:
        refuse_data(self.name, data, settings)
        self.presets, self.projector = dict(presets or {}), projector
        self.error: Exception | None = None  # why the last change could not be drawn
        self.moving = False  # whether a slider or a point is in motion, so a draft will do
        self._memory: dict[str, tuple[Any, Any]] = {}
        self._stage: Stage | None = None
        self._view: View | None = None
        self._result: Any = None
        self._is_drawn = False
        self._start = settings
        self._preset_settings = {
            name: self._resolve(settings | preset)[1] for name, preset in self.presets.items()
        }
        self._controls, self._settings = self._resolve(settings)
        self._refresh()

    # What a subclass writes.

    def controls(self, s: S) -> Iterable[Control]:
        """The controls. If you `yield` them, `s` holds the values of those yielded so far."""
        raise NotImplementedError

    def compute(self, s: S) -> R:
        """The arrays and numbers to show. The same settings must give the same result."""
        raise NotImplementedError

    def draw(self, panels: dict[str, Panel], s: S, result: R) -> None:
        raise NotImplementedError

    def readout(self, s: S, result: R) -> dict[str, str]:
        """Named numbers to print under the picture."""
        return {}

    def clicked(self, s: S, panel: str, place: Place) -> Changes:
        """The settings that a click changes."""
        return {}

    def dragged(self, s: S, panel: str, start: Place, end: Place) -> Changes:
        """The settings that a drag changes; `s` is as it was when the drag began."""
        return {}

    def remember(self, name: str, key: Any, make: Callable[[], T], may_lag: bool = False) -> T:
        """make(), kept until `key` changes. With `may_lag`, kept until the motion stops too."""
        if not self.remembers(name, key) and not (may_lag and self.moving and name in self._memory):
            self._memory.pop(name, None)  # so that the old and the new are never both in memory
            self._memory[name] = (key, make())
        return self._memory[name][1]

    def remembers(self, name: str, key: Any) -> bool:
        return name in self._memory and self._memory[name][0] == key

    # What a user calls.

    @property
    def settings(self) -> Changes:
        return dict(self._settings)

    def set(self, **changes: Any) -> None:
        """Move controls, as in e.set(k=7)."""
        self._change(changes)

    def press(self, button: str) -> None:
        """Press a button, by its name, as in e.press("new_sample")."""
        buttons = {name: c for name, c in self._controls.items() if isinstance(c, Button)}
        self.moving = False  # a button must not act on results that lag
        with one_thread():
            changes = buttons[one_of("button", button, buttons)].changes(self._typed(self.settings))
        self._change(changes)

    def preset(self, name: str) -> None:
        self._apply(self._start | self.presets[one_of("preset", name, self.presets)])

    def reset(self) -> None:
        self._apply(self._start)

    @property
    def result(self) -> R:
        """The numbers behind the picture."""
        if self._result is None:
            with one_thread():
                self._result = self.compute(self._typed(self.settings))
        return self._result

    @property
    def figure(self) -> Figure:
        """The matplotlib figure, as in e.figure.savefig("picture.pdf")."""
        return self._drawn_stage().figure

    @property
    def widget(self) -> Widget:
        """The controls and the picture, for a layout of your own."""
        if self._view is None:
            self._view = View(self)
        return self._view.root

    def code(self) -> str:
        """Python that makes this picture again."""
        maker = f"explore.{self.name}" if "name" in vars(type(self)) else type(self).__name__
        return call_listing(maker, self._leading_arguments(), self._settings)

    def __repr__(self) -> str:
        shown = [] if self.error else self.readout(self._typed(self.settings), self.result).items()
        return " · ".join(f"{label} {value}" for label, value in shown) or type(self).__name__

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        bundle = {**self.widget._repr_mimebundle_(), "text/plain": repr(self)}
        assert self._view is not None
        return bundle | self._view.displayed()

    # The wiring.

    def _leading_arguments(self) -> list[str]:
        return []

    def _resolve(self, wanted: Changes) -> tuple[dict[str, Control], S]:
        controls: dict[str, Control] = {}
        settings = self._typed({})
        with one_thread():
            for control in self.controls(settings):
                controls[control.name] = control.reaching([self._start, *self.presets.values()])
                if not isinstance(control, Button):
                    settings[control.name] = control.accept(wanted.get(control.name, control.start))
        for name in wanted:
            one_of("a setting's name", name, settings)
        return controls, settings

    def _change(self, changes: Changes, moving: bool = False) -> None:
        self._apply(self._settings | changes, moving)

    def _apply(self, wanted: Changes, moving: bool = False) -> None:
        self._controls, self._settings = self._resolve(wanted)
        self._refresh(moving)

    def _refresh(self, moving: bool = False) -> None:
        self.moving, self.error, self._result, self._is_drawn = moving, None, None, False
        try:
            if self._view is not None:
                self._view.show_settings()
                self._view.show_picture()
            else:
                _ = self.result
        except Exception as error:
            self.error = error
            if self._view is not None:
                self._view.show_error(error)
            raise

    def _drawn_stage(self) -> Stage:
        if self._stage is None:
            self._stage = Stage(self.layout, self.widths, font_size=15 if self.projector else 12.5)
        if not self._is_drawn:
            result = self.result
            with one_thread(), self._stage.drawing() as panels:
                self.draw(panels, self._typed(self.settings), result)
            self._is_drawn = True
        return self._stage

    def _release(self) -> None:
        """Give back all that can be made again. IPython's output history keeps the rest alive."""
        if self._stage is not None:
            self._stage.figure.clear()
        self._memory, self._stage, self._view, self._result = {}, None, None, None
        self._is_drawn = self.moving = False
