import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn import metrics

from tests.gui.judging.scenes import HELD_OUT, P, Y, known, point_at_score, words

CALLED = (P >= 0.5).astype(int)


def test_every_score_equals_scikit_learns(drive):
    driver = drive(known())
    sheet = driver.panel("scores").sheet
    columns = {
        "training": (Y[~HELD_OUT], P[~HELD_OUT]),
        "validation": (Y[HELD_OUT], P[HELD_OUT]),
        "dummy": (Y[HELD_OUT], np.zeros(30)),
    }
    for column, (true, p) in columns.items():
        pair = true, (p >= 0.5).astype(int)
        expected = {
            "Accuracy": f"{metrics.accuracy_score(*pair):.1%}",
            "Error": f"{metrics.zero_one_loss(*pair):.1%}",
            "Balanced accuracy": f"{metrics.balanced_accuracy_score(*pair):.1%}",
            "Precision of cat": f"{metrics.precision_score(*pair, pos_label=0):.1%}",
            "Recall, weighted": f"{metrics.recall_score(*pair, average='weighted'):.1%}",
            "Specificity of dog": f"{metrics.recall_score(*pair, pos_label=0):.1%}",
            "F1, macro": f"{metrics.f1_score(*pair, average='macro'):.3f}",
            "AUC of dog": f"{metrics.roc_auc_score(true, p):.3f}",
        }
        assert {t: point_at_score(driver, sheet, t, column)[0] for t in expected} == expected
    assert expected["AUC of dog"] in words(driver, sheet.table)


def test_a_score_shows_its_formula_and_its_cells_in_its_own_matrix(drive):
    driver = drive(known())
    matrix, sheet = driver.panel("matrix"), driver.panel("scores").sheet
    counts = metrics.confusion_matrix(Y[~HELD_OUT], CALLED[~HELD_OUT])
    _, fp, _, tp = counts.ravel()
    _, working = point_at_score(driver, sheet, "Precision of dog", "training")
    assert working.endswith(f"TP / (TP + FP) = {tp} / ({tp} + {fp}) = {tp / (tp + fp):.4g}")
    assert (matrix.view.lit.numerator, matrix.view.lit.denominator) == ({(1, 1)}, {(0, 1), (1, 1)})
    assert (matrix.confusion.counts == counts).all()
    assert list(driver.selection.lit(driver.run_state)) == list(
        np.flatnonzero(~HELD_OUT & (CALLED == 1))
    )
    point_at_score(driver, sheet, "Accuracy", "dummy")
    assert matrix.confusion.column_totals.tolist() == [30, 0]
    driver.hover(sheet.working.rect().center(), on=sheet.working)
    assert matrix.view.lit is None
    assert matrix.confusion.column_totals[1] == CALLED[HELD_OUT].sum()


def test_the_error_under_each_kind_of_priors(drive):
    driver = drive(known())
    sheet = driver.panel("scores").sheet
    recalls = metrics.recall_score(Y[HELD_OUT], CALLED[HELD_OUT], average=None)

    def shown():
        return point_at_score(driver, sheet, "P(error)", "validation")

    assert shown()[0] == f"{(Y != CALLED)[HELD_OUT].mean():.1%}"
    driver.choose(sheet.priors.kind, "Uniform")
    assert shown()[0] == f"{1 - recalls.mean():.1%}"
    driver.choose(sheet.priors.kind, "Typed")
    driver.type_into(sheet.priors.field, "1 : 9")
    assert shown()[0] == f"{1 - recalls @ (0.1, 0.9):.1%}"
    driver.type_into(sheet.priors.field, "1 2 3")
    text, reason = shown()
    assert text == "–"
    assert "one prior for each of the 2 classes" in reason


def test_the_keys_walk_the_table(drive):
    sheet = drive(known()).panel("scores").sheet
    sheet.table.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
        QTest.keyClick(sheet.table, key)
    assert sheet.working.text().startswith("AUC of dog = area under")
    assert (
        sheet.table.viewport().rect().contains(sheet.table.box(*sheet.table.at).toRect().center())
    )
