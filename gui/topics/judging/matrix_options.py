"""The display options of a confusion matrix. Each panel has its own."""

from engine.base.settings import Choice, Setting
from engine.scoring import Confusion
from gui.state.document import Document
from gui.topics.judging.matrix_picture import MatrixNote, MatrixPicture

CELLS = {"counts": "Counts", "rates": "Shares of each row"}


class MatrixOptions:
    """The options are named after the panel: `matrix.cells`, `calculator.cells`, …"""

    def __init__(self, document: Document, panel: str, positive: str = "none") -> None:
        self._document, self._panel, self._usual_positive = document, panel, positive
        self.cells = Setting(
            f"{panel}.cells",
            "counts",
            "Cells",
            Choice(CELLS),
            "Numbers of points, or each row over its total: P(predicted | true).",
        )
        self.totals = Setting(
            f"{panel}.totals",
            "auto",
            "Totals",
            Choice({"auto": "Totals if there is room", "always": "Totals", "never": "No totals"}),
            "The number of points in each row and in each column.",
        )

    def positive(self, classes: tuple[str, ...]) -> Setting:
        """Its value is "none" or a class's index, as text."""
        names = {str(label): f"Positive: {name}" for label, name in enumerate(classes)}
        return Setting(
            f"{self._panel}.positive",
            self._usual_positive,
            "Positive class",
            Choice({"none": "No positive class", **names}),
            "Name the cells as true or false positives and negatives (TP, FP, FN, TN) of a class.",
        )

    def offered(self, classes: tuple[str, ...]) -> list[Setting]:
        return [self.cells, self.totals, self.positive(classes)]

    def toggle_positive(self, classes: tuple[str, ...], label: int) -> None:
        setting = self.positive(classes)
        same = self._document.option(setting) == str(label)
        self._document.set_option(setting.name, "none" if same else str(label))

    def picture(
        self, confusion: Confusion, notes: tuple[MatrixNote, ...] = (), headline: bool = True
    ) -> MatrixPicture:
        option = self._document.option
        positive = option(self.positive(confusion.classes))
        label = None if positive == "none" else int(positive)
        rates = option(self.cells) == "rates"
        return MatrixPicture(confusion, rates, option(self.totals), label, notes, headline)
