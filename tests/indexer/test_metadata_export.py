import pytest
import xlsxwriter
from openpyxl.worksheet.filters import FilterColumn

from partseek_core.utils.errors import InputError
from partseek_indexer.catalogue.metadata import NOBODY, read_metadata
from tests.support.table_files import create_workbook, write_parquet, write_text_table, write_workbook

HEADER = ("path", "groups")
EXPECTED_ROWS = [
    {"path": "a/b.stl", "field.part_number": "00123", "field.mass_kg": "1.5", "field.note": "=1+1", "groups": "x;y"},
    {"path": "ä.stl", "field.part_number": "7", "field.mass_kg": "1200", "field.note": None, "groups": "*"},
]


def read_groups(url, **options):
    return read_metadata(url, **options)["groups"].to_pylist()


@pytest.mark.parametrize(
    "content",
    [
        'path,part_number,mass_kg,note,groups\na/b.stl,00123,1.5,=1+1,"y, x"\nä.stl,7,1200,,\n',
        "\ufeffPath;Part No.;Mass (kg);Note;Access groups\r\na/b.stl;00123;1,5;=1+1;x|y\r\n;;\r\nä.stl;7;1200;;\r\n",
        "PDM export\n\nFolder\tFile name\tNumber\tMass kg\tnote\tGroups\n"
        "a\tb.stl\t00123\t1,5\t=1+1\tx;y\n\tä.stl\t7\t1200\t\t\n".encode("utf-16"),
    ],
    ids=["plain", "semicolons", "tabs"],
)
def test_csv_dialects_give_the_same_rows(tmp_path, content):
    assert read_metadata(write_text_table(tmp_path, content)).to_pylist() == EXPECTED_ROWS


def test_workbook_gives_the_same_rows_as_csv(tmp_path):
    header = ["Path", "Part Number", "Mass kg", "Note", "Groups"]
    rows = [["Parts"], [], header, ["a/b.stl", 123, 1.5, "=1+1", "x;y"], ["ä.stl", 7, 1200.0]]
    workbook = create_workbook([["A cover sheet"]], rows)
    workbook["Page 2"]["B4"].number_format = "00000"
    workbook["Page 2"]["D4"].data_type = "s"
    assert read_metadata(write_workbook(tmp_path, workbook)).to_pylist() == EXPECTED_ROWS


def test_parquet_gives_the_same_rows_as_csv(tmp_path):
    columns = {"path": ["a/b.stl", "ä.stl"], "pn": ["00123", "7"], "mass_kg": [1.5, 1200], "note": ["=1+1", None]}
    assert read_metadata(write_parquet(tmp_path, **columns, groups=[["x", "y"], []])).to_pylist() == EXPECTED_ROWS


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("mass", ["1,5", "20"], ["1.5", "20"]),
        ("mass", ["1.250,5", "1.250"], ["1250.5", "1250"]),
        ("mass", ["1\u00a0250,5", "2"], ["1250.5", "2"]),
        ("mass", ["0,5", "1.250"], ["0,5", "1.250"]),
        ("mass", ["1,250", "2"], ["1,250", "2"]),
        ("revision", ["1,1", "1,10"], ["1,1", "1,10"]),
        ("drawing_no", ["1,1", "100.200.300"], ["1,1", "100.200.300"]),
    ],
)
def test_only_unambiguous_decimal_commas_are_converted(tmp_path, heading, cells, expected):
    url = write_text_table(tmp_path, f"path;{heading}\na.stl;{cells[0]}\nb.stl;{cells[1]}\n")
    assert read_metadata(url)[f"field.{heading}"].to_pylist() == expected


@pytest.mark.parametrize(
    ("path", "name", "expected"),
    [
        ("$/a/24.017", "cover.SLDPRT", "$/a/24.017/cover.SLDPRT"),
        ("$/a/rev.old", "cover.SLDPRT", "$/a/rev.old/cover.SLDPRT"),
        ("$/a/cover.prt.3", "cover.prt", "$/a/cover.prt.3"),
        ("$/a/cover.pdf", "Cover", "$/a/cover.pdf"),
    ],
)
def test_path_column_may_hold_a_directory_or_a_file(tmp_path, path, name, expected):
    url = write_text_table(tmp_path, f"File Name,Path\n{name},{path}\n")
    assert read_metadata(url)["path"].to_pylist() == [expected]


