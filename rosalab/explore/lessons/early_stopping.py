"""Early stopping: the number of steps does the work of 1/λ."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..._core.checks import Array
from ..._numerics.descent import METHODS
from ..._numerics.spectrum import Spectrum
from ...datasets.regression import Sine
from ...learners.kernels import Gaussian
from ...plot.curves import mark_value
from ...plot.panel import Panel
from ...plot.theme import GREY, INK, PURPLE, RED, tint
from ..controls import (
    Changes,
    Choice,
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

STEPS = tuple(sorted({round(t) for t in log_steps(1, 10_000, 15)}))
_WORDS = {"gradient": "gradient", "accelerated": "accelerated", "conjugate": "conjugate gradient"}
_DASHES = {"gradient": "-", "accelerated": "--", "conjugate": ":"}
_GRID = Sine().grid(300)
_TIKHONOV = {"color": PURPLE, "linewidth": 1.5, "label": "Tikhonov, λ = 1/t"}


@dataclass
class Run:
    """One method's progress, with a row for each number of steps in `t`."""

    t: Array
    c: Array
    train: Array
    test: Array


@dataclass
class Stopped:
    X: Array
    y: Array
    runs: dict[str, Run]  # by method
    f: Array  # on the grid
    tikhonov: Array  # kernel RLS with λ = 1/t, on the grid
    eigenvalues: Array  # of K/n
    fitted: Array  # the share of y along each eigenvector that f has taken up
    train_error: float
    test_error: float


class EarlyStoppingExplorer(Explorer):
    """Descend the training error and stop: explore.early_stopping(steps=30, method="gradient").

    The other methods are "accelerated" and "conjugate". Errors are mean squared errors.
    """

    name = "early_stopping"
    layout = [["fit", "errors", "filter"]]
    widths = [1.25, 1.1, 0.8]
    hint = "★ is where each method should stop. Click the errors to set t."

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Slider("steps", "steps t", STEPS, start=3, play=True)
        yield Choice("method", "method", _WORDS, start="gradient")
        yield Slider("sigma", "width σ", log_steps(0.01, 0.5), start=0.04, folded=True)
        yield Slider("n", "points n", (10, 20, 30, 40, 60, 100), start=40, folded=True)
        yield Slider("noise", "noise", steps(0, 0.6, 0.05), start=0.4, folded=True)
        yield from seed_controls()

    def compute(self, s: Settings) -> Stopped:
        problem, kernel, n = Sine(s["noise"]), Gaussian(s["sigma"]), s["n"]
        X, y = problem.sample(n, s["seed"])
        K, on_grid = kernel(X, X), kernel(_GRID, X)
        kept = sorted({*STEPS, s["steps"]})

        def run(method: str, kept: list[int]) -> Run:
            c = _iterates(method, K, y, kept)
            train = np.mean((c @ K - y) ** 2, axis=1)
            test = np.mean((c @ on_grid.T - problem.truth(_GRID)) ** 2, axis=1) + s["noise"] ** 2
            return Run(np.array(kept), c, train, test)

        key = [s[name] for name in ("sigma", "n", "noise", "seed")]
        runs = self.remember(
            "runs", (key, kept), lambda: {m: run(m, kept) for m in METHODS}, may_lag=True
        )
        spectrum = self.remember("spectrum", key, lambda: Spectrum.of(K))
        now, row = runs[s["method"]], kept.index(s["steps"])
        if not self.remembers("runs", (key, kept)):  # the curves lag, but this one fit keeps up
            now = run(s["method"], kept[: row + 1])
        c, seen = now.c[row], spectrum.s > 0
        tikhonov = on_grid @ spectrum.apply(spectrum.tikhonov(n / s["steps"]), y)
        fitted = (K @ c @ spectrum.U)[seen] / (y @ spectrum.U)[seen]
        errors = float(now.train[row]), float(now.test[row])
        return Stopped(X, y, runs, on_grid @ c, tikhonov, spectrum.s[seen] / n, fitted, *errors)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Stopped) -> None:
        panel, x = panels["fit"], _GRID[:, 0]
        panel.axes("The fit after t steps", "x", "y", (0, 1), (-2.3, 2.3))
        panel.points(np.c_[result.X, result.y], color=GREY, markersize=5, zorder=1)
        panel.line(x, Sine().truth(_GRID), label="truth", **BAYES_STYLE)
        panel.line(x, result.tikhonov, **_TIKHONOV)
        panel.line(x, result.f, linewidth=2.5, zorder=3, label="stopped at t")

        panel, t = panels["errors"], s["steps"]
        panel.axes("Squared error", "steps t", "", (0.8, 13_000), (0, 0.8), xscale="log")
        run = result.runs[s["method"]]
        panel.line(run.t, run.train, color=GREY, label="training error")
        for method, run in result.runs.items():
            colour, width = (RED, 2.5) if method == s["method"] else (tint(RED, 0.55), 1.4)
            style: Style = {"linestyle": _DASHES[method], "label": f"test: {method}"}
            panel.line(run.t, run.test, color=colour, linewidth=width, **style)
            best = run.test.argmin()
            panel.points([run.t[best], run.test[best]], color=RED, marker="*", markersize=10)
        panel.vline(t, linewidth=0.8)
        for colour, now in [(GREY, result.train_error), (RED, result.test_error)]:
            mark_value(panel, t, now, colour)

        panel, along = panels["filter"], np.geomspace(1e-6, 1, 80)
        axis = {"xscale": "log", "yticks": [0, 0.5, 1]}
        panel.axes("Share of y fitted", "eigenvalue of K/n", "", (1e-6, 1), (-0.05, 1.3), **axis)
        panel.line(along, along / (along + 1 / t), **_TIKHONOV)
        panel.points(np.c_[result.eigenvalues, result.fitted], color=INK, markersize=5)

    def readout(self, s: Settings, result: Stopped) -> dict[str, str]:
        run = result.runs[s["method"]]
        return {
            "training error": f"{result.train_error:.3f}",
            "test error": f"{result.test_error:.3f}",
            "lowest test error": f"{run.test.min():.3f} at t = {run.t[run.test.argmin()]}",
        }

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel != "errors":
            return {}
        return {"steps": nearest_step(STEPS, place[0])}


def _iterates(method: str, K: Array, y: Array, kept: list[int]) -> Array:
    """c after each number of steps in `kept`, from one run."""
    rows: list[Array] = []
    for t, c in enumerate(METHODS[method](K, y), start=1):
        if t == kept[len(rows)]:
            rows.append(c)
            has_settled = len(rows) > 1 and np.array_equal(c, rows[-2])
            if has_settled or t == kept[-1]:
                break
    return np.array(rows + rows[-1:] * (len(kept) - len(rows)))
