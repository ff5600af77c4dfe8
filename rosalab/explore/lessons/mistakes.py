"""The images that k-NN gets wrong, each beside the neighbours that misled it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array

from ..._core.checks import Array, whole_number
from ...datasets import Dataset, load
from ...plot.curves import mark_value
from ...plot.panel import Panel
from ...plot.theme import GREEN, GREY, INK, PURPLE, RED
from ..controls import Button, Changes, Control, Hidden, Settings, Slider
from ..plane import percent
from ..shell import Explorer, Place
from .parts.image_votes import Images, Votes

_ROWS, _COLUMNS = 5, 7  # mistakes on a page, and neighbours beside each
_FIRST, _BAR, _RIGHT = 0.8, 8.1, 9.7  # across, in image widths
_KINDS = {"right label": GREEN, "wrong label that won": PURPLE, "another label": "#b9bfc9"}
_FRAMES = to_rgba_array([*_KINDS.values(), "white", INK])[:, :3]
_NO_VOTE, _MISTAKE = 3, 4


@dataclass
class Mistakes:
    votes: Votes
    predicted: Array  # a label for each judged image
    wrong: Array  # the rows where that label is wrong
    shown: Array  # those on this page
    kinds: Array  # (shown, k): each voter's place in _KINDS


class MistakesExplorer(Explorer):
    """The images that k-NN gets wrong, beside their neighbours.

    explore.mistakes(k=5) shows the digits, and explore.mistakes(data) any data set that has an
    `image_shape`. With no test labels, each training image is judged by the others.
    """

    name = "mistakes"
    layout, widths = [["images", "errors"]], [3, 1]
    hint = "Would you have got these right? Pale neighbours have no vote at this k."

    def __init__(self, data: Dataset | None = None, **settings: Any) -> None:
        self._is_supplied = data is not None
        self._images = Images(load("digits") if data is None else data)
        self.hint = self._images.note + self.hint
        super().__init__(**settings)

    def controls(self, s: Settings) -> Iterator[Control]:
        yield Slider("k", "neighbours k", self._images.ks, start=5, beyond="cap")
        yield Hidden("page", "", lambda page: whole_number("page", page, least=0), start=0)
        yield Button("back", "Back", lambda s: {"page": max(s["page"] - 1, 0)})
        yield Button("next", "Next mistakes", lambda s: {"page": s["page"] + 1})

    def compute(self, s: Settings) -> Mistakes:
        images, votes = self._images, self.remember("votes", None, self._images.votes)
        predicted = votes.labels[:, s["k"] - 1]
        wrong = np.flatnonzero(predicted != images.truth)
        page = s["page"] % max(1, ceil(len(wrong) / _ROWS))  # after the last comes the first
        shown = wrong[page * _ROWS : (page + 1) * _ROWS]
        voters = images.y[votes.neighbours[shown, : s["k"]]]
        agrees = [voters == labels[shown, None] for labels in (images.truth, predicted)]
        return Mistakes(votes, predicted, wrong, shown, np.select(agrees, [0, 1], 2))

    def draw(self, panels: dict[str, Panel], s: Settings, result: Mistakes) -> None:
        longest = max(len(self._images.name(label)) for label in self._images.labels)
        panels["images"].axes(
            "Mistakes, and the neighbours that caused them",
            xlabel="",
            ylabel="",
            xlim=(-1.6 - 0.17 * longest, _RIGHT),
            ylim=(_ROWS - 0.5, -0.5),
            aspect="equal",
            xticks=[0, _FIRST + _COLUMNS / 2, (_BAR + _RIGHT) / 2],
            xticklabels=["mistake", "training images, nearest first", "all k votes"],
            yticks=[],
        )
        self._draw_images(panels["images"], s["k"], result)
        self._draw_votes(panels["images"], result)
        self._draw_errors(panels["errors"], s["k"], result.votes)

    def readout(self, s: Settings, result: Mistakes) -> dict[str, str]:
        count, total = len(result.wrong), len(result.predicted)
        places = np.searchsorted(result.wrong, result.shown) + 1
        return {
            self._images.error_name: f"{percent(count / total)} ({count:,} of {total:,})",
            "majority-class baseline": percent(self._images.baseline),
            "showing": f"{places[0]} to {places[-1]}" if count else "none",
        }

    def clicked(self, s: Settings, panel: str, place: Place) -> Changes:
        return {"k": max(1, round(place[0]))} if panel == "errors" else {}

    def code(self) -> str:
        code = super().code()
        return code.replace("(\n", "(\n    data,  # your data set\n") if self._is_supplied else code

    def _draw_images(self, panel: Panel, k: int, result: Mistakes) -> None:
        if not len(result.shown):
            panel.text(_BAR / 2, 2, "No mistakes at this k.", ha="center")
            return
        images, nearest = self._images, result.votes.neighbours[result.shown, :_COLUMNS]
        frames = np.full(nearest.shape, _NO_VOTE)
        frames[:, :k] = result.kinds[:, :_COLUMNS]
        mistakes = images.thumbnails(images.queries[result.shown])
        _draw_tiles(panel, -0.5, mistakes, np.full((len(mistakes), 1), _MISTAKE))
        _draw_tiles(panel, _FIRST, images.thumbnails(images.X[nearest.ravel()]), frames)
        for row, i in enumerate(result.shown):
            words = f"is {images.name(images.truth[i])}\nsaid {images.name(result.predicted[i])}"
            panel.text(-0.6, row, words, ha="right", va="center")

    def _draw_votes(self, panel: Panel, result: Mistakes) -> None:
        up = np.arange(len(result.shown))[:, None] + [-0.18, 0.18, 0.18, -0.18]
        for kind, (label, colour) in enumerate(_KINDS.items()):
            shares = np.mean([result.kinds < kind + edge for edge in (0, 0, 1, 1)], axis=2).T
            across = _BAR + (_RIGHT - _BAR) * shares
            panel.polygons(np.dstack([across, up]), facecolor=colour, label=label)

    def _draw_errors(self, panel: Panel, k: int, votes: Votes) -> None:
        ks, worst = self._images.ks, max(votes.errors.max(), votes.train_errors.max(), 0.01)
        step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.25) if worst <= 4 * step)
        yticks = step * np.arange(ceil(worst / step) + 1)
        xticks = [tick for tick in (1, 3, 10, 30, 100) if tick in ks]
        panel.axes(
            "Errors",
            xlabel="neighbours k",
            ylabel="",
            xlim=(1 / 1.2, ks[-1] * 1.2),
            ylim=(-0.04 * yticks[-1], 1.04 * yticks[-1]),
            xscale="log",
            xticks=xticks,
            xticklabels=list(map(str, xticks)),
            yticks=yticks,
            yticklabels=[f"{tick:.0%}" for tick in yticks],
        )
        panel.vline(k, linewidth=0.8)
        curves = {"training error": votes.train_errors, self._images.error_name: votes.errors}
        for (label, errors), colour in zip(curves.items(), (GREY, RED), strict=True):
            panel.line(ks, errors, color=colour, label=label)
            mark_value(panel, k, errors[k - 1], colour)


def _draw_tiles(panel: Panel, left: float, pictures: Array, frames: Array) -> None:
    """A table of framed pictures, as one image, which draws much faster than many."""
    (rows, columns), side = frames.shape, pictures.shape[1]
    pictures = pictures.reshape(rows, columns, side, side)
    pictures = np.where((frames == _NO_VOTE)[..., None, None], 0.7 + 0.3 * pictures, pictures)
    gap, inset = round(side / 20), round(side / 20) + round(side / 12)
    tiles = np.full((rows, columns, side + 2 * inset, side + 2 * inset, 4), 255, np.uint8)
    tiles[:, :, gap:-gap, gap:-gap, :3] = 255 * _FRAMES[frames][:, :, None, None]
    tiles[:, :, inset:-inset, inset:-inset, :3] = 255 * pictures[..., None]
    table = tiles.swapaxes(1, 2).reshape(rows * tiles.shape[2], -1, 4)
    panel.image(table, (left, left + columns, rows - 0.5, -0.5))
