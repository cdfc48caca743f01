from itertools import count

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.practice.catalogue import KINDS
from engine.practice.parts import ChoicePart, CutPart, LinePart, OrderPart
from tests.gui.files.conftest import Person, person  # noqa: F401


class Student(Person):
    """Adds what is done with questions."""

    @property
    def launcher(self):
        return self.window.study.launcher

    @property
    def session(self):
        return self.launcher.session

    @property
    def card(self):
        return self.workspace.card

    @property
    def question(self):
        return self.session.attempt.question

    @property
    def verdicts(self):
        return [each.verdict.text() for each in self.card.parts if each.reply.isVisible()]

    def practise(self, *names):
        self.launcher.practise("test", [KINDS[name] for name in names])
        self.settle()

    def open_lesson(self, path):
        self.window.lessons.open_file(path)
        self.window.lessons.loader.preparing.wait()
        self.settle()

    def give(self, index, answer):
        """Type, click or draw one part's answer."""
        part, widget = self.question.parts[index], self.card.parts[index].input
        if isinstance(part, ChoicePart):
            widget.buttons[answer].click()
        elif isinstance(part, OrderPart):
            for place, item in enumerate(answer):
                for _ in range(widget.order.index(item) - place):
                    QTest.keySequence(widget.buttons[item], "Up")
        elif isinstance(part, LinePart):
            self.drag(answer[:2], answer[2:])
        elif isinstance(part, CutPart):
            left, right, bottom, top = self.canvas.context().viewport.bounds
            x, y, (feature, at) = (left + right) / 2, (bottom + top) / 2, answer
            self.drag(*(((x, at), (x + 1, at)) if feature else ((at, y), (at, y + 1))))
        else:
            widget.field.selectAll()
            QTest.keyClicks(widget.field, answer)
        self.pump()

    def give_right_answers(self):
        for index, answer in enumerate(self.question.right_answers):
            self.give(index, answer)


@pytest.fixture
def student(person, monkeypatch):  # noqa: F811
    seeds = count()
    monkeypatch.setattr("gui.study.practice.fresh_seed", lambda: str(next(seeds)))
    yield lambda **options: Student(person(**{"size": (1280, 720)} | options)._driver)
    QApplication.processEvents()
