import errno
import os

import pytest

from rosalab._core.whole_files import write_whole


def test_a_disk_that_fills_at_the_second_file_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    room = [1]

    def fsync(descriptor):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space left on device.*second"):
        write_whole({tmp_path / "a": b"new", tmp_path / "second": b"new"}, replace=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


def test_a_file_is_replaced_only_on_request(tmp_path):
    (tmp_path / "b").write_bytes(b"my work")
    files = {tmp_path / "a": b"1", tmp_path / "b": b"2"}
    with pytest.raises(FileExistsError, match="left as it is"):
        write_whole(files)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"b": b"my work"}
    write_whole(files, replace=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
