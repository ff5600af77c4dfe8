"""PCA keeps the variance. For digits that is what matters; for two long classes it is not."""

from collections.abc import Iterator, Sequence

from ...plot.curves import mark_value
from ...plot.panel import Panel
from ...plot.theme import INK, RED
from ..controls import Choice, Control, Settings, Slider, seed_controls
from ..plane import percent
from ..shell import Explorer
from .parts.pca_digits import Digits, Rebuilt, draw_digits
from .parts.pca_stripes import STRETCHES, Projected, draw_stripes, project, stripe_curves


class PCAExplorer(Explorer):
    """explore.pca(n_components=10) rebuilds digits from a few numbers each.

    explore.pca(data="stripes", stretch=3) shows two classes that the first component mixes up.
    """

    name = "pca"
    layout = [["data", "components", "curves"]]
    widths = [1.4, 0.95, 0.9]
    hint = "PCA never sees the labels. The test error is that of linear RLS on what PCA keeps."

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Choice("data", "data", {"digits": "digits", "stripes": "two stripes"}, start="digits")
        is_digits = s["data"] == "digits"
        yield Slider("n_components", "components", range(1, 65), start=6, visible=is_digits)
        yield Slider("stretch", "stretch", STRETCHES, start=2.0, visible=not is_digits)
        yield from seed_controls()

    def compute(self, s: Settings) -> Rebuilt | Projected:
        if s["data"] == "digits":
            return self.remember("digits", None, Digits).rebuild(s["n_components"], s["seed"])
        curves = self.remember("curves", s["seed"], lambda: stripe_curves(s["seed"]))
        return project(s["stretch"], s["seed"], curves)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Rebuilt | Projected) -> None:
        panel = panels["curves"]
        values: Sequence[float]
        if isinstance(result, Rebuilt):
            draw_digits(panels["data"], panels["components"], result)
            here, values, xlabel = s["n_components"], range(1, 65), "components"
        else:
            draw_stripes(panels["data"], panels["components"], result)
            here, values, xlabel = s["stretch"], STRETCHES, "stretch"
        ticks = {"yticks": [0, 0.5, 1], "yticklabels": ["0%", "50%", "100%"]}
        xlim = (0, 1.03 * values[-1])
        panel.axes("Kept, and lost", xlabel, "", xlim, (-0.03, 1.03), **ticks)
        panel.vline(here, linewidth=0.8)
        for label, colour, curve, now in [
            ("variance kept", INK, result.curves[0], result.variance_kept),
            ("test error", RED, result.curves[1], result.test_error),
        ]:
            panel.line(values, curve, color=colour, label=label)
            mark_value(panel, here, now, colour)

    def readout(self, s: Settings, result: Rebuilt | Projected) -> dict[str, str]:
        return {
            "numbers kept": f"{s['n_components']} of 64" if s["data"] == "digits" else "1 of 2",
            "variance kept": percent(result.variance_kept),
            "test error": percent(result.test_error),
        }
