"""Pictures of a search by cross-validation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from .._core.checks import Array
from .._core.wording import parameter_name, readable, settings, short
from .theme import GREY, INK, PURPLE, RED, SEQUENTIAL, axes_or_new, style_axes


def validation_errors(
    grid: dict[str, list[Any]], fold_errors: Array, train_errors: Array, loss: str, ax: Axes | None
) -> Axes:
    """Curves or a map, over the first one or two parameters that have several values."""
    if not grid:
        raise ValueError("The grid is empty, so there is no curve to draw. Read result.errors.")
    shown = [key for key in grid if len(grid[key]) > 1][:2] or list(grid)[:1]
    errors, loss = fold_errors.mean(axis=-1), f"{loss.replace('zero_one', 'zero-one')} loss"
    best = dict(zip(grid, np.unravel_index(np.nanargmin(errors), errors.shape), strict=True))
    view = tuple(slice(None) if key in shown else i for key, i in best.items())
    ax = axes_or_new(ax)
    if len(shown) == 1:
        _curves(ax, grid[shown[0]], fold_errors[view], train_errors[view])
        ax.set(xlabel=parameter_name(shown[0]), ylabel=loss)
    else:
        _map(ax, grid[shown[0]], grid[shown[1]], errors[view], f"validation {loss}")
        ax.set(xlabel=parameter_name(shown[0]), ylabel=parameter_name(shown[1]))
    chosen = settings({key: grid[key][i] for key, i in best.items()})
    ax.set_title(f"Lowest error {readable(np.nanmin(errors))} at {chosen}", wrap=True)
    style_axes(ax)
    return ax


def _curves(ax: Axes, values: list[Any], fold_errors: Array, train_errors: Array) -> None:
    x, scale = _positions(values)
    if scale is None:
        _label_ticks(ax.xaxis, x, values)
        ax.set_xlim(-0.5, len(x) - 0.5)
    else:
        ax.set_xscale(scale)
        if scale == "linear" and all(isinstance(value, int) for value in values):
            ax.locator_params(axis="x", integer=True)
    order, means = np.argsort(x), fold_errors.mean(axis=-1)
    errors, train = _finite(means)[order], _finite(train_errors)[order]
    style: dict[str, Any] = {"markersize": 4, "linestyle": "-" if _are_numbers(values) else "none"}
    ax.plot(x[order], errors, color=PURPLE, label="validation", marker="o", **style)
    ax.plot(x[order], train, color=GREY, label="training", marker="s", **style)
    if (count := fold_errors.shape[-1]) > 1:
        half = fold_errors.std(axis=-1)[order] / np.sqrt(count - 1)
        band, width = (ax.fill_between, 0) if _are_numbers(values) else (ax.vlines, 8)
        label = "± standard error"
        band(x[order], errors - half, errors + half, color=PURPLE, alpha=0.2, lw=width, label=label)
    ax.plot(x[np.nanargmin(means)], np.nanmin(means), "*", color=INK, markersize=14, label="best")
    if 0 < 30 * np.nanmin(errors) < np.nanmax(errors):
        ax.set_yscale("log")
        ax.set_ylim(bottom=max(ax.get_ylim()[0], np.nanmin(errors) / 30))
    ax.legend()


def _map(ax: Axes, across: list[Any], up: list[Any], errors: Array, label: str) -> None:
    best = np.unravel_index(np.nanargmin(errors), errors.shape)
    columns, rows = (np.argsort(_positions(values)[0]) for values in (across, up))
    lowest, errors = errors[best], _finite(errors)[np.ix_(columns, rows)].T
    # A few wild fits would use up all the colours, and hide the valley.
    top = 4 * lowest if 0 < 4 * lowest < np.nanmax(errors) else None
    cells = ax.pcolormesh(range(len(columns)), range(len(rows)), errors, cmap=SEQUENTIAL, vmax=top)
    ax.figure.colorbar(cells, ax=ax, label=label, extend="max" if top else "neither")
    for axis, values, order in ((ax.xaxis, across, columns), (ax.yaxis, up, rows)):
        _label_ticks(axis, np.arange(len(order)), [values[i] for i in order])
    star = np.argsort(columns)[best[0]], np.argsort(rows)[best[1]]
    ax.plot(*star, "*", color=RED, markeredgecolor="white", markersize=18)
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
