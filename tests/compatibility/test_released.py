"""Programs written for a release still run, and what was stored with it still opens.

Each archive here was made by `record.py` from one release. Mend the package, never the archive.
"""

import ast
import inspect
import json
import pickle
import pkgutil
import zipfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from rosalab import Parzen, datasets, explore
from rosalab.cli import main
from rosalab.exercises import check, hint

ARCHIVES = [zipfile.Path(path) for path in sorted(Path(__file__).parent.glob("*.zip"))]
assert ARCHIVES
every_release = pytest.mark.parametrize("release", ARCHIVES, ids=lambda a: Path(str(a)).stem)


def stored(release, name):
    return (json if name.endswith("json") else pickle).loads((release / name).read_bytes())


def each(name, part=None):
    """Parametrise a test over the entries of one file, in every archive."""
    cases = []
    for release in ARCHIVES:
        entries = stored(release, name)
        for key, entry in (entries[part] if part else entries).items():
            cases.append(pytest.param(release, key, entry, id=key))
    return pytest.mark.parametrize(("release", "name", "entry"), cases)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")


def breaks(function, old):
    """The ways in which a call that suited the old parameters could now fail or differ."""
    new = {n: p for n, p in inspect.signature(function).parameters.items() if n != "self"}
    kinds = {p.kind.name for p in new.values()}
    positions = [n for n, p in new.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    for position, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR"):
            if kind not in kinds:
                yield f"no longer takes *{name}"
        elif name not in new:
            if kind != "KEYWORD_ONLY" or "VAR_KEYWORD" not in kinds:
                yield f"lost {name}"
        elif kind == "POSITIONAL_OR_KEYWORD" and positions[position : position + 1] != [name]:
            yield f"moved {name}"
        elif default is not None and repr(new[name].default) != default:
            yield f"changed the default of {name}"
    for name, p in new.items():
        is_needed = p.default is p.empty and not p.kind.name.startswith("VAR")
        if is_needed and name not in [row[0] for row in old]:
            yield f"now needs {name}"


def test_a_changed_signature_is_noticed():
    old = [["a", "POSITIONAL_OR_KEYWORD", None], ["b", "POSITIONAL_OR_KEYWORD", "1"]]
    assert not list(breaks(lambda a=0, b=1, c=2: 0, old))
    for changed in (lambda a: 0, lambda a, b=2: 0, lambda a, c=0, b=1: 0, lambda a, b=1, *, c: 0):
        assert list(breaks(changed, old))


@every_release
def test_public_names_keep_their_arguments(release):
    found = []
    for name, old in stored(release, "interface.json").items():
        thing = pkgutil.resolve_name(name)
        if old is not None:
            found += [f"{name} {fault}" for fault in breaks(thing, old)]
    assert found == []


@every_release
def test_the_panels_of_a_users_explorer_keep_their_methods(release):
    seen = []

    class Mine(explore.Explorer):
        def controls(self, s):
            return []

        def compute(self, s):
            return 0

        def draw(self, panels, s, result):
            panels["main"].axes("title", "x", "y", xlim=(0, 1), ylim=(0, 1))
            seen.append(panels["main"])

    assert Mine().figure.axes
    for name, old in stored(release, "panel.json").items():
        assert list(breaks(getattr(seen[0], name), old)) == [], name


@each("flags.json")
def test_commands_keep_their_flags(release, name, entry, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*name.split(), "--help"])
    assert set(entry) <= set(capsys.readouterr().out.split())


@every_release
def test_exercises_keep_their_names_and_arguments(release):
    for name, arguments in stored(release, "exercises.json").items():
        made = {}
        exec(f"def {name}({arguments}):\n    raise NotImplementedError", made)
        assert check(made[name]).status == "not attempted", name
        assert repr(hint(name)) != repr(hint("no_such_exercise")).replace("no_such_exercise", name)


@each("objects.pickle", "objects")
def test_a_pickle_gives_the_same_answers(release, name, entry):
    pickled, answers = entry
    known = stored(release, "objects.pickle")["known"]
    for thing in (pickle.loads(pickled), pickle.loads(pickle.dumps(pickle.loads(pickled)))):
        assert repr(thing)
        for question, expected in answers.items():
            answer = np.asarray(eval(question, known | {"it": thing}))
            if expected.dtype.kind == "f":
                np.testing.assert_allclose(answer, expected, 1e-6, 1e-7, err_msg=question)
            else:
                assert answer.tolist() == expected.tolist(), question


