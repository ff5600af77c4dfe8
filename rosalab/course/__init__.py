"""Copying, building, running and publishing the labs."""

from .setting_up import bring

__all__ = ["bring"]
