"""The one sentence that says what the present step did."""

from .data.points import Set
from .run import Moment, can_learn
from .scoring import NO_DECISION
from .sentence import Sentence, Strong, plain

_LONGEST = 150  # characters: two lines of the narrowest player


def narrate(moment: Moment) -> Sentence:
    data, frame, family = moment.scene.data, moment.frame, moment.scene.family
    training = data.subset(Set.TRAINING)
    if moment.provisional:
        return ("Training on the change…",)
    if not len(data.points):
        return ("There are no points yet. Click on the canvas to place some.",)
    if not len(training):
        return ("Every point is held out, so there is nothing to train on.",)
    if not can_learn(moment.scene):
        only = data.classes[int(training.class_counts.argmax())]
        return ("All the training points are ", Strong(only), ". Place some of another class.")
    said = moment.run.trainer.describe(frame, data)
    if family.counts_errors and not frame.diverged:
        remark = family.remark(moment.scene.spec, frame, moment.reading.training_loss)
        for more in (_tally(moment), remark):
            if more and len(plain(said) + more) <= _LONGEST:
                said = (*said, more)
    return said


def _tally(moment: Moment) -> str:
    data, evaluation, frame = moment.scene.data, moment.evaluation, moment.frame
    if not data.classes:
        return ""
    if frame.step == 0 and not frame.jumped:
        scores, winner = evaluation.prediction.scores, int(evaluation.decisions[0])
        tied = (scores == scores[0]).all() and winner != NO_DECISION
        return f" Every point is a tie, which goes to {data.classes[winner]}." if tied else ""
    training = evaluation.of(Set.TRAINING)
    if not training.errors:
        return " No training point is on the wrong side."
    verb = "is" if training.errors == 1 else "are"
    return f" {training.errors:,} of {training.rows:,} training points {verb} on the wrong side."
