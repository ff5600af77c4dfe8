"""Still pictures, in the same look as the explorers."""

from .boundary import decision_boundary
from .confusion import confusion
from .residuals import residuals

__all__ = ["confusion", "decision_boundary", "residuals"]
