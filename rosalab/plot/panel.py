"""Axes whose artists are made once, and then only given new data.

Drawing code states a whole picture each time. A mark with the same style as one in the last
picture reuses its artist, and an artist that no mark asked for is removed.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from numpy.typing import ArrayLike

from .theme import FAINT, INK, style_axes

Limits = tuple[float, float]


class Panel:
    """Call `axes`, then any marks. `style` is matplotlib's; a `label` puts a mark in the legend."""

    def __init__(self, ax: Axes, font_size: float = 11) -> None:
        self.ax, self.font_size = ax, font_size
        self.backdrop = ""  # says what `axes` was last given
        self.marks: dict[tuple[str, int], Any] = {}
        self._previous: dict[tuple[str, int], Any] = {}
        self._uses: Counter[str] = Counter()

    def begin(self) -> None:
        self._previous |= self.marks
        self.marks, self._uses = {}, Counter()

    def end(self) -> None:
        for artist in self._previous.values():
            artist.remove()
        self._previous = {}

    def axes(
        self, title: str, xlabel: str, ylabel: str, xlim: Limits, ylim: Limits, **more: Any
    ) -> None:
        """The part that stays still. `more` goes to `Axes.set`, as in xscale="log".

        A change here redraws the whole figure, so a main slider should not make one.
        """
        backdrop = repr((title, xlabel, ylabel, xlim, ylim, more))
        if backdrop == self.backdrop:
            return
        self.ax.clear()
        self.marks, self._previous = {}, {}
        scales = {name: more.pop(name) for name in ("xscale", "yscale") if name in more}
        self.ax.set(aspect="auto", facecolor="white", title=title, **scales)
        self.ax.set(xlabel=xlabel, ylabel=ylabel, **more)
        self.ax.set(xlim=xlim, ylim=ylim)
        style_axes(self.ax, self.font_size)
        self.ax.grid(False)
        if "aspect" not in more:  # charts get guide lines; maps and images do not
            self.ax.grid(axis="y", color=FAINT)
        self.ax.set_axisbelow(True)
        self.ax.spines["left"].set_visible(len(more.get("yticks", [0])) > 0)
        self.ax.spines["bottom"].set_visible(len(more.get("xticks", [0])) > 0)
        self.backdrop = backdrop

    def line(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        style = {"color": INK, "linewidth": 2, **style}
        self._mark("line", style, lambda: Line2D([], [], **style)).set_data(x, y)

    def points(self, xy: ArrayLike, **style: Any) -> None:
        """Markers of one size and colour, at the rows of xy."""
        x, y = np.reshape(xy, (-1, 2)).T
        self.line(x, y, **{"linestyle": "none", "marker": "o", "zorder": 3} | style)

    def vline(self, x: float, **style: Any) -> None:
        self.line([x, x], self.ax.get_ylim(), **{"linewidth": 1.2} | style)

    def hline(self, y: float, **style: Any) -> None:
        self.line(self.ax.get_xlim(), [y, y], **{"linewidth": 1.2} | style)

    def lines(self, curves: Any, widths: ArrayLike | None = None, **style: Any) -> None:
        """Many curves of one colour, each an array of (x, y) rows."""
        artist = self._mark("lines", style, lambda: LineCollection([], **style))
        artist.set_segments(curves)
        if widths is not None:
            artist.set_linewidth(widths if np.size(widths) else 1)

    def polygons(self, corners: Any, colours: Any = None, **style: Any) -> None:
        """Many filled shapes, each an array of (x, y) rows, with a colour each if given."""
        style = {"linewidth": 0} | style
        artist = self._mark("polygons", style, lambda: PolyCollection([], **style))
        artist.set_verts(corners)
        if colours is not None:
            artist.set_facecolor(colours)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> None:
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygons([np.vstack([np.c_[x, low], np.c_[x, high][::-1]])], **style)

    def bars(self, x: ArrayLike, heights: ArrayLike, width: float = 0.8, **style: Any) -> None:
        across = np.add.outer(x, np.array([-1, -1, 1, 1]) * width / 2)
        self.polygons(np.dstack([across, np.outer(np.asarray(heights), [0, 1, 1, 0])]), **style)

    def shape(self, path: Path, **style: Any) -> None:
        self._mark("shape", style, lambda: PathPatch(path, **style)).set_path(path)

    def image(self, values: ArrayLike, extent: Sequence[float], **style: Any) -> None:
        """A table of values, first row on top, filling extent = (left, right, bottom, top)."""
        style = {"interpolation": "nearest", "extent": tuple(extent), "clim": (0, 1)} | style
        self._mark("image", style, lambda: AxesImage(self.ax, **style)).set_data(values)

    def text(self, x: float, y: float, words: str, **style: Any) -> None:
        style = {"color": INK, "fontsize": self.font_size - 1, "zorder": 9, **style}
        artist = self._mark("text", style, lambda: Text(parse_math=False, **style))
        artist.set_position((x, y))
        artist.set_text(words)

    def _mark(self, kind: str, style: dict[str, Any], make: Callable[[], Any]) -> Any:
        look = f"{kind} {style}"
        key = (look, self._uses[look])
        self._uses[look] += 1
        artist = self._previous.pop(key, None)
        if artist is None:
            artist = self.ax.add_artist(make())
            artist.set_in_layout(False)
        self.marks[key] = artist
        return artist
