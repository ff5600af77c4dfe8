"""Why least squares is unstable, and how λ cures it: as a filter on the eigenvalues of XᵀX/n.

Along an eigenvector with eigenvalue s, RLS keeps the share s / (s + λ) of the least-squares w.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..._core.checks import Array
from ..._numerics.svd import SVD
from ...plot.curves import as_curves, mark_value
from ...plot.panel import Panel
from ...plot.theme import GREY, PURPLE, RED, tint
from ..controls import (
    Changes,
    Control,
    Settings,
    Slider,
    Style,
    log_steps,
    nearest_step,
    seed_controls,
    steps,
)
from ..plane import BAYES_STYLE
from ..shell import Explorer, Place

LAMS = log_steps(1e-6, 100, 6)
FEATURES = np.arange(1, 21)
TRUE_W = np.sin(2 * np.pi * (FEATURES - 0.5) / len(FEATURES))


@dataclass
class Sample:
    X: Array  # (n, d)
    Y: Array  # (n, draws): the labels, and then the same with fresh noise
    covariance: Array  # of the features, in the population
    svd: SVD

    def weights(self, lam: float) -> Array:
        return self.svd.solve(len(self.X) * lam, self.Y)[0].T  # (draws, d)

    def errors(self, lam: float, noise: float) -> tuple[float, float]:
        """The mean squared error on the training points, and exactly on the population."""
        w = self.weights(lam)[0]
        train = np.mean((self.X @ w - self.Y[:, 0]) ** 2)
        return float(train), float((w - TRUE_W) @ self.covariance @ (w - TRUE_W) + noise**2)


@dataclass
class Filtered:
    sample: Sample
    eigenvalues: Array  # those above 0
    w: Array
    others: Array  # (draws − 1, d)
    train_error: float
    test_error: float
    curves: Array  # (λ, 2): both errors


class SpectrumExplorer(Explorer):
    """Linear RLS on 20 features that resemble their neighbours: explore.spectrum(lam=1e-6).

    `correlation` is that between one feature and the next. The labels are y = w·x + noise.
    """

    name = "spectrum"
    layout = [["filter", "weights", "errors"]]
    widths = [1, 1.15, 0.9]
    hint = "Directions to the left of λ are damped; those to its right pass. Click to move λ."

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Slider("lam", "regularization λ", LAMS, start=1e-3)
        alike = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999)
        yield Slider("correlation", "correlation", alike, start=0.99)
        yield Slider("n", "points n", (5, 10, 15, 20, 25, 30, 50, 100, 300), start=30, folded=True)
        yield Slider("noise", "noise", steps(0.2, 2, 0.1), start=0.5, folded=True)
        yield from seed_controls()

    def compute(self, s: Settings) -> Filtered:
        def prepare() -> tuple[Sample, Array]:
            rng = np.random.default_rng(s["seed"])
            covariance = s["correlation"] ** np.abs(FEATURES[:, None] - FEATURES)
            X = rng.normal(size=(s["n"], len(FEATURES))) @ np.linalg.cholesky(covariance).T
            Y = (X @ TRUE_W)[:, None] + s["noise"] * rng.normal(size=(s["n"], 11))
            sample = Sample(X, Y, covariance, SVD.of(X, intercept=False))
            return sample, np.array([sample.errors(lam, s["noise"]) for lam in LAMS])

        sample, curves = self.remember("sample", s | {"lam": None}, prepare)
        w, errors = sample.weights(s["lam"]), sample.errors(s["lam"], s["noise"])
        return Filtered(sample, sample.svd.s**2 / s["n"], w[0], w[1:], *errors, curves)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Filtered) -> None:
        lam, eigenvalues, span = s["lam"], result.eigenvalues, (LAMS[0] / 1.5, LAMS[-1] * 1.5)
        axis: Style = {"xscale": "log", "xticks": [1e-6, 1e-4, 0.01, 1, 100]}
        axis["xticklabels"] = ["10⁻⁶", "10⁻⁴", "0.01", "1", "100"]

        panel, along = panels["filter"], np.geomspace(*span, 120)
        panel.axes("Filter s/(s + λ)", "eigenvalue s", "share kept", span, (-0.04, 1.04), **axis)
        panel.band([span[0], lam], -1, 2, facecolor=GREY, alpha=0.12)
        panel.vline(lam, linewidth=0.8)
        panel.line(along, along / (along + lam), color=GREY, linewidth=1.2)
        kept = np.c_[eigenvalues, eigenvalues / (eigenvalues + lam)]
        panel.points(kept, markersize=7, markeredgecolor="white", label="eigenvalues of XᵀX/n")

        panel = panels["weights"]
        panel.axes("Weights w", "feature", "", (0.5, 20.5), (-5, 5), xticks=[1, 5, 10, 15, 20])
        others = as_curves(FEATURES, result.others)
        panel.line(FEATURES, result.w, label="learnt w")
        panel.lines(others, color=tint(PURPLE, 0.45), linewidth=1, zorder=1, label="other noise")
        panel.line(FEATURES, TRUE_W, zorder=3, label="truth", **BAYES_STYLE)

        panel = panels["errors"]
        panel.axes("Squared error", "regularization λ", "", span, (0.01, 40), yscale="log", **axis)
        panel.hline(s["noise"] ** 2, **BAYES_STYLE)
        panel.vline(lam, linewidth=0.8)
        marks = [
            ("training error", GREY, result.train_error),
            ("test error", RED, result.test_error),
        ]
        for curve, (label, colour, now) in zip(result.curves.T, marks, strict=True):
            panel.line(LAMS, curve, color=colour, label=label)
            mark_value(panel, lam, now, colour)

    def readout(self, s: Settings, result: Filtered) -> dict[str, str]:
        eigenvalues, lam = result.eigenvalues, s["lam"]
        smallest = eigenvalues[-1] if len(eigenvalues) == len(FEATURES) else 0
        return {
            "condition number": f"{(eigenvalues[0] + lam) / (smallest + lam):,.0f}",
            "degrees of freedom": f"{result.sample.svd.degrees_of_freedom(s['n'] * lam):.1f}",
            "‖w‖": f"{np.linalg.norm(result.w):.2f}",
            "test error": f"{result.test_error:.2f}",
        }

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel == "weights":
            return {}
        return {"lam": nearest_step(LAMS, place[0])}
