"""The Binder link for a git remote. A remote may hold a password, so no message repeats it."""

import re
import subprocess
from urllib.parse import quote

HOST, PATH = r"(?P<host>[\w.-]+)", r"(?P<path>[\w.~%-]+(?:/[\w.~%-]+)*)/*"
URL = re.compile(rf"(?P<scheme>https?|ssh|git)://(?:[^/]*@)?{HOST}(?P<port>:\d+)?/{PATH}")
SCP = re.compile(rf"(?:[^/]*@)?{HOST}:/?{PATH}")


def remote_address() -> str:
    """The address of the remote "origin", or of the only remote."""
    names = git("remote").split()
    if "origin" not in names and len(names) != 1:
        raise ValueError(
            "This repository has no remote named origin, so its address is not known. "
            "Publish it, then run: git remote add origin ADDRESS"
        )
    return git("config", f"remote.{'origin' if 'origin' in names else names[0]}.url")


def git(*words: str) -> str:
    try:
        done = subprocess.run(["git", *words], capture_output=True, text=True)
    except FileNotFoundError:
        raise OSError("binder-link needs git, which was not found. Install it.") from None
    if done.returncode:
        raise ValueError("git finds no repository here. Run binder-link in your clone of rosalab.")
    return done.stdout.strip()


def binder_link(address: str) -> str:
    """The link that opens the first lab, from the repository's default branch."""
    match = URL.fullmatch(address) or SCP.fullmatch(address)
    parts = match.groupdict(default="") if match else {}
    host, path = parts.get("host", "").lower(), parts.get("path", "")
    if host in ("github.com", "www.github.com", "ssh.github.com") and path.count("/") == 1:
        repository = "gh/" + path.removesuffix(".git")
    elif host == "gitlab.com":
        repository = "gl/" + quote(path.removesuffix(".git"), safe="")
    elif parts.get("scheme") in ("http", "https"):
        repository = "git/" + quote(f"{parts['scheme']}://{host}{parts['port']}/{path}", safe="")
    else:
        raise ValueError(
            "The git remote gives no public address that Binder could clone. "
            "Set the repository's https address: git remote set-url origin ADDRESS"
        )
    return f"https://mybinder.org/v2/{repository}/HEAD?urlpath=lab/tree/labs/00_start.ipynb"
