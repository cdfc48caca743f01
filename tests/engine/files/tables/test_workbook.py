"""Sheets, their limits, and damaged workbooks."""

from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from engine.errors import InputError
from engine.files.tables import ReadOptions, read_table, select, to_dataset
from engine.learning import complete


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.append(["About these data"])
    sheet = book.create_sheet("Data")
    for row in (["x", "y"], [1.234, "1,5"], [2.345, "2,5"], [3.456, "3,5"]):
        sheet.append([None, *row])
    return book


def test_the_sheet_with_a_table_is_read(book, tmp_path):
    book.save(tmp_path / "b.xlsx")
    table = complete(read_table(tmp_path / "b.xlsx"))
    assert (table.sheet, table.sheets) == ("Data", ("Sheet", "Data"))
    assert [(each.position, each.values[0]) for each in table.columns] == [(2, 1.234), (3, 1.5)]
    assert table.preview(1) == [["1.234", "1,5"]]
    with pytest.raises(InputError, match=r"no sheet.*Data"):
        complete(read_table(tmp_path / "b.xlsx", ReadOptions(sheet="Other")))


def test_a_far_cell_is_refused_before_loading(book, tmp_path):
    book["Data"]["XFD1048576"] = 1
    book.save(tmp_path / "b.xlsx")
    with pytest.raises(InputError, match="stray cells"):
        complete(read_table(tmp_path / "b.xlsx"))


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_damage_is_named(tmp_path, start):
    (tmp_path / "b").write_bytes(start + bytes(600))
    with pytest.raises(InputError, match="damaged"):
        complete(read_table(tmp_path / "b"))


def test_ods(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    row = f"<table:table-row>{cell}{cell}</table:table-row>"
    rows = row.format(1.5, 2) + row.format(3.5, 4)
    with ZipFile(tmp_path / "b.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<d><table:table table:name="S">{rows}</table:table></d>')
    assert complete(read_table(tmp_path / "b.ods")).preview() == [["1.5", "2"], ["3.5", "4"]]


@pytest.mark.parametrize("name", ["birds.xls", "birds.ods"])
def test_files_from_other_writers(name):
    """Written by xlwt and odfpy: a sheet of notes, then a title, a date column and a gap."""
    table = complete(read_table(Path(__file__).with_name(name)))
    assert (table.sheet, table.sheets) == ("Vögel", ("Notes", "Vögel"))
    imported = to_dataset(table, select(table))
    data = imported.data
    assert (data.features, data.classes) == (("mass", "wing"), ("finch", "tit"))
    assert data.points.x.tolist() == [[1.234, 7], [2.5, 2.5], [-3, 9], [4.75, 10]]
    assert [(row.line, row.reason) for row in imported.dropped_rows] == [(7, "“wing” is missing")]
