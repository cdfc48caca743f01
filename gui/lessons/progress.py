"""How far the learner has come in a lesson."""

from gui.state.preferences import prefer, store


class LessonProgress:
    """Without a `name` nothing is stored, as for a deck that is shown from its editor."""

    def __init__(self, name: str | None, slides: int) -> None:
        self._key, self.slides = name and f"lessons/{name}", slides
        self.last, self.done = self._load()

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
        return last if last < self.slides else 0, {each for each in done if each < self.slides}

    def _store(self) -> None:
        if self._key:
            prefer(self._key, " ".join(map(str, (self.last, *sorted(self.done)))))
