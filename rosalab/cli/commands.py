"""The `rosalab` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .._core.printing import say
from . import challenge, course, report


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith("-") and words[0] not in ("-h", "--help", "--version"):
        words.insert(0, "lab")
    parser = _parser()
    if words[0] == "lab":
        arguments, options = parser.parse_known_args(words)
        arguments.options = options
    else:
        arguments = parser.parse_args(words)
    try:
        return arguments.run(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"rosalab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rosalab",
        description="A hands-on machine-learning lab. With no command, it opens the labs.",
    )
    parser.add_argument("--version", action="version", version=f"rosalab {version('rosalab')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    lab = commands.add_parser(
        "lab",
        help="open the labs in JupyterLab",
        usage="rosalab lab [--restore] [JupyterLab options]",
        description="Open the labs in JupyterLab. A checkout's labs/ is served in place. "
        "Elsewhere the notebooks are copied to ./rosalab-labs, where those that you have not "
        "touched take corrections, and your work is never overwritten. "
        "Other options, such as --port=9000 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    lab.add_argument("--restore", action="store_true", help="bring back the labs that you deleted")
    lab.set_defaults(run=_lab)

    course.add_commands(commands.add_parser("course", help="make and publish your own course"))

    report.add_arguments(commands.add_parser("report", help="show how the class is doing"))

    export = commands.add_parser(
        "export",
        help="write the course as web pages with live figures",
        description="Run the labs with their solutions, and the lecture, and write them as a "
        "static site. Its sliders and presets work with no Python and no network.",
    )
    export.add_argument("folder", metavar="DIR", type=Path, help="where the pages go")
    export.add_argument("--course", type=Path, help="your own course (default: the standard one)")
    export.add_argument("--students", action="store_true", help="leave out every solution")
    export.set_defaults(run=_export)

    commands.add_parser(
        "binder-link",
        help="print this repository's Binder link and badge",
        description="Print the Binder link and badge for the git remote of the current folder.",
    ).set_defaults(run=_binder_link)

    challenge.add_commands(
        commands.add_parser("challenge", help="make or score the class challenge")
    )
    return parser


def _lab(arguments: argparse.Namespace) -> None:
    from ..course.launch import launch

    launch(arguments.options, arguments.restore)


def _export(arguments: argparse.Namespace) -> None:
    from ..course.building import standard_course
    from ..course.export import export
    from ..course.settings import read_course

    course = read_course(arguments.course or standard_course())
    for line in export(course, arguments.folder, arguments.students):
        say(line)


def _binder_link(arguments: argparse.Namespace) -> None:
    from ..course.git import published_at
    from ..course.hosts import binder_badge

    link = published_at().on_binder("labs/00_start.ipynb")
    print(f"{link}\n\n{binder_badge(link)}")
