"""The class challenge: distorted digits, whose test labels only the instructor has.

data = datasets.challenge.load("students")
datasets.challenge.save("our team.csv", model.fit(data.X, data.y).predict(data.X_test))
"""

from .files import load, make, save
from .leaderboard import score

__all__ = ["load", "make", "save", "score"]
