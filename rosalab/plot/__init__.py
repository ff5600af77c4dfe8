"""Still pictures, in the same look as the explorers."""

from .boundary import decision_boundary

__all__ = ["decision_boundary"]
