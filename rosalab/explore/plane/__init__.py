"""What the explorers of labelled points in the plane share."""

from ...plot.curves import BAYES_STYLE, percent
from .explorer import PlaneExplorer
from .maps import draw_plane
from .scene import Fit, PlaneSettings, Scene

__all__ = ["BAYES_STYLE", "Fit", "PlaneExplorer", "PlaneSettings", "Scene", "draw_plane", "percent"]
