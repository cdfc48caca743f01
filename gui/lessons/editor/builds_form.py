"""The form for a slide's builds: what each press of the clicker does."""

from functools import partial

from msgspec import structs
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QMenu

from engine.lessons.descriptions import described
from engine.lessons.format import MOST_BUILDS, MOST_STEPS, Build, Slide
from gui.lessons.editor.form import SlideForm, line_field
from gui.lessons.editor.slide_edits import hideable, with_builds
from gui.widgets.basics import Part, label, row
from gui.widgets.menus import MenuButton, add_item

_ABOUT = "Each build is one press of the clicker, before the slide turns. Page Down tries them."
_TRAINING = {
    "Take one step": Build(advance=1),
    "Take ten steps": Build(advance=10),
    "Play to the end": Build(to_end=True),
    "Finish at once": Build(finish=True),
}
_RECORD = "Do what this press should do: change a setting, the points, the step or the view."


class BuildsForm(SlideForm):
    def parts(self, slide: Slide) -> list[Part]:
        add = MenuButton(self.theme, "One more press of the clicker.", self._fill, "Add a build")
        add.setEnabled(len(slide.builds) < MOST_BUILDS)
        cards = (self._card(slide, index) for index in range(len(slide.builds)))
        return [label(_ABOUT, "note", wrap=True), *cards, row(add, None)]

    def _card(self, slide: Slide, index: int) -> Part:
        build, number, prepared = slide.builds[index], index + 1, self.live.prepared
        scene = prepared.after_builds(min(index, len(prepared.built))).run_state.scene
        names = hideable(slide)
        phrases = [f"reveal {names.get(name, name)}" for name in build.show]
        phrases += described(structs.replace(build, advance=0), scene)
        said = ", ".join(phrases + ["take steps"] * bool(build.advance)) or "add words"
        top = row(label(f"{number}. {said[0].upper()}{said[1:]}", "title", True), spacing=0)
        top.setStretch(0, 1)
        if build.advance:
            steps = line_field(f"Steps of build {number}", "How many.", str(build.advance), 6)
            steps.setValidator(QIntValidator(1, MOST_STEPS, steps))
            steps.setFixedWidth(self.theme.px(56))
            steps.textEdited.connect(partial(self._set_steps, index))
            top.addWidget(steps)
        if index:
            top.addWidget(self.icon("up", f"Move build {number} up", partial(self._raise, index)))
        top.addWidget(self.icon("close", f"Remove build {number}", partial(self._remove, index)))
        path = ("builds", index, "text")
        return self.group(
            top, self.markup(f"Build {number}", path, "Words that appear", built=number)
        )

    def _fill(self, menu: QMenu) -> None:
        slide = self.live.slide
        add_item(menu, "Add words", partial(self._add, Build()))
        if not slide.shows_scene:
            return
        menu.addSeparator()
        shown = {name for build in slide.builds for name in build.show}
        for name, text in hideable(slide).items():
            if name not in shown:
                help = "It is hidden until this press."
                add_item(menu, f"Reveal {text}", partial(self._add, Build(show=(name,))), help)
        menu.addSeparator()
        for text, build in _TRAINING.items():
            add_item(menu, text, partial(self._add, build))
        menu.addSeparator()
        start = self.live.prepared.after_builds(len(self.live.prepared.built))
        record = partial(self.live.record_build, _RECORD, start, self._add, played=True)
        add_item(menu, "Change a setting, or anything else…", record, _RECORD)

    def _add(self, build: Build) -> None:
        self._set((*self.live.slide.builds, build))
        self.focus_on(f"Build {len(self.live.slide.builds)}")

    def _remove(self, index: int) -> None:
        builds = self.live.slide.builds
        self._set(builds[:index] + builds[index + 1 :])

    def _raise(self, index: int) -> None:
        builds = list(self.live.slide.builds)
        builds.insert(index - 1, builds.pop(index))
        self._set(tuple(builds))

    def _set(self, builds: tuple[Build, ...]) -> None:
        self.live.put(with_builds(self.live.slide, builds))

    def _set_steps(self, index: int, text: str) -> None:
        if text.isdecimal() and 0 < int(text) <= MOST_STEPS:
            self.typed(("builds", index, "advance"), int(text))
