import os
from itertools import permutations
from types import SimpleNamespace

import pyarrow as pa
import pytest

from partseek_core.utils.errors import InputError, TransientInputError, VaultError
from partseek_core.utils.locations import Location
from partseek_core.utils.path_patterns import find_excluded, normalise_pattern
from partseek_indexer.execution.in_process import InProcessExecutor
from partseek_indexer.sources import links
from partseek_indexer.sources.fetching import fetch_file
from partseek_indexer.sources.listing import VaultLister, assign_vault_prefixes
from partseek_indexer.sources.traversal import compute_fingerprint

FORMATS = {".stl": "stl", ".obj": "obj", ".step": "step", ".stp": "step"}


def create_files(url, *names):
    location = Location(url)
    for name in names:
        if location.is_local:
            location.fs.makedirs(location.path(name).rpartition("/")[0], exist_ok=True)
        location.fs.pipe_file(location.path(name), b"x")


def create_links(directory, targets):
    for name, target in targets.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).symlink_to(target)


@pytest.fixture(autouse=True)
def _use_small_chunks(monkeypatch):
    monkeypatch.setattr("partseek_indexer.sources.listing.FILES_PER_CHUNK", 1)


def create_listing(*urls, **options):
    lister = VaultLister(assign_vault_prefixes(urls), FORMATS, **options)
    result = lister.list_files(InProcessExecutor(), lambda listing: listing.files)
    return SimpleNamespace(files=pa.concat_tables(result.chunks), **result._asdict())


def list_paths(*urls, **options):
    return sorted(create_listing(*urls, **options).files["path"].to_pylist())


def list_aliases(*urls, **options):
    return {row["path"]: row["aliases"] for row in create_listing(*urls, **options).files.to_pylist()}


@pytest.fixture
def mixed_vault(store_url):
    create_files(store_url, "a/Nut.STL", "a/b/x[1].step", "Old/nut.stl")
    create_files(store_url, "a/._Nut.STL", ".git/x.obj", "#recycle/x.stl", "a/read me.PDF")
    return store_url


def test_system_files_are_omitted_and_other_types_counted(mixed_vault):
    listing = create_listing(mixed_vault)
    assert sorted(listing.files["path"].to_pylist()) == ["Old/nut.stl", "a/Nut.STL", "a/b/x[1].step"]
    assert listing.skipped == {".pdf": 1}


def test_exclude_omits_directories_and_files(mixed_vault):
    assert list_paths(mixed_vault, exclude=["old/", "*.step"]) == ["a/Nut.STL"]


def test_exclude_overrides_include(mixed_vault):
    assert list_paths(mixed_vault, include=["*.stl"], exclude=["/a"]) == ["Old/nut.stl"]


def test_exclude_accepts_the_url_of_a_directory(mixed_vault):
    assert list_paths(mixed_vault, exclude=[f"{mixed_vault}/a"]) == ["Old/nut.stl"]


def test_only_patterns_that_match_nothing_are_reported(mixed_vault):
    listing = create_listing(mixed_vault, include=["*.stl", "*.3mf"], exclude=["old/", "*.pdf", ".git/", "typo/"])
    assert [note.split(" matches no ")[0] for note in listing.notes] == ["--include '*.3mf'", "--exclude 'typo/'"]


def test_every_file_has_times(mixed_vault):
    files = create_listing(mixed_vault).files
    assert min(files["modified"].to_pylist() + files["changed"].to_pylist()) > 10**18


def test_name_with_brackets_is_fetched_literally(mixed_vault):
    assert fetch_file(Location(mixed_vault), b"a/b/x[1].step", "")[0] == b"x"


def test_missing_vault_raises(store_url):
    with pytest.raises(VaultError, match="does not exist"):
        list_paths(store_url)


def test_empty_vault_lists_no_files(tmp_path):
    assert list_paths(tmp_path, include=["*"], exclude=["a", "!b"]) == []


