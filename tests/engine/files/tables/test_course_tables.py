"""Text, dates and the formats that courses hand out, and the guesses about them."""

from contextlib import suppress
from datetime import date

import numpy as np
import pytest
from scipy.io import savemat

from engine.base.errors import InputError
from engine.base.work import complete
from engine.data.column_types import DATE
from engine.files.tables import (
    ReadOptions,
    likely_targets,
    matlab,
    read_table,
    read_text,
    select,
    to_dataset,
)

HEADER = "sky,wind,play\n"
BODY = "sun,calm,yes\nlight rain,gale,no\nsun,gale,yes\nlight rain,calm,no\nsun,calm,no\n"
TABS = BODY.replace(",", "\t")
WORDS = {
    "plain": HEADER + BODY,
    "semicolons": (HEADER + BODY).replace(",", ";"),
    "tabs": HEADER.replace(",", "\t") + TABS,
    "title and note": "Weather, 2024\n\n" + HEADER + BODY + "\nSource: a diary\n",
    "padded title": "Weather,,\n" + HEADER + BODY + "Source: a diary,,\n",
    "header as a comment": "# " + HEADER + BODY,
    "comment": "# one, two, three\n" + HEADER + BODY,
    "repeated header": HEADER + BODY.replace("sun,gale", HEADER + "sun,gale"),
    "single quotes": "".join(
        f"'{row}'\n".replace(",", "','") for row in (HEADER + BODY).split("\n")[:-1]
    ),
    "quotes and spaces": (HEADER + BODY).replace("light rain", "'light rain'").replace(",", " "),
    "orange": "sky\twind\tplay\nd\td\td\n\t\tclass\n" + TABS,
    "orange, no roles": "sky\twind\tplay\nd\td\td\n\t\t\n" + TABS,
    "orange, two lines": "sky\twind\tplay\nd\td\td\n" + TABS,
    "orange, no types": "sky\twind\tplay\n\t\t\n\t\tclass\n" + TABS,
    "orange, escapes": "sky\twind\tplay\nsun light\\ rain\td\tno yes\nby=the\\ sea\t\tclass\n"
    + TABS,
    "arff": "@relation r\n@attribute sky {sun, 'light rain'}\n@attribute wind {calm,gale}\n"
    "@attribute play {yes,no}\n@data\n" + BODY.replace("light rain", "'light rain'"),
}


def load(source, x=None, target=None, task=None, all_features=False, **options):
    read = read_text if isinstance(source, str) else read_table
    table = complete(read(source, ReadOptions(**options)))
    return to_dataset(table, select(table, x, target, task, all_features))


def written(data):
    return [list(map(lambda k, v: k.write(v), data.axis_types, row)) for row in data.values]


def rows(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


@pytest.mark.parametrize("form", WORDS)
def test_every_form_of_a_table_of_words(form):
    imported = load(WORDS[form])
    data = imported.data
    assert (data.axis_names, data.target, data.classes) == (("sky", "wind"), "play", ("no", "yes"))
    assert written(data) == [line.split(",")[:2] for line in BODY.splitlines()]
    assert (data.y.tolist(), imported.dropped) == ([1, 0, 1, 0, 0], 0)


def test_words_without_a_header_keep_their_first_row():
    assert len(load(BODY).data.points) == 5
    # The letters of Orange's types and roles are data here.
    assert len(load("p,x,s\nd,d,d\nc,m,w\np,x,d\nc,d,s\np,m,s\n").data.points) == 6
    with pytest.raises(InputError, match="--header or --no-header"):
        load("fog,storm,yes\n" + BODY)


def test_a_word_that_repeats_among_few_numbers_is_a_level():
    seats = ["2", "4", "more"] * 4
    imported = load("seats,label\n" + rows(seats, ["no", "ok", "roomy"] * 2 + ["ok"] * 6))
    assert (written(imported.data), imported.dropped) == ([[each] for each in seats], 0)
    for cells in ([2, 4, "more", 2, 4, 2], [2, "-", 4, "-", 2, 4], [*range(11), "more", "more"]):
        data = load("x,label\n" + rows(cells, [i % 2 for i in range(len(cells))])).data
        assert data.points.x.ravel().tolist() == [each for each in cells if type(each) is int]


def test_a_declared_gap_is_a_level():
    head = "@relation r\n@attribute from {EU,NA}\n@attribute to {EU,NA}\n@attribute n real\n@data\n"
    imported = load(head + "EU,NA,1\nNA,EU,2\nNA,?,3\nEU,NA,NA\n", x=["from", "n"], target="to")
    assert written(imported.data) == [["EU", "1"], ["NA", "2"]]
    assert (imported.data.classes, imported.dropped) == (("EU", "NA"), 2)
    with pytest.raises(InputError, match="no @data line"):
        load(head.removesuffix("@data\n") + "EU,NA,1\n")


def test_single_quotes_hold_a_separator_but_an_apostrophe_is_text():
    data = load("x,kind\n1,'a, b'\n2,it's\n3,'it''s'\n4,'90s\n").data
    assert data.classes == ("'90s", "a, b", "it's")


def test_too_many_levels_are_refused_by_name():
    def table(count):
        return "town,x,label\n" + rows([f"t{i % count}" for i in range(120)], range(120), "ab" * 60)

    assert len(load(table(50), x=["town"]).data.axis_types[0].levels) == 50
    with pytest.raises(InputError, match=r"“town” cannot be a feature.*51.*50 levels"):
        load(table(51), x=["town"])
    assert load(table(51), all_features=True).data.columns == ("x",)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *[(cell, "2024-01-31") for cell in ("2024-01-31", "2024/1/31", "31.01.2024", "1/31/24")],
        *[(cell, "2024-01-31") for cell in ("31 Jan 2024", "31-JAN-24", "January 31st, 2024")],
        *[(cell, "2024-01-01") for cell in ("2024-01", "Jan 2024", "01/2024")],
        ("31/12/69", "1969-12-31"),
        ("1/31/2024 12:05 AM", "2024-01-31 00:05"),
        ("Wed, 31 Jan 2024 14:30:15 GMT", "2024-01-31 14:30:15"),
        ("2024-01-31T01:00:00.25-03:30", "2024-01-31 04:30:00.250"),
        ("2024-01-31 23:59", "2024-01-31 23:59"),
    ],
)
def test_dates(cell, expected):
    data = load(f"day;sold\n{cell};1.5\n{cell};2.5\n").data
    assert (data.axis_types, written(data)) == ((DATE,), [[expected]] * 2)


