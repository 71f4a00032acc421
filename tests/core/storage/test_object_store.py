"""The contract of `ObjectStore`, in a directory and on an S3 server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from botocore.exceptions import ClientError
from s3fs import S3FileSystem

from partseek_core.storage.object_store import open_object_store
from partseek_core.utils.errors import InputError, StoreError
from partseek_core.utils.locations import Location


def intercept_s3_calls(monkeypatch, handler):
    """Call `handler(method, arguments)` before each S3 request. It may modify the arguments or raise."""
    original = S3FileSystem._call_s3

    async def call_s3(self, method, *positional, **arguments):
        handler(method, arguments)
        return await original(self, method, *positional, **arguments)

    monkeypatch.setattr(S3FileSystem, "_call_s3", call_s3)


def test_exactly_one_concurrent_create_succeeds(store_url):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: open_object_store(store_url).create("snapshots/x", b"%d" % n), range(8)))

    assert results.count(True) == 1
    assert open_object_store(store_url).read("snapshots/x") == b"%d" % results.index(True)


def test_listing_shows_the_writes_of_another_client(store_url):
    reader = open_object_store(store_url)
    assert reader.list_files("a") == {}

    open_object_store(store_url).write("a/b/c", b"123")
    open_object_store(store_url).write("ab/c", b"1")

    assert reader.list_files("a") == {"a/b/c": 3}


def test_delete_ignores_missing_files(store_url):
    objects = open_object_store(store_url)
    objects.write("a/b/c", b"123")

    objects.delete(["a/b/c", "a/missing"])

    assert objects.list_files("a") == {}


def test_read_returns_a_byte_range(store_url):
    objects = open_object_store(store_url)
    objects.write("a/b", b"012345")

    assert objects.read("a/b", 2, 5) == b"234"


def test_read_of_a_missing_file_raises(store_url):
    with pytest.raises(StoreError, match="a/b: it does not exist"):
        open_object_store(store_url).read("a/b")


def test_wrong_credentials_do_not_look_like_an_empty_store(s3, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")

    with pytest.raises(StoreError, match="cannot list"):
        open_object_store(s3.create_prefix()).list_files("snapshots")


def test_deletion_that_the_server_skips_raises(s3, monkeypatch):
    objects = open_object_store(s3.create_prefix())
    objects.write("a/locked", b"1")
    objects.write("a/other", b"1")

    def skip_locked_keys(method, arguments):
        if method == "delete_objects":
            keys = arguments["Delete"]["Objects"]
            keys[:] = [key for key in keys if "locked" not in key["Key"]]

    intercept_s3_calls(monkeypatch, skip_locked_keys)
    with pytest.raises(StoreError, match="failed to delete 1 of 2 files, such as a/locked"):
        objects.delete(["a/locked", "a/other"])


def test_create_retries_after_a_409(s3, monkeypatch):
    response = {"Error": {"Code": "ConditionalRequestConflict"}, "ResponseMetadata": {"HTTPStatusCode": 409}}
    conflicts = [ClientError(response, "PutObject")] * 2

    def raise_conflict(method, _):
        if method == "put_object" and conflicts:
            raise OSError("conflict") from conflicts.pop()

    intercept_s3_calls(monkeypatch, raise_conflict)

    assert open_object_store(s3.create_prefix()).create("snapshots/x", b"1")
    assert conflicts == []


def test_large_vault_file_is_read_by_one_request(s3, monkeypatch):
    vault = Location(s3.create_prefix())
    vault.fs.pipe_file(vault.path("large.stl"), bytes(3000))
    vault.fs.default_block_size = 1000
    requests = []
    intercept_s3_calls(monkeypatch, lambda method, arguments: requests.append((method, arguments.get("Range"))))

    vault.fs.cat_file(vault.path("large.stl"))

    assert requests == [("get_object", None)]


def test_url_with_a_password_is_rejected_without_repeating_it():
    with pytest.raises(InputError) as raised:
        open_object_store("s3://key:hunter2@bucket/store")

    assert "hunter2" not in str(raised.value)
