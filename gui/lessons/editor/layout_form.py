"""The form for a slide's layout, its image, and the panels and controls beside its picture."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QGridLayout, QMenu

from engine.base.errors import InputError
from engine.files.small_files import read_limited
from engine.lessons.format import MOST_CONTROLS, MOST_PANELS, Layout, Slide, SlideImage
from engine.lessons.images import MOST_BYTES, MOST_PIXELS, TOO_LARGE, image_size
from engine.training.scene import SHARED_SETTINGS
from gui.canvas.tools.pen import INK_TOOLS
from gui.lessons.editor.form import SlideForm, line_field
from gui.lessons.editor.slide_edits import with_layout, with_panels, with_picture
from gui.lessons.image_view import decoded
from gui.lessons.slide_controls import NAMED_CONTROLS
from gui.storage import recent
from gui.widgets.basics import Part, ShortLabel, button, label, row
from gui.widgets.menus import MenuButton, add_choices, add_item
from gui.workspace.catalogue import panels_for, tools_for

LAYOUTS: dict[Layout, tuple[str, str]] = {
    "picture-text": ("Picture with text", "The live picture, with words beside it."),
    "picture": ("Picture alone", "The live picture over the whole width."),
    "text": ("Text alone", "Words and formulas, as large as they fit."),
    "wall": ("Wall", "Several models side by side, on the same points."),
    "section": ("Section title", "A large title, and perhaps a line under it."),
    "image": ("Image", "A PNG or JPEG, which is stored in the deck."),
}
_LIMITS = f"PNG or JPEG, up to {MOST_BYTES // 10**6} MB and {MOST_PIXELS // 10**6} million pixels."


def read_image(path: Path) -> bytes:
    """Raises InputError unless it is an image that a slide can hold and show."""
    data = read_limited(path, MOST_BYTES, TOO_LARGE)
    image_size(data)
    if decoded(data).isNull():
        raise InputError("The image is damaged.")
    return data


class LayoutForm(SlideForm):
    def parts(self, slide: Slide) -> list[Part]:
        grid = QGridLayout()
        grid.setSpacing(self.theme.px(4))
        for index, (layout, (name, help)) in enumerate(LAYOUTS.items()):
            choice = button(name, help, "row", partial(self._choose, layout))
            choice.setAccessibleName(name)
            choice.setCheckable(True)
            choice.setChecked(layout == slide.layout)
            if layout == slide.layout:  # Qt's exclusive buttons would hide from Tab
                choice.clicked.connect(choice.toggle)
            grid.addWidget(choice, *divmod(index, 2))
        if slide.layout == "image":
            return [grid, *self._image_parts(slide)]
        return [grid, *self._picture_parts(slide)] if slide.shows_scene else [grid]

    def choose_image(self) -> None:
        name = QFileDialog.getOpenFileName(
            self, "Choose an image", str(recent.folder()), "Images (*.png *.jpg *.jpeg)"
        )[0]
        if name:
            try:
                self.live.set(("image",), SlideImage(read_image(Path(name))))
            except InputError as error:
                self.live.refused.emit(f"“{Path(name).name}” cannot be used. {error}")

    def _choose(self, layout: Layout) -> None:
        live = self.live
        live.put(with_layout(live.slide, layout, live.nearby(), bool(live.prepared.opening.wall)))

    def _image_parts(self, slide: Slide) -> list[Part]:
        choose = button("Choose an image…", _LIMITS, on_click=self.choose_image)
        parts: list[Part] = [self.heading("Image"), row(choose, None), label(_LIMITS, "note", True)]
        if slide.image:
            said = line_field("Description", "What a screen reader says.", slide.image.description)
            said.textEdited.connect(partial(self.typed, ("image", "description")))
            parts += [self.heading("Description, for screen readers"), said]
        return parts

    def _picture_parts(self, slide: Slide) -> list[Part]:
        live, scene = self.live, self.live.prepared.opening.run_state.scene
        panels = {name: kind.title for name, kind in panels_for(scene).items()}
        own = (*scene.kind.main, *scene.kind.more)
        settings = {name: scene.declaration(name).label for name in own if scene.uses(name)}
        shared = {name: each.label for name, each in SHARED_SETTINGS.items() if scene.has(name)}
        controls = {"": NAMED_CONTROLS, "Settings of the model": settings, "Other settings": shared}
        tools = {"": "Nothing"} | {
            t.name: t.label for t in tools_for(scene) if t.name not in INK_TOOLS
        }

        def fill_tools(menu: QMenu) -> None:
            present = slide.scene.tool or ""
            add_choices(
                menu, tools, present, lambda name: live.set(("scene", "tool"), name or None)
            )

        tool = MenuButton(self.theme, "What a click on the picture does.", fill_tools)
        tool.show_text(tools.get(slide.scene.tool or "", ""))
        play = partial(live.set, ("scene", "play"))
        own_work = "Replace this slide's picture with what you have in the main view."
        return [
            self.heading("Panels, from the top"),
            self._list("panel", {"": panels}, slide.panels, MOST_PANELS, self._set_panels),
            *([label("A presentation shows two of three.", "note")] * (len(slide.panels) > 2)),
            self.heading("Controls"),
            self._list("control", controls, slide.controls, MOST_CONTROLS, self._set_controls),
            self.heading("Picture"),
            row(label("A click on it does"), tool, None),
            self.check_box("Play as the slide opens", "Train at once.", slide.scene.play, play),
            row(button("Use my own work", own_work, on_click=self._use_own_work), None),
        ]

    def _list(
        self,
        noun: str,
        offered: Mapping[str, Mapping[str, str]],
        chosen: tuple[str, ...],
        most: int,
        change: Callable[[tuple[str, ...]], object],
    ) -> Part:
        """`offered` has the labels by name, under the title of their submenu or under ""."""

        def fill(menu: QMenu) -> None:
            for title, labels in offered.items():
                target = menu.addMenu(title) if title else menu
                for name, text in labels.items():
                    if name not in chosen:
                        add_item(target, text, partial(change, (*chosen, name)))

        labels = {name: text for group in offered.values() for name, text in group.items()}
        rows: list[Part] = []
        for name in chosen:
            text, rest = labels.get(name, name), tuple(each for each in chosen if each != name)
            remove = self.icon("close", f"Remove {text}", partial(change, rest))
            rows.append(row(ShortLabel(text), None, remove))
        add = MenuButton(self.theme, f"At most {most}.", fill, f"Add a {noun}", "quiet")
        return self.group(*rows, *([row(add, None)] if len(chosen) < most else []))

    def _set_panels(self, panels: tuple[str, ...]) -> None:
        self.live.put(with_panels(self.live.slide, panels))

    def _set_controls(self, controls: tuple[str, ...]) -> None:
        self.live.set(("controls",), controls)

    def _use_own_work(self) -> None:
        live = self.live
        earlier = live.prepared.opening.run_state.scene
        live.put(with_picture(live.slide, live.own_state(), earlier))