def test_a_date_counts_days_and_a_faulty_one_drops_its_row():
    imported = load("day,sold\n2024-02-28,1.5\n2023-02-29,2.5\n,3.5\n1969-12-31,4.5\n")
    assert imported.data.points.x.ravel().tolist() == [
        (date(2024, 2, 28) - date(1970, 1, 1)).days,
        -1,
    ]
    reasons = [row.reason for row in imported.dropped_rows]
    assert reasons == ["“day” is “2023-02-29”, which is not a date", "“day” is missing"]


def test_the_order_of_day_and_month_is_found_or_asked_for():
    text = "day,sold\n01/02/2024,1.5\n03/03/2024,2.5\n"
    with pytest.raises(InputError, match=r"line 2 could be 2024-02-01 or 2024-01-02.*--dates"):
        load(text)
    assert written(load(text, dates="day-first").data)[0] == ["2024-02-01"]
    assert written(load(text, dates="month-first").data)[0] == ["2024-01-02"]
    late = load(text + "03/03/2024,2.5\n" * 4500 + "12/13/2024,1.5\n")
    assert written(late.data)[0] == ["2024-01-02"]
    with pytest.raises(InputError, match="day first and dates with the month first"):
        load(text + "13/01/2024,1.5\n01/13/2024,1.5\n")
    beside = load("day,due,sold\n01/02/2024,30/03/2024,1.5\n03/03/2024,01/04/2024,2.5\n")
    assert written(beside.data)[0] == ["2024-02-01", "2024-03-30"]
    unused = load("day,x,sold\n01/02/2024,1,1.5\n03/03/2024,2,2.5\n")
    assert any("Left out the unused column “day”" in note for note in unused.notes)


def test_libsvm():
    data = load(
        "+1 1:0.5 3:-1 # first\n-1 2:2e-1\n\n+1\n-1 qid:7 1:4 4:1\n", all_features=True
    ).data
    assert data.table.tolist() == [[0.5, 0, -1, 0], [0, 0.2, 0, 0], [0] * 4, [4, 0, 0, 1]]
    assert (data.classes, data.y.tolist()) == (("-1", "1"), [1, 0, 1, 0])
    assert load("1 0:2 1:3\n0 1:4\n").data.table.tolist() == [[2, 3], [0, 4]]
    assert load("1 1:20 2:30\n0 1:15 2:45\n").data.table.tolist() == [[20, 30], [15, 45]]
    assert load("1 08:30\n2 17:45\n").data.classes == ("08:30", "17:45")
    for text, words in (("1 1:2\n0 1:3\n1 1:4 5\n", "Line 3"), ("1 1:2 5000:1\n", "5,001 columns")):
        with pytest.raises(InputError, match=words):
            load(text)
    for ending in ("5:", "qid: 2:1", "9" * 5000 + ":1"):
        with pytest.raises(InputError, match="Line 3"):
            load(f"1 1:2\n0 1:3\n1 {ending}\n")


@pytest.mark.parametrize("value", [np.zeros((7, 0)), np.zeros((7, 1), object), {"a": np.eye(7, 0)}])
def test_a_matlab_file_that_states_too_many_rows_is_refused(tmp_path, value):
    savemat(path := tmp_path / "t.mat", {"X": np.eye(3), "y": [1, 2, 1], "other": value})
    assert len(load(path).data.points) == 3
    path.write_bytes(path.read_bytes().replace(b"\x08\0\0\0\x07\0\0\0", b"\x08\0\0\0\0\0\0\x01"))
    with pytest.raises(InputError, match="states more rows than it holds"):
        load(path)