def test_row_describes_the_file(tmp_path):
    create_files(tmp_path, "caf\udce9/a.stp")
    os.utime(tmp_path / "caf\udce9/a.stp", ns=(0, 255))
    changed = (tmp_path / "caf\udce9/a.stp").stat().st_ctime_ns
    assert create_listing(tmp_path).files.to_pylist() == [
        {
            "path": "caf\\xe9/a.stp",
            "vault": "",
            "name": b"caf\xe9/a.stp",
            "format": "step",
            "location": None,
            "aliases": None,
            "stamp": f"1-ff-{changed:x}",
            "size": 1,
            "modified": 255,
            "changed": changed,
        }
    ]


def test_negated_exclusion_reincludes_a_file(tmp_path):
    create_files(tmp_path, "a/keep.stl", "a/x.stl", "b/keep.stl")
    assert list_paths(tmp_path, exclude=["a/*", "b/", "!keep.stl"]) == ["a/keep.stl"]


def test_nested_and_duplicate_vaults_are_dropped(tmp_path):
    create_files(tmp_path, "cad/a.stl", "cad/sub/b.stl")
    create_links(tmp_path, {"alias": "cad"})
    assert list_paths(tmp_path / "cad", tmp_path / "cad/sub", tmp_path / "alias") == ["a.stl", "sub/b.stl"]


def test_prefixes_are_deep_enough_to_be_distinct(tmp_path):
    create_files(tmp_path, "east/cad/a.stl", "east/cad/sub/b.stl", "west/cad/a.stl")
    expected = ["east/cad/a.stl", "east/cad/sub/b.stl", "west/cad/a.stl"]
    assert list_paths(tmp_path / "east/cad", tmp_path / "west/cad") == expected


def test_exclusion_holds_when_an_enclosing_vault_is_added(store_url):
    create_files(store_url, "a.stl", "x/cad/secret/b.stl")
    assert list_paths(f"{store_url}/x/cad", store_url, exclude=["/secret/"]) == ["a.stl"]


def test_exclusion_for_a_renamed_vault_holds_and_is_reported(tmp_path):
    create_files(tmp_path, "renamed/a.stl", "renamed/secret/b.stl")
    pattern = normalise_pattern("east/secret", {"east/": "/mnt/east", "west/": "/mnt/west"}, {})
    listing = create_listing(tmp_path / "renamed", exclude=[pattern])
    assert listing.files["path"].to_pylist() == ["a.stl"]
    assert "applies to every vault" in listing.notes[0]


def test_linked_directory_is_listed_once_under_its_real_name(tmp_path):
    create_files(tmp_path, "vault/z/a.stl", "share/b.stl")
    create_links(tmp_path / "vault", {"z/loop": "..", "a": "z", "share": "../share"})
    assert list_aliases(tmp_path / "vault") == {"share/b.stl": None, "z/a.stl": ["a/a.stl"]}


def test_link_to_a_later_vault_does_not_rename_its_files(tmp_path):
    create_files(tmp_path, "west/secret/a.stl")
    create_links(tmp_path, {"east/link": "../west/secret"})
    assert list_aliases(tmp_path / "east", tmp_path / "west") == {"west/secret/a.stl": ["east/link/a.stl"]}


def test_named_pipe_is_omitted(tmp_path):
    os.mkfifo(tmp_path / "pipe.stl")
    assert list_paths(tmp_path) == []


def test_links_without_a_target_are_reported(tmp_path):
    create_links(tmp_path, {"share": "missing", "cycle": "cycle"})
    assert create_listing(tmp_path).dangling == ["cycle", "share"]


