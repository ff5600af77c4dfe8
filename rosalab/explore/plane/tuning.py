"""An explorer of one learner: its boundary, and its errors as one parameter runs over its range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..._core.checks import Array
from ...analysis.sweeps import sweep, sweep_leave_one_out
from ...learners.classifier import decode, encode
from ...plot.curves import mark_value
from ...plot.panel import Panel
from ...plot.theme import GREY, RED
from ..controls import Button, Changes, Control, Settings, Slider
from ..shell import Place
from .explorer import BAYES_STYLE, Fit, PlaneExplorer, percent
from .listing import listing
from .scene import Scene
from .weights import draw_weights


@dataclass
class Curves:
    values: Array  # of the parameter
    train: Array
    test: Array  # leave-one-out, where the scene has no test set


@dataclass
class Tuning:
    scene: Scene
    fit: Fit
    curves: Curves
    train_error: float
    test_error: float
    weights: Array | None  # of each training point, in the prediction at the probe


class TuningExplorer(PlaneExplorer):
    """A subclass names its `parameter`, and gives `learner_controls` and `learner`."""

    parameter: ClassVar[str]
    axis_label: ClassVar[str]
    layout: Sequence[Sequence[str]] = [["sample", "population", "errors"]]
    widths: Sequence[float] | None = [1, 1, 0.82]

    def __init__(self, X: Any = None, y: Any = None, **settings: Any) -> None:
        super().__init__(X, y, **settings)
        if not self.source.has_test_set:
            self.layout = [[name for name in row if name != "population"] for row in self.layout]
            self.widths = [1, 1.2]

    def learner_controls(self, s: Settings, scene: Scene) -> Iterator[Control]:
        raise NotImplementedError

    def learner(self, s: Settings) -> Any:
        raise NotImplementedError

    def controls(self, s: Settings) -> Iterator[Control]:
        yield from super().controls(s)
        yield from self.learner_controls(s, self.scene(s))
        yield Button("tune", "Cross-validate", self._best_by_leave_one_out)

    def compute(self, s: Settings) -> Tuning:
        scene = self.scene(s)
        fit, curves = self.fit_now(s, scene), self.curves(s, scene)
        value = s[self.parameter]
        is_on_curve = (
            self.remembers("curves", self._curves_key(s, scene)) and value in curves.values
        )
        if scene.X_test is None or is_on_curve:
            test = float(np.interp(value, curves.values, curves.test))
        else:
            test = fit.test_error
        weights = fit.model.learners_[0].influence([s["probe"]])[0] if s["probe"] else None
        return Tuning(scene, fit, curves, fit.train_error, test, weights)

    def fit_now(self, s: Settings, scene: Scene) -> Fit:
        return self.fit(scene, self.learner(s))

    def curves_may_lag(self, scene: Scene) -> bool:
        """Whether the curves cost enough to wait until a drag has ended."""
        return True

    def curves(self, s: Settings, scene: Scene) -> Curves:
        def measure() -> Curves:
            classes, Y = encode(scene.y)
            queries = scene.X if scene.X_test is None else np.vstack([scene.X, scene.X_test])
            labels, n = decode(classes, self.sweep(s, scene, values, Y, queries)), len(Y)
            train = np.mean(labels[:, :n] != scene.y, axis=1)
            if scene.X_test is None:
                return Curves(np.array(values), train, self._left_out_errors(s, scene, values))
            return Curves(np.array(values), train, scene.test_error(labels[:, n:]))

        values = self._values(s, include_current=scene.X_test is None)
        key = self._curves_key(s, scene)
        return self.remember("curves", key, measure, self.curves_may_lag(scene))

    def sweep(self, s: Settings, scene: Scene, values: Any, Y: Array, queries: Array) -> Array:
        """The scores at the queries, for each value of the parameter."""
        return sweep(self.learner(s), self.parameter, values, scene.X, Y, queries)

    def leave_one_out(self, s: Settings, scene: Scene, values: Any, Y: Array) -> Array:
        """Each point's score from the others, for each value; NaN where that has no meaning."""
        return sweep_leave_one_out(self.learner(s), self.parameter, values, scene.X, Y)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Tuning) -> None:
        self.draw_sample(panels["sample"], result.scene, result.fit)
        if result.weights is not None:
            draw_weights(panels["sample"], result.scene.X, s["probe"], result.weights)
        if "population" in panels:
            self.draw_population(panels["population"], s, result.scene, result.fit)
        self.draw_errors(panels["errors"], s, result)

    def draw_errors(self, panel: Panel, s: Settings, result: Tuning) -> None:
        scene, curves, here = result.scene, result.curves, self.position(s[self.parameter])
        ticks = [0, 0.25, 0.5] if len(scene.classes) <= 2 else [0, 0.25, 0.5, 0.75, 1]
        panel.axes(
            "Errors",
            ylabel="",
            ylim=(-0.02, ticks[-1] + 0.06),
            yticks=ticks,
            yticklabels=[f"{tick:.0%}" for tick in ticks],
            **self.parameter_axis(),
        )
        shown = [("training error", GREY, curves.train, result.train_error)]
        if s["show_test"]:
            shown.append((self.test_name, RED, curves.test, result.test_error))
        if scene.truth and s["show_bayes"]:
            panel.hline(scene.truth.error, **BAYES_STYLE)
        panel.vline(here, linewidth=0.8)
        for label, colour, errors, now in shown:
            panel.line(self.position(curves.values), errors, color=colour, label=label)
            mark_value(panel, here, now, colour)

    def parameter_axis(self) -> Changes:
        values = self._values(self._settings, include_current=False)
        xlim = (self.position(values[0]) / 1.15, values[-1] * 1.15)
        return {"xlabel": self.axis_label, "xlim": xlim, "xscale": "log"}

    def position(self, value: Any) -> Any:
        """Where a value of the parameter lies on its axis."""
        return value

    def readout(self, s: Settings, result: Tuning) -> dict[str, str]:
        shown = self.error_readout(s, result.train_error, result.test_error)
        if s["show_test"]:
            shown[self.test_name] = percent(result.test_error)
        if s["probe"] and len(result.fit.classes) == 2:
            f = result.fit.model.decision_function([s["probe"]])[0]
            shown["f at ✕"] = f"{f:+.2f}".replace("-", "−")
        elif s["probe"]:
            shown["label at ✕"] = str(result.fit.model.predict([s["probe"]])[0])
        return shown

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel in self.maps:
            return super().clicked(s, panel, place)
        values = self._values(s, include_current=False)
        gaps = np.abs(np.log(self.position(np.array(values)) / place[0]))
        return {self.parameter: values[gaps.argmin()]}

    def code(self) -> str:
        """Python that fits this model to these points, and draws its boundary."""
        return listing(self._settings, self.scene(self._settings), self.learner(self._settings))

    def _values(self, s: Settings, include_current: bool) -> tuple[float, ...]:
        slider = self._controls[self.parameter]
        assert isinstance(slider, Slider)
        return tuple(sorted({*slider.values, *[s[self.parameter]] * include_current}))

    def _curves_key(self, s: Settings, scene: Scene) -> tuple[Any, ...]:
        values = self._values(s, include_current=scene.X_test is None)
        return scene, repr(self.learner(s | {self.parameter: values[-1]})), values

    def _left_out_errors(self, s: Settings, scene: Scene, values: Sequence[float]) -> Array:
        if len(scene.y) == 1:
            return np.full(len(values), np.nan)
        classes, Y = encode(scene.y)
        scores = self.leave_one_out(s, scene, values, Y)
        errors = np.mean(decode(classes, scores) != scene.y, axis=1)
        return np.where(np.isnan(scores).reshape(len(values), -1).any(axis=1), np.nan, errors)

    def _best_by_leave_one_out(self, s: Settings) -> Changes:
        values = self._values(s, include_current=False)
        errors = self._left_out_errors(s, self.scene(s), values)
        if np.isnan(errors).all():
            return {}
        best = np.flatnonzero(errors == np.nanmin(errors))
        return {self.parameter: values[best[len(best) // 2]]}  # the middle of a flat minimum
