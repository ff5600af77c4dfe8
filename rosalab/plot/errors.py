"""Test errors side by side."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from .theme import GREY, INK, PURPLE, axes_or_new, shortened, style_axes


def errors_with_intervals(
    errors: dict[str, tuple[float, float, float]], label: str, is_rate: bool, ax: Axes | None = None
) -> Axes:
    """A row for each name's (error, low, high). The last is the baseline."""
    ax = axes_or_new(ax)
    error, low, high = np.array(list(errors.values())).T
    rows, colours = np.arange(len(errors)), [PURPLE] * (len(errors) - 1) + [GREY]
    ax.axvline(error[-1], color=GREY, linestyle="--", lw=1)
    ax.hlines(rows, low, high, colors=colours, lw=7, alpha=0.35)
    ax.scatter(error, rows, c=colours, edgecolors=INK, s=55, zorder=3, clip_on=False)
    ax.set_yticks(rows, [shortened(name, 24) for name in errors], parse_math=False)
    ax.set(xlabel=f"{label}, with its 95% interval", ylim=(len(rows) - 0.5, -0.5), xlim=(0, None))
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_formatter(PercentFormatter(1) if is_rate else "{x:,.10g}")
    style_axes(ax)
    return ax
