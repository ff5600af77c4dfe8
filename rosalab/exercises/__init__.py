"""Check your answers to the labs' exercises, ask for hints, and read the package's own code."""

from . import topics  # noqa: F401 (importing them defines the labs' exercises)
from .checking import check, hint
from .definition import Mistake, exercise
from .packing import load_exercise
from .source import show_source

__all__ = ["Mistake", "check", "exercise", "hint", "load_exercise", "show_source"]
