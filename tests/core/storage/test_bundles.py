import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.storage.column_files import read_rows, write_columns
from partseek_core.storage.columns import concatenate_columns, pack_columns, to_object_array, unpack_columns
from partseek_core.storage.layout import get_manifest_name
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import CorruptionError, StoreError


def create_columns(row_count):
    return {
        "fixed": np.arange(row_count * 6, dtype=np.int16).reshape(row_count, 2, 3),
        "text": to_object_array(b"\0x" * (row % 5) for row in range(row_count)),
        "points": to_object_array(np.full((row % 4, 3), row, np.float32) for row in range(row_count)),
    }


def assert_columns_equal(actual, expected):
    np.testing.assert_equal(
        *({name: list(column) for name, column in columns.items()} for columns in (actual, expected))
    )


@pytest.fixture
def store(store_url):
    return SnapshotRepository(store_url)


@pytest.fixture
def bundle(store):
    columns = create_columns(2500)
    chunks = ({name: column[start : start + 700] for name, column in columns.items()} for start in range(0, 2500, 700))
    return write_columns(store, "shards/a", chunks)


def test_rows_are_read_by_range(store, bundle):
    rows = np.array([0, 3, 1023, 1024, 2499])

    actual = concatenate_columns(read_rows(store, [bundle], rows))

    assert_columns_equal(actual, {name: column[rows] for name, column in create_columns(2500).items()})


@pytest.mark.parametrize("name", ["fixed", "text", "points"])
def test_value_is_read_from_a_memory_map(store, bundle, name):
    np.testing.assert_equal(MappedColumns(store, bundle).get_value(name, 1403), create_columns(2500)[name][1403])


@given(st.integers(1, 30))
def test_packed_columns_round_trip(row_count):
    assert_columns_equal(unpack_columns(pack_columns(create_columns(row_count))), create_columns(row_count))


def test_each_kind_of_corruption_is_named(store, bundle):
    assert store.find_corruption(bundle) == []
    store.objects.write("shards/a/fixed.npy", store.objects.read("shards/a/fixed.npy")[:-1] + b"!")
    store.objects.write("shards/a/text.npy", b"short")
    store.objects.delete(["shards/a/text.offsets.npy"])

    assert [message.split()[1] for message in store.find_corruption(bundle)] == ["fails", "has", "is"]


def test_truncated_file_is_not_mapped(store, bundle):
    store.objects.write("shards/a/text.npy", b"short")

    with pytest.raises(CorruptionError, match=r"text\.npy"):
        MappedColumns(store, bundle)["text"]


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "not a partseek store"), (b'{"format": 99}', "upgrade partseek"), (b"{", "corrupt")]
)
def test_unreadable_store_error_names_the_cause(store, content, cause):
    if content:
        store.objects.write(get_manifest_name(1), content)

    with pytest.raises(StoreError, match=cause):
        store.load_manifest()
