"""Draw how much each training point counts in the prediction at one place."""

import numpy as np

from ..._core.checks import Array
from ...plot.panel import Panel
from ...plot.theme import INK, RED


def draw_weights(panel: Panel, X: Array, place: tuple[float, float], weights: Array) -> None:
    """A spoke to each point that matters, as thick as its weight. Negative weights are red."""
    size = np.abs(weights) / max(np.abs(weights).max(), 1e-9)
    spokes = np.stack([np.broadcast_to(place, X.shape), X], axis=1)
    thickest = np.clip(30 / max(size.sum(), 1), 0.6, 4)  # many equal spokes would be a blot
    for sign, colour in [(1, INK), (-1, RED)]:
        shown = (sign * weights > 0) & (size > 0.02)
        panel.lines(spokes[shown], thickest * size[shown], color=colour, alpha=0.75, zorder=2.6)
    panel.points(place, marker="X", color="white", markeredgecolor=INK, markersize=12, zorder=4)
