"""Small pieces of a chart of curves."""

from typing import Any

import numpy as np

from .._core.checks import Array
from .panel import Panel
from .theme import INK


def as_curves(x: Any, rows: Any) -> Array:
    """Each row of heights over the same x, as `Panel.lines` takes them."""
    return np.dstack(np.broadcast_arrays(x, rows))


def mark_value(panel: Panel, x: float, y: float, colour: str) -> None:
    """The dot that shows where the slider stands on a curve."""
    panel.points([x, y], color=colour, markersize=8, markeredgecolor=INK, zorder=5)