@pytest.mark.parametrize(("other_heading", "expected"), [("note", "3"), ("rev", "B")])
def test_version_is_the_revision_unless_the_export_has_one(tmp_path, other_heading, expected):
    (row,) = read_metadata(write_text_table(tmp_path, f"path,version,{other_heading}\na.stl,3,B\n")).to_pylist()
    assert (row["field.version"], row["field.revision"]) == ("3", expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path,note,groups\na.stl,x,staff\nb.stl,Guidance fi", "line 3.*fewer cells"),
        ("path,groups\nb.stl\na.stl,staff\n", "line 2.*fewer cells"),
        ("path,note,groups,mass\nb.stl,defence,\n", "line 2.*fewer cells"),
        ("path,mass,x,groups,y\nb.stl,1,5,,defence,\na.stl,1,,,\n", "line 2.*more cells"),
        ("path,groups\na.stl,staff\nb.stl,", "line 3.*truncated"),
        ("path,groups\na.stl,staff-leads\nb.stl,staff", "line 3.*truncated"),
        ("path,groups\na.stl,#N/A\n", "line 2.*error value"),
        ("path,groups\na.stl,staff;#BEZUG!\n", "line 2.*error value"),
        ("path,groups\na.stl,=B1\n", "line 2.*formula"),
        ("path,groups\na.stl,\n,defence\n", "line 3.*belong to no file"),
    ],
)
def test_csv_with_a_lost_groups_cell_is_rejected(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_groups(write_text_table(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("path,groups\na.stl,\nb.stl,staff", ["*", "staff"]),
        ('path,groups\na.stl,""', ["*"]),
        ("path,groups,note\na.stl,staff\nb.stl,,", ["staff", "*"]),
        ("path,groups,note\na.stl,,x,\nb.stl,staff,y,\n", ["*", "staff"]),
        ("path,groups\na.stl,; |\n", [NOBODY]),
        ("path,groups\na.stl,\nTotal: 1\n", ["*", NOBODY]),
        ("path,note\na.stl,x\npath,groups\nb.stl,staff\n", [None, "staff"]),
    ],
)
def test_csv_groups_allow_everyone_only_if_the_cell_is_empty(tmp_path, text, expected):
    assert read_groups(write_text_table(tmp_path, text)) == expected


def test_merged_groups_cell_restricts_every_row(tmp_path):
    workbook = create_workbook([HEADER, ("a.stl", "defence"), ("b.stl",), ("c.stl",)])
    workbook.active.merge_cells("B2:B3")
    assert read_groups(write_workbook(tmp_path, workbook)) == ["defence", "defence", "*"]


@pytest.mark.parametrize(("value", "message"), [("=B2", "formula without a cached value"), ("#REF!", "error value")])
def test_workbook_with_a_lost_groups_cell_is_rejected(tmp_path, value, message):
    workbook = create_workbook([HEADER, ("a.stl", "defence"), ("b.stl", value)])
    with pytest.raises(InputError, match=f"sheet 'Page 1', line 3.*{message}"):
        read_groups(write_workbook(tmp_path, workbook))


def test_cell_merged_with_an_uncached_formula_is_rejected(tmp_path):
    workbook = create_workbook([("path", "note", "groups"), ("a.stl", "=A1")])
    workbook.active.merge_cells("B2:C2")
    with pytest.raises(InputError, match="formula without a cached value"):
        read_groups(write_workbook(tmp_path, workbook))


def test_formula_gives_its_cached_value(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "export.xlsx") as workbook:
        worksheet = workbook.add_worksheet()
        worksheet.write_row("A1", HEADER)
        worksheet.write("A2", "a.stl")
        worksheet.write_formula("B2", '="def"&"ence"', value="defence")
    assert read_groups(str(tmp_path / "export.xlsx")) == ["defence"]


def test_hidden_row_with_groups_is_rejected(tmp_path):
    workbook = create_workbook([HEADER, ("a.stl", "staff")])
    workbook.active.row_dimensions[2].hidden = True
    with pytest.raises(InputError, match=r"line 2.*the row is hidden"):
        read_groups(write_workbook(tmp_path, workbook))


def test_row_hidden_by_a_filter_is_read(tmp_path):
    workbook = create_workbook([HEADER, ("a.stl", "staff")])
    workbook.active.row_dimensions[2].hidden = True
    workbook.active.auto_filter.ref = "A1:B2"
    workbook.active.auto_filter.filterColumn.append(FilterColumn(colId=1, vals=["defence"]))
    assert read_groups(write_workbook(tmp_path, workbook)) == ["staff"]


@pytest.mark.parametrize("groups", [[["x"], None], [[], [None]], ["", None]])
def test_parquet_null_that_differs_from_empty_is_rejected(tmp_path, groups):
    with pytest.raises(InputError, match=r"line 2.*null"):
        read_groups(write_parquet(tmp_path, path=["a.stl", "b.stl"], groups=groups))


def test_parquet_null_is_empty_in_a_string_column_without_empty_strings(tmp_path):
    assert read_groups(write_parquet(tmp_path, path=["a.stl", "b.stl"], groups=["x", None])) == ["x", "*"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Security Groups", "SecurityGroup", "Permissions", "AD Group", "Allowed roles", "Visible to", "Group"),
        *("Berechtigung", "Benutzergruppen", "Groups (read)", "Read access", "Entra ID groups", "Access level"),
    ],
)
def test_heading_that_suggests_access_control_needs_the_option(tmp_path, heading):
    url = write_text_table(tmp_path, f"path,{heading}\na.stl,defence\n")
    with pytest.raises(InputError, match=r"--groups-column NAME.*--groups-column none"):
        read_metadata(url)
    assert read_groups(url, groups_column=heading) == ["defence"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Product group", "Material group", "Product groups", "Warengruppe", "Baugruppe", "Load group", "Team"),
        *("Accessory", "Last accessed", "Clearance", "Allowed load", "Authorised by", "Thread group", "Owner"),
    ],
)
def test_ordinary_heading_is_a_field(tmp_path, heading):
    assert "groups" not in read_metadata(write_text_table(tmp_path, f"path,{heading}\na.stl,x\n")).column_names


