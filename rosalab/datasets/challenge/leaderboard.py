"""Rank the submissions to the class challenge.

With k of n answers right, Wilson's 95% interval for the accuracy is, for z = 1.96,

    (k + z²/2 ± z √(k(n − k)/n + z²/4)) / (n + z²)
"""

from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from ..._core.wording import no_formula, printable
from ..dataset import first_few
from ..files.cells import number
from ..files.limits import check_bytes
from ..files.text import decode, split_text
from ..files.writing import create_csv

_Z = 1.959963984540054
_LARGEST_SUBMISSION = 1_000_000  # bytes; a real one has 10,000


@dataclass(frozen=True)
class Entry:
    rank: int  # equal scores share a rank
    name: str
    correct: int
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Leaderboard:
    entries: list[Entry]
    broken: dict[str, str]  # what is wrong, by file name

    def __str__(self) -> str:
        lines = ["Rank  Correct  Accuracy  95% interval    Name"]
        lines += [
            f"{e.rank:4}  {e.correct:7}  {e.accuracy:8.3f}  {e.low:.3f} to {e.high:.3f}  {e.name}"
            for e in self.entries
        ]
        lines += [f"Not ranked: {name}: {fault}" for name, fault in self.broken.items()]
        return "\n".join(map(printable, lines))

    def save(self, path: Path) -> None:
        rows: list[list[object]] = [["rank", "name", "correct", "accuracy", "low", "high", "fault"]]
        for e in self.entries:
            fractions = [round(value, 4) for value in (e.accuracy, e.low, e.high)]
            rows.append([e.rank, no_formula(e.name), e.correct, *fractions, ""])
        for name, fault in self.broken.items():
            rows.append(["", no_formula(name), "", "", "", "", no_formula(fault)])
        create_csv(path, rows)


def score(submissions: Path, key: Path) -> Leaderboard:
    """Rank each CSV file in the folder. A broken one is reported, and stops nothing."""
    if not submissions.is_dir():
        raise ValueError(f"{submissions} is not a folder. Give the folder of submissions.")
    try:
        truth = _answers(key)
    except (ValueError, OSError) as error:
        raise ValueError(f"{key} is not a challenge's key.csv. {error}") from None
    scores, broken = [], {}
    for path in sorted(submissions.iterdir()):
        if path.name.startswith(".") or path.resolve() == key.resolve():
            continue
        try:
            scores.append((_count_correct(_answers(path), truth), path.stem))
        except (ValueError, OSError) as error:
            broken[path.name] = str(error)
    if not scores and not broken:
        raise ValueError(f"{submissions} holds no submissions. Put the students' files there.")
    n = len(truth)
    entries = [
        Entry(1 + sum(other > k for other, _ in scores), name, k, k / n, *wilson_interval(k, n))
        for k, name in scores
    ]
    return Leaderboard(sorted(entries, key=lambda entry: entry.rank), broken)


def wilson_interval(k: int, n: int) -> tuple[float, float]:
    centre, spread = k + _Z**2 / 2, _Z * sqrt(k * (n - k) / n + _Z**2 / 4)
    return max(0.0, (centre - spread) / (n + _Z**2)), min(1.0, (centre + spread) / (n + _Z**2))


def _answers(path: Path) -> dict[int, int]:
    """The digit for each id."""
    if not path.is_file() or path.suffix.lower() != ".csv":
        raise ValueError("There is no CSV file by that name.")
    check_bytes(path.stat().st_size, _LARGEST_SUBMISSION, "It", mend="Save only the predictions.")
    rows, _ = split_text(decode(path.read_bytes(), "utf-8-sig"), None, notes=[])
    if len(rows) < 2 or [cell.lower() for cell in rows[0].cells] != ["id", "digit"]:
        raise ValueError("It must have the header id,digit and then a line for each test row.")
    answers = {}
    for line, cells in rows[1:]:
        row, digit = (number(cell, ".") for cell in cells) if len(cells) == 2 else (None, None)
        if row is None or row % 1 or digit is None or digit not in range(10):
            raise ValueError(f"Line {line} is not an id and a digit from 0 to 9.")
        if row in answers:
            raise ValueError(f"Line {line} repeats the id {row:.0f}.")
        answers[int(row)] = int(digit)
    return answers


def _count_correct(answers: dict[int, int], truth: dict[int, int]) -> int:
    if absent := sorted(truth.keys() - answers.keys()):
        raise ValueError(f"It has no answer for id {first_few(absent, 3)}.")
    if unknown := sorted(answers.keys() - truth.keys()):
        raise ValueError(f"The test set has no id {first_few(unknown, 3)}.")
    return sum(answers[row] == digit for row, digit in truth.items())
