"""The `rosalab` command: argument parsing only."""

from .commands import main

__all__ = ["main"]
