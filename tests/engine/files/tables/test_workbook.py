"""Sheets, their limits, and damaged workbooks."""

from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from engine.base.errors import InputError
from engine.base.work import complete
from engine.files.tables import ReadOptions, SheetError, read_table, select, to_dataset
from engine.files.tables.workbook import open_sheet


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


def write_ods(path, *sheets):
    tables = (f'<table:table table:name="S{i}">{s}</table:table>' for i, s in enumerate(sheets))
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<d>{''.join(tables)}</d>")
    return path


def repeated(rows, columns, text="a"):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ([repeated(4000, 1000)] * 3, "10,000,000 cells in all"),
        ([repeated(100, 100, "a" * 30_000)], "larger than 250 MB"),
        ([repeated(1, 1, '<text:s text:c="300000000"/>')], "larger than 250 MB"),
    ],
    ids=["cells", "text", "spaces"],
)
def test_an_ods_file_is_measured_with_its_repeats_and_all_its_sheets(tmp_path, sheets, words):
    with pytest.raises(InputError, match=words):
        complete(read_table(write_ods(tmp_path / "b.ods", *sheets)))


def write_xlsx(path, rows, shared="a"):
    openpyxl.Workbook().save(path)
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>b</t></si><si><t>{shared}</t></si></sst>"
    with ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def test_a_shared_string_counts_for_each_cell_that_uses_it(tmp_path):
    row = '<row><c><v>1</v></c><c t="s"><v>{}</v></c></row>'
    used = write_xlsx(tmp_path / "used.xlsx", row.format(1) * 300, "a" * 1_000_000)
    with pytest.raises(InputError, match="larger than 250 MB") as refusal:
        complete(read_table(used))
    assert not isinstance(refusal.value, SheetError)  # which would come after loading
    unused = write_xlsx(tmp_path / "unused.xlsx", row.format(0) * 300, "a" * 1_000_000)
    assert complete(read_table(unused)).preview(1) == [["1", "b"]]


def test_cells_without_references_are_measured_too(tmp_path):
    cell = "<c><v>1</v></c>"
    path = write_xlsx(tmp_path / "b.xlsx", f'<row>{cell * 1000}</row><row r="20001">{cell}</row>')
    with pytest.raises(InputError, match="row 20,001 and column 1,000"):
        complete(read_table(path))


def test_a_stray_cell_is_skipped_without_loading_the_empty_rows_and_columns(book, tmp_path):
    book["Data"]["ALL20000"] = 7
    book["Data"]["A9000"].number_format = "0.0"
    book["Data"]["B9"], book["Data"]["C9"] = 4.5, "4,5"
    book.save(tmp_path / "b.xlsx")
    with (tmp_path / "b.xlsx").open("rb") as file:
        sheet, _ = complete(open_sheet(file, None))
    assert sum(map(len, sheet.values())) == 6 * 3
    table = complete(read_table(tmp_path / "b.xlsx"))
    assert table.lines.tolist() == [2, 3, 4, 9]
    assert [(each.position, each.values[-1]) for each in table.columns] == [(2, 4.5), (3, 4.5)]
    assert "Skipped what is not part of the table: line 20000 “7”." in table.notes
