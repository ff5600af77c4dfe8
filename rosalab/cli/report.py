"""`rosalab report`"""

import argparse
from pathlib import Path

from .._core.wording import counted, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Read handed-in notebooks, without running them. One page shows how far the class got, "
        "its commonest mistakes and its written answers."
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        type=Path,
        help="holds the notebooks, or a folder for each student, such as a hub's home folders",
    )
    parser.add_argument(
        "--page", metavar="FILE", type=Path, default="report.html", help="default: report.html"
    )
    parser.add_argument(
        "--csv", metavar="FILE", type=Path, help="also write a row for each student"
    )
    parser.set_defaults(run=_report)


def _report(arguments: argparse.Namespace) -> None:
    from ..course.report import write_report

    counts = write_report(arguments.folder, arguments.page, arguments.csv)
    lines = [f"{counted(len(counts.students), 'student')}, {counted(len(counts.labs), 'lab')}."]
    lines += [
        f"  {counted(len(m.students), 'student')}: {m.name}, in {', '.join(e for _, e in m.places)}"
        for m in counts.named_mistakes()[:3]
    ]
    lines += [f"Not read: {file}: {fault}" for file, fault in counts.unread.items()]
    print(*map(printable, lines), f"Open {arguments.page.resolve()}", sep="\n")
