"""Each preset shows the effect that its name promises."""

import re

import numpy as np
import pytest
from matplotlib.path import Path

from rosalab import KNN, Classifier, explore
from tests.notebooks import LABS, run_lab

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lecture():
    return run_lab("lecture")


@pytest.fixture(scope="module")
def presets(lecture):
    """The results of one demonstration's presets, in order."""

    def results(name):
        explorer = lecture[name]
        return [(explorer.preset(preset), explorer.result)[1] for preset in explorer.presets]

    return results


def bend(curve):
    """How far a curve strays from a straight line."""
    centred = curve - curve.mean(axis=0)
    return np.abs(centred @ np.linalg.svd(centred, full_matrices=False)[2][-1]).max()


def test_each_demonstration_is_a_question_and_one_line_and_every_lab_has_one(lecture):
    text = (LABS / "src" / "lecture.py").read_text(encoding="utf-8")
    found = re.findall(r"^# ## (\d+)\. .{,66}\?\n#\n# Lab (\d+) · .*\n\n", text, re.M)
    shown = [value for value in lecture.values() if isinstance(value, explore.Explorer)]
    assert [int(number) for number, _ in found] == list(range(len(shown)))
    assert {int(lab) for _, lab in found} == set(range(11))


def test_each_preset_lands_on_its_own_values(lecture):
    for explorer in (value for value in lecture.values() if isinstance(value, explore.Explorer)):
        for name, wanted in explorer.presets.items():
            explorer.preset(name)
            numbers = {key: value for key, value in wanted.items() if not isinstance(value, list)}
            assert {key: explorer.settings[key] for key in numbers} == numbers


def test_neighbours_tell_the_tumours_apart_and_size_alone_tells_less(presets):
    nearest, fifteen, size = (result.test_error for result in presets("tumours"))
    assert fifteen < min(nearest, 0.07) and size > 1.4 * fifteen


def test_the_outlier_drags_the_nearest_neighbour_rule(presets):
    dragged, revealed, mended = presets("nearest")
    assert dragged.test_error == revealed.test_error > mended.test_error + 0.06


def test_k_runs_from_overfitting_to_one_label(presets):
    one, five, eleven, all_of_them = presets("vote")
    assert one.train_error == 0 < five.train_error < eleven.train_error
    assert five.test_error + 0.09 < min(one.test_error, eleven.test_error)
    assert np.ptp(all_of_them.fit.field.scores) == 0


def test_two_samples_give_two_boundaries_until_k_steadies_them(presets):
    two, many, stable, stiff = presets("samples")
    assert len(two.scenes) == 2 and min(two.disagreement, many.disagreement) > 0.12
    assert stable.disagreement < 0.04 and stiff.test_error > stable.test_error + 0.08


def test_windows(presets):
    narrow, right, wide, box = presets("window")
    nearest = Classifier(KNN(1)).fit(narrow.scene.X, narrow.scene.y)
    assert narrow.fit.model.score(narrow.scene.X_test, nearest.predict(narrow.scene.X_test)) > 0.98
    assert right.test_error + 0.07 < min(narrow.test_error, wide.test_error)
    assert len(set(box.weights)) == 2


def test_variance_halves_and_bias_takes_over(presets):
    one, two, balance, forty = (result.now for result in presets("parts"))
    assert two.variance == pytest.approx(one.variance / 2) and one.variance > 10 * one.bias2
    assert balance.error < min(two.error, forty.error) and forty.bias2 > 10 * forty.variance


def test_the_best_k_depends_on_the_split(presets):
    results = presets("folds")
    assert [len(result.held_out) for result in results] == [20, 20, 20, 20, 1]
    first, second = (result.curves.best_k for result in results[:2])
    assert first != second


def test_the_curse(presets):
    results = presets("curse")
    assert [round(result.edge, 2) for result in results] == [0.1, 0.63, 0.95]
    assert results[0].error < 0.05 and results[2].error > 0.35


def test_a_line_fails_on_the_moons_and_lambda_steadies_it(presets):
    moons, loose, steady = presets("line")
    assert moons.curves.test.min() > 4 * moons.scene.truth.error
    loose_fan, steady_fan = (np.ptp(np.arctan2(*r.others[:, :2].T)) for r in (loose, steady))
    assert loose_fan > 2.5 * steady_fan and loose.test_error > 5 * steady.test_error


def test_the_filter(presets):
    passing, damped, shrunk = presets("filtered")
    assert damped.test_error < 0.7 * passing.test_error < shrunk.test_error
    assert np.linalg.norm(shrunk.w) < 0.1 * np.linalg.norm(damped.w)


def test_a_plane_separates_the_lifted_rings(presets):
    flat, lifted = presets("lifted")
    assert flat.fit.train_error > 0.4 and lifted.fit.train_error == 0


