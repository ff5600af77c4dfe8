"""One panel of a picture. It records what is drawn on it, and leaves the painting to others."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .marks import AxesPlan, Limits, Mark
from .painter import paint_axes, paint_mark
from .theme import INK


class Panel:
    """Call `axes`, then any marks. `style` is matplotlib's; a `label` puts a mark in the legend.

    `ax` is the matplotlib axes to paint on as well, or a function that makes them when needed.
    """

    def __init__(self, ax: Axes | Callable[[], Axes], font_size: float = 11) -> None:
        self._ax, self.font_size = ax, font_size
        self.plan = AxesPlan()
        self.marks: list[Mark] = []

    @property
    def ax(self) -> Axes:
        """matplotlib's own axes. An explorer that draws on them is sent as slower pixels."""
        if not isinstance(self._ax, Axes):
            self._ax = self._ax()
            paint_axes(self._ax, self.plan, self.font_size)
            for mark in self.marks:
                paint_mark(self._ax, mark)
        return self._ax

    def axes(
        self, title: str, xlabel: str, ylabel: str, xlim: Limits, ylim: Limits, **more: Any
    ) -> None:
        """The part that stays still. `more` goes to `Axes.set`, as in xscale="log"."""
        self.plan = AxesPlan(title, xlabel, ylabel, xlim, ylim, more)
        if isinstance(self._ax, Axes):
            paint_axes(self._ax, self.plan, self.font_size)

    def line(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        xy = np.column_stack(np.broadcast_arrays(_floats(x).ravel(), _floats(y).ravel()))
        self._add(Mark("line", xy, {"color": INK, "linewidth": 2, **style}))

    def points(self, xy: ArrayLike, **style: Any) -> None:
        """Markers of one size and colour, at the rows of xy. Give `picker=True` if they drag."""
        x, y = np.reshape(xy, (-1, 2)).T
        self.line(x, y, **{"linestyle": "none", "marker": "o", "zorder": 3} | style)

    def vline(self, x: float, **style: Any) -> None:
        ends = self._ax.get_ylim() if isinstance(self._ax, Axes) else self.plan.ylim
        self.line([x, x], ends, **{"linewidth": 1.2} | style)

    def hline(self, y: float, **style: Any) -> None:
        ends = self._ax.get_xlim() if isinstance(self._ax, Axes) else self.plan.xlim
        self.line(ends, [y, y], **{"linewidth": 1.2} | style)

    def lines(self, curves: Any, widths: ArrayLike | None = None, **style: Any) -> None:
        """Many curves, each an array of (x, y) rows, with a width each if given."""
        each = _floats(widths).ravel() if widths is not None and np.size(widths) else None
        self._add(Mark("lines", _pieces(curves), style, widths=each))

    def polygons(self, corners: Any, colours: Any = None, **style: Any) -> None:
        """Many filled shapes, each an array of (x, y) rows, with a colour each if given."""
        each = None if colours is None else to_rgba_array(colours)
        self._add(Mark("polygons", _pieces(corners), {"linewidth": 0} | style, colours=each))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> None:
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygons([np.vstack([np.c_[x, low], np.c_[x, high][::-1]])], **style)

    def bars(self, x: ArrayLike, heights: ArrayLike, width: float = 0.8, **style: Any) -> None:
        across = np.add.outer(x, np.array([-1, -1, 1, 1]) * width / 2)
        self.polygons(np.dstack([across, np.outer(np.asarray(heights), [0, 1, 1, 0])]), **style)

    def shape(self, path: Path, **style: Any) -> None:
        self._add(Mark("shape", path, style))

    def image(self, values: ArrayLike, extent: Sequence[float], **style: Any) -> None:
        """A table of values, first row on top, filling extent = (left, right, bottom, top)."""
        style = {"interpolation": "nearest", "extent": tuple(extent), "clim": (0, 1)} | style
        self._add(Mark("image", np.array(values), style))

    def text(self, x: float, y: float, words: str, **style: Any) -> None:
        style = {"color": INK, "fontsize": self.font_size - 1, "zorder": 9, **style}
        self._add(Mark("text", (x, y, str(words)), style))

    def _add(self, mark: Mark) -> None:
        self.marks.append(mark)
        if isinstance(self._ax, Axes):
            paint_mark(self._ax, mark)


def _floats(values: ArrayLike) -> np.ndarray:
    """A copy, as the caller may go on to change its array. Masked values become gaps."""
    if isinstance(values, np.ma.MaskedArray):
        return np.ma.filled(values.astype(float), np.nan)
    return np.array(values, dtype=float)


def _pieces(pieces: Any) -> np.ndarray | list[np.ndarray]:
    if isinstance(pieces, np.ndarray) and pieces.ndim == 3:
        return _floats(pieces)
    return [_floats(piece).reshape(-1, 2) for piece in pieces]
