from datetime import datetime, time

import pyarrow as pa
import pytest

from partseek_core.utils.errors import InputError
from partseek_core.utils.revisions import compute_revision_key
from partseek_core.utils.table_files import LINE_COLUMN, read_table, read_text
from partseek_core.utils.table_files.cell_formats import format_cell
from tests.support.table_files import create_workbook, write_parquet, write_text_table, write_workbook

HEADER = ("path", "material")
STEEL = {"path": "a.stl", "material": "steel"}
BRASS = {"path": "b.stl", "material": "brass"}


def read_rows(url, **options):
    return read_table(url, [("path", "file", "document")], **options).drop_columns(LINE_COLUMN).to_pylist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_utf8_and_declared_encodings_need_no_option(tmp_path, encoding):
    url = write_text_table(tmp_path, "path,material\nä.stl,肥肌肥固肥\n".encode(encoding))
    assert read_rows(url) == [{"path": "ä.stl", "material": "肥肌肥固肥"}]


def test_undecodable_byte_is_reported_with_its_line_and_the_option(tmp_path):
    url = write_text_table(tmp_path, "path\na.stl\nä.stl\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"export\.csv, line 3: .*--encoding windows-1252"):
        read_rows(url)


def test_encoding_option_decodes_the_file(tmp_path):
    url = write_text_table(tmp_path, "path\nä.stl\n".encode("cp1252"))
    assert read_rows(url, encoding="windows-1252") == [{"path": "ä.stl"}]


def test_byte_order_mark_overrides_the_encoding_option(tmp_path):
    assert read_text(write_text_table(tmp_path, "ä".encode("utf-8-sig")), encoding="windows-1252") == "ä"


def test_unknown_encoding_is_rejected(tmp_path):
    with pytest.raises(InputError, match="--encoding ansii is not a text encoding"):
        read_text(write_text_table(tmp_path, "path"), encoding="ansii")


@pytest.mark.parametrize(
    "text",
    [
        "Document,Vault export\n\npath,material\na.stl,steel\nb.stl,brass\n",
        "Document\nCreated, by, a, script\npath;material\na.stl;steel\nb.stl;brass\n",
        "File,export.csv\npath,material\na.stl,steel\nb.stl,brass\n",
        "sep=|\rpath|material\ra.stl|steel\rb.stl|brass",
        "path,material\na.stl,steel\npath,material\nb.stl,brass\n",
        "path,material\na.stl,steel\n\ufeffMaterial,File\nbrass,b.stl\n",
        "path,material\na.stl,steel,\nb.stl,brass,\n",
    ],
)
def test_titles_and_repeated_headers_are_not_data(tmp_path, text):
    assert read_rows(write_text_table(tmp_path, text)) == [STEEL, BRASS]


def test_data_row_that_contains_a_heading_is_not_a_header(tmp_path):
    url = write_text_table(tmp_path, "path,type\nbolt,Document\nnut.stl,Document\n")
    assert [row["path"] for row in read_rows(url)] == ["bolt", "nut.stl"]


def test_quoted_cell_may_contain_line_breaks_and_separators(tmp_path):
    url = write_text_table(tmp_path, 'path,note,size\na.stl,"one, two\nthree, 4, 5",3/4"\n')
    assert read_rows(url) == [{"path": "a.stl", "note": "one, two\nthree, 4, 5", "size": '3/4"'}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,mass\n1,2", "no header row with 'path'"),
        (b"path,mass\na.stl,1,5", "line 2: more cells than headings"),
        (b"path,Mass,mass\na.stl,1,5", "two columns named 'mass'"),
        (b"PK\3\4 truncated", "not a readable table"),
        (b'path,note\na.stl,"bolt', "line 2: an unclosed quote"),
        (b'path,note\na.stl,"bolt\nb.stl,nut\n', "line 2: an unclosed quote"),
        (b'path,note,x\na.stl,"bolt,1\nb.stl,"nut",2\n', "line 2: an unclosed quote"),
        (b'path,note,x\na.stl,"bolt,1\nb.stl,3/4",2\n', "line 2: an unclosed quote"),
        (b'path,note\na.stl,"bolt\n' + b"b.stl,nut\n" * 20_000, "line 2: an unclosed quote"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_malformed_table_is_rejected_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_rows(write_text_table(tmp_path, content))


def test_every_visible_sheet_with_a_header_is_read(tmp_path):
    cover = [("Document", "Vault export"), ("Contact", "cad@example.com")]
    workbook = create_workbook(cover, [HEADER, ("a.stl", "steel")], [("Material", "File"), ("brass", "b.stl")])
    assert read_rows(write_workbook(tmp_path, workbook)) == [STEEL, BRASS]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheet_is_ignored(tmp_path, state):
    workbook = create_workbook([HEADER, ("a.stl", "steel")], [HEADER, ("b.stl", "brass")])
    workbook["Page 2"].sheet_state = state
    assert read_rows(write_workbook(tmp_path, workbook)) == [STEEL]


def test_continuation_sheet_without_a_header_is_rejected(tmp_path):
    workbook = create_workbook([HEADER, ("a.stl", "steel")], [("b.stl", "brass")])
    with pytest.raises(InputError, match="sheet 'Page 2' lists files but has no header"):
        read_rows(write_workbook(tmp_path, workbook))


def test_vertically_merged_cell_fills_every_row(tmp_path):
    workbook = create_workbook([HEADER, ("a.stl", "steel"), ("b.stl",), ("c.stl",)])
    workbook.active.merge_cells("B2:B3")
    assert [row["material"] for row in read_rows(write_workbook(tmp_path, workbook))] == ["steel", "steel", None]


def test_horizontally_merged_title_heading_and_value_give_one_column(tmp_path):
    workbook = create_workbook([("Document",), HEADER, ("a.stl", "steel")])
    for cell_range in ("A1:E1", "B2:C2", "B3:D3"):
        workbook.active.merge_cells(cell_range)
    assert read_rows(write_workbook(tmp_path, workbook)) == [STEEL]


def test_parquet_float32_keeps_its_decimal_value(tmp_path):
    url = write_parquet(tmp_path, path=["a.stl"], mass=pa.array([1.1], pa.float32()))
    assert read_rows(url) == [{"path": "a.stl", "mass": "1.1"}]


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1.1, "0.00", "1.10"),
        (1.25, "0.000", "1.250"),
        (2.675, "0.00", "2.68"),
        (0.5, "0.0##", "0.5"),
        (12.5, ".00", "12.50"),
        (0, "0", "0"),
        (123, "00000", "00123"),
        (123456, "000-0000", "012-3456"),
        (123456789, r"000\-0000", "12345-6789"),
        (1234567, r"000\.00\.00", "123.45.67"),
        (42, '"PN-"0000', "PN-0042"),
        (1.5, '0.0" kg"', "1.5 kg"),
        (1.5, 'General" mm"', "1.5 mm"),
        (0.125, "0.0%", "12.5%"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.375, "# ?/?", "1 3/8"),
        (0.5, "# ??/16", "8/16"),
        (1250000, '0.0,," M"', "1.3 M"),
        (-1250.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-1250.50"),
        (1250.5, r"#,##0.00\ [$€-407]", "1250.50 €"),
        (7, "@", "7"),
        (7, ";;;", "7"),
        (True, "General", "TRUE"),
        (datetime(2024, 3, 5), "dd.mm.yyyy", "05.03.2024"),
        (datetime(2024, 3, 5), "[$-409]d-mmm-yy;@", "5-Mar-24"),
        (datetime(2024, 3, 5), "mm-dd-yy", "2024-03-05"),
        (datetime(2024, 3, 5, 14, 7), r"yyyy\-mm\-dd\ hh:mm", "2024-03-05 14:07"),
        (time(14, 7), "h:mm AM/PM", "2:07 PM"),
    ],
)
def test_cell_is_formatted_as_displayed(value, number_format, expected):
    assert format_cell(value, number_format) == expected


def test_revisions_sort_numbers_before_letters():
    expected = [None, "01", "2", "10", "A", "A.1", "A.10", "rev b", "Z", "AA"]
    descending = expected[::-1]
    assert sorted(descending, key=compute_revision_key) == expected


def test_only_a_column_of_several_currencies_keeps_their_symbols(tmp_path):
    workbook = create_workbook([("path", "cost", "price"), ("a.stl", 2, 3), ("b.stl", 4, 5)])
    for cell, number_format in {"B2": '"$"0.00', "B3": "[$€-407]0.00", "C2": '"$"0.00', "C3": '"$"0.00'}.items():
        workbook.active[cell].number_format = number_format

    table = read_table(write_workbook(tmp_path, workbook), [["path"]])

    assert (table["cost"].to_pylist(), table["price"].to_pylist()) == (["$2.00", "€4.00"], ["3.00", "5.00"])
