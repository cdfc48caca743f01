"""Nearest neighbours as a `Family`."""

from dataclasses import replace

from ...base.measures import Facts
from ...base.sentence import Sentence, counted
from ...base.settings import Number, Setting
from ...base.work import Work
from ...data.dataset import Dataset
from ...data.points import Set
from ..estimator import Estimator
from ..family import Family, Json, Kind, ModelSpec, SweepParameter
from ..staged import StagedTrainer, StageFrame
from .measures import measures
from .model import NeighboursModel
from .settings import K_STOPS, NeighboursSettings
from .wording import describe

NeighboursSpec = ModelSpec[NeighboursSettings]
NeighboursFrame = StageFrame[NeighboursModel]


class NeighboursTrainer(StagedTrainer[NeighboursSettings, NeighboursModel]):
    """There are no steps. The only work is to sort many points into a k-d tree."""

    def __init__(self, spec: NeighboursSpec) -> None:
        super().__init__(spec)
        self._model = NeighboursModel(self.points, spec.settings)

    def reach(self, step: int) -> Work[NeighboursFrame]:
        if self._model.tree is None:
            self._model = yield from self._model.indexed()
        return (yield from super().reach(step))

    def model_at(self, step: int) -> NeighboursModel:
        return self._model

    def describe(self, frame: NeighboursFrame, data: Dataset) -> Sentence:
        return describe(frame.model, data)


def _kind(task: str, help: str) -> Kind:
    main = ("n_neighbors", "metric", "scale")
    return Kind("knn", task, "Nearest neighbours", help, main, ("neighbor_weights",))


class NeighboursFamily(Family[NeighboursSettings, NeighboursFrame]):
    name, title, settings = "neighbours", "nearest neighbours", NeighboursSettings
    kinds = (
        _kind("classify", "The k nearest training points vote."),
        _kind("regress", "Predicts the mean of the k nearest training points."),
    )
    sweeps = (SweepParameter("k", "n_neighbors", "k", "k = {}", -1),)
    smooth = False

    def trainer(self, spec: NeighboursSpec) -> NeighboursTrainer:
        return NeighboursTrainer(spec)

    def estimator(self, spec: NeighboursSpec, frame: NeighboursFrame) -> Estimator:
        made, settings = Estimator(), spec.settings
        if settings.scale:
            made.terms.append(made.use("preprocessing", "StandardScaler"))
        # A classifier takes only one class for each point.
        made.regresses = spec.data.soft is not None
        votes = spec.data.classes and not made.regresses
        made.call = made.use(
            "neighbors",
            "KNeighborsClassifier" if votes else "KNeighborsRegressor",
            f"n_neighbors={frame.model.k}",
            f"weights={settings.neighbor_weights!r}",
            f"metric={settings.metric!r}",
        )
        made.caveats.append(
            "Where two points are equally far, scikit-learn may take the other one."
        )
        if made.regresses and len(spec.data.classes) == 2:
            made.caveats.append("This script gives a tied vote to the second class, not the first.")
        return made

    def narrow(self, spec: NeighboursSpec, setting: Setting) -> Setting:
        """The slider of k ends at the number of training points."""
        count = max(len(spec.data.members(Set.TRAINING)), self.defaults.n_neighbors)
        if setting.name != "n_neighbors" or count >= K_STOPS[-1]:
            return setting
        assert isinstance(setting.domain, Number)
        stops = (*(k for k in K_STOPS if k < count), count)
        return replace(setting, domain=replace(setting.domain, stops=stops))

    def uses(self, spec: NeighboursSpec, name: str) -> bool:
        """Along one feature, every distance ranks the points alike."""
        return len(spec.data.features) > 1 or name not in ("metric", "scale")

    def report(self, spec: NeighboursSpec, frame: NeighboursFrame) -> Json:
        return {"k": frame.model.k, "stored_points": len(frame.model.points)}

    def report_size(self, model: Json) -> str:
        return f"k = {model['k']:,}, {counted(model['stored_points'], 'stored point')}"

    def measures(self, spec: NeighboursSpec, frame: NeighboursFrame | None) -> Facts:
        return measures(frame.model if frame else None, spec.data)


NEIGHBOURS = NeighboursFamily()