def test_matlab(tmp_path, monkeypatch):
    x, path = np.array([[1.5, 2], [0.1, np.nan], [5, 6], [7, 8]]), tmp_path / "t.mat"
    pairs = {"X": x, "y": [0, 1, 1, 0], "Xval": 2 * x, "yval": [[1], [1], [0], [0]], "c": 3}
    savemat(path, pairs, do_compression=True)
    first = load(path)
    np.testing.assert_array_equal(first.data.table, x)
    assert (first.data.target, first.data.y.tolist(), first.dropped) == ("y", [0, 1, 1, 0], 1)
    assert "“Xval, yval” (--sheet)" in first.notes[0]
    assert load(path, sheet="2").data.y.tolist() == [1, 1, 0, 0]
    savemat(path, {"species": np.array([["u"], ["vv"], ["u"], ["vv"]], dtype=object), "meas": x})
    assert load(path).data.classes == ("u", "vv")
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="MATLAB file cannot be read"):
        load(path)
    savemat(path, {"X": np.zeros((500, 2))}, do_compression=True)
    monkeypatch.setattr(matlab, "MAX_MATLAB_BYTES", 5000)
    with pytest.raises(InputError, match="Unpacked"):
        load(path)


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "好瓜"), ("cp1251", "Ѓошка")])
def test_an_encoding_can_be_given(tmp_path, encoding, name):
    path = tmp_path / "t.csv"
    path.write_bytes(f"x,label\n1,{name}\n2,z\n".encode(encoding))
    assert load(path, encoding=encoding).data.classes == ("z", name)
    for wrong in ("utf-8", "klingon", "hex"):
        with pytest.raises(InputError, match=f"{wrong}.*--encoding"):
            load(path, encoding=wrong)


A, B, C = np.random.default_rng(0).normal(size=(3, 12)).round(3)


@pytest.mark.parametrize(
    ("text", "target", "features"),
    [
        (rows("uv" * 6, A, B, C), "column 1", "column 2,column 3"),
        (rows(range(842_000, 842_120, 10), [1, 2] * 6, A, B), "column 2", "column 3,column 4"),
        (rows(range(900, 1020, 10), [2, 3] * 6, C), "column 3", "column 1,column 2"),
        (rows([1, 2] * 6, A, "uvw" * 4), "column 3", "column 1,column 2"),
        ("k,a,b,label\n" + rows([6] * 12, A, B, "uv" * 6), "label", "a,b"),
        ("code,a,b,label\n" + rows([0, 1] * 6, A, B, "uv" * 6), "label", "a,b"),
        ("same,a,b,target\n" + rows(C, A, B, C), "target", "a,b"),
        ("code,label\n" + rows([0, 1] * 6, "uv" * 6), "label", "code"),
        ("sky,a,label\n" + rows("xyz" * 4, A, "uv" * 6), "label", "a"),
    ],
    ids=range(9),
)
def test_guesses(text, target, features):
    data = load(text).data
    assert (data.target, ",".join(data.axis_names)) == (target, features)


def test_all_features_and_the_likely_targets():
    columns = range(12), ["yes", "no"] * 6, A, "xyz" * 4, [0, 1] * 6, "ffm" * 4, B
    text = "id,default,a,town,code,sex,income\n" + rows(*columns)
    table = complete(read_text(text))
    assert [table.names[i] for i in likely_targets(table)] == ["income", "default", "code", "sex"]
    assert "Also likely as a target: “default”, “code” and “sex”." in load(text).notes[-1]
    data = load(text, target="default", all_features=True).data
    assert data.axis_names == ("a", "town", "sex", "income")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "day,sky,t,play\n1 Jan 2024,sun,1.5,no\n6 Jan 2024,fog,2,yes\n9 Jan 2024,sun,3,yes\n",
            "2024-01-01,sun,1.5",
        ),
        ("room,play\nroom 5 a,no\nroom 6 a,yes\nroom 5 a,no\n", "room 5 a"),
        ("u 1,5 no\nv 2,5 yes\nu 3,5 no\n", "u,1.5"),
        ("1.5 2.5 Smith,J\n3.5 4.5 Jones,A\n5.5 1.5 Smith,J\n", "1.5,2.5"),
    ],
    ids=range(4),
)
def test_spaces_separate_only_where_they_are_not_within_text(text, first):
    assert ",".join(written(load(text, all_features=True).data)[0]) == first


def test_mangled_tables_give_a_result_or_an_input_error():
    random = np.random.default_rng(0)
    dated = "day,sky,sold\n31/01/2024,sun,1\n01/02/2024,fog,2\n02/02/2024 10:00,sun,3\n"
    texts = [*WORDS.values(), dated, "+1 1:0.5 3:-1\n-1 2:2\n+1 1:1\n"]
    pieces = [*",;\t\n\r\"'#:{} .-/", "", "NA", "1e999", "d", "class", "2024-01-01", "9"]
    for _ in range(300):
        text = texts[random.integers(len(texts))]
        for place, length, piece in random.integers([len(text), 30, len(pieces)], size=(3, 3)):
            text = text[:place] + pieces[piece] + text[place + length :]
        with suppress(InputError):
            header = (None, True, False)[random.integers(3)]
            assert np.isfinite(load(text, all_features=True, header=header).data.points.x).all()
