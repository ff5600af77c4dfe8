"""Print users' text wherever the output goes."""

import sys


def say(what: object) -> None:
    """Print it, with escapes for any letter that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(str(what).encode(encoding, "backslashreplace").decode(encoding), flush=True)
