"""Marks a folder of hand-ins, shows how the class did, and saves the marks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.base.errors import InputError
from engine.base.sentence import counted, one_line, percent
from engine.base.work import Work, complete
from engine.files.atomic import write_atomically
from engine.lessons import lesson_file
from engine.practice.grading import ClassMarks, grade, hand_in_files
from engine.practice.homework import Homework
from gui.lessons.lesson_loader import FILTER
from gui.state.jobs import Job
from gui.storage.io_queue import in_thread
from gui.style.theme import Theme
from gui.widgets.basics import ShortLabel, button, column, label, row
from gui.widgets.dialogs import choose_file, progress_bar, style_dialog
from gui.widgets.segmented import Segmented

_TABS = {
    "Questions": "The question that most students missed comes first.",
    "Students": "Each student's marks.",
    "Not marked": "Files that are damaged, duplicates, or for another homework.",
}
_INTRO = "Choose the homework's file and the folder of hand-ins. Every answer is marked again here."


def _marking(file: Path, folder: Path, besides: Sequence[Path]) -> Work[ClassMarks]:
    try:
        homework = yield from Homework.prepare(lesson_file.load(file))
    except InputError as error:
        raise InputError(f"“{file.name}” cannot be used. {error}") from None
    return (yield from grade(homework, hand_in_files([folder], [file, *besides])))


class MarkingDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme, px = theme, theme.px
        style_dialog(self, "Mark homework", theme)
        self.file: Path | None = None
        self.folder: Path | None = None
        self.marks: ClassMarks | None = None
        self._saved: list[Path] = []
        self.job = Job(self)
        self.job.failed.connect(self._say)
        self.job.busy_changed.connect(self._refresh)
        self.finished.connect(self.job.cancel)
        self._file_name, self._folder_name = ShortLabel(role="note"), ShortLabel(role="note")
        file = button("Homework…", "The file that you gave out.", on_click=self._choose_file)
        folder = button("Hand-ins…", "Their folder, with its subfolders.", "", self._choose_folder)
        self.summary, self._busy = label(_INTRO, wrap=True), progress_bar(0)
        self.tabs = Segmented(theme, {name: name for name in _TABS}, _TABS)
        self.tabs.show_value("Questions")
        self.tabs.chosen.connect(self._refresh)
        self.table = QTableWidget()
        self.table.setAccessibleName("Marks")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        help = "A CSV file with a row for each student, and a column for each question."
        self._save = button("Save the marks…", help, "primary", self._choose_csv)
        close = button("Close", "Go back to the window.", on_click=self.reject)
        sources = row(file, self._file_name, folder, self._folder_name, spacing=px(8))
        sources.setStretch(1, 1)
        sources.setStretch(3, 1)
        parts = (sources, self.summary, self._busy, self.tabs, self.table)
        ends = row(None, close, self._save)
        self.setLayout(column(*parts, ends, margin=px(14), spacing=px(10)))
        self.resize(min(px(820), parent.width()), min(px(560), parent.height()))
        self._refresh()
        self.show()

    def _choose_file(self) -> None:
        start = self.file.parent if self.file else self.folder or Path()
        choose_file(self, self._theme, start, [FILTER], self._take_file)

    def _choose_folder(self) -> None:
        dialog = QFileDialog(self)
        style_dialog(dialog, "The folder of hand-ins", self._theme)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setDirectory(str(self.folder or (self.file.parent if self.file else Path.cwd())))
        dialog.accepted.connect(lambda: self._take_folder(Path(dialog.selectedFiles()[0])))
        dialog.open()

    def _take_file(self, path: Path) -> None:
        self.file = path
        self._mark()

    def _take_folder(self, path: Path) -> None:
        self.folder = path
        self._mark()

    def _mark(self) -> None:
        self.marks = None
        if self.file and self.folder:
            self._say("Marking…")
            work = _marking(self.file, self.folder, [*self._saved])
            self.job.start(in_thread(partial(complete, work)), self._show_marks)
        self._refresh()

    def _show_marks(self, marks: ClassMarks) -> None:
        self.marks, students = marks, marks.students
        text = f"{counted(len(students), 'hand-in')} marked."
        if students:
            mean = sum(each.score for each in students) / len(students)
            text += f" The mean is {mean:.1f} of {students[0].out_of}."
        if marks.unmarked:
            text += f" {counted(len(marks.unmarked), 'file')} not marked."
        self._say(text)
        self.tabs.show_value("Not marked" if marks.unmarked and not students else "Questions")
        self._refresh()

    def _lines(self) -> tuple[Sequence[str], list[Sequence[str]]]:
        """The headings and the rows of the chosen tab."""
        marks = self.marks or ClassMarks((), ())
        if self.tabs.value == "Students":
            return ("Id", "Name", "Mark", "File"), [
                (s.hand_in.student, s.hand_in.name, f"{s.score} of {s.out_of}", self._named(s.path))
                for s in marks.students
            ]
        if self.tabs.value == "Not marked":
            within = f"{self.folder}/"
            rows = ((self._named(f.path), f.reason.replace(within, "")) for f in marks.unmarked)
            return ("File", "Why"), [*rows]
        return ("Question", "Missed by", "Marks earned", "Topic"), [
            (q.name, f"{q.missed} of {len(marks.students)}", percent(q.share, 0), q.topic)
            for q in marks.outcomes
        ]

    def _named(self, path: Path) -> str:
        return str(path.relative_to(self.folder or ""))

    def _refresh(self) -> None:
        self._file_name.setText(self.file.name if self.file else "No file yet")
        self._folder_name.setText(self.folder.name if self.folder else "No folder yet")
        self._busy.setVisible(self.job.busy)
        self._save.setEnabled(bool(self.marks and self.marks.students))
        (headings, lines), table = self._lines(), self.table
        table.clear()
        table.setColumnCount(len(headings))
        table.setRowCount(len(lines))
        table.setHorizontalHeaderLabels(list(headings))
        for number, line in enumerate(lines):
            for place, text in enumerate(line):
                table.setItem(number, place, QTableWidgetItem(one_line(text)))
        header = table.horizontalHeader()
        header.setMaximumSectionSize(self.width() * 2 // 3)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        table.resizeColumnsToContents()
        header.setSectionResizeMode(len(headings) - 1, QHeaderView.ResizeMode.Stretch)
        table.resizeRowsToContents()

    def _choose_csv(self) -> None:
        assert self.file is not None
        start = self.file.with_name(f"{self.file.stem} marks.csv")
        choose_file(self, self._theme, start, ["Marks (*.csv)"], self._save_csv, saving=True)

    def _save_csv(self, path: Path) -> None:
        assert self.marks is not None
        try:
            write_atomically(path, self.marks.as_csv())
        except InputError as error:
            self._say(str(error))
        else:
            self._saved.append(path)
            self._say(f"The marks are saved as “{path.name}”.")

    def _say(self, text: str) -> None:
        self.summary.setText(text)
