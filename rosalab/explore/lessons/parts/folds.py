"""Ways to split a training set, as an explorer offers and draws them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.path import Path

from ...._core.checks import Array, whole_number
from ....analysis.splits import Split, hold_out, v_fold
from ....plot.panel import Panel
from ....plot.theme import FAINT, INK, PURPLE
from ...controls import Button, Choice, Control, Hidden, Settings, Slider, steps

FOLD_SETTINGS = ("method", "folds", "repeats", "fraction", "split_seed")
_METHODS = {
    "hold_out": "hold-out",
    "repeated": "repeated hold-out",
    "v_fold": "V-fold",
    "loo": "leave-one-out",
}


def fold_controls(s: Settings) -> Iterator[Control]:
    yield Choice("method", "method", _METHODS, start="v_fold")
    method = s["method"]
    yield Choice("folds", "folds V", range(2, 21), start=5, visible=method == "v_fold")
    yield Choice("repeats", "repeats", range(2, 31), start=10, visible=method == "repeated")
    shares, holds_out = steps(0.1, 0.9, 0.05), method in ("hold_out", "repeated")
    yield Slider("fraction", "held out", shares, start=0.2, folded=True, visible=holds_out)
    yield Hidden("split_seed", "", lambda seed: whole_number("split_seed", seed, least=0), start=0)
    yield Button("new_split", "New split", lambda s: {"split_seed": s["split_seed"] + 1})


@dataclass(frozen=True, eq=False)
class Folds:
    n: int
    splits: list[Split] | None  # None for leave-one-out, whose n splits would take n² numbers

    @classmethod
    def of(cls, s: Settings, y: Array) -> "Folds":
        n = len(y)
        if s["method"] == "loo" or n == 1:
            return cls(n, None)
        if s["method"] == "v_fold":
            return cls(n, v_fold(n, min(s["folds"], n), s["split_seed"], labels=y))
        fraction = np.clip(s["fraction"], 1 / n, 1 - 1 / n)  # at least one point on each side
        repeats = s["repeats"] if s["method"] == "repeated" else 1
        return cls(n, hold_out(n, float(fraction), repeats, s["split_seed"]))

    @cached_property
    def held_out(self) -> list[Array]:
        """The validation rows of each split. A lone point is needed for training."""
        if self.splits is None:
            return list(np.arange(self.n)[:, None]) if self.n > 1 else [np.arange(0)]
        return [validation for _, validation in self.splits]

    @property
    def fewest_to_train_on(self) -> int:
        return self.n - max(map(len, self.held_out))

    @cached_property
    def cells(self) -> Path:
        """A box for each run of validation points, with the points in order of first use."""
        order = list(dict.fromkeys(np.concatenate([*self.held_out, np.arange(self.n)]).tolist()))
        column, boxes = np.argsort(order), []
        for top, rows in enumerate(self.held_out):
            taken = np.bincount(column[rows], minlength=self.n)
            runs = np.flatnonzero(np.diff(taken, prepend=0, append=0)).reshape(-1, 2)
            boxes += [[(a, top), (b, top), (b, top + 1), (a, top + 1)] for a, b in runs]
        return Path.make_compound_path_from_polys(np.reshape(boxes, (-1, 4, 2)) + [0, 0.5])


def draw_folds(panel: Panel, folds: Folds, shown: int) -> None:
    """A row for each split and a column for each point. Splits count from 1."""
    n, count = folds.n, len(folds.held_out)
    ticks = range(1, count + 1) if count <= 10 else [1, count // 2, count]
    panel.axes("Splits", "points", "", (0, n), (count + 0.5, 0.5), xticks=[0, n], yticks=ticks)
    panel.band([0, n], 0.5, count + 0.5, facecolor=FAINT, zorder=1, label="train")
    panel.polygons([], facecolor=PURPLE, label="validate")  # a legend entry for the cells
    panel.shape(folds.cells, color=PURPLE, linewidth=0.4, zorder=1.5)
    if count <= 30:
        gaps = [[(0, row + 0.5), (n, row + 0.5)] for row in range(1, count)]
        panel.lines(gaps, color="white", linewidth=2, zorder=2)
    frame = np.array([-1, -1, 1, 1, -1]) / 2 + shown
    panel.line([0, n, n, 0, 0], frame, color=INK, linewidth=1.8, clip_on=False, zorder=3)
