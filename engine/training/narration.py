"""The one sentence that says what the present step did."""

from ..base.sentence import Sentence, Strong, plain
from ..data.points import Set
from ..scoring import NO_DECISION
from .run import RunState, can_learn

_LONGEST = 150  # characters: two lines of the narrowest player
_LONGEST_BESIDE_A_BUTTON = 90


def narrate(run_state: RunState, beside_a_button: bool = False) -> Sentence:
    """The count of errors and the family's remark are added only if there is room for them."""
    data, frame, family = run_state.scene.data, run_state.frame, run_state.scene.family
    training = data.subset(Set.TRAINING)
    if run_state.provisional:
        return ("Training on the change…",)
    if not len(data.points):
        return ("There are no points yet. Click on the canvas to place some.",)
    if not len(training):
        return ("Every point is held out, so there is nothing to train on.",)
    if not can_learn(run_state.scene):
        only = data.classes[int(training.class_counts.argmax())]
        return ("All the training points are ", Strong(only), ". Place some of another class.")
    said = run_state.run.trainer.describe(frame, data)
    if family.counts_errors and family.decides(frame) and not frame.diverged:
        remark = family.remark(run_state.scene.spec, frame, run_state.reading.training_loss)
        room = _LONGEST_BESIDE_A_BUTTON if beside_a_button else _LONGEST
        for more, longest in ((_tally(run_state), room), (remark, _LONGEST)):
            if more and len(plain(said) + more) <= longest:
                said = (*said, more)
    return said


def _tally(run_state: RunState) -> str:
    data, evaluation, frame = run_state.scene.data, run_state.evaluation, run_state.frame
    if not data.classes:
        return ""
    if frame.step == 0 and not run_state.finished:
        scores, winner = evaluation.prediction.scores, int(evaluation.decisions[0])
        tied = (scores == scores[0]).all() and winner != NO_DECISION
        return f" Every point is a tie, which goes to {data.classes[winner]}." if tied else ""
    training = evaluation.of(Set.TRAINING)
    if not training.errors:
        return " No training point is on the wrong side."
    verb = "is" if training.errors == 1 else "are"
    return f" {training.errors:,} of {training.rows:,} training points {verb} on the wrong side."
