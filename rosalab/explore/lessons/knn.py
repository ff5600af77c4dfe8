"""k nearest neighbours, from k = 1, which follows every point, to k = n, which follows none."""

from collections.abc import Iterator

from ...learners.knn import KNN
from ...plot.curves import k_axis
from ..controls import Choice, Control, Slider, Style
from ..plane import Fit, PlaneSettings, Scene
from ..plane.tuning import TuningExplorer


class KNNSettings(PlaneSettings):
    k: int
    metric: str


class KNNExplorer(TuningExplorer[KNNSettings]):
    """k-NN in the plane: explore.knn(n=200, k=5), or explore.knn(X, y) on your own data."""

    name, parameter = "knn", "k"
    starts = {"seed": 14}  # its one flipped label is easy to spot

    def values(self, scene: Scene) -> range:
        return range(1, min(len(scene.y), 400) + 1)

    def learner_controls(self, s: KNNSettings, scene: Scene) -> Iterator[Control]:
        yield Slider("k", "neighbours k", self.values(scene), start=1, beyond="cap")
        metrics = {"euclidean": "Euclidean", "manhattan": "Manhattan"}
        yield Choice("metric", "distance", metrics, start="euclidean", folded=True)

    def learner(self, s: KNNSettings) -> KNN:
        return KNN(s.k, s.metric)

    def axis(self, s: KNNSettings, scene: Scene) -> Style:
        return k_axis(len(self.values(scene)))

    def fit_now(self, s: KNNSettings, scene: Scene) -> Fit:
        return self.fit_knn(scene, self.learner(s), len(self.values(scene)))
