"""The report as a spreadsheet, with a row for each student."""

import csv
import io

from ..._core.wording import no_formula
from .tally import Lab, Tally


def report_sheet(counts: Tally) -> str:
    header = ["student", "correct", "wrong", "not attempted", "written answers"]
    for lab in counts.labs:
        header += [f"{lab.name}: {column}" for column in [*lab.exercises, "written answers"]]
    rows: list[list[str | int]] = [[*header]]
    for student in counts.students:
        n = counts.statuses(student)
        row: list[str | int] = [student, n["correct"], n["wrong"]]
        row += [n["not attempted"] + n["not begun"], counts.answered(student)]
        for lab in counts.labs:
            row += [
                *(_outcome(lab, student, name) for name in lab.exercises),
                lab.answered(student),
            ]
        rows.append(row)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([no_formula(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\ufeff" + text.getvalue()  # the mark that tells Excel that it is UTF-8


def _outcome(lab: Lab, student: str, exercise: str) -> str:
    status = lab.status(student, exercise)
    mistake = status == "wrong" and lab.work[student].verdicts[exercise].mistake
    return f"wrong: {mistake}" if mistake else status
