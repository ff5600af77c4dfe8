"""Poggio and Smale's bound S(λ) + A(λ), for constants that the user has to guess."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...._core.checks import Array
from ....analysis.bounds import approximation_bound, sample_bound
from ....plot.curves import mark_value
from ....plot.panel import Panel
from ....plot.theme import INK, power_of_ten, tint
from ...controls import Control, Settings, Slider, Style, log_steps, steps
from .known_function import RANDOM, SYSTEMATIC

_LAMS = np.geomspace(1e-7, 1e5, 121)  # the bound's best λ lies far beyond any useful one
_WARNING: Style = {"ha": "right", "va": "bottom", "color": SYSTEMATIC, "backgroundcolor": "w"}


def bound_controls(visible: bool) -> Iterator[Control]:
    yield Slider("C", "guess C", log_steps(1e-4, 100, 2), start=1.0, visible=visible)
    yield Slider("c1", "guess c₁", log_steps(1e-2, 1e4, 2), start=1.0, visible=visible)
    yield Slider("M", "largest miss M", steps(0.5, 4, 0.5), start=2.0, folded=True, visible=visible)
    risks = (0.001, 0.01, 0.05, 0.1, 0.5)
    yield Slider("delta", "risk δ", risks, start=0.05, folded=True, visible=visible)


@dataclass
class Bound:
    lams: Array
    S: Array
    A: Array
    now: float  # S + A at the slider's λ

    @classmethod
    def of(cls, s: Settings, source_norm: float) -> "Bound":
        lams = np.append(_LAMS, s["lam"])
        S = sample_bound(lams, s["n"], s["delta"], s["M"], s["C"], s["c1"])
        A = approximation_bound(lams, source_norm)
        return cls(_LAMS, S[:-1], A[:-1], float(S[-1] + A[-1]))

    @property
    def total(self) -> Array:
        return self.S + self.A

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.total.argmin()])


def draw_bound(panel: Panel, s: Settings, bound: Bound) -> None:
    ticks, limits, shade = [1e-6, 1e-3, 1, 1e3], ((6e-8, 1e5), (1e-4, 1e10)), tint(INK, 0.3)
    axis: Style = {"xticks": ticks, "xticklabels": list(map(power_of_ten, ticks))}
    panel.axes("Shape, no guarantee", "λ", "", *limits, xscale="log", yscale="log", **axis)
    panel.vline(s["lam"], linewidth=0.8)
    if s["function"] == "step":  # a grid hides the infinite norm of a jump
        panel.text(8e4, 2e-4, "No bound: for a jump\nthe true A is infinite", **_WARNING)
    panel.line(bound.lams, bound.total, color=shade, linewidth=6, label="bound S + A")
    panel.line(bound.lams, bound.S, color=RANDOM, linestyle="--", label="S")
    panel.line(bound.lams, bound.A, color=SYSTEMATIC, linestyle="--", label="A")
    panel.points([bound.best_lam, bound.total.min()], marker="*", markersize=12, markeredgewidth=0)
    mark_value(panel, s["lam"], bound.now, shade)
