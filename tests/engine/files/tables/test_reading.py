"""Untidy text gives the same values as clean text, or a message that names the cause."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.base.errors import InputError
from engine.base.work import complete
from engine.files.tables import ReadOptions, limits, read_table, read_text, select, to_dataset

CLEAN = "mass,size,kind\n1250.5,-2,b\n2.25,3,a\n3.5,4,b\n4.75,5,a\n"
BODY = CLEAN.partition("\n")[2]
X = [[1250.5, -2], [2.25, 3], [3.5, 4], [4.75, 5]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "ragged tabs": CLEAN.replace(",", "\t").replace("\t3\t", "\t\t3\t"),
    "spaces": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": GERMAN.replace("1250", "1.250"),
    "thousands": CLEAN.replace("1250.5", '"1,250.5"'),
    "typography": CLEAN.replace("-", "−").replace("2.25", "２．２５"),
    "hint": "sep=;\r" + GERMAN.replace("\n", "\r"),
    "title and note": "Birds, 2024\n\n" + CLEAN + "\nSource: a survey\n",
    "comments": "# one, two\n" + CLEAN.replace("3.5", "#9,9,a\n3.5"),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "units": "mass,size,kind\n(g),(cm),\n" + BODY,
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "row names": "mass,size,kind\n" + "\n".join(f"{i},{r}" for i, r in enumerate(BODY.split(), 1)),
    "orange": ("mass,size,kind\nc,c,d\n,,class\n" + BODY).replace(",", "\t"),
    "arff": "% a, b\n@RELATION r\n@attribute mass real\n@attribute 'size' real\n"
    "@attribute kind {a,b}\n@data\n" + BODY.replace("2.25,3,a", "{0 2.25, 1 3}"),
}


def load(text, x=None, target=None, task=None, **options):
    table = complete(read_text(text, ReadOptions(**options)))
    return to_dataset(table, select(table, x, target, task))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_data(form):
    imported = load(FORMS[form])
    data = imported.data
    assert (data.features, data.target, data.classes) == (("mass", "size"), "kind", ("a", "b"))
    assert (data.points.x.tolist(), data.y.tolist(), imported.dropped) == (X, [1, 0, 1, 0], 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "t").write_bytes(CLEAN.replace("mass", "Größe").encode(encoding))
    assert complete(read_table(tmp_path / "t")).names == ("Größe", "size", "kind")


@pytest.mark.parametrize(
    ("cell", "reason"),
    [("oops", "not a number"), ("#DIV/0!", "not a number"), ("inf", "infinite"), ("?", "missing")],
)
@pytest.mark.parametrize("text", [CLEAN, "mass,size\n1250.5,1\n2.5,2\n3.5,4\n"])
def test_a_stray_cell_drops_only_its_row(text, cell, reason):
    imported = load(text.replace("1250.5", cell))
    (row,) = imported.dropped_rows
    assert (imported.data.features[0], row.line) == ("mass", 2)
    assert reason in row.reason


def test_a_gap_in_an_unused_column_drops_nothing():
    imported = load("a,b,c,label\n1.5,2,NA,1\n2.5,3,7,10\n3.5,4,8,1.0\n0.5,1,9,2\n1,1,1,\n")
    assert (imported.dropped, imported.data.classes) == (1, ("1", "2", "10"))
    assert np.array_equal(imported.data.table[:, 2], [np.nan, 7, 8, 9], equal_nan=True)


def test_guesses_pass_over_ids_and_remarks():
    data = load("Id,size,price,Remarks\n1,50,9.5,new\n2,70,12.25,old\n3,90,15.5,sold\n").data
    assert (data.features, data.target, data.task) == (("size",), "price", "regress")


def test_a_column_of_peoples_names_is_no_target():
    assert load("passed,mark,who\nyes,7.5,Ann\nno,2.5,Bo\nyes,8.5,Cy\n").data.target == "passed"


def test_one_class_gets_an_empty_second():
    assert load("x,y,label\n1,2,a\n3,4,a\n").data.points.class_counts.tolist() == [2, 0]


def test_options_override_guesses():
    text = "x;y\n1,234;5\n2,345;6\n"
    assert load(text, decimal="comma").data.table[0, 0] == 1.234
    assert load(text, decimal="point").data.table[0, 0] == 1234
    assert load("7,8\n1,2\n3,4\n", header=True).data.target == "8"
    assert load("1~2\n3~4\n", separator="~").data.classes == ("2", "4")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x;y\n1,234;5\n2,345;6\n", "“1,234” on line 2.*--decimal"),
        ("oops,2\n1.5,3\n2.5,4\n", "--header or --no-header"),
        ("x,y,kind\n1,5,2,5,a\n2,5,3,5,b\n", "3 names"),
        ('x,y,kind\n1,2,"a\n3,4,b\n', "Line 2 opens a quotation"),
        ("\n \n", "empty"),
        ("\0\1\2", "binary"),
        ("x,label\n" + "".join(f"{i}.5,c{i}\n" for i in range(11)), "at most 10 classes"),
        ("1," * 1001, "1,001 columns"),
    ],
    ids=range(8),
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        load(text)


def test_an_unknown_column_lists_the_known():
    with pytest.raises(InputError, match=r"height.*mass.*size.*kind"):
        load(CLEAN, x=["height"])


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    (tmp_path / "none").touch()
    (tmp_path / "long").write_text(CLEAN)
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    for name, words in {"none": "empty", "": "folder", "gone": "no file", "long": "rows"}.items():
        with pytest.raises(InputError, match=words):
            complete(read_table(tmp_path / name))


def test_a_long_read_yields_and_reports_progress():
    shares = []
    assert len(list(read_text(CLEAN + BODY * 3000, progress=shares.append))) > 30
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


pieces = st.sampled_from([*",;\t\n\r\"'#%{} .-\0", "", "NA", "1e999", "x"]) | st.text(max_size=3)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.sampled_from(list(FORMS.values())),
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 20), pieces), max_size=6),
    st.sampled_from([None, True, False]),
)
def test_mangled_tables_give_a_result_or_an_input_error(text, edits, header):
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    with suppress(InputError):
        assert np.isfinite(load(text, header=header).data.points.x).all()


def test_doubt_about_an_unused_column_leaves_it_out():
    text = "a;b;price;kind\n1;2;1,234;x\n3;4;2,345;y\n"
    imported = load(text)
    assert imported.data.columns == ("a", "b")
    assert any("“price”" in note and "1234 or 1.234" in note for note in imported.notes)
    for use in ({"x": ["a", "price"]}, {"target": "price"}):
        with pytest.raises(InputError, match="--decimal"):
            load(text, **use)
    assert load(text, decimal="comma").data.table[:, 2].tolist() == [1.234, 2.345]


def test_far_too_many_rows_are_refused_before_any_is_split():
    shares = []
    with pytest.raises(InputError, match="more than 1,000,000 rows"):
        complete(read_text("1,2\n" * 1_200_000, progress=shares.append))
    assert shares == [0]


def test_comments_and_lines_within_a_cell_are_not_counted_as_rows(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2500)
    row = '1.5,2,"' + "a long remark\n" * 70 + '",a\n\n# aside\n'
    assert len(complete(read_text("x,y,note,kind\n" + row * 2400))) == 2400


def test_a_thousand_columns_are_read_and_no_more():
    def text(width):
        rows = np.arange(20 * width).reshape(20, width) + 0.5
        names = [f"c{index}" for index in range(width)]
        return "\n".join(",".join(map(str, row)) for row in [names, *rows.tolist()])

    data = load(text(1000)).data
    assert (data.table.shape, data.y[-1]) == ((20, 999), 19_999.5)
    with pytest.raises(InputError, match="1,001 columns"):
        load(text(1001))


def test_classes_that_look_alike_are_joined_or_pointed_out():
    assert load("x,kind\n1,caf\u00e9\n2,cafe\u0301\n3,tea\n").data.classes == ("café", "tea")
    imported = load("x,kind\n1,tea\n2,Tea.\n3,A+\n4,A-\n")
    assert any("classes “Tea.” and “tea” are spelled" in note for note in imported.notes)


def test_row_numbers_without_a_name_are_no_target_wherever_they_stand():
    rows = "".join(f"{i * 7 % 5}.5,{i * 3 % 7}.5,{i * i}.5,{i}\n" for i in range(1, 13))
    assert load("tv,radio,sales,\n" + rows).data.target == "sales"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_far_into_the_file(tmp_path, encoding):
    text = "x,kind\n" + f"1.5,{'a' * 1000}\n" * 300 + "2.5,Möwe\n"
    (tmp_path / "t").write_bytes(text.encode(encoding))
    assert complete(read_table(tmp_path / "t")).columns[1].cells[300] == "Möwe"


def test_a_short_file_may_end_with_ctrl_z(tmp_path):
    (tmp_path / "t").write_text(CLEAN + "\x1a")
    assert len(complete(read_table(tmp_path / "t"))) == 4


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 11)
    sparse = "@relation r\n" + "@attribute a real\n" * 3 + "@data\n" + "{0 1}\n" * 4
    for text in (CLEAN, sparse):
        with pytest.raises(InputError, match="more than 11 cells"):
            load(text)
    shares = []
    with pytest.raises(InputError, match="more than 11 cells"):
        complete(read_text(BODY * 70_000, progress=shares.append))
    assert shares == [0]


def test_endless_empty_cells_count_as_columns():
    with pytest.raises(InputError, match="20,003 columns"):
        load(("1,2,3" + "," * 20_000 + "\n") * 3)


def test_a_very_long_cell_is_kept_whole():
    long = "😀1" * 100_000
    table = complete(read_text(f"x,y,note\n1,2,{long}\n" + "3,4,b\n" * 3000))
    assert [table.columns[2].cells[row] for row in (0, 3000)] == [long, "b"]


def test_runs_of_gaps_among_plain_numbers():
    cells = ["", "1e3", "", "", "", "-.5", "", ""]
    text = "x,y,z\n" + "".join(f"{row}.5,{cell},7\n" for row, cell in enumerate(cells))
    values = complete(read_text(text)).columns[1].values
    np.testing.assert_array_equal(values, [float(cell or "nan") for cell in cells])


def test_one_late_cell_settles_the_decimal_mark_of_many_ambiguous_ones():
    table = complete(read_text("x;y\n" + "1,234;1\n" * 4500 + "1,5;2\n"))
    assert (table.columns[0].ambiguity, table.columns[0].values[0]) == ("", 1.234)
