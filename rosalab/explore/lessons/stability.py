"""Fit against stability: the boundaries that k-NN draws from many samples of one problem."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..._core.checks import Array
from ..._numerics.neighbours import Neighbours
from ...plot.panel import Panel
from ...plot.regions import Field, draw_points, draw_regions
from ...plot.theme import INK
from ..controls import Control, Settings, Slider
from ..plane import BAYES_STYLE, draw_plane, percent
from ..plane.generated import Generated
from ..plane.scene import Scene
from ..shell import Explorer

_LARGEST_K, _GRID_SIZE = 49, 90


@dataclass
class Stability:
    scenes: list[Scene]
    fields: list[Field]
    train_error: float  # the mean over the samples
    test_error: float
    disagreement: float  # the chance that two samples' classifiers differ at a new point


class StabilityExplorer(Explorer):
    """k-NN on many samples at once: explore.stability(k=1, samples=12, n=100)."""

    name = "stability"
    layout = [["first", "second", "all"]]
    hint = "Every sample comes from the same problem. The numbers are averages over all of them."
    source = Generated(n=100, flip=0.1)

    def controls(self, s: Settings) -> Iterator[Control]:
        yield from self.source.controls()
        ks = range(1, min(s["n"], _LARGEST_K) + 1, 2)
        yield Slider("k", "neighbours k", ks, start=1, beyond="cap")
        yield Slider("samples", "samples", range(2, 21), start=12, folded=True)

    def compute(self, s: Settings) -> Stability:
        key = [s[name] for name in (*self.source.keys, "samples")]
        scenes, votes = self.remember("votes", key, lambda: self._votes(s), may_lag=True)
        k = min(s["k"], len(votes[0]))
        f = np.array([table[k - 1] for table in votes]) / k  # (samples, queries)
        on_grid, on_sample, on_test = np.split(f, np.cumsum([_GRID_SIZE**2, len(scenes[0].y)]), 1)
        grid = replace(scenes[0].grid, size=_GRID_SIZE)
        positive, count = (on_test > 0).sum(axis=0), len(scenes)
        return Stability(
            scenes,
            [Field(grid, scores) for scores in on_grid],
            float(np.mean((on_sample > 0) != [scene.y > 0 for scene in scenes])),
            float(scenes[0].test_error(on_test).mean()),
            float(np.mean(2 * positive * (count - positive)) / (count * (count - 1))),
        )

    def _votes(self, s: Settings) -> tuple[list[Scene], list[Array]]:
        """For each sample, the sum of the k nearest labels: a row for each k."""
        seeds = np.random.default_rng(s["seed"]).integers(2**32, size=(int(s["samples"]),))
        scenes, votes = [self.source.scene(s | {"seed": seed}) for seed in seeds], []
        for scene in scenes:
            assert scene.truth is not None
            queries = np.vstack(
                [replace(scene.grid, size=_GRID_SIZE).points, scene.X, scene.truth.X]
            )
            nearest = Neighbours(scene.X).nearest(queries, min(s["n"], _LARGEST_K))
            votes.append(np.cumsum(scene.y.astype(np.int8)[nearest.T], axis=0, dtype=np.int8))
        return scenes, votes

    def draw(self, panels: dict[str, Panel], s: Settings, result: Stability) -> None:
        for i, (name, title) in enumerate([("first", "One sample"), ("second", "Another sample")]):
            scene = result.scenes[i]
            draw_plane(panels[name], scene, title, is_first=i == 0)
            draw_regions(panels[name], result.fields[i], shaded=False)
            draw_points(panels[name], scene.X, scene.y, scene.class_names)
        assert scene.truth is not None
        overlay, curves = panels["all"], [c for field in result.fields for c in field.level()]
        draw_plane(overlay, scene, "All the boundaries", is_first=False)
        alpha = min(1, 1.4 / len(result.fields) ** 0.5)
        overlay.lines(curves, color=INK, alpha=alpha, linewidth=1.2, label="a sample's boundary")
        overlay.lines(scene.truth.boundary, zorder=3, label="Bayes (best possible)", **BAYES_STYLE)

    def readout(self, s: Settings, result: Stability) -> dict[str, str]:
        return {
            "training error": percent(result.train_error),
            "two samples disagree on": percent(result.disagreement),
            "test error": percent(result.test_error),
        }
