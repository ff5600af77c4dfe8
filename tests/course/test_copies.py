"""The launcher's copy of the labs takes corrections, and keeps a student's work and choices."""

import json
import shutil
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from rosalab.course import launch
from rosalab.course.copies import FIRST_RELEASE, refresh
from tests.courses import snapshot
from tests.notebooks import LABS


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a release, and launches it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "shipped", lambda name: tmp_path / "site")

    def install(code, names=("a", "b", "solutions/a"), restore=False):
        (tmp_path / "site/solutions").mkdir(parents=True, exist_ok=True)
        for name in names:
            nbformat.write(new_notebook(cells=[new_code_cell(code)]), f"site/{name}.ipynb")
        return launch.working_labs(restore)

    return install


def codes(copy):
    paths = copy.rglob("*.ipynb")
    return {str(p.relative_to(copy))[:-6]: nbformat.read(p, 4).cells[0].source for p in paths}


def save(path, **changes):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0] |= changes
    notebook["metadata"]["language_info"] = {"name": "python"}
    path.write_text(json.dumps(notebook))


def test_an_untouched_lab_is_updated_and_an_edited_one_gets_the_new_version_beside_it(release):
    copy = release("1")
    save(copy / "a.ipynb", source="mine")
    save(copy / "b.ipynb")  # opened and saved, but no more
    release("1")
    assert codes(copy) == {"a": "mine", "b": "1", "solutions/a": "1"}
    for code in "23":
        release(code)
        assert codes(copy) == {"a": "mine", "a (new version)": code, "b": code, "solutions/a": code}
    save(copy / "a (new version).ipynb", source="mine too")
    release("4")
    assert [codes(copy)[f"a (new version{n})"] for n in ("", " 2")] == ["mine too", "4"]
    (copy / "a (new version 2).ipynb").unlink()
    before = snapshot(copy)
    release("4")
    assert snapshot(copy) == before


def test_saved_outputs_are_work_and_so_is_a_file_that_cannot_be_read(release):
    copy = release("1")
    save(copy / "a.ipynb", outputs=[new_output("stream", text="1")])
    (copy / "b.ipynb").write_text("{")
    before = snapshot(copy)
    release("2")
    assert all(snapshot(copy)[name] == before[name] for name in ("a.ipynb", "b.ipynb"))
    assert len(list(copy.glob("* (new version).ipynb"))) == 2


def test_what_was_deleted_stays_away_until_it_is_restored(release):
    copy = release("1")
    (copy / "a.ipynb").unlink()
    shutil.rmtree(copy / "solutions")
    save(copy / "b.ipynb", source="mine")
    for _ in range(2):
        release("2", ["a", "c", "solutions/c"])
        assert codes(copy) == {"b": "mine", "c": "2"}
    release("2", [], restore=True)
    assert codes(copy) == {"a": "2", "b": "mine", "c": "2", "solutions/a": "1", "solutions/c": "2"}


def test_a_full_disk_leaves_whole_files_or_none(release, full_disk, tmp_path, capsys):
    copy = release("1")
    before = snapshot(copy)
    nbformat.write(new_notebook(cells=[new_code_cell("2" * 50_000)]), "site/b.ipynb")
    with full_disk():
        assert launch.working_labs() == copy and snapshot(copy) == before
        assert "could not be copied" in capsys.readouterr().err
        shutil.rmtree(copy)
        with pytest.raises(OSError, match="another folder"):
            launch.working_labs()
    assert not snapshot(copy)
    assert sorted(codes(launch.working_labs())) == ["a", "b", "solutions/a"]


def test_a_copy_made_by_the_first_release_is_brought_up_to_date(tmp_path):
    with tarfile.open(Path(__file__).with_name("labs-0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    assert sorted(snapshot(tmp_path)) == sorted(FIRST_RELEASE)
    save(tmp_path / "00_start.ipynb", source="mine")
    (tmp_path / "lecture.ipynb").unlink()
    refresh(LABS, tmp_path)
    wanted = {name: file[0] for name, file in snapshot(LABS).items() if name.endswith(".ipynb")}
    wanted["00_start (new version).ipynb"] = wanted.pop("00_start.ipynb")
    del wanted["lecture.ipynb"]
    assert codes(tmp_path)["00_start"] == "mine" and "lecture" not in codes(tmp_path)
    for name, content in wanted.items():
        assert text_of((tmp_path / name).read_bytes()) == text_of(content), name


def text_of(content):
    return [cell["source"] for cell in json.loads(content)["cells"]]
