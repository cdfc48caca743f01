"""The sentences that say what a step of an ensemble did."""

import math

import numpy as np

from ...base.arrays import Ints
from ...base.sentence import Sentence, Strong, contrasted, counted, decimals, number, percent
from .boosting import Boosted
from .ensemble import Ensemble


def forest_step(model: Ensemble, last: bool, draws: Ints | None, all_features: bool) -> Sentence:
    """`draws` counts each point in the newest tree's sample; None without the bootstrap."""
    step = model.step
    if not step:
        given = "all the points" if draws is None else "its own random sample of the points"
        return (f"No tree yet. Each tree will grow on {given}, and the forest is their mean.",)
    if draws is None:
        why = "all are the same tree" if all_features else "only their random features differ"
        return (Strong(f"Tree {step}"), f" saw every point once. With no bootstrap, {why}.")
    error = model.members.steps[step].out_of_bag_error
    name, value = ("error", percent(error)) if model.classes else ("MSE", number(error, 3))
    if last and not math.isnan(error):
        return (
            "The forest is the mean of ",
            Strong(counted(step, "tree")),
            f". Judging each point by the trees that never saw it, the out-of-bag {name} is ",
            Strong(value),
            ".",
        )
    again, out = np.count_nonzero(draws > 1), np.count_nonzero(draws == 0)
    drew = f" drew {counted(len(draws), 'point')}: {again:,} more than once, and {out:,} never."
    judged = () if math.isnan(error) else (f" The out-of-bag {name} is now ", Strong(value), ".")
    return (Strong(f"Tree {step}"), drew, *judged)


def boosting_step(model: Boosted, rate: float) -> Sentence:
    step, steps = model.step, model.members.steps
    if not step:
        start = Strong(number(model.start[0], 3))
        if not model.classes:
            return (
                "Start from the mean, ",
                start,
                ". The first tree will fit the residuals d − y.",
            )
        if model.classes == 2:
            return ("Start from the log-odds of the classes, ", start, ". Trees will correct it.")
        return ("Start from the share of each class. Trees will correct it.",)
    before, after = contrasted(steps[step - 1].cost, steps[step].cost)
    if model.classes > 2:
        did = Strong(f"Round {step}"), f" adds {rate:g} of a tree for each class’s residuals."
    else:
        did = Strong(f"Tree {step}"), f" is fitted to the residuals, and {rate:g} of it is added."
    name = "cross-entropy" if model.classes else "MSE"
    if before == after:
        return (*did, f" The training {name} stays at ", Strong(after), ".")
    verb = "falls" if steps[step].cost < steps[step - 1].cost else "rises"
    return (*did, f" The training {name} {verb} from {before} to ", Strong(after), ".")


def adaboost_step(model: Ensemble, member: str, classes: int, stuck: bool) -> Sentence:
    """`classes` counts those with points. `stuck` is true if the run ends here, before its time."""
    step, measured = model.step, model.members.steps[model.step]
    if not step:
        if stuck:
            return (f"The best {member} is no better than chance, so AdaBoost cannot start.",)
        return (f"No {member} yet. Every point starts with the same weight.",)
    name, error, say = f"{member.capitalize()} {step}", measured.weighted_error, measured.say
    if not error:
        return (Strong(name), " gets every point right, so AdaBoost stops.")
    more = f" + ln {classes - 1}" if classes > 2 else ""
    then = f". The weights of its misses grow × {number(math.exp(say), 3)}."
    return (
        Strong(name),
        f" misses {decimals(error)} of the weight. ",
        f"Its say is ln({decimals(1 - error)}/{decimals(error)}){more} = ",
        Strong(decimals(say)),
        ". The next is no better than chance, so AdaBoost stops." if stuck else then,
    )
