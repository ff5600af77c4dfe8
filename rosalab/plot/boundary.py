"""The picture of a classifier in the plane."""

import sys
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._core.checks import Array, as_labels, as_points
from .._core.estimator import Model
from ..datasets.sources import as_dataset, is_data
from ..learners.classifier import Classifier
from .grid import Grid, scores_on
from .panel import Panel
from .regions import Field, class_names, draw_points, draw_regions
from .theme import CLASS_COLOURS, axes_or_new, style_axes


def decision_boundary(model: Any, X: Any, y: Any = None, ax: Axes | None = None) -> Axes:
    """Draw the points X, y over the regions that a model gives each class. Ties are grey.

    `model` is a fitted Classifier or learner, a fitted scikit-learn model, or a function from
    a table of points to their labels or to scores whose sign decides. In place of X and y, give
    a data set, or a path, data frame or Bunch and the name of its target.
    """
    data = as_dataset(X, y)
    points, is_named = as_points(data.X), is_data(X)
    labels, names = as_labels(data.y, len(points)), data.feature_names if is_named else []
    if points.shape[1] != 2:
        raise ValueError(
            f"X has {points.shape[1]} features, and a picture of the plane needs 2. "
            "Choose two columns, or use PCA(n_components=2), and fit the model on those."
        )
    grid = Grid.around(points)
    if isinstance(model, Model) and model._columns and names and names != list(model._columns):
        raise ValueError(f"X has the columns {names}. Give them as in fit: {model._columns}.")
    known, scores = class_scores(model, grid, np.unique(labels), _queries(model, grid, X, names))
    classes = np.union1d(known, labels)
    if len(classes) > len(CLASS_COLOURS):
        raise ValueError(
            f"There are {len(classes)} classes, and a picture can tell {len(CLASS_COLOURS)} apart. "
            "Draw fewer, or use plot.confusion; for a quantity, use explore.regression."
        )

    ax, names = axes_or_new(ax), names or ["x₁", "x₂"]
    panel = Panel(ax)
    draw_field(panel, Field(grid, scores), known, classes)
    draw_points(panel, points, labels, class_names(classes, data.class_names if y is None else {}))
    ax.set(xlim=grid.xlim, ylim=grid.ylim, xlabel=names[0], ylabel=names[1])
    ax.set_aspect("equal" if grid.is_square else "auto")
    style_axes(ax)
    markers = list(ax.lines)[-len(classes) :]
    legend = ax.legend(markers, [str(line.get_label()) for line in markers], loc="upper right")
    for text in legend.get_texts():
        text.set_parse_math(False)
    return ax


def draw_field(
    panel: Panel, field: Field, known: Array, classes: Array, shaded: bool = True
) -> None:
    """The regions of a model that knows some of the classes, in those classes' colours."""
    palette = np.searchsorted(classes, known).tolist()
    draw_regions(panel, field, palette * 2 if len(known) == 1 else palette, shaded)


def class_scores(model: Any, grid: Grid, classes: Array, table: Any = None) -> tuple[Array, Array]:
    """The classes that any kind of model knows, and its scores for them at grid.points.

    `table` holds those points as a data frame, for a model that goes by the columns' names.
    """
    if isinstance(model, Classifier):
        scores = scores_on(grid, model)
        return model.classes_, _checked(scores, grid)
    if hasattr(model, "classes_"):
        return np.asarray(model.classes_), _classifier_scores(
            model, grid.points if table is None else table
        )
    if hasattr(model, "predict") and not isinstance(model, type):
        values = _checked(scores_on(grid, model) if table is None else model.predict(table), grid)
    elif callable(model) and not isinstance(model, type):
        values = _checked(model(grid.points), grid)
    else:
        raise ValueError(f"model must be a fitted model or a function of points, not {model!r}.")

    if values.ndim == 1 and np.isin(values, classes).all():
        return classes, _one_vs_all(values, classes)
    if values.dtype.kind == "b" and len(classes) == 2:
        return classes, np.where(values, 1.0, -1.0)
    if values.dtype.kind in "iuf" and values.shape[1:] == (len(classes),):
        return classes, values
    if values.dtype.kind not in "iuf" or values.ndim > 1 or len(classes) > 2:
        raise ValueError(
            "model must give the labels in y, or a score for each class. "
            "Wrap a plain learner: Classifier(learner).fit(X, y)."
        )
    if len(classes) == 2 and classes.dtype.kind in "biuf":
        low, high = classes.astype(float)
        # A learner fitted to labels such as 0 and 1 crosses over half way between them.
        if hasattr(model, "predict") or low <= values.min() <= values.max() <= high:
            values = (2 * values - low - high) / (high - low)
    return classes, values


def _queries(model: Any, grid: Grid, X: Any, names: list[str]) -> Any:
    """The grid as a data frame, if a scikit-learn model was fitted on one."""
    if not hasattr(model, "feature_names_in_"):
        return None
    columns = dict(zip(names or model.feature_names_in_, grid.points.T, strict=False))
    if hasattr(X, "columns"):
        return type(X)(columns)
    return sys.modules["pandas"].DataFrame(columns) if "pandas" in sys.modules else None


def _classifier_scores(model: Any, points: Array) -> Array:
    count = len(model.classes_)
    if count == 2 and hasattr(model, "decision_function"):
        return np.asarray(model.decision_function(points))
    if count >= 2 and hasattr(model, "predict_proba"):
        return 2 * np.asarray(model.predict_proba(points))
    return _one_vs_all(np.asarray(model.predict(points)), np.asarray(model.classes_))


def _one_vs_all(labels: Array, classes: Array) -> Array:
    scores = np.where(labels[:, None] == classes, 1.0, -1.0)
    return scores if len(classes) > 2 else scores[:, -1]


def _checked(values: ArrayLike, grid: Grid) -> Array:
    array, count = np.asarray(values), grid.size**2
    if array.ndim not in (1, 2) or len(array) != count:
        raise ValueError(
            f"model gave shape {array.shape} for {count} points. It must give one value per row."
        )
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError("model gave NaN or infinity for some points. Look for a division by 0.")
    return array[:, 0] if array.shape[1:] == (1,) else array
