"""Error = sample error + approximation error for kernel RLS, measured and bounded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..._core.checks import Array
from ...analysis.bounds import source_norm
from ...analysis.tradeoff import measure_tradeoff
from ...learners.kernel_rls import KernelRLS
from ...learners.kernels import Gaussian
from ...plot.curves import as_curves, mark_value
from ...plot.panel import Panel
from ...plot.theme import INK, RED, tint
from ..controls import (
    Changes,
    Choice,
    Control,
    Settings,
    Slider,
    log_steps,
    nearest_step,
    seed_controls,
)
from ..shell import Explorer, Place
from .parts.bound_shape import Bound, bound_controls, draw_bound
from .parts.known_function import (
    RANDOM,
    SYSTEMATIC,
    draw_examples,
    draw_truth,
    function_choice,
    noise_slider,
    problem_of,
)

_LAMS, _SIZES = log_steps(1e-7, 10, 5), (10, 20, 40, 80, 160, 320)
_GRID, _SHOWN = 150, 8


@dataclass
class Errors:
    """For one n, at each of `lams`, averaged over 20 samples."""

    lams: Array
    error: Array
    approximation: Array
    sample: Array
    limit: Array  # (lams, grid) the fit to unlimited data
    fits: Array  # (lams, shown samples, grid)

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.error.argmin()])


@dataclass
class Balance:
    errors: Errors  # at the slider's n
    row: int  # of the slider's λ
    by_size: dict[int, Errors]
    bound: Bound | None


class TradeoffExplorer(Explorer):
    """Sample error against approximation error in kernel RLS: explore.tradeoff(lam=1e-3, n=40).

    view="bound" sets the shape of Poggio and Smale's bound beside the measured error. The paper
    gives no values for its constants C and c1, so you choose them, and it guarantees nothing.
    For function="step" the norm in A is infinite, and what is drawn is only a grid's estimate.
    """

    name = "tradeoff"
    layout = [["fits", "errors", "view"]]
    hint = "Errors are mean squared distances from the truth, over 20 samples. ★ marks a minimum."

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Slider("lam", "λ", _LAMS, start=1e-4)
        yield Slider("n", "points n", _SIZES, start=40)
        yield Choice("view", "show", {"sizes": "every n", "bound": "the bound"}, start="sizes")
        yield from bound_controls(visible=s["view"] == "bound")
        yield Slider("sigma", "width σ", log_steps(0.025, 1, 5), start=0.1, folded=True)
        yield noise_slider(0.4, folded=True)
        yield function_choice()
        yield from seed_controls(1)

    def compute(self, s: Settings) -> Balance:
        key, n, lam = (problem_of(s), s["sigma"], s["seed"]), s["n"], s["lam"]
        by_size = self.remember(
            "sizes", key, lambda: {n: _measure(s, n, _LAMS) for n in _SIZES}, may_lag=True
        )
        lams = sorted({*_LAMS, lam})
        if n in _SIZES and lam in _LAMS:
            errors = by_size[n]
        else:
            errors = self.remember("between", (key, n, lams), lambda: _measure(s, n, lams))
        bound = None
        if s["view"] == "bound":
            given = Gaussian(s["sigma"]), problem_of(s)
            bound = Bound.of(s, self.remember("norm", given, lambda: source_norm(*given), True))
        return Balance(errors, lams.index(lam), by_size, bound)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Balance) -> None:
        errors, row, problem = result.errors, result.row, problem_of(s)
        panel, x = panels["fits"], problem.grid(_GRID)[:, 0]
        draw_truth(panel, f"Fits to {_SHOWN} samples", x, problem.truth(x))
        draw_examples(panel, *problem.sample(s["n"], s["seed"]))
        panel.lines(as_curves(x, errors.fits[row, 1:]), color=RANDOM, linewidth=1, alpha=0.6)
        panel.line(x, errors.fits[row, 0], linewidth=1.5, label="fit to the dots")
        panel.line(x, errors.limit[row], color=SYSTEMATIC, linewidth=2.5, zorder=3)

        panel = panels["errors"]
        _error_axes(panel, "The two errors", "error", s["lam"])
        for values, colour, width, label in [
            (errors.error, tint(RED, 0.5), 7, "total error"),  # wide, as a part often covers it
            (errors.approximation, SYSTEMATIC, 2.2, "unlimited data, approximation error"),
            (errors.sample, RANDOM, 2.2, "other fits, sample error"),
        ]:
            heights = np.maximum(values, 1e-9)  # so that 0 or less leaves by the foot of the axis
            panel.line(errors.lams, heights, color=colour, linewidth=width, label=label)
            mark_value(panel, s["lam"], heights[row], colour)

        if result.bound is None:
            _draw_sizes(panels["view"], s, result)
        else:
            draw_bound(panels["view"], s, result.bound)
        panels["view"].line(errors.lams, errors.error, color=RED, zorder=2.5)
        mark_value(panels["view"], s["lam"], errors.error[row], RED)

    def readout(self, s: Settings, result: Balance) -> dict[str, str]:
        errors, row = result.errors, result.row
        total = {"total error": f"{errors.error[row]:.4f}", "best λ": f"{errors.best_lam:g}"}
        if result.bound is not None:
            bound = result.bound
            lowest = f"{bound.total.min():.3g} at λ = {bound.best_lam:.2g}"
            return total | {"S + A": f"{bound.now:.3g}", "its minimum": lowest}
        approximation, sample = f"{errors.approximation[row]:.4f}", f"{errors.sample[row]:.4f}"
        if errors.sample[row] < 0:  # these samples happen to beat the fit to unlimited data
            sample += " (by luck)"
        return {"approximation error": approximation, "sample error": sample} | total

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        if panel == "fits":
            return {}
        return {"lam": nearest_step(_LAMS, place[0])}


def _measure(s: Settings, n: int, lams: Sequence[float]) -> Errors:
    learner = KernelRLS(Gaussian(s["sigma"]))
    t = measure_tradeoff(learner, "lam", lams, problem_of(s), n, seed=s["seed"], population=_GRID)
    fits = t.fits[:, :_SHOWN].copy()
    return Errors(np.array(lams), t.error, t.approximation_error, t.sample_error, t.limit, fits)


def _error_axes(panel: Panel, title: str, ylabel: str, lam: float) -> None:
    panel.axes(title, "λ", ylabel, (6e-8, 17), (1e-3, 3), xscale="log", yscale="log")
    panel.vline(lam, linewidth=0.8)


def _draw_sizes(panel: Panel, s: Settings, result: Balance) -> None:
    _error_axes(panel, "Each doubling of n", "total error", s["lam"])
    for n, errors in result.by_size.items():
        best = errors.best_lam, errors.error.min()
        panel.line(errors.lams, errors.error, color=tint(RED, 0.35), linewidth=1.3)
        panel.points(best, color=INK, marker="*", markersize=10, markeredgewidth=0)
        across = np.clip(best[0], 3e-6, 0.5)  # so that a label stays inside the panel
        if n == _SIZES[0]:
            panel.text(across / 1.5, 2.6 * best[1], f"n = {n}", ha="center")
        if n == _SIZES[-1]:
            panel.text(across, best[1] / 1.3, f"n = {n}", ha="center", va="top")
