"""Check your answers to the labs' exercises, ask for hints, and read the package's own code."""

from ._check import check, hint
from ._source import show_source

__all__ = ["check", "hint", "show_source"]
