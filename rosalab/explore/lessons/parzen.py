"""Parzen windows, from a width that sees one point to a width that sees them all."""

from collections.abc import Iterator

from ...learners.parzen import Parzen
from ..controls import Choice, Control, Settings, Slider, log_steps
from ..plane.scene import Scene
from ..plane.tuning import TuningExplorer


class ParzenExplorer(TuningExplorer):
    """Parzen windows in the plane: explore.parzen(sigma=0.3), or explore.parzen(X, y)."""

    name = "parzen"
    parameter, axis_label = "sigma", "width σ"

    def learner_controls(self, s: Settings, scene: Scene) -> Iterator[Control]:
        widths = log_steps(0.03 * scene.unit, 5 * scene.unit, 20)
        yield Slider("sigma", "width σ", widths, start=0.25 * scene.unit, beyond="allow")
        windows = {"gaussian": "Gaussian", "box": "box"}
        yield Choice("window", "window", windows, start="gaussian", folded=True)

    def learner(self, s: Settings) -> Parzen:
        return Parzen(s["sigma"], s["window"])
