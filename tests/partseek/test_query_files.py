"""The query files of `search --batch` and `evaluate`."""

import pytest

import partseek
from partseek.api.query_files import read_queries

QUERY_LINE = '{"id": "Träger", "files": ["skizzen\\\\Träger.png"]}\n'


@pytest.fixture
def query_path(tmp_path):
    return tmp_path / "queries.jsonl"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_query_file_is_read_as_utf8_or_as_its_byte_order_mark_declares(query_path, encoding):
    query_path.write_text(QUERY_LINE, encoding)

    (query,) = read_queries(query_path)

    assert (query.id, query.files) == ("Träger", [query_path.parent / "skizzen/Träger.png"])


def test_query_file_in_another_encoding_is_rejected(query_path):
    query_path.write_text(QUERY_LINE, "cp1252")

    with pytest.raises(partseek.InputError, match=r"is not valid UTF-8; save it as UTF-8$"):
        read_queries(query_path)


def test_invalid_query_is_reported_with_its_line_and_field(query_path):
    query_path.write_text('{"id": 1}\n\n{"files": []}\n')

    with pytest.raises(partseek.InputError, match="line 3: id: Field required"):
        read_queries(query_path)


def test_empty_query_file_is_rejected(query_path):
    query_path.write_text("\n")

    with pytest.raises(partseek.InputError, match="contains no queries"):
        read_queries(query_path)
