"""The Python on the slides runs, and prints the numbers that the slides show."""

import re

import pytest

from engine.base.work import complete
from engine.lessons.lesson_file import built_in, load
from engine.lessons.markup import read, words
from engine.lessons.preparation import prepare_slides


@pytest.mark.filterwarnings("ignore::FutureWarning")  # C is to be renamed
def test_the_bold_lines_print_the_slides_numbers():
    path = next(path for path in built_in() if path.stem.endswith("scikit-learn"))
    printed, checked = [], 0
    names = {"print": printed.append}
    for prepared in complete(prepare_slides(load(path))):
        explanation = read(prepared.slide.explanation, prepared.after)
        for paragraph in (*read(prepared.slide.text, prepared.before), *explanation):
            if all(span.strong for span in paragraph.spans):
                exec(words((paragraph,)), names)
        shown = re.findall(r"\d+(?:\.(\d+))?", words(explanation))
        numbers = re.findall(r"\d+(?:\.\d+)?", words(explanation))
        while printed:
            value, checked = printed.pop(), checked + 1
            pairs = zip(numbers, shown, strict=True)
            assert any(
                f"{value:.{len(decimals)}f}" == number and (decimals or value == int(value))
                for number, decimals in pairs
            ), (prepared.slide.title, value)
    assert checked == 6