def test_the_average_wants_a_smaller_lambda_than_a_piece(presets):
    for_piece, for_average = presets("pieces")
    assert for_piece.piece_error == pytest.approx(for_piece.piece_curve.min())
    assert for_average.average_error == pytest.approx(for_average.average_curve.min())
    assert for_average.average_error < for_piece.average_error / 2


def test_each_method_has_its_time_to_stop(presets):
    early, in_time, late, *quicker = (result.test_error for result in presets("stopping"))
    assert 2 * in_time < min(early, late)
    assert quicker == pytest.approx([in_time] * 2, abs=0.01)


def test_kernels(presets):
    linear, cubic, gaussian, unregularized = presets("kernels")
    assert bend(*linear.fit.field.level()) < 1e-9
    assert gaussian.test_error < cubic.test_error < linear.test_error < unregularized.test_error
    assert unregularized.train_error == 0


def test_the_hinge_needs_few_points(presets):
    assert [result.support.sum() for result in presets("losses")] == [60, 60, 12]


def test_bumps(presets):
    added, table, process, surface = presets("bumps")
    assert np.allclose(added.bumps.sum(axis=0), added.f)
    assert np.mean(np.abs(table.f) < 0.01) > 0.5
    assert np.abs(table.model.predict(table.X) - table.y).max() < 0.15
    assert process.deviation.max() > 3 * process.deviation.min() and surface.X.shape[1] == 2


def test_small_sigma_circles_single_points_and_large_sigma_is_a_line(presets):
    right, small, large = presets("widths")
    outlines = [ring for wins, _ in small.fit.field.regions for ring in wins.to_polygons()]
    points_inside = [Path(ring).contains_points(small.scene.X).sum() for ring in outlines]
    assert points_inside.count(1) >= 6
    assert np.mean(np.abs(small.fit.field.scores) < 1e-9) > 0.75
    assert bend(*large.fit.field.level()) < 0.02
    assert right.test_error + 0.03 < min(small.test_error, large.test_error)


def test_the_search(presets):
    overfit, chosen, underfit = presets("search")
    assert chosen.error == chosen.errors.min()
    assert overfit.fit.train_error == 0 and overfit.error > 0.25 and underfit.fit.train_error > 0.3


def test_greed_and_the_lasso_find_the_variables_given_enough_points(presets):
    one, five, many, starved, lasso = presets("sparse")
    assert [(r.found, r.false) for r in (one, five, many)] == [(1, 0), (5, 0), (5, 15)]
    assert many.test[many.row] > 1.5 * five.test[five.row]
    assert starved.found < 4 and lasso.found == 5


def test_a_digit_needs_few_components_but_variance_can_mislead(presets):
    two, ten, enough, misled = presets("components")
    assert two.test_error > 2 * ten.test_error and ten.test_error > enough.test_error
    assert enough.variance_kept > 0.9 and misled.variance_kept > 0.75 and misled.test_error > 0.45


def test_whichever_way_g_is_added_the_fit_stays_and_the_norm_grows(presets):
    one, many, added, subtracted = presets("seven")
    assert np.array_equal(one.f, one.changed) and np.ptp(many.others, axis=0).max() > 2
    for result in added, subtracted:
        assert result.errors[1] < 1e-20 and result.norms[1] > 1.5 * result.norms[0]


def test_one_guesser_cannot_look_good_but_the_best_of_many_can(presets):
    few, more, best, lines = presets("luck")
    assert few.simulated(few.n) > 0.4 and more.simulated(more.n) < 0.002
    assert best.best.mean() < 0.35 and lines.measured < lines.bound(lines.radius) < 0.5


def test_lines_shatter_three_points_and_no_more(presets):
    three, four, five = presets("shattered")
    assert (three.count, four.count, five.count) == (8, 14, 22) and four.lines[four.chosen] is None


def test_more_data_cure_only_the_sample_error(presets):
    small, cured, large, uncured = (r.errors.error[r.row] for r in presets("balance"))
    assert small > 10 * cured and uncured > 0.9 * large > 0.3


def test_far_neighbours_outvote_near_ones(presets):
    nearest, outvoted = presets("misread")
    assert len(outvoted.wrong) > 2 * len(nearest.wrong)


def test_double_descent(presets):
    first, peak, second, damped = (result.test_error for result in presets("descent"))
    assert peak > 4 * first and first > 2 * second and peak > 9 * damped


def test_when_learning_the_features_pays(presets):
    before, trained, wide, useless, spirals = (r.test_errors for r in presets("learned"))
    assert before["learned"] == before["frozen"] > 0.45
    assert trained["frozen"] > 8 * trained["learned"] and wide["frozen"] < 0.035
    assert useless["frozen"] > useless["kernel"] > 1.8 * useless["learned"]
    assert spirals["kernel"] + 0.02 < spirals["learned"]
