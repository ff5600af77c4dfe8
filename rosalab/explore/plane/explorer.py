"""What the explorers of points in the plane share: data, editing by hand, and the maps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np

from ... import datasets
from ..._core.checks import Array, as_points
from ...learners.classifier import Classifier
from ...plot.boundary import class_scores, draw_field
from ...plot.panel import Panel
from ...plot.regions import Field, draw_points
from ...plot.theme import GREEN, shortened
from ..controls import Button, Changes, Choice, Control, Hidden, Settings, Style, Toggle
from ..settings import R
from ..shell import Explorer, Place
from .edits import Edits
from .generated import Generated
from .scene import MOST_POINTS, Scene
from .supplied import Supplied

BAYES_STYLE: dict[str, Any] = {"color": GREEN, "linestyle": (0, (3, 1.6)), "linewidth": 2}


class PlaneSettings(Settings):
    data: str  # this and the next four, for generated points
    n: int
    noise: float
    flip: float
    seed: int
    across: str  # this and the next two, for the user's own
    up: str
    standardize: bool
    edits: Edits
    tool: str
    probe: Place | None
    show_test: bool
    show_bayes: bool


P = TypeVar("P", bound=PlaneSettings)


@dataclass(eq=False)
class Fit:
    """A classifier fitted to a scene, and how it does there."""

    model: Any
    scene: Scene
    field: Field

    @property
    def classes(self) -> Array:
        """Those that the model has seen."""
        return np.unique(self.scene.y)

    @cached_property
    def train_error(self) -> float:
        return float(np.mean(self.model.predict(self.scene.X) != self.scene.y))

    @cached_property
    def test_error(self) -> float:
        """NaN if the scene has no test set."""
        X = self.scene.X_test
        return np.nan if X is None else float(self.scene.test_error(self.model.predict(X)))


class PlaneExplorer(Explorer[P, R]):
    """Takes your X and y, or a data set; with neither, it generates data."""

    starts: ClassVar[Changes] = {}  # for generated data, where it differs from the lecture's
    maps: ClassVar[tuple[str, ...]] = ("sample", "population")  # the panels that show the plane
    can_inspect = True
    most_points = MOST_POINTS  # of a larger data set, a fixed random part is shown
    grid_sizes = (128, 256)  # in motion, and at rest
    hint = "Drag a point to move it. Deeper colour is a clearer vote; grey is undecided."

    def __init__(self, X: Any = None, y: Any = None, **settings: Any) -> None:
        most, is_given = self.most_points, X is not None or y is not None
        self.source = Supplied(X, y, most) if is_given else Generated(most, **self.starts)
        self.hint = self.source.note + self.hint
        self._edits_set_aside: dict[tuple[Any, ...], Any] = {}
        super().__init__(**settings)

    @property
    def X(self) -> Array:
        """The training points, with your edits, in the data's own units."""
        return self.scene(self._settings).raw.copy()

    @property
    def y(self) -> Array:
        return self.scene(self._settings).y.copy()

    @property
    def test_name(self) -> str:
        return "test error" if self.source.has_test_set else "leave-one-out error"

    def save(self, path: str | Path) -> None:
        """Write X and y to a new CSV file, which `datasets.read` opens."""
        names = [self._settings.get("across", "x1"), self._settings.get("up", "x2")]
        datasets.write(path, self.X, self.y, names if names[0] != names[1] else None)

    def controls(self, s: Settings) -> Iterator[Control]:
        yield from self.source.controls()
        yield Hidden("edits", "", lambda edits: tuple(map(tuple, edits)), start=())
        names = self.scene(s).class_names.values()
        tools = {"inspect": "shows the weights"} if self.can_inspect else {"none": "does nothing"}
        tools |= {f"add {i}": f"adds {name}" for i, name in enumerate(names)}
        tools |= {"flip": "flips a label", "delete": "deletes a point"}
        yield Choice("tool", "a click", tools, start=next(iter(tools)))
        if self.can_inspect:
            yield Hidden("probe", "", _as_place)
        yield Toggle("show_test", self.test_name, start=True)
        if isinstance(self.source, Generated):
            yield Toggle("show_bayes", "Bayes", start=True)
        yield Button("undo", "Undo edit", lambda s: {"edits": s["edits"][:-1]}, folded=True)

    def scene(self, s: Settings) -> Scene:
        """The same object for as long as the data stay the same, so it serves as a key."""
        key = self._data_key(s)
        sample = self.remember("sample", key, lambda: self.source.scene(s))
        return self.remember("scene", (key, s["edits"]), lambda: sample.edited(s["edits"]))

    def fit(self, scene: Scene, learner: Any) -> Fit:
        """Fit a learner, as a classifier, and measure it."""
        model = Classifier(learner).fit(scene.X, scene.y)
        return self.measure(scene, model)

    def measure(self, scene: Scene, model: Any) -> Fit:
        grid = replace(scene.grid, size=self.grid_sizes[0 if self.moving else 1])
        return Fit(model, scene, Field(grid, class_scores(model, grid, np.unique(scene.y))[1]))

    def draw_sample(
        self, panel: Panel, scene: Scene, fit: Fit, title: str = "", is_first: bool = True
    ) -> None:
        draw_plane(panel, scene, title or "Training points", is_first)
        draw_field(panel, fit.field, fit.classes, scene.classes)
        draw_points(panel, scene.X, scene.y, scene.class_names)

    def draw_population(self, panel: Panel, s: Settings, scene: Scene, fit: Fit) -> None:
        assert scene.X_test is not None and scene.y_test is not None
        draw_plane(panel, scene, "The population" if scene.truth else "Test points", False)
        draw_field(panel, fit.field, fit.classes, scene.classes, shaded=False)
        draw_points(panel, scene.X_test[:900], scene.y_test[:900], scene.class_names, faint=True)
        self.draw_bayes(panel, s, scene)

    def draw_bayes(self, panel: Panel, s: Settings, scene: Scene) -> None:
        if scene.truth and s["show_bayes"]:
            panel.lines(
                scene.truth.boundary, zorder=2.5, label="Bayes (best possible)", **BAYES_STYLE
            )

    def error_readout(self, s: Settings, train: float, test: float) -> dict[str, str]:
        shown, truth = {"training error": percent(train)}, self.scene(s).truth
        if s["show_test"] and self.source.has_test_set:
            shown["test error"] = percent(test)
        if truth and s["show_bayes"]:
            shown["Bayes error"] = percent(truth.error)
        return shown

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel not in self.maps:
            return {}
        scene, (tool, _, label) = self.scene(s), s["tool"].partition(" ")
        if tool == "inspect":  # a second click on the same place clears it
            again = s["probe"] and scene.row_near(np.array([s["probe"]]), place) is not None
            return {"probe": None if again else place}
        if tool == "add":
            return {"edits": (*s["edits"], ("add", *scene.in_raw_units(place), int(label)))}
        row = scene.row_near(scene.X, place)
        if row is None or tool == "none" or tool == "delete" and len(scene.y) == 1:
            return {}
        return {"edits": (*s["edits"], (tool, row))}

    def dragged(self, s: Settings, panel: str, start: Place, end: Place) -> Changes:
        if panel not in self.maps:
            return {}
        scene = self.scene(s)
        row = scene.row_near(scene.X, start) if panel != "population" else None
        if row is None:
            return {"probe": end} if s["tool"] == "inspect" else {}
        return {"edits": (*s["edits"], ("move", row, *scene.in_raw_units(end)))}

    def _leading_arguments(self) -> list[str]:
        return self.source.arguments

    def _data_key(self, s: Settings) -> tuple[Any, ...]:
        return tuple(repr(s[name]) for name in self.source.keys)

    def _change(self, changes: Changes, moving: bool = False) -> None:
        # Edits belong to one sample. They wait for it, and return when it does.
        old, new = self._data_key(self._settings), self._data_key(self._settings | changes)
        if old != new:
            self._edits_set_aside.pop(old, None)
            if self._settings["edits"]:
                self._edits_set_aside[old] = self._settings["edits"]
            changes = {"edits": self._edits_set_aside.get(new, ())} | changes
        super()._change(changes, moving)


def draw_plane(panel: Panel, scene: Scene, title: str, is_first: bool = True) -> None:
    """The axes of a map. Maps in a row share the first one's vertical axis."""
    grid = scene.grid
    more: Style = {"aspect": "equal" if grid.is_square else "auto"}
    if not is_first:
        more["yticks"] = []
    across, up = (shortened(name, 34) for name in scene.names)
    panel.axes(title, across, up * is_first, grid.xlim, grid.ylim, **more)


def percent(fraction: float) -> str:
    return "–" if np.isnan(fraction) else f"{fraction:.1%}"


def _as_place(place: Any) -> Place | None:
    if place is not None and np.shape(place) != (2,):
        raise ValueError(f"probe must be a place (x1, x2) or None, but it is {place!r}.")
    return None if place is None else tuple(as_points([place], "probe")[0].tolist())
