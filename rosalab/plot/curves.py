"""Charts of curves along a slider's range."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .._core.checks import Array
from .panel import Panel
from .theme import GREEN, INK, power_of_ten

# The truth, or the best that is possible.
BAYES_STYLE: dict[str, Any] = {"color": GREEN, "linestyle": (0, (3, 1.6)), "linewidth": 2}


class Chart:
    """An upright line shows where the slider stands, `here`, and a dot marks it on each curve."""

    def __init__(self, panel: Panel, title: str, here: float, **axes: Any) -> None:
        panel.axes(title, axes.pop("xlabel", ""), axes.pop("ylabel", ""), **axes)
        panel.vline(here, linewidth=0.8)
        self.panel, self.here, self.ylim = panel, here, axes["ylim"]
        self.lowest = self.ylim[0] / 1e3 if axes.get("yscale") == "log" else -np.inf

    def curve(
        self, x: Any, heights: Any, colour: str, now: float | None = None, **style: Any
    ) -> None:
        """`now` is the height at the slider, where that cannot be read off the curve."""
        self.line(x, heights, colour, **style)
        now = float(np.interp(self.here, x, heights)) if now is None else now
        mark_value(self.panel, self.here, np.clip(now, *self.ylim), colour)  # never out of sight

    def line(self, x: Any, heights: Any, colour: str, **style: Any) -> None:
        """A curve with no dot. On a log axis, 0 leaves by the foot."""
        self.panel.line(x, np.maximum(heights, self.lowest), color=colour, **style)

    def star(self, x: Any, heights: Any, **style: Any) -> None:
        """Marks the lowest point of a curve."""
        best = np.argmin(np.round(heights, 12))
        look = {"marker": "*", "markersize": 12, "markeredgewidth": 0} | style
        self.panel.points([x[best], heights[best]], **look)


def log_axis(label: str, low: float, high: float, ticks: Iterable[float] = ()) -> dict[str, Any]:
    """A logarithmic axis across, with those of the ticks that lie on it."""
    axis = {"xlabel": label, "xlim": (low, high), "xscale": "log"}
    if shown := [tick for tick in ticks if low < tick < high]:
        return axis | {"xticks": shown, "xticklabels": list(map(power_of_ten, shown))}
    return axis


def k_axis(largest: int) -> dict[str, Any]:
    ticks = (1, 2, 5, 10, 20) if largest < 35 else (1, 3, 10, 30, 100)
    return log_axis("neighbours k", 1 / 1.15, 1.15 * largest, ticks)


def percent_axis(ticks: Sequence[float]) -> dict[str, Any]:
    """An upright axis of fractions, shown as percentages."""
    limits, labels = (-0.04 * ticks[-1], 1.1 * ticks[-1]), [f"{tick:.0%}" for tick in ticks]
    return {"ylim": limits, "yticks": list(ticks), "yticklabels": labels}


def error_rate_axis(*errors: Any, step: float = 0.25) -> dict[str, Any]:
    """Up to 50%, which is guessing between two classes, or to 100% if these errors need it."""
    fits = not any(np.any(np.greater(each, 0.55)) for each in errors)
    return percent_axis(np.arange(0, 0.51, step).tolist() if fits else [0, 0.25, 0.5, 0.75, 1])


def squared_error_axis(low: float, high: float, least: float) -> dict[str, Any]:
    """An upright log axis, which goes below `low` if it must, to show the `least` error."""
    power = 10 ** np.floor(np.log10(max(least / 2, 1e-9)))
    return {"ylim": (min(low, float(power)), high), "yscale": "log"}


def percent(fraction: float) -> str:
    return "–" if np.isnan(fraction) else f"{fraction:.1%}"


def as_curves(x: Any, rows: Any) -> Array:
    """Each row of heights over the same x, as `Panel.lines` takes them."""
    return np.dstack(np.broadcast_arrays(x, rows))


def mark_value(panel: Panel, x: float, y: float, colour: str) -> None:
    """The dot that shows where the slider stands on a curve."""
    panel.points([x, y], color=colour, markersize=8, markeredgecolor=INK, zorder=5)
