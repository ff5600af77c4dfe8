"""Choosing k without knowing the truth: the splits, their error curves, and the true error."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..._core.checks import Array
from ..._core.memory import in_blocks
from ...analysis.sweeps import sweep
from ...learners.classifier import Classifier, encode
from ...learners.knn import KNN
from ...plot.boundary import draw_field
from ...plot.curves import as_curves, mark_value
from ...plot.panel import Panel
from ...plot.regions import Field, draw_points
from ...plot.theme import PURPLE, RED, tint
from ..controls import Button, Changes, Control, Settings, Slider, Style
from ..plane import BAYES_STYLE, PlaneExplorer, draw_plane, percent
from ..plane.scene import Scene
from ..shell import Place
from .parts.folds import FOLD_SETTINGS, Folds, draw_folds, fold_controls
from .parts.validation_curves import Curves, measure_curves, odd_ks

_TUCKED_AWAY = ("tool", "show_bayes")


@dataclass
class Validation:
    scene: Scene
    folds: Folds
    curves: Curves
    held_out: Array  # the rows that the split on show validates on
    wrong: Array  # those of them that its fit gets wrong
    field: Field
    classes: Array  # in its training part
    validation_error: float  # the mean over all splits, at the slider's k
    test_error: float


class CrossValidationExplorer(PlaneExplorer):
    """Choose k for k-NN from the data alone: explore.cross_validation(method="v_fold", folds=5).

    `method` is "hold_out", "repeated", "v_fold" or "loo". It takes your own X and y too.
    """

    name = "cross_validation"
    layout = [["folds", "sample", "errors"]]
    widths = [0.55, 1, 1.1]
    starts = {"n": 100, "noise": 0.24, "flip": 0.1, "seed": 3}
    maps, can_inspect = ("sample",), False
    hint = "Click a row on the left to see that split. Large points are held out from its fit."

    def controls(self, s: Settings) -> Iterator[Control]:
        yield from fold_controls(s)
        for control in super().controls(s):
            yield replace(control, folded=True) if control.name in _TUCKED_AWAY else control
        folds = self._folds(s)
        yield Slider("k", "neighbours k", odd_ks(folds), start=1, beyond="cap")
        splits = range(1, len(folds.held_out) + 1)
        yield Slider("split", "split", splits, start=1, beyond="cap", visible=len(splits) > 1)
        yield Button("tune", "Choose k", lambda s: {"k": self._curves(s, may_lag=False).best_k})

    def compute(self, s: Settings) -> Validation:
        scene, folds, curves, k = self.scene(s), self._folds(s), self._curves(s), s["k"]
        held_out = folds.held_out[s["split"] - 1]
        X, y = np.delete(scene.X, held_out, axis=0), np.delete(scene.y, held_out)
        model = Classifier(KNN(k)).fit(X, y)
        wrong = held_out[(model.predict(scene.X) != scene.y)[held_out]]
        errors = (float(np.interp(k, curves.ks, e)) for e in (curves.validation, curves.test))
        field = self._field(s, X, y)
        return Validation(scene, folds, curves, held_out, wrong, field, model.classes_, *errors)

    def _folds(self, s: Settings) -> Folds:
        y, chosen = self.scene(s).y, [s[name] for name in FOLD_SETTINGS]
        return self.remember("folds", (y.tolist(), chosen), lambda: Folds.of(s, y))

    def _curves(self, s: Settings, may_lag: bool = True) -> Curves:
        scene, folds = self.scene(s), self._folds(s)
        ks = sorted({*odd_ks(folds), s["k"]})
        return self.remember(
            "curves", (scene, folds, ks), lambda: measure_curves(scene, folds, ks), may_lag
        )

    def _field(self, s: Settings, X: Array, y: Array) -> Field:
        scene, folds, Y = self.scene(s), self._folds(s), encode(y)[1]
        ks = sorted({*odd_ks(folds), s["k"]})
        key, grid = (scene, folds, s["split"], ks), replace(scene.grid, size=150)
        if self.moving and not self.remembers("votes", key):
            grid = replace(grid, size=70)
            return Field(grid, KNN(s["k"]).fit(X, Y).predict(grid.points))

        def votes(block: Array) -> Array:  # one sort of the neighbours gives every k
            return sweep(KNN(), "k", ks, X, Y, block).swapaxes(0, 1).astype(np.float16)

        table = self.remember("votes", key, lambda: in_blocks(votes, grid.points, 4 * Y.size))
        return Field(grid, table[:, ks.index(s["k"])].astype(float))

    def draw(self, panels: dict[str, Panel], s: Settings, result: Validation) -> None:
        draw_folds(panels["folds"], result.folds, s["split"])
        panel, scene, rows = panels["sample"], result.scene, result.held_out
        draw_plane(panel, scene, "One split")
        draw_field(panel, result.field, result.classes, scene.classes, shaded=False)
        draw_points(panel, scene.X, scene.y, scene.class_names, faint=True)
        draw_points(panel, scene.X[rows], scene.y[rows], scene.class_names)
        ring: Style = {"markerfacecolor": "none", "markersize": 15, "markeredgewidth": 1.5}
        panel.points(scene.X[result.wrong], label="wrong", **ring)
        self._draw_errors(panels["errors"], s, result)

    def _draw_errors(self, panel: Panel, s: Settings, result: Validation) -> None:
        scene, curves, last = result.scene, result.curves, odd_ks(result.folds)[-1]
        ks = [k for k in (1, 3, 10, 30) if k <= last]
        errors = (
            [0, 0.1, 0.2, 0.3, 0.4, 0.5] if len(scene.classes) <= 2 else [0, 0.25, 0.5, 0.75, 1]
        )
        axis: Style = {"xscale": "log", "xticks": ks, "xticklabels": list(map(str, ks))}
        axis |= {"yticks": errors, "yticklabels": [f"{error:.0%}" for error in errors]}
        limits = (0.88, 1.14 * last), (-0.015, errors[-1] + 0.03)
        panel.axes("Errors", "neighbours k", "", *limits, **axis)
        panel.vline(s["k"], linewidth=0.8)
        if result.folds.splits is not None:  # a single left-out point is only right or wrong
            each = as_curves(curves.ks, curves.by_split)
            panel.lines(each, color=tint(PURPLE, 0.3), linewidth=1, label="each split")
        shown = [("validation error", PURPLE, curves.validation, result.validation_error)]
        if s["show_test"] and scene.X_test is not None:
            shown.append(("test error", RED, curves.test, result.test_error))
        for label, colour, curve, now in shown:
            panel.line(curves.ks, curve, color=colour, linewidth=2.5, label=label)
            mark_value(panel, s["k"], now, colour)
        best = curves.best_k, curves.validation.min()
        panel.points(best, marker="*", markersize=13, markeredgewidth=0, zorder=6, label="best")
        if scene.truth and s["show_bayes"]:
            panel.hline(scene.truth.error, label="Bayes", **BAYES_STYLE)

    def readout(self, s: Settings, result: Validation) -> dict[str, str]:
        shown = {
            "this split": f"{len(result.wrong)} of {len(result.held_out)} wrong",
            "mean validation error": percent(result.validation_error),
        }
        if s["show_test"] and result.scene.X_test is not None:
            shown["test error"] = percent(result.test_error)
        return shown | {"★ best k": str(result.curves.best_k)}

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel == "folds":
            return {"split": max(1, round(place[1]))}
        if panel == "errors":
            return {"k": min(odd_ks(self._folds(s)), key=lambda k: abs(k - place[0]))}
        return super().clicked(s, panel, place)
