"""`rosalab challenge make` and `rosalab challenge score`."""

import argparse
import secrets
from pathlib import Path

from .._core.printing import say
from ..datasets import challenge


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="{make,score}")

    make = commands.add_parser("make", help="write the students' data and the instructor's key")
    make.add_argument(
        "folder", type=Path, nargs="?", default="challenge", help="default: challenge"
    )
    make.add_argument("--seed", type=int, help="a long, secret number (default: a random one)")
    make.set_defaults(run=_make)

    rank = commands.add_parser("score", help="rank a folder of submissions")
    rank.add_argument("submissions", type=Path, help="the folder of the students' CSV files")
    rank.add_argument("--key", type=Path, default="challenge/key.csv", help="default: %(default)s")
    rank.add_argument("--csv", type=Path, help="also save the ranking in this new file")
    rank.set_defaults(run=_score)


def _make(args: argparse.Namespace) -> None:
    seed = secrets.randbits(64) if args.seed is None else args.seed
    challenge.make(args.folder, seed)
    say(f"Hand out the folder {args.folder / 'students'}.")
    say(f"Keep {args.folder / 'key.csv'} and the seed, {seed}, to yourself.")


def _score(args: argparse.Namespace) -> None:
    board = challenge.score(args.submissions, args.key)
    say(board)
    if args.csv:
        board.save(args.csv)
