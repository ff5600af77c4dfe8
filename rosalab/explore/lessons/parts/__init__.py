"""Calculations and drawings that one or two lessons need, kept apart from their controls."""
