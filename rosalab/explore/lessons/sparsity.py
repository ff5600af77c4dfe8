"""Sparsity: find the few variables that matter, with fewer points than variables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._core.checks import Array
from ...learners.lasso import Lasso
from ...learners.omp import OMP
from ...plot.curves import as_curves
from ...plot.panel import Panel
from ...plot.theme import GREEN, GREY, INK, PURPLE, RED
from ..controls import (
    Choice,
    Control,
    Settings,
    Slider,
    Style,
    log_steps,
    seed_controls,
    steps,
)
from ..shell import Explorer

LAMS = log_steps(3e-3, 5)
SIZES = (10, 15, 20, 30, 40, 50, 60, 80, 100, 150)
_MOST_ATOMS, _TRIALS = 30, 20


@dataclass
class Selection:
    truth: Array  # the true weights
    w: Array
    values: Array  # of λ, or of the number of atoms
    path: Array  # (values, d)
    train: Array  # along the values
    test: Array
    row: int  # of the current value
    recovery: Array  # along SIZES: how often OMP finds exactly the true variables
    found: int  # true variables with a weight
    false: int  # other variables with a weight


class SparsityExplorer(Explorer):
    """explore.sparsity(method="lasso", lam=0.3), or explore.sparsity(method="omp", n_atoms=5).

    y = w·x + noise, where x has d independent Gaussian variables and only `n_true` have a weight.
    """

    name = "sparsity"
    layout = [["weights", "path", "recovery"], ["weights", "errors", "recovery"]]
    widths = [1.2, 1.1, 0.8]
    hint = (
        f"Right: how often OMP, told how many to pick, gets them all, in {_TRIALS} other samples."
    )

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Choice("method", "method", {"lasso": "lasso", "omp": "OMP"}, start="lasso")
        yield Slider("d", "variables d", (10, 20, 50, 100, 200, 500), start=100, folded=True)
        is_lasso, atoms = s["method"] == "lasso", range(1, min(s["d"], _MOST_ATOMS) + 1)
        yield Slider("lam", "regularization λ", LAMS, start=0.5, visible=is_lasso)
        yield Slider("n_atoms", "atoms", atoms, start=3, beyond="cap", visible=not is_lasso)
        yield Slider("n", "points n", SIZES, start=60)
        yield Slider("noise", "noise", steps(0, 2, 0.1), start=0.8, folded=True)
        yield Slider("n_true", "that matter", range(1, 11), start=5, folded=True)
        yield from seed_controls()

    def compute(self, s: Settings) -> Selection:
        key = [s[name] for name in ("d", "noise", "n_true")]
        truth, is_lasso = _true_weights(s), s["method"] == "lasso"
        X, y = self.remember("data", (key, s["n"], s["seed"]), lambda: _sample(s, s["seed"]))
        most = min(s["d"], _MOST_ATOMS)
        values = sorted({*LAMS, s["lam"]}) if is_lasso else list(range(1, most + 1))

        def trace() -> Array:
            if is_lasso:
                return Lasso(intercept=False).path(X, y, values)[1]
            return OMP(most, intercept=False).path(X, y)[1]

        path = self.remember("path", (key, s["n"], s["seed"], values), trace)
        recovery = self.remember("recovery", key, lambda: _recovery(s), may_lag=True)
        train = np.mean((path @ X.T - y) ** 2, axis=1)
        test = np.sum((path - truth) ** 2, axis=1) + s["noise"] ** 2  # exact, for such an x
        row = values.index(s["lam" if is_lasso else "n_atoms"])
        w = path[row]
        counts = int(np.count_nonzero(w[truth != 0])), int(np.count_nonzero(w[truth == 0]))
        return Selection(truth, w, np.array(values), path, train, test, row, recovery, *counts)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Selection) -> None:
        panel, w, matters = panels["weights"], result.w, result.truth != 0
        j, ylim = np.arange(s["d"]), (-2.4, 2.4)
        xlim = (-0.03 * s["d"], 1.02 * s["d"])
        panel.axes("The weights", "variable j", "", xlim, ylim, yticks=[-2, 0, 2])
        panel.hline(0, color=GREY)
        ring: Style = {"markerfacecolor": "none", "markersize": 12, "markeredgewidth": 2}
        panel.points(np.c_[j, result.truth][matters], color=GREEN, label="true weight", **ring)

        here, axis = result.values[result.row], _axis(s, result.values)
        panels["path"].axes("Their paths", "", "", ylim=ylim, yticks=[-2, 0, 2], **axis)
        panels["path"].vline(here, linewidth=0.8)
        for group, colour, label in [(~matters, PURPLE, "false"), (matters, INK, "found")]:
            used = group & (w != 0)
            panel.lines([[(i, 0), (i, w[i])] for i in j[used]], color=colour, linewidth=1.5)
            panel.points(np.c_[j, w][used], color=colour, markersize=5, label=label)
            paths = result.path.T[group & result.path.any(axis=0)]
            style: Style = {"color": colour, "linewidth": 1.6 if colour == INK else 0.6}
            panels["path"].lines(as_curves(result.values, paths), **style)

        panel = panels["errors"]
        xlabel = "regularization λ" if s["method"] == "lasso" else "atoms"
        panel.axes("Squared error", xlabel, "", ylim=(0.01, 30), yscale="log", **axis)
        panel.vline(here, linewidth=0.8)
        for label, colour, errors in [("training", GREY, result.train), ("test", RED, result.test)]:
            errors = np.maximum(errors, 1e-9)  # 0 has no place on a log axis
            panel.line(result.values, errors, color=colour, label=f"{label} error")
            panel.points([here, errors[result.row]], color=colour, markeredgecolor=INK)

        panel = panels["recovery"]
        ticks = {"yticks": [0, 0.5, 1], "yticklabels": ["0%", "50%", "100%"]}
        panel.axes("OMP's success", "points n", "", (0, 155), (-0.03, 1.03), **ticks)
        panel.vline(s["n"], linewidth=0.8)
        panel.line(SIZES, result.recovery, marker="o", markersize=4)

    def readout(self, s: Settings, result: Selection) -> dict[str, str]:
        return {
            "found": f"{result.found} of {s['n_true']}",
            "false": str(result.false),
            "training error": f"{result.train[result.row]:.2f}",
            "test error": f"{result.test[result.row]:.2f}",
            "noise alone": f"{s['noise'] ** 2:.2f}",
        }


def _axis(s: Settings, values: Array) -> dict[str, Any]:
    if s["method"] == "lasso":
        return {"xlim": (LAMS[0] / 1.2, LAMS[-1] * 1.2), "xscale": "log"}
    return {"xlim": (0.5, values[-1] + 0.5)}


def _true_weights(s: Settings) -> Array:
    """Evenly spread, from 1.5 down to 0.6 in size, with alternating signs."""
    w, i = np.zeros(s["d"]), np.arange(s["n_true"])
    w[(2 * i + 1) * len(w) // (2 * len(i))] = np.linspace(1.5, 0.6, len(i)) * (-1.0) ** i
    return w


def _sample(s: Settings, seed: Any) -> tuple[Array, Array]:
    """Drawn row by row, so a larger n keeps the points of a smaller one."""
    draws = np.random.default_rng(seed).normal(size=(s["n"], s["d"] + 1))
    return draws[:, 1:], draws[:, 1:] @ _true_weights(s) + s["noise"] * draws[:, 0]


def _recovery(s: Settings) -> Array:
    omp, wanted = OMP(s["n_true"], intercept=False), set(np.flatnonzero(_true_weights(s)))
    samples = (_sample(s | {"n": SIZES[-1]}, [trial, 1]) for trial in range(_TRIALS))
    hits = [[set(omp.path(X[:n], y[:n])[0]) == wanted for n in SIZES] for X, y in samples]
    return np.mean(hits, axis=0)
