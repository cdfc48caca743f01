"""How far the learner has come in a built-in lesson."""

from gui.preferences import prefer, store


class Progress:
    """Without a `name` nothing is stored, as for a file of the user's own."""

    def __init__(self, name: str | None, slides: int) -> None:
        self._key, self.slides = name and f"lessons/{name}", slides
        stored = str(store().value(self._key, "")) if self._key else ""
        numbers = [int(word) for word in stored.split() if word.isdecimal() and len(word) < 9]
        self.last, *done = [number for number in numbers if number < slides] or [0]
        self.done = set(done)

    @property
    def remembered(self) -> bool:
        return bool(self._key)

    @property
    def complete(self) -> bool:
        return len(self.done) == self.slides

    def note(self, index: int, done: bool) -> None:
        self.last = index
        if done:
            self.done.add(index)
        self._store()

    def forget(self) -> None:
        self.last, self.done = 0, set()
        self._store()

    def _store(self) -> None:
        if self._key:
            prefer(self._key, " ".join(map(str, (self.last, *sorted(self.done)))))
