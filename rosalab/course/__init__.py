"""Copying, running and publishing the labs."""
