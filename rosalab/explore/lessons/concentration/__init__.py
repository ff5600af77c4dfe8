"""One explorer with four views. Each view is a class that holds its numbers and draws them."""

from .explorer import ConcentrationExplorer

__all__ = ["ConcentrationExplorer"]