@pytest.mark.parametrize("second_heading", ["ACL", "Permissions"])
def test_two_candidate_columns_need_the_option(tmp_path, second_heading):
    with pytest.raises(InputError, match=f"'groups' or '{second_heading.lower()}'"):
        read_metadata(write_text_table(tmp_path, f"path,groups,{second_heading}\na.stl,,defence\n"))


def test_several_named_columns_all_apply(tmp_path):
    url = write_text_table(tmp_path, "path,groups,ACL\na.stl,,x\nb.stl,y,x\n")
    assert read_groups(url, groups_column="groups, ACL") == ["x", "x\ny"]


def test_groups_column_none_makes_every_column_a_field(tmp_path):
    url = write_text_table(tmp_path, "path,access,permissions\na.stl,top,x\n")
    assert read_metadata(url, groups_column="none").column_names == ["path", "field.access", "field.permissions"]


def test_missing_named_column_is_rejected(tmp_path):
    with pytest.raises(InputError, match="no column 'Roles', which --groups-column names"):
        read_metadata(write_text_table(tmp_path, "path,groups\na.stl,x\n"), groups_column="Roles")


@pytest.mark.parametrize("visible_header", [HEADER, ("path", "material")])
def test_hidden_sheet_with_groups_is_rejected(tmp_path, visible_header):
    workbook = create_workbook([visible_header, ("a.stl",)], [HEADER, ("a.stl", "defence")])
    workbook["Page 2"].sheet_state = "hidden"
    with pytest.raises(InputError, match="sheet 'Page 2' is hidden"):
        read_metadata(write_workbook(tmp_path, workbook))


@pytest.mark.parametrize(
    "sheets",
    [
        [[("path",), ("secret/a.stl",)], [("Folder", "Groups"), ("secret", "defence")]],
        [[("path",), ("secret/a.stl",)], [("Part number", "Security Groups"), ("17", "defence")]],
        [[("Path", "Access groups"), ("Path", "Read"), ("secret/a.stl", "defence")]],
    ],
    ids=["by directory", "by part number", "two header rows"],
)
def test_groups_heading_outside_the_header_needs_confirmation(tmp_path, sheets):
    url = write_workbook(tmp_path, create_workbook(*sheets))
    with pytest.raises(InputError, match=r"line 1: .* may head a column of access groups"):
        read_metadata(url)
    assert read_metadata(url, groups_column="none")["path"].to_pylist() == ["secret/a.stl"]


def test_cover_sheet_that_mentions_access_needs_no_confirmation(tmp_path):
    cover_rows = [("Group", "Design"), ("Access", "Confidential"), ("Date", "May")]
    url = write_workbook(tmp_path, create_workbook(cover_rows, [("path",), ("a.stl",)]))
    assert read_metadata(url)["path"].to_pylist() == ["a.stl"]


def test_quote_that_swallows_a_row_without_a_file_suffix_is_rejected(tmp_path):
    url = write_text_table(tmp_path, 'path,note,groups\nsecret/a,"large,defence\npublic/b,3/4",\n')
    with pytest.raises(InputError, match="line 2: an unclosed quote"):
        read_metadata(url)


@pytest.mark.parametrize("heading", ["Can View", "Accessible by", "Available to", "Access Policy", "Security Label"])
def test_heading_that_describes_an_audience_needs_confirmation(tmp_path, heading):
    with pytest.raises(InputError, match="--groups-column"):
        read_metadata(write_text_table(tmp_path, f"path,{heading}\na.stl,defence\n"))
