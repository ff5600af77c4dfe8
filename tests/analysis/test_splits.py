import numpy as np
import pytest
from numpy.testing import assert_array_equal

from rosalab import KNN, two_moons
from rosalab.analysis import cross_validate, hold_out, v_fold


@pytest.mark.parametrize("seed", range(10))
def test_folds_share_out_the_rows_and_each_class(seed):
    rng = np.random.default_rng(seed)
    n, folds = rng.integers(8, 60), rng.integers(2, 8)
    labels = rng.choice(3, n, p=[0.1, 0.3, 0.6])
    splits = v_fold(n, folds, seed, labels)
    assert sorted(np.concatenate([validation for _, validation in splits])) == list(range(n))
    for train, validation in splits:
        assert_array_equal(train, np.setdiff1d(np.arange(n), validation))
    counts = np.array([np.bincount(labels[validation], minlength=3) for _, validation in splits])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


def test_two_classes_are_stratified_without_asking():
    X, y = two_moons(50, seed=0)
    assert [y[rows].sum() for _, rows in cross_validate(KNN(), X, y, {}).splits] == [0] * 5


def test_repeated_hold_out():
    splits = hold_out(100, 0.29, repeats=3, seed=1)
    assert [(len(t), len(v), len({*t, *v})) for t, v in splits] == [(71, 29, 100)] * 3
    assert len({tuple(validation) for _, validation in splits}) == 3
    assert_array_equal(hold_out(100, 0.29, seed=1)[0][1], splits[0][1])


@pytest.mark.parametrize("fraction, message", [(30, "write 0.5"), (0.01, "0 of"), (1, "10 of")])
def test_hold_out_needs_two_parts(fraction, message):
    with pytest.raises(ValueError, match=message):
        hold_out(10, fraction)


def test_masks_and_generators():
    X, y = two_moons(30, seed=0)
    splits = v_fold(30, 3)
    masks = ([np.isin(np.arange(30), part) for part in split] for split in splits)
    by_mask, by_row = (cross_validate(KNN(), X, y, {}, folds) for folds in (masks, splits))
    assert_array_equal(by_mask.fold_errors, by_row.fold_errors)
