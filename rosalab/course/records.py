"""A record of the files that rosalab put in a folder, which tells them from anyone else's."""

import hashlib
import json
from pathlib import Path, PureWindowsPath

from .._core.whole_files import write_whole

VERSION = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def read_record(path: Path) -> dict[str, str] | None:
    """The digest of each file, by its name in the record's folder."""
    if not path.is_file():
        return None
    try:
        record = json.loads(path.read_bytes())
        if record["version"] != VERSION:
            raise OSError(f"{path} was written by a newer rosalab. Install that one.")
        files = dict(record["files"])
        if not any(p.anchor or ".." in p.parts for p in map(PureWindowsPath, files)):
            return files
    except (ValueError, TypeError, KeyError):
        pass
    raise OSError(f"{path} is damaged, so nothing was changed. Restore it, or delete it.")


def write_with_record(path: Path, record: dict[str, str], files: dict[str, bytes]) -> None:
    """Write the files and the record together, or none of them."""
    contents = {path.parent / name: content for name, content in files.items()}
    if record != read_record(path):
        text = json.dumps({"version": VERSION, "files": record}, indent=1, sort_keys=True)
        contents[path] = f"{text}\n".encode()
    for target in contents:
        target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(contents, replace=True)
