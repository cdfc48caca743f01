"""How far the learner has come in a lesson."""

from collections.abc import Sequence

from engine.lessons.course import slide_numbers
from engine.lessons.format import Lesson
from gui.state.preferences import prefer, store


class LessonProgress:
    """Without a `name` nothing is stored, as for a deck that is shown from its editor.

    Each slide is stored under its entry in `numbers`, which is otherwise its index.
    """

    def __init__(self, name: str | None, slides: int, numbers: Sequence[int] = ()) -> None:
        self._key, self.slides = name and f"lessons/{name}", slides
        self._numbers = numbers or range(slides)
        self.last, self.done = self._load()

    @classmethod
    def of_built_in(cls, name: str, lesson: Lesson) -> "LessonProgress":
        return cls(name, len(lesson.slides), slide_numbers(name, lesson))

    @property
    def complete(self) -> bool:
        return len(self.done) == self.slides

    def record(self, index: int, done: bool) -> None:
        self.last = index
        if self._key:
            self.done = self._load()[1]  # another window may have changed it
        if done:
            self.done.add(index)
        self._store()

    def forget(self) -> None:
        self.last, self.done = 0, set()
        self._store()

    def _load(self) -> tuple[int, set[int]]:
        stored = str(store().value(self._key, "")) if self._key else ""
        numbers = [int(word) for word in stored.split() if word.isdecimal() and len(word) < 9]
        last, *done = numbers or [0]
        index = {number: index for index, number in enumerate(self._numbers)}
        return index.get(last, 0), {index[each] for each in done if each in index}

    def _store(self) -> None:
        if self._key:
            numbers = (self._numbers[index] for index in (self.last, *sorted(self.done)))
            prefer(self._key, " ".join(map(str, numbers)))
