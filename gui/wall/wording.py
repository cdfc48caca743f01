"""The words on the wall: its members' names and errors, and the sentence under it."""

from collections.abc import Sequence

from engine.base.sentence import Sentence, Strong, decimals, percent
from engine.data.points import Set
from engine.studies.fitting import set_error
from engine.training.run import RunState, can_learn
from engine.training.wall import model_names, short_names
from gui.state.wall import MemberRun


def wordings_of(runs: Sequence[MemberRun]) -> list[list[str]]:
    """For each member, names from the longest to the shortest that tells it from the others."""
    scenes = [run.run_state.scene for run in runs]
    names = model_names(scenes)
    found = []
    for run, name, short in zip(runs, names, short_names(scenes), strict=True):
        titled = [f"{run.title}: {name}", f"{run.title}: {short}", run.title]
        if run.title and len({each.label for each in names}) == 1:
            titled.pop(0)
        found.append(titled if run.title else [str(name), short, name.detail or short])
    return found


def written_error(run_state: RunState, which: Set) -> str:
    error = set_error(run_state.evaluation.of(which))
    if error is None:
        return "–"
    return percent(error) if run_state.scene.data.classes else decimals(error)


def summary(runs: Sequence[MemberRun]) -> Sentence:
    """Which member does best on the validation points."""
    if len(runs) < 2:
        return ("The wall shows up to six models on the same points. Add some to compare them.",)
    if not can_learn(runs[0].run_state.scene):
        return ("Place points in any picture, and every model learns from them.",)
    if any(run.run_state.provisional for run in runs):
        return ("The models are catching up with the points…",)
    states = [run.run_state for run in runs]
    errors = {
        index: error
        for index, state in enumerate(states)
        if (error := set_error(state.evaluation.of(Set.VALIDATION))) is not None
    }
    if not errors:
        return ("Hold out some points for validation, to see which model does best on new ones.",)
    best = min(errors, key=errors.__getitem__)
    least = written_error(states[best], Set.VALIDATION)
    tied = sum(written_error(state, Set.VALIDATION) == least for state in states)
    so_far = "" if all(state.frame.converged for state in states) else " so far"
    start = f"The least validation error{so_far} is ", Strong(least)
    if tied > 1:
        return *start, f", shared by {tied} of the {len(runs)} models."
    return *start, f": {model_names([state.scene for state in states])[best]}."
