"""Three learners on one data set. Each predicts a weighted sum of the labels, in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._core.checks import Array
from ...analysis.sweeps import sweep_leave_one_out
from ...learners.classifier import decode, encode
from ...learners.kernel_rls import KernelRLS
from ...learners.kernels import Gaussian
from ...learners.knn import KNN
from ...learners.parzen import Parzen
from ...plot.panel import Panel
from ..controls import Control, Settings, Slider, log_steps
from ..plane import Fit, PlaneExplorer, percent
from ..plane.listing import listing
from ..plane.scene import Scene
from ..plane.weights import draw_weights

_TITLES = {"knn": "k-NN", "parzen": "Parzen", "kernel_rls": "Kernel RLS"}
_MANY = 300  # beyond this many points, leave-one-out waits for the slider to rest


@dataclass
class Comparison:
    scene: Scene
    fits: dict[str, Fit]  # with no test set, a fit's test_error is by leave-one-out
    weights: dict[str, Array]  # of each training point, in the prediction at the probe

    @property
    def fit(self) -> Fit:
        """The last of the three, which `code` leaves in its variable `model`."""
        return self.fits["kernel_rls"]


class CompareExplorer(PlaneExplorer):
    """k-NN, Parzen windows and kernel RLS side by side: explore.compare(), or with your X, y.

    Parzen and kernel RLS use the same Gaussian, of width `sigma`.
    """

    name = "compare"
    layout = [list(_TITLES)]
    maps = tuple(_TITLES)
    starts = {"n": 60}
    hint = (
        "Click a place to see each point's weight there; red is negative. Drag a point to move it."
    )

    def controls(self, s: Settings) -> Iterator[Control]:
        yield from super().controls(s)
        scene = self.scene(s)
        widths = log_steps(0.03 * scene.unit, 5 * scene.unit, 20)
        yield Slider("sigma", "width σ", widths, start=0.32 * scene.unit, beyond="allow")
        yield Slider("lam", "regularization λ", log_steps(1e-8, 10, 6), start=0.01)
        ks = range(1, min(len(scene.y), 60) + 1)
        yield Slider("k", "neighbours k", ks, start=5, beyond="cap")

    def compute(self, s: Settings) -> Comparison:
        scene = self.scene(s)
        fits = {name: self._fit(name, scene, learner) for name, learner in _learners(s).items()}
        probed = fits.items() if s["probe"] else []
        weights = {name: fit.model.learners_[0].influence([s["probe"]])[0] for name, fit in probed}
        return Comparison(scene, fits, weights)

    def _fit(self, name: str, scene: Scene, learner: Any) -> Fit:
        def make() -> Fit:
            fit, n = self.fit(scene, learner), len(scene.y)
            can_leave_out = n > getattr(learner, "k", 1) and not (self.moving and n > _MANY)
            if scene.X_test is None and can_leave_out:
                classes, Y = encode(scene.y)
                parameter = {"knn": "k", "parzen": "sigma", "kernel_rls": "lam"}[name]
                f = sweep_leave_one_out(learner, parameter, [vars(learner)[parameter]], scene.X, Y)
                fit.test_error = float(np.mean(decode(classes, f[0]) != scene.y))
            return fit

        # A slider refits only its own learners. A draft is never kept for the picture at rest.
        key = (scene, repr(learner))
        is_draft = self.moving and not self.remembers(name, (key, False))
        return self.remember(name, (key, is_draft), make)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Comparison) -> None:
        for name, fit in result.fits.items():
            self.draw_sample(panels[name], result.scene, fit, _TITLES[name], name == "knn")
            self.draw_bayes(panels[name], s, result.scene)
            if result.weights:
                draw_weights(panels[name], result.scene.X, s["probe"], result.weights[name])

    def readout(self, s: Settings, result: Comparison) -> dict[str, str]:
        kind = "test" if self.source.has_test_set else "leave-one-out"
        shown: dict[str, str] = {}
        lead = f"{kind if s['show_test'] else 'training'} error of "
        for name, fit in result.fits.items():
            error = fit.test_error if s["show_test"] else fit.train_error
            shown[lead * (not shown) + _TITLES[name]] = percent(error)
        if result.scene.truth and s["show_bayes"]:
            shown["Bayes"] = percent(result.scene.truth.error)
        return shown

    def code(self) -> str:
        """Python that fits the three models to these points, and draws their boundaries."""
        s = self._settings
        return listing(s, self.scene(s), *_learners(s).values())


def _learners(s: Settings) -> dict[str, Any]:
    kernel_rls = KernelRLS(Gaussian(s["sigma"]), s["lam"])
    return {"knn": KNN(s["k"]), "parzen": Parzen(s["sigma"]), "kernel_rls": kernel_rls}
