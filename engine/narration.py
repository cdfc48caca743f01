"""The one sentence that says what the present step did."""

from .data.points import Set
from .run import Moment, can_learn
from .sentence import Sentence, Strong, amount


def narrate(moment: Moment) -> Sentence:
    data, frame = moment.scene.data, moment.frame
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
    if not data.classes or moment.run.trainer.replays or (frame.step == 0 and not frame.jumped):
        return said
    errors = moment.evaluation.of(Set.TRAINING).errors
    if not errors:
        return (*said, " No training point is on the wrong side.")
    verb = "is" if errors == 1 else "are"
    tally = f" {amount(errors)} of {len(training):,} training points {verb} on the wrong side."
    return (*said, tally)
