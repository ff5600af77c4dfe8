import csv

import numpy as np
import pytest

from rosalab import datasets

AWKWARD = [
    *["NA", "", " ", "?", "-", "none", "007", "1.5", "1,234", "5 kg", "true", "inf", "2024-01-01"],
    *["=1+1", "+a", "-a", "@a", "\t=a", "'a'", "'", '"', 'a"b', "a,b", "a;5;b", "a\nb", "a\r\n# b"],
    *["rose", "Rose", "rose ", "é", "e\u0301", "Total", "# a", "id", "index", "target", "sep=;"],
]


def assert_comes_back(path, X, y, names=None):
    data = datasets.read(datasets.write(path, X, y, names))
    assert data.X.tobytes() == np.asarray(X, float).tobytes() and data.X.shape == np.shape(X)
    assert data.y.tolist() == list(y) and data.y.dtype.kind == np.asarray(y).dtype.kind
    assert names is None or data.feature_names == names
    return data


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1.234]], [5.678]),
        ([[0, 1]], [2]),
        ([[i, 2 * i] for i in range(30)], [1] * 30),
        ([[5e-324, -0.0], [1.7976931348623157e308, 0.1 + 0.2]], [-1.0, 1.0]),
        ([[1], [2]], [True, False]),
        ([[1], [2]], [2**62 + 1, -1]),
    ],
)
def test_numbers_come_back_exactly(tmp_path, X, y):
    assert assert_comes_back(tmp_path / "points.csv", X, y).notes == []


@pytest.mark.parametrize("text", AWKWARD)
def test_any_text_comes_back_as_a_label_and_as_a_name(tmp_path, text):
    assert_comes_back(tmp_path / "one.csv", [[1]], [text], [text])
    assert_comes_back(tmp_path / "two.csv", [[1, 2], [2, 3]], ["rose", text], [text, "b"])


@pytest.mark.slow
def test_random_tables_come_back(tmp_path):
    rng = np.random.default_rng(0)
    for trial in range(200):
        n, d = rng.integers(1, 30), rng.integers(1, 4)
        X = (rng.normal(size=(n, d)) * 10.0 ** rng.integers(-2, 9)).round(rng.integers(0, 18))
        y = rng.choice(rng.choice(AWKWARD, 3), n).tolist()
        assert_comes_back(tmp_path / f"{trial}.csv", X, y, rng.permutation(AWKWARD)[:d].tolist())


def test_no_text_starts_a_formula(tmp_path):
    path = datasets.write(tmp_path / "a.csv", np.ones((len(AWKWARD), 1)), AWKWARD, ["=A1"])
    with path.open(newline="", encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


def test_nothing_is_overwritten_or_half_written(tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(ValueError, match="feature_names must be 2 different names"):
        datasets.write(path, [[1, 2]], [1], ["a", "a"])
    assert not path.exists()
    path.write_text("my work")
    with pytest.raises(FileExistsError, match="Choose another name"):
        datasets.write(path, [[1, 2]], [1])
    assert path.read_text() == "my work"
