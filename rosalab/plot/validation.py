"""Pictures of a search by cross-validation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from .._core.checks import Array
from ..analysis.result import CrossValidation, short
from .theme import GREY, INK, PURPLE, RED, SEQUENTIAL, axes_or_new, style_axes

_SYMBOLS = {"lam": "λ", "sigma": "σ"}


def validation_errors(result: CrossValidation, ax: Axes | None = None) -> Axes:
    """Curves or a map, over the first one or two parameters that have several values."""
    keys = list(result.grid)
    if not keys:
        raise ValueError("The grid is empty, so there is no curve to draw. Read result.errors.")
    shown = [key for key in keys if len(result.grid[key]) > 1][:2] or keys[:1]
    best = np.unravel_index(np.nanargmin(result.errors), result.errors.shape)
    view = tuple(slice(None) if key in shown else i for key, i in zip(keys, best, strict=True))
    ax = axes_or_new(ax)
    draw = _curves if len(shown) == 1 else _map
    draw(ax, result, shown, view, [best[keys.index(key)] for key in shown])
    chosen = ", ".join(f"{_name(key)} = {short(v)}" for key, v in result.best_params.items())
    ax.set_title(f"Lowest error {result.best_error:.3g} at {chosen}", wrap=True)
    style_axes(ax)
    return ax


def _curves(ax: Axes, result: CrossValidation, shown: list[str], view: Any, best: Any) -> None:
    values = result.grid[shown[0]]
    x, scale = _positions(values)
    if scale is None:
        _label_ticks(ax.xaxis, x, values)
        ax.set_xlim(-0.5, len(x) - 0.5)
    else:
        ax.set_xscale(scale)
        if scale == "linear" and all(isinstance(value, int) for value in values):
            ax.locator_params(axis="x", integer=True)
    order = np.argsort(x)
    errors, train = (_finite(e[view])[order] for e in (result.errors, result.train_errors))
    style: dict[str, Any] = {"markersize": 4}
    style["linestyle"] = "-" if _are_numbers(values) else "none"
    ax.plot(x[order], errors, color=PURPLE, label="validation", marker="o", **style)
    ax.plot(x[order], train, color=GREY, label="training", marker="s", **style)
    if (count := result.fold_errors.shape[-1]) > 1:
        half = result.spread[view][order] / np.sqrt(count - 1)
        band = ax.fill_between if _are_numbers(values) else ax.vlines
        width = 0 if _are_numbers(values) else 8
        label = "± standard error"
        band(x[order], errors - half, errors + half, color=PURPLE, alpha=0.2, lw=width, label=label)
    ax.plot(x[best[0]], result.best_error, "*", color=INK, markersize=14, label="best")
    ax.set(xlabel=_name(shown[0]), ylabel=_loss_name(result))
    if 0 < 30 * np.nanmin(errors) < np.nanmax(errors):
        ax.set_yscale("log")
        ax.set_ylim(bottom=max(ax.get_ylim()[0], result.best_error / 30))
    ax.legend()


def _map(ax: Axes, result: CrossValidation, shown: list[str], view: Any, best: Any) -> None:
    across, up = (result.grid[key] for key in shown)
    columns, rows = (np.argsort(_positions(values)[0]) for values in (across, up))
    errors = _finite(result.errors[view])[np.ix_(columns, rows)].T
    # A few wild fits would use up all the colours, and hide the valley.
    top = 4 * result.best_error if 0 < 4 * result.best_error < np.nanmax(errors) else None
    cells = ax.pcolormesh(range(len(columns)), range(len(rows)), errors, cmap=SEQUENTIAL, vmax=top)
    label = f"validation {_loss_name(result)}"
    ax.figure.colorbar(cells, ax=ax, label=label, extend="max" if top else "neither")
    for axis, values, order in ((ax.xaxis, across, columns), (ax.yaxis, up, rows)):
        _label_ticks(axis, np.arange(len(order)), [values[i] for i in order])
    star = np.argsort(columns)[best[0]], np.argsort(rows)[best[1]]
    ax.plot(*star, "*", color=RED, markeredgecolor="white", markersize=18)
    ax.set(xlabel=_name(shown[0]), ylabel=_name(shown[1]))
    ax.grid(False)


def _positions(values: list[Any]) -> tuple[Array, str | None]:
    """Where the values go along an axis, and its scale. With no scale, they are evenly spaced."""
    if not _are_numbers(values):
        return np.arange(len(values)), None
    x = np.array(values, dtype=float)
    steps = np.diff(np.unique(x))
    if len(steps) < 2 or steps.max() < 8 * steps.min():
        return x, "linear"
    return (x, "log") if x.min() > 0 else (np.argsort(np.argsort(x)), None)  # λ = 0 has no log


def _label_ticks(axis: Axis, x: Array, values: list[Any]) -> None:
    step = -(-len(values) // 5) if _are_numbers(values) else 1
    ticks = np.argsort(x)[::step]
    labels = [short(values[i]) for i in ticks]
    axis.set_ticks(x[ticks], labels, parse_math=False)
    if axis is axis.axes.xaxis and sum(map(len, labels)) > 50:
        axis.set_tick_params(labelrotation=25)


def _are_numbers(values: list[Any]) -> bool:
    return all(type(v) in (int, float) and abs(v) < np.inf for v in values)


def _finite(errors: Array) -> Array:
    return np.where(np.isfinite(errors), errors, np.nan)


def _name(key: str) -> str:
    last = key.rpartition("__")[2]
    return _SYMBOLS.get(last, last)


def _loss_name(result: CrossValidation) -> str:
    return f"{result.loss.replace('zero_one', 'zero-one')} loss"
