"""From a table to an honest result: split, prepare, tune on the training part, and test once."""

from .workflow import evaluate

__all__ = ["evaluate"]
