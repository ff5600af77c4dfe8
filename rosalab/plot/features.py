"""Draw numbers that belong to named features, and quantities as colours."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps

from .._core.checks import Array
from .._core.wording import readable
from .panel import Panel
from .theme import GREY, PURPLE, SEQUENTIAL, shortened, tint

_NAMED, _SHADES = 8, 17


def draw_largest(panel: Panel, title: str, w: Array, names: Sequence[str], reach: float) -> None:
    """The largest entries of w as bars under their features' names. None is beyond `reach`."""
    panel.axes(title, "", "", (-1.05 * reach, 1.05 * reach), (_NAMED, -0.1), yticks=[])
    order = np.argsort(-np.abs(w), kind="stable")[: min(_NAMED, np.count_nonzero(w))]
    across = np.outer(w[order], [0, 1, 1, 0])
    down = np.arange(len(order))[:, None] + [0.6, 0.6, 0.9, 0.9]
    panel.polygons(np.dstack([across, down]), facecolor=PURPLE)
    ticks = [[(0, row + 0.55), (0, row + 0.95)] for row in range(len(order))]
    panel.lines(ticks, color=tint(GREY, 0.8), linewidth=1)
    for row, j in enumerate(order):
        panel.text(0, row + 0.3, shortened(names[j], 24), ha="center", va="center")


def shades(values: Array, low: float, high: float) -> Array:
    """The colour of each value, from dark for `low` to light for `high`."""
    return colormaps[SEQUENTIAL]((values - low) / (high - low or 1))


def draw_shaded(panel: Panel, X: Array, y: Array, name: str) -> None:
    """Points in the colours of their y. The legend shows the ends and the middle of the scale."""
    levels = np.linspace(y.min(), y.max(), _SHADES)
    nearest = np.abs(y[:, None] - levels).argmin(axis=1)
    words = {i: f"{name} {readable(levels[i])}" for i in (0, _SHADES // 2, _SHADES - 1)}
    for i, colour in enumerate(shades(levels, levels[0], levels[-1])):
        label = {"label": words[i]} if i in words else {}
        style = {"markersize": 6, "markeredgecolor": "white", "markeredgewidth": 0.5} | label
        panel.points(X[nearest == i], color=tuple(colour), **style)


def limits(values: Array, margin: float = 0.06) -> tuple[float, float]:
    """An axis that holds the values, however alike they are."""
    pad = margin * np.ptp(values) or max(1, 0.01 * np.abs(values).max())
    return float(values.min() - pad), float(values.max() + pad)
