"""A hands-on lab for machine learning: data, learners and pictures."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import datasets
from .datasets import flip_labels, two_moons
from .learners.classifier import Classifier
from .learners.kernel_rls import KernelRLS
from .learners.kernels import Gaussian, Linear, Polynomial
from .learners.knn import KNN
from .learners.parzen import Parzen

if TYPE_CHECKING:
    from . import explore, plot

__all__ = [
    "KNN",
    "Classifier",
    "Gaussian",
    "KernelRLS",
    "Linear",
    "Parzen",
    "Polynomial",
    "datasets",
    "explore",
    "flip_labels",
    "plot",
    "two_moons",
]


def __getattr__(name: str) -> ModuleType:
    # These load matplotlib and ipywidgets, so they wait until they are asked for.
    if name in ("explore", "plot"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
