"""Sturdy and quick routines behind the learners' plain formulas."""
