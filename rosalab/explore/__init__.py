"""Pictures with sliders. Call one as the last line of a notebook cell, as in explore.knn()."""

from .controls import Button, Choice, Slider, Toggle, log_steps
from .lessons.kernel_rls import KernelRLSExplorer as kernel_rls
from .lessons.knn import KNNExplorer as knn
from .lessons.parzen import ParzenExplorer as parzen
from .shell import Explorer

__all__ = [
    "Button",
    "Choice",
    "Explorer",
    "Slider",
    "Toggle",
    "kernel_rls",
    "knn",
    "log_steps",
    "parzen",
]
