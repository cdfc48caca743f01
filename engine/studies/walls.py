"""The walls that take one click: three fits of one model, and a model of every family."""

from dataclasses import replace

from ..base.errors import InputError
from ..base.work import Work
from ..data.points import Set
from ..models.families import FAMILIES
from ..training.design import Design
from ..training.run import can_learn
from ..training.scene import Scene
from ..training.snapshot import Snapshot, WallMember
from ..training.wall import MOST_MEMBERS, own_design
from .complexity import Sweep
from .sweep_parameters import parameters_for


def every_family(scene: Scene) -> tuple[WallMember, ...]:
    """Six of the families that offer a model for the scene's data, the spare ones last to join."""
    members = []
    for family in FAMILIES:
        able = family.several_targets or not scene.data.also
        if able and (values := family.representative(scene.data)) is not None:
            design = Design(values["model"])
            fitted = replace(replace(scene, design=design).changed(**values), seal=scene.seal)
            members.append(WallMember(Snapshot(fitted), finish=True))
    kept = sorted(members, key=lambda each: each.snapshot.scene.family.spare_on_wall)
    return tuple(each for each in members if each in kept[:MOST_MEMBERS])


def three_fits(scene: Scene) -> Work[tuple[WallMember, ...]]:
    """The scene's model at three values of its usual sweep, the simplest first.

    "About right" has the least validation error, and "Too" means a higher one. With no validation
    points, five folds of the training points judge. Raises InputError if nothing can be judged.
    """
    parameter = next((each for each in parameters_for(scene).values() if each.flexibility), None)
    if parameter is None:
        raise InputError(f"{scene.kind.label} has no setting that makes it more or less flexible.")
    if not can_learn(scene):
        raise InputError("Place some points first: these three models are chosen by their errors.")
    scene = replace(scene, design=own_design(scene))
    sweep = Sweep(scene, parameter, folded=not len(scene.data.subset(Set.VALIDATION)))
    yield from sweep.fill()
    errors = {
        value: error
        for value in sweep.values[:: parameter.flexibility]
        if (error := sweep.errors[value].validation) is not None
    }
    if sweep.least is None or len(errors) < 3:
        raise InputError("There are too few points to tell a good fit from a bad one.")
    values = list(errors)
    best = values.index(sweep.values[sweep.least])
    worse = [i for i in range(best + 1, len(values)) if errors[values[i]] > errors[values[best]]]
    last = worse[-1] if worse and worse[-1] > 1 else len(values) - 1
    members = []
    for index in (0, best if 0 < best < last else last // 2, last):
        title = "About right" if index == best else "Too simple"
        if index > best:
            title = "Too flexible" if index in worse else "More flexible"
        fitted = replace(sweep.adopted(scene, values[index]), seal=scene.seal)
        members.append(WallMember(Snapshot(fitted), title, finish=True))
    return tuple(members)
