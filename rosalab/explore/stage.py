"""An explorer's figure, and its pixels. Axes are drawn once; a frame adds the marks on top."""

import io
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from ..plot.panel import Panel
from ..plot.theme import INK

WIDTH, HEIGHT, DPI = 1100, 460, 100

# Pixels are shared, so a notebook of ten explorers holds no more of them than a notebook of two.
_backdrops: OrderedDict[tuple[object, int], np.ndarray] = OrderedDict()
_MOST_BACKDROPS = 2  # a draft and a sharp one, of the explorer in use


@lru_cache(maxsize=3)
def _renderer(width: int) -> RendererAgg:
    return RendererAgg(width, round(width * HEIGHT / WIDTH), DPI * width / WIDTH)


class Stage:
    def __init__(self, layout: Any, widths: Sequence[float] | None, font_size: float) -> None:
        self.figure = Figure(figsize=(WIDTH / DPI, HEIGHT / DPI), dpi=DPI, facecolor="white")
        FigureCanvasAgg(self.figure)
        axes = self.figure.subplot_mosaic(layout, width_ratios=widths)
        self.panels = {str(name): Panel(ax, font_size) for name, ax in axes.items()}
        self.font_size = font_size
        self._still: list[Any] = []  # says what the backdrop shows
        self._backdrop_id = object()

    @contextmanager
    def drawing(self) -> Iterator[dict[str, Panel]]:
        """Lends out the panels for one whole picture."""
        for panel in self.panels.values():
            panel.begin()
        yield self.panels
        labelled: dict[str, tuple[str, Any]] = {}
        for panel in self.panels.values():
            panel.end()
            for (look, _), artist in panel.marks.items():
                if "'label':" in look:
                    labelled.setdefault(artist.get_label(), (look, artist))
        still = [panel.backdrop for panel in self.panels.values()]
        still += [look for look, _ in labelled.values()]
        if still != self._still:
            with self._shared_renderer():
                self._arrange({label: artist for label, (_, artist) in labelled.items()})
            self._still, self._backdrop_id = still, object()

    def frame(self, width: int, lossless: bool) -> bytes:
        """The picture, this many pixels wide, as a PNG or as a quicker JPEG."""
        renderer = _renderer(width)
        pixels = np.asarray(renderer.buffer_rgba())
        marks = [mark for panel in self.panels.values() for mark in panel.marks.values()]
        with self._resolution(renderer.dpi):
            pixels[:] = self._backdrop(renderer, marks)
            for mark in sorted(marks, key=lambda mark: mark.get_zorder()):
                mark.draw(renderer)
        image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        file = io.BytesIO()
        if lossless:
            image.convert("RGB").save(file, "PNG", compress_level=2)
        else:
            image.save(file, "JPEG", quality=80)
        return file.getvalue()

    def locate(self, place: Sequence[float], panel: str | None = None) -> tuple[str, Any] | None:
        """The panel and data coordinates at (across, down), in fractions of the picture."""
        pixel = self.figure.transFigure.transform((place[0], 1 - place[1]))
        for name, candidate in self.panels.items():
            box = candidate.ax.bbox
            if name == panel or panel is None and box.contains(*pixel):
                inside = np.clip(pixel, box.min, box.max)
                return name, tuple(candidate.ax.transData.inverted().transform(inside).tolist())
        return None

    def _backdrop(self, renderer: RendererAgg, marks: list[Any]) -> np.ndarray:
        key = (self._backdrop_id, int(renderer.width))
        if key not in _backdrops:
            for mark in marks:
                mark.set_visible(False)
            renderer.clear()
            self.figure.draw(renderer)
            for mark in marks:
                mark.set_visible(True)
            _backdrops[key] = np.array(renderer.buffer_rgba())
        _backdrops.move_to_end(key)
        while len(_backdrops) > _MOST_BACKDROPS:
            _backdrops.popitem(last=False)
        return _backdrops[key]

    @contextmanager
    def _resolution(self, dpi: float) -> Iterator[None]:
        self.figure.set_dpi(dpi)
        try:
            yield
        finally:
            self.figure.set_dpi(DPI)

    @contextmanager
    def _shared_renderer(self) -> Iterator[None]:
        """Measuring text would otherwise leave every figure with a pixel buffer of its own."""
        vars(self.figure.canvas)["get_renderer"] = lambda: _renderer(WIDTH)
        try:
            yield
        finally:
            del vars(self.figure.canvas)["get_renderer"]

    def _arrange(self, labelled: dict[str, Any]) -> None:
        self.figure.legends.clear()
        for rows in range(1, len(labelled) + 1):  # as few rows as will fit
            self.figure.legends.clear()
            legend = self.figure.legend(
                labelled.values(),
                labelled,
                loc="outside lower center",
                ncols=ceil(len(labelled) / rows),
                fontsize=self.font_size - 1,
                labelcolor=INK,
                frameon=False,
                handlelength=1.5,
                handletextpad=0.5,
                columnspacing=1.3,
                labelspacing=0.25,
                borderpad=0.1,
            )
            for text in legend.get_texts():
                text.set_parse_math(False)
            if legend.get_window_extent().width < WIDTH - 16:
                break
        for ax in self.figure.axes:  # from the same start each time, so history leaves no trace
            ax.set_subplotspec(ax.get_subplotspec())  # type: ignore[arg-type]
        ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.05, wspace=0.01).execute(self.figure)
        for ax in self.figure.axes:
            ax.apply_aspect()
