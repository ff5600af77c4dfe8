"""Choosing parameters, bias and variance, and what learning theory says."""
