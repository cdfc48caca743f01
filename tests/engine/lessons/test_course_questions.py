"""The questions of the built-in course can be neither guessed nor passed by accident."""

import re
from collections import Counter
from functools import cache

import pytest

from engine.base.work import complete
from engine.lessons.answers import judge_number, judge_task, value_of
from engine.lessons.changes import apply
from engine.lessons.facts import facts_of
from engine.lessons.format import Change
from engine.lessons.lesson_file import built_in, load
from engine.lessons.markup import read, words
from engine.lessons.preparation import prepare_slides

each_lesson = pytest.mark.parametrize("path", built_in(), ids=lambda path: path.stem)


@cache
def prepared(path):
    return list(enumerate(complete(prepare_slides(load(path))), start=1))


def length(option):
    """A live number counts as three characters, and a formula's command as one."""
    return len(re.sub(r"\\[a-z]+", "x", re.sub("<<.*?>>", "123", option.text)).replace("$", ""))


def test_neither_the_place_nor_the_length_of_an_option_gives_it_away():
    choices = [s.choice.options for path in built_in() for s in load(path).slides if s.choice]
    by_chance = sum(1 / len(options) for options in choices)
    wins = Counter()
    for options in choices:
        wins.update(f"place {i}" for i, option in enumerate(options) if option.right)
        wins["last"] += options[-1].right
        for pick in (min, max):
            tied = [o for o in options if length(o) == pick(map(length, options))]
            wins[pick.__name__] += sum(o.right for o in tied) / len(tied)
    assert max(wins.values()) <= 1.25 * by_chance, wins
    assert min(wins["min"], wins["max"]) >= 0.6 * by_chance, wins


@each_lesson
def test_options_are_of_about_one_length(path):
    uneven = []
    for number, slide in enumerate(load(path).slides, start=1):
        lengths = [length(option) for option in slide.choice.options] if slide.choice else [0]
        if max(lengths) > max(1.6 * min(lengths), min(lengths) + 10):
            uneven.append((number, lengths))
    assert not uneven


@pytest.mark.thorough
@each_lesson
def test_every_calculation_is_worked_out(path):
    """The explanation has an equation that ends in the answer."""
    missing = []
    for number, each in prepared(path):
        if question := each.slide.number:
            text = re.sub(r"[{}\\]", "", words(read(each.slide.explanation, each.after)))
            results = re.findall(r"(?:=|approx) *([-−]?\d+(?:\.\d+)?%?)", text)
            if not any(judge_number(question, typed, each.asking).right for typed in results):
                missing.append((number, value_of(question.answer, each.asking)))
    assert not missing


@pytest.mark.thorough
@each_lesson
def test_training_alone_passes_only_the_tasks_that_ask_for_it(path):
    passed = []
    for number, each in prepared(path):
        task, start = each.slide.task, each.after_builds(len(each.built))
        if task and task.solution != Change(step=task.solution.step, finish=task.solution.finish):
            now = start.run_state.frame.step
            changes = [Change(step=now + more) for more in (1, 10, 100, 1000)]
            if "player" not in each.slide.controls:  # where Finish is offered, it may be meant
                changes.append(Change(finish=True))
            for change in changes:
                facts = facts_of(complete(apply(change, start)), each.opening)
                if complete(judge_task(task, facts)).right:
                    passed.append((number, change.step))
    assert not passed