@every_release
def test_a_pickled_search_still_plots(release):
    objects = stored(release, "objects.pickle")["objects"]
    for name in ("search", "leave-one-out"):
        assert pickle.loads(objects[name][0]).plot().has_data()


@every_release
def test_written_files_read_back(release):
    known = stored(release, "objects.pickle")["known"]
    for name in ("numbers.csv", "words.csv"):
        Path(name).write_bytes((release / name).read_bytes())
    numbers, words = datasets.read("numbers.csv"), datasets.read("words.csv")
    assert np.array_equal(numbers.X, known["X"]) and np.array_equal(numbers.y, known["y"])
    assert numbers.feature_names == ["length, in cm", "width"]
    assert words.y.tolist() == ["=1+1", "007", "NA", "é", 'a "b"']


@every_release
def test_a_challenge_loads_and_is_scored(release, capsys):
    header, *train = (release / "train.csv").read_text("utf-8").splitlines()
    Path("train.csv").write_text("\n".join([header, *train * 200, ""]))
    header, *test = (release / "test.csv").read_text("utf-8").splitlines()
    rows = [f"{i},{row.partition(',')[2]}" for i, row in enumerate(test * 150, start=1)]
    Path("test.csv").write_text("\n".join([header, *rows, ""]))
    data = datasets.challenge.load(".")
    assert np.array_equal(np.c_[data.X, data.y][:10], np.loadtxt(train, delimiter=","))
    assert np.array_equal(data.X_test[:10], np.loadtxt(test, delimiter=",")[:, 1:])

    Path("in").mkdir()
    Path("key.csv").write_bytes((release / "key.csv").read_bytes())
    Path("in/team.csv").write_bytes((release / "team.csv").read_bytes())
    assert main(["challenge", "score", "in", "--key", "key.csv", "--csv", "ranking.csv"]) == 0
    assert "team" in capsys.readouterr().out
    assert Path("ranking.csv").read_text().splitlines()[1].startswith('1,"team",1200,0.8,')


@pytest.mark.slow
@each("explorers.pickle")
def test_an_explorers_settings_and_code_still_open(release, name, entry):
    known = stored(release, "objects.pickle")["known"]
    known |= {"Parzen": Parzen, "explore": explore}
    for state in entry["states"]:
        given = f"{state['arguments']}{state['arguments'] and ', '}**settings"
        e = eval(f"explore.{name}({given})", known | {"settings": state["settings"]})
        assert e.error is None and e.settings.items() >= state["settings"].items()
        if "X" in state:
            np.testing.assert_allclose(e.X, state["X"])
            assert np.array_equal(e.y, state["y"])
        if state is entry["states"][0]:
            controls, so_far = {}, {}
            for control in e.controls(so_far):
                controls[control.name], so_far[control.name] = control, e.settings.get(control.name)
            assert set(entry["buttons"]) <= set(controls)
            for key, values in entry["values"].items():
                assert [controls[key].accept(value) for value in values] == values, key

        made = dict(known)
        exec(state["code"], made)
        if "e" in made:
            assert made["e"].settings.items() >= state["settings"].items()
        elif "X" in state:
            assert made["model"].predict(made["X"]).shape == state["y"].shape


@pytest.mark.slow
@each("programs.json")
def test_the_notebooks_and_the_manual_still_run(release, name, entry):
    verdicts, made = [], {"__name__": "__main__"}
    for cell in entry:
        for statement in ast.parse(cell).body:
            if not isinstance(statement, ast.Expr):
                exec(compile(ast.Module([statement], []), name, "exec"), made)
                continue
            shown = eval(compile(ast.Expression(statement.value), name, "eval"), made)
            if isinstance(shown, explore.Explorer):
                assert shown.figure.axes and shown.error is None
            if ast.unparse(statement).startswith("check("):
                verdicts.append(shown.status)
        plt.close("all")
    assert set(verdicts) <= {"correct"}
