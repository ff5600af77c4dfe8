"""What the explorers of labelled points in the plane share."""

from .explorer import BAYES_STYLE, Fit, PlaneExplorer, PlaneSettings, draw_plane, percent

__all__ = ["BAYES_STYLE", "Fit", "PlaneExplorer", "PlaneSettings", "draw_plane", "percent"]