@pytest.mark.parametrize(
    ("targets", "pattern"),
    [
        ({"east/open/link.stl": "../secret/x/a.stl"}, "/secret/"),
        ({"east/open/link": "../secret/x"}, "/secret/"),
        ({"west/link": "../east/secret/x", "west/link.stl": "../east/secret/x/a.stl"}, "east/secret"),
        ({"east/secret/share": "../../outside", "east/open/link": "../secret/share"}, "/secret/"),
        ({"east/link": "secret"}, "/link/"),
        ({"east/link": "secret"}, "/link/x/a.stl"),
        ({"east/p/q/r/link": "../../../secret"}, "p/q/r/link"),
        ({"east/link.stl": "secret/x/a.stl"}, "link.stl"),
        ({"east/first": "p", "east/p/second": "../secret"}, "/first/second/"),
        ({"west/link": "../east/secret"}, "/west/link/"),
        ({"east/secret/parent": ".."}, "/secret/"),
    ],
)
def test_exclusion_matches_through_links(tmp_path, targets, pattern):
    create_files(tmp_path, "east/secret/x/a.stl", "east/open/b.stl", "west/c.stl", "outside/d.stl")
    create_links(tmp_path, targets)
    urls = {"east/": str(tmp_path / "east"), "west/": str(tmp_path / "west")}
    expected = ["east/open/b.stl", "west/c.stl"]

    listing = create_listing(*urls.values(), exclude=[pattern])
    assert (sorted(listing.files["path"].to_pylist()), listing.notes) == (expected, [])
    files = create_listing(*urls.values()).files
    is_excluded = find_excluded(files["path"], files["aliases"], urls, {}, [pattern])
    assert sorted(files["path"].filter(~is_excluded).to_pylist()) == expected


def test_excluded_link_excludes_its_target_under_another_link(tmp_path):
    create_files(tmp_path, "share/x/a.stl", "vault/b.stl")
    create_links(tmp_path / "vault", {"open": "../share/x", "z/secret": "../../share"})
    assert list_paths(tmp_path / "vault", exclude=["secret"]) == ["b.stl"]


def test_too_many_chains_of_links_raise(tmp_path, monkeypatch):
    create_files(tmp_path, "a/x.stl")
    create_links(tmp_path, {f"{source}/{target}": f"../{target}" for source, target in permutations("abcde", 2)})
    monkeypatch.setattr(links, "MAX_SEARCH_STEPS", 50)
    with pytest.raises(VaultError, match="too many chains of symbolic links"):
        list_paths(tmp_path)


@pytest.fixture
def locked_vault(tmp_path, monkeypatch):
    """A vault with an unreadable directory, simulated because permissions do not apply to the superuser."""
    create_files(tmp_path, "a/x.stl", "locked/y.stl")
    create_links(tmp_path, {"link": "locked"})
    scandir = os.scandir

    def scan_unless_locked(path):
        if os.path.realpath(path) == str(tmp_path / "locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", scan_unless_locked)
    return tmp_path


def test_unreadable_directory_raises(locked_vault):
    with pytest.raises(VaultError, match="locked/: Permission denied"):
        list_paths(locked_vault)


def test_excluded_directory_is_not_read(locked_vault):
    assert list_paths(locked_vault, exclude=["locked"]) == ["a/x.stl"]


@pytest.fixture
def file_list_options(tmp_path):
    create_files(tmp_path, "vault/blobs/1/a.dat", "vault/blobs/2/b.dat")
    create_links(tmp_path / "vault", {"link": "blobs/1"})
    (tmp_path / "files.csv").write_text("location,name\nlink/a.dat,Secret\\x\\fin.stl\nblobs/2/b.dat,open/nut.stl\n")
    return {"files_from": str(tmp_path / "files.csv")}


@pytest.mark.parametrize("pattern", ["/secret/", "secret/x/fin.stl", "/link/", "blobs/1", "a.dat"])
def test_file_list_exclusion_matches_display_name_and_location(tmp_path, file_list_options, pattern):
    assert list_paths(tmp_path / "vault", exclude=[pattern], **file_list_options) == ["open/nut.stl"]


def test_file_list_negation_does_not_override_an_excluded_parent(tmp_path, file_list_options):
    assert list_paths(tmp_path / "vault", exclude=["secret/", "!fin.stl"], **file_list_options) == ["open/nut.stl"]


def test_file_list_exclusion_with_prefix_matches_display_name(tmp_path):
    create_files(tmp_path, "east/1.dat", "west/2.dat")
    (tmp_path / "files.csv").write_text("location,name\neast/1.dat,secret/a.stl\nwest/2.dat,secret/b.stl\n")
    options = {"files_from": str(tmp_path / "files.csv"), "exclude": ["east/secret"]}
    assert list_paths(tmp_path / "east", tmp_path / "west", **options) == ["secret/b.stl"]


