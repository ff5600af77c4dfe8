"""Plumbing: input checks, the estimator protocol, memory, threads and progress."""
