import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_blobs
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import PredefinedSplit

from partseek_core.learning.svm import PENALTY, Svm, assign_folds, fit_svm
from partseek_core.storage.column_files import read_arrays, write_arrays
from partseek_core.storage.repository import SnapshotRepository

GAMMA = 0.01


@pytest.mark.parametrize("class_count", [2, 5])
def test_stored_svm_matches_scikit_learn_probabilities(class_count, tmp_path):
    points, labels = make_blobs(200, 4, centers=class_count, cluster_std=6, random_state=1)
    training_points, new_points = np.split(RBFSampler(gamma=GAMMA, random_state=0).fit_transform(points), [150])
    training_labels = labels[:150]
    svm, _ = fit_svm(training_points @ training_points.T, training_labels)
    repository = SnapshotRepository(tmp_path)
    stored_svm = Svm(**read_arrays(repository, write_arrays(repository, "models/svm", svm._asdict())))

    probabilities = stored_svm.predict_probabilities(new_points @ training_points.T)

    reference = CalibratedClassifierCV(
        RidgeClassifier(alpha=1 / PENALTY),  # the primal form of a least-squares SVM
        method="temperature",
        cv=PredefinedSplit(assign_folds(training_labels)),
        ensemble=False,
    )
    expected = reference.fit(training_points, training_labels).predict_proba(new_points)
    assert probabilities == pytest.approx(expected, abs=2e-3)


def test_single_member_classes_are_not_held_out():
    _, out_of_fold_outputs = fit_svm(np.eye(3), np.arange(3))

    assert len(out_of_fold_outputs) == 0


def test_single_member_classes_are_predicted_without_calibration():
    svm, _ = fit_svm(np.eye(3), np.arange(3))

    assert svm.predict_probabilities(np.eye(3)).argmax(axis=1).tolist() == [0, 1, 2]