def test_file_list_exclusion_matches_an_absolute_display_name(tmp_path):
    (tmp_path / "files.csv").write_text("location,name\n1.dat,P:\\cad\\secret\\a.stl\n2.dat,b.stl\n")
    options = {"files_from": str(tmp_path / "files.csv"), "roots": {"": "P:\\cad"}}
    assert list_paths(tmp_path, exclude=["P:\\cad\\secret"], **options) == ["b.stl"]


def test_file_list_exclusion_matches_a_shared_display_name(tmp_path):
    (tmp_path / "files.csv").write_text("location,name\n1.dat,fin.stl\n2.dat,fin.stl\n")
    assert len(set(list_paths(tmp_path, files_from=str(tmp_path / "files.csv")))) == 2
    assert list_paths(tmp_path, files_from=str(tmp_path / "files.csv"), exclude=["fin.stl"]) == []


def test_file_list_location_outside_the_vault_raises(tmp_path):
    (tmp_path / "files.csv").write_text("location\n../a.stl\n")
    with pytest.raises(InputError, match=r"line 2: .* lies in no vault"):
        list_paths(tmp_path, files_from=str(tmp_path / "files.csv"))


def create_changing_vault(path, contents, monkeypatch):
    """Return a vault in which each read of `path` is followed by a write of the next of `contents`."""
    vault = Location(path.parent)
    path.write_bytes(b"a")

    def read_then_write(_):
        data = path.read_bytes()
        if content := next(contents, None):
            path.write_bytes(content)
        return data

    monkeypatch.setattr(vault.fs, "cat_file", read_then_write)
    return vault


def test_file_that_changes_during_a_read_is_read_again(tmp_path, monkeypatch):
    path = tmp_path / "a.stl"
    vault = create_changing_vault(path, iter([b"ab"]), monkeypatch)
    assert fetch_file(vault, b"a.stl", compute_fingerprint(path.stat())) == (b"ab", compute_fingerprint(path.stat()))


def test_file_that_changes_during_every_read_raises(tmp_path, monkeypatch):
    path = tmp_path / "a.stl"
    vault = create_changing_vault(path, (b"a" * size for size in range(3, 99)), monkeypatch)
    with pytest.raises(TransientInputError, match="changed during each"):
        fetch_file(vault, b"a.stl", compute_fingerprint(path.stat()))


def test_inclusion_that_matches_literally_in_one_chunk_is_literal_in_all(tmp_path, monkeypatch):
    create_files(tmp_path, "rev[AB]/a.stl", *(f"revA/{index}/b.stl" for index in range(8)))
    chunked_paths = list_paths(tmp_path, include=["/rev[AB]/"])
    monkeypatch.setattr("partseek_indexer.sources.listing.FILES_PER_CHUNK", 100)

    assert chunked_paths == list_paths(tmp_path, include=["/rev[AB]/"]) == ["rev[AB]/a.stl"]


def test_inclusion_that_matches_literally_in_no_chunk_is_a_character_class(tmp_path):
    create_files(tmp_path, "revA/a.stl", "revB/b.stl", "revC/c.stl")

    assert list_paths(tmp_path, include=["/rev[AB]/"]) == ["revA/a.stl", "revB/b.stl"]


def test_file_that_is_deleted_after_the_walk_is_omitted(tmp_path):
    create_files(tmp_path, "a.stl", "b.stl")
    lister = VaultLister(assign_vault_prefixes([tmp_path]), FORMATS)
    (tmp_path / "a.stl").unlink()

    assert sum(lister.list_files(InProcessExecutor(), lambda listing: len(listing.files)).chunks) == 1


def test_directory_that_a_worker_cannot_open_raises(tmp_path):
    create_files(tmp_path, "vault/a/b.stl")
    lister = VaultLister(assign_vault_prefixes([tmp_path / "vault"]), FORMATS)
    (tmp_path / "vault").rename(tmp_path / "unmounted")

    with pytest.raises(VaultError, match="vault/a/: No such file"):
        lister.list_files(InProcessExecutor(), len)
