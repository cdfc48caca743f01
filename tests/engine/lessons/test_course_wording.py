"""The built-in course is in plain English, teaches a term before it uses it, and keeps progress."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

import pytest

from engine.lessons.course import PARTS, lesson_number, part_of, released_titles, slide_numbers
from engine.lessons.glossary import look_up, term_in
from engine.lessons.lesson_file import built_in, load
from engine.lessons.markup import live_numbers, read
from engine.lessons.preparation import changes_of, texts_of

each_lesson = pytest.mark.parametrize("path", built_in(), ids=lambda path: path.stem)
lesson_at = cache(load)

LONGEST_SENTENCE = 25  # words
IDIOMS = re.compile(
    r"\b(strays?|toss-up|close calls?|by heart|all but|by a hair|dear|flatters|nudged?|notch|"
    r"seldom|shall|slivers?|fares|put up with|get rid of|pays off|earns? (its|their)|"
    r"at a glance|dreadful|jitters?|lopsided|runner-up|outvoted?)\b",
    re.IGNORECASE,
)
# Names in the glossary that the lessons also use in their everyday sense.
EVERYDAY = {
    *("mean", "positive", "negative", "spread", "leaves", "tilt", "distance", "gain", "slope"),
    *("no decision", "minimum", "test", "cut", "vote", "alike", "width", "best step", "balanced"),
    *("bit", "split", "root", "pair", "level", "say", "round", "street", "lift"),
}
# What a panel or a control names on the screen, and so needs taught.
SHOWN_TERMS = {
    "player": ("cost", "weight", "step"),
    "tree": ("Gini", "node"),
    "splits": ("CART", "impurity"),
    "update": ("gradient", "learning rate"),
    "landscape": ("cost", "weight"),
    "roc": ("threshold", "recall"),
}


def slides_of(path):
    return enumerate(lesson_at(path).slides, start=1)


def sentences(slide):
    """A formula or a live number is one word. A displayed formula ends a sentence."""
    for _, text in texts_of(slide):
        for paragraph in read(text):
            line = "".join("x" if span.formula else span.text for span in paragraph.spans)
            yield from re.split(r"(?<=[.?!])[)”]? ", line)


def spans(slide):
    texts = (text for _, text in texts_of(slide))
    return [span for text in texts for paragraph in read(text) for span in paragraph.spans]


@each_lesson
def test_sentences_are_short_and_literal(path):
    found = [
        (number, sentence)
        for number, slide in slides_of(path)
        for sentence in sentences(slide)
        if len(sentence.split()) > LONGEST_SENTENCE or IDIOMS.search(sentence)
    ]
    assert not found


@each_lesson
def test_a_point_has_a_loss_and_a_set_has_a_cost(path):
    found = []
    for number, slide in slides_of(path):
        for _, text in texts_of(slide):
            for sentence in re.split(r"(?<=[.?!])\s", " ".join(text.split())):
                said, shown = re.sub("<<.*?>>", "", sentence), " ".join(live_numbers(sentence))
                of_a_point = re.search(r"point\(.*?\)\.loss", shown)
                of_a_set = not of_a_point and re.search(r"\b(loss|cost)\b", shown)
                as_loss = re.search(r"(?<!mean )(?<!squared )\bloss\b", said) and "cost" not in said
                misnamed = re.search(r"(training|validation) \[*loss|loss curve", said)
                if (of_a_point and "cost" in said) or (of_a_set and as_loss) or misnamed:
                    found.append((number, sentence))
    assert not found


def test_a_term_is_taught_before_it_is_used():
    """A term is taught on the first slide that links it. The primer may have been skipped."""
    taught, used = {}, defaultdict(list)
    for path in built_in()[1:]:
        for number, slide in slides_of(path):
            here = (lesson_number(path), number)
            for span in spans(slide):
                if span.term:
                    taught.setdefault(look_up(span.term), here)
                elif not span.formula:
                    words = span.text.lower().split()
                    for phrase in {*words, *map(" ".join, pairwise(words))}:
                        phrase = phrase.strip(" .,:;?!()“”")
                        if not {phrase, phrase.removesuffix("s")} & EVERYDAY:
                            used[look_up(phrase)].append(here)
            for name in (*slide.panels, *slide.controls):
                for term in SHOWN_TERMS.get(name, ()):
                    used[term_in(term)].append(here)
    early = {t.term: (min(used[t]), at) for t, at in taught.items() if min(used[t] or [at]) < at}
    assert not early


@each_lesson
def test_the_words_and_the_picture_cannot_disagree(path):
    found, positives = [], set()
    for number, slide in slides_of(path):
        # Separable points have no one best fit, so a second fit may differ from the one in sight.
        for name in slide.controls:
            if any(f"fit({name} " in each for each in live_numbers(slide.text)):
                found.append((number, f"the text has a fit of its own for the control {name}"))
        for _, change in changes_of(slide):
            if change.classes and len(change.classes) == 2 and "matrix.positive" in change.options:
                positives.add(change.options["matrix.positive"])
    assert not found
    assert len(positives) <= 1, "the matrix of two classes flips within the lesson"


@each_lesson
def test_every_slide_keeps_its_released_number(path):
    lesson = lesson_at(path)
    titles, released = [s.title for s in lesson.slides], released_titles().get(path.stem, [])
    numbers = slide_numbers(path.stem, lesson)
    assert sorted(numbers) == list(range(len(titles)))
    assert [numbers[titles.index(title)] for title in released] == list(range(len(released)))


def test_the_released_slides_are_all_listed():
    counts = [len(released_titles()[path.stem]) for path in built_in()]
    assert counts[:18] == [7, 8, 8, 10, 12, 11, 9, 10, 9, 9, 9, 9, 9, 9, 12, 11, 11, 9]
    assert counts[18:] == [12, 16, 13, 8, 6, 6, 8, 8, 9, 8, 8, 9, 7]


def test_the_parts_hold_every_lesson_in_order():
    assert list(dict.fromkeys(map(part_of, built_in()))) == list(PARTS)
