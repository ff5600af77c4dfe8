"""`rosalab course new`, `build` and `merge`."""

import argparse
from pathlib import Path

from .._core.printing import say


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="{new,build,merge}")

    new = commands.add_parser("new", help="copy the labs' sources and settings, for you to edit")
    new.add_argument("course", metavar="COURSE", type=Path, help="a new folder")
    new.set_defaults(run=_new)

    build = commands.add_parser("build", help="write the folder that students get")
    build.add_argument("course", metavar="COURSE", type=Path, help="the folder with course.toml")
    build.add_argument("out", metavar="OUT", type=Path, help="the students' folder")
    build.add_argument("--push", action="store_true", help="also commit it and push it")
    build.set_defaults(run=_build)

    merge = commands.add_parser("merge", help="for git on a hub: merge a correction by cells")
    for name in ("old", "mine", "new"):
        merge.add_argument(name, metavar=name.upper(), type=Path)
    merge.set_defaults(run=_merge)


def _new(arguments: argparse.Namespace) -> None:
    from ..course.building import new

    new(arguments.course)
    say(f"Choose the labs, and give your repository, in {arguments.course / 'course.toml'}.")
    say("Keep that folder to yourself, as it holds the solutions.")
    say("Then write the students' folder with: rosalab course build COURSE OUT --push")


def _build(arguments: argparse.Namespace) -> None:
    from ..course.building import build

    for line in build(arguments.course, arguments.out, arguments.push):
        say(line)


def _merge(arguments: argparse.Namespace) -> None:
    from ..course.merging import merge_files

    merge_files(arguments.old, arguments.mine, arguments.new)
