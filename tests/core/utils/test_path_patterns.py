import re

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partseek_core.utils.errors import InputError
from partseek_core.utils.path_patterns import ALIASES_TYPE, find_excluded, normalise_pattern, validate_pattern

SINGLE_VAULT = {"": "/mnt/east/cad"}
TWO_VAULTS = {"cad/": "/mnt/east/cad", "bought/": "s3://suppliers/bought"}
DEEP_PREFIXES = {"east/cad/": "/mnt/east/cad", "west/cad/": "/mnt/west/cad"}
MOVED_VAULT = {"": "/srv/designs"}
LAYOUTS = [SINGLE_VAULT, TWO_VAULTS, DEEP_PREFIXES]


def list_excluded(patterns, paths, vaults=SINGLE_VAULT, roots=None):
    """Return the excluded paths, after checking that the typed and the stored spellings agree."""
    roots = roots or {}
    columns = pa.chunked_array([paths], pa.string()), pa.chunked_array([pa.nulls(len(paths), ALIASES_TYPE)])
    stored_patterns = [normalise_pattern(pattern, vaults, roots) for pattern in patterns]
    is_excluded = find_excluded(*columns, vaults, roots, patterns).tolist()
    assert find_excluded(*columns, vaults, roots, stored_patterns).tolist() == is_excluded
    assert [normalise_pattern(pattern, vaults, roots) for pattern in stored_patterns] == stored_patterns
    return [path for path, is_path_excluded in zip(paths, is_excluded, strict=True) if is_path_excluded]


@pytest.mark.parametrize(
    "pattern",
    [
        "projects/hr",
        "/projects/hr/",
        "projects\\hr",
        "\\projects\\hr\\",
        "projects\\hr\\*",
        "projects\\**\\hr",
        "./projects/hr",
        ".\\projects\\hr",
        "projects/./hr/.",
        "projects//hr//",
        "//projects//hr",
        "projects\\\\hr",
        "  projects/hr ",
        '"projects/hr"',
        " 'projects\\hr' ",
        "PROJECTS/Hr",
        "cad/projects/hr",
        "/east/cad/projects/hr",
        "/mnt/east/cad/projects/hr",
        "file:///mnt/east/cad/projects/hr",
    ],
)
def test_spellings_of_a_directory_are_equivalent(pattern):
    paths = ["projects/hr/a.stl", "projects/hr/b/c.stl", "projects/hr2/a.stl", "old/projects/hr/a.stl", "hr/a.stl"]
    assert list_excluded([pattern], paths) == paths[:2]


@pytest.mark.parametrize(
    ("root", "pattern"),
    [
        ("P:\\cad", "P:\\cad\\secret"),
        ("P:\\", "p:/Secret/"),
        ("\\\\files\\cad", "\\\\files\\cad\\secret"),
        ("\\\\files\\cad\\", "//files/cad/secret"),
        ("/Volumes/designs", "/Volumes/designs/secret"),
        ("P:\\[new] cad", "P:\\[new] cad\\secret"),
    ],
)
def test_absolute_pattern_may_use_the_mapped_root(root, pattern):
    assert list_excluded([pattern], ["secret/a.stl", "a/secret/a.stl"], roots={"": root}) == ["secret/a.stl"]


def test_absolute_pattern_matches_only_its_own_vault():
    paths = ["cad/secret/a.stl", "bought/secret/a.stl"]
    assert list_excluded(["s3://suppliers/bought/secret/"], paths, TWO_VAULTS) == ["bought/secret/a.stl"]


@pytest.mark.parametrize(("vault", "spelling"), [("link", "real"), ("real", "link")])
def test_absolute_pattern_may_spell_the_root_through_a_link(tmp_path, vault, spelling):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    assert normalise_pattern(f"{tmp_path}/{spelling}/secret/", {"": f"{tmp_path}/{vault}"}, {}) == "/secret/"


def test_pattern_that_is_both_absolute_and_a_path_in_the_vault_excludes_both(tmp_path):
    (tmp_path / tmp_path.parts[1]).mkdir()
    paths = ["secret/a.stl", f"{tmp_path}/secret/a.stl".lstrip("/")]
    assert list_excluded([f"{tmp_path}/secret"], paths, {"": str(tmp_path)}) == paths


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("[ITAR] Fins/", "x/[ITAR] Fins/a.stl"),
        ("\\[ITAR] Fins/", "x/[ITAR] Fins/a.stl"),
        ("\\[ITAR\\] Fins/", "x/[ITAR] Fins/a.stl"),
        ("x\\[ITAR] Fins", "x/[ITAR] Fins/a.stl"),
        (".\\[ITAR] Fins", "[ITAR] Fins/a.stl"),
        ("/mnt/east/cad\\[ITAR] Fins", "[ITAR] Fins/a.stl"),
        ("[ITAR] Fins/rev[0-9]/", "[ITAR] Fins/rev2/a.stl"),
        ("[2024-01] tests", "[2024-01] tests/a.stl"),
        ("[unclosed", "[unclosed/a.stl"),
        ("rev[AB]/", "revb/a.stl"),
        ("rev[!A]/", "revb/a.stl"),
        ("b\\[1].stl", "x/b[1].stl"),
        ("~\\", "~/a.stl"),
        ("#old", "#old/a.stl"),
        ("\\#old", "x/#old/a.stl"),
        ("x\\#old", "x/#old/a.stl"),
        ("!Archive/", "!Archive/a.stl"),
        ("\\!Archive/", "!Archive/a.stl"),
        ("./!Archive/x", "!Archive/x/a.stl"),
        ("my\\ parts", "my parts/a.stl"),
        (" padded ", " padded /a.stl"),
        ("D\u00e9fense/", "DE\u0301FENSE/a.stl"),
        ("De\u0301fense/", "d\u00e9fense/a.stl"),
        ("STRASSE/", "Stra\u00dfe/a.stl"),
        ("Stra\u00dfe/", "STRASSE/a.stl"),
        ("G\u0130ZL\u0130/", "gizli/a.stl"),
        ("caf\udce9/", "caf\\xe9/a.stl"),
        ("c++ (old)/", "c++ (old)/b\n/a.stl"),
        ("/secret/x/", "secret//x/a.stl"),
    ],
)
def test_special_characters_in_a_name_match(pattern, path):
    assert list_excluded([pattern], [path, "open/a.stl", "x/b1.stl"]) == [path]


@pytest.mark.parametrize("pattern", ["cad/", "/cad/", "east", "/mnt/", "*ast*/"])
def test_directory_name_does_not_match_the_url_of_a_single_vault(pattern):
    assert list_excluded([pattern], ["a.stl", "open/a.stl"]) == []


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["*.stl", "!b.stl"], ["a.stl", "x/a.stl", "x/y/a.stl"]),
        (["!b.stl", "*.stl"], ["a.stl", "x/a.stl", "x/b.stl", "x/y/a.stl"]),
        (["x/", "!x/b.stl"], ["x/a.stl", "x/b.stl", "x/y/a.stl"]),
        (["x/*", "!x/b.stl"], ["x/a.stl", "x/y/a.stl"]),
        (["x/*", "!x/y/"], ["x/a.stl", "x/b.stl"]),
        (["x/**", "!x/y/a.stl"], ["x/a.stl", "x/b.stl", "x/y/a.stl"]),
        (["a.stl", "!x/"], ["a.stl", "x/a.stl", "x/y/a.stl"]),
        (["*", "!*/", "!a.*"], ["x/b.stl"]),
        (["/*", "!/x/"], ["a.stl"]),
        (["*/"], ["x/a.stl", "x/b.stl", "x/y/a.stl"]),
        (["a.stl/"], []),
    ],
)
def test_negation_and_directories_follow_gitignore(patterns, expected):
    assert list_excluded(patterns, ["a.stl", "x/a.stl", "x/b.stl", "x/y/a.stl"]) == expected


def test_negated_tag_is_not_a_character_class():
    assert list_excluded(["*/", "![ITAR] Fins/"], ["[ITAR] Fins/a.stl", "A Fins/a.stl"]) == ["A Fins/a.stl"]


def test_negation_with_prefix_applies_to_one_vault():
    paths = ["cad/old/a.stl", "bought/old/a.stl"]
    assert list_excluded(["old/", "!cad/old/"], paths, TWO_VAULTS) == ["bought/old/a.stl"]


def test_negation_does_not_reinclude_a_file_with_an_excluded_alias():
    paths = pa.chunked_array([["open/a.stl"], ["open/b.stl", "open/c.stl"]])
    aliases = pa.chunked_array([[None, ["x.stl", "secret/b.stl"]], [["y.stl"]]], ALIASES_TYPE)
    assert find_excluded(paths, aliases, SINGLE_VAULT, {}, ["secret/", "!/open/*"]).tolist() == [False, True, False]


@pytest.mark.parametrize("later_vaults", [*LAYOUTS, MOVED_VAULT])
@pytest.mark.parametrize(
    ("vaults", "pattern"),
    [
        (SINGLE_VAULT, "/secret/"),
        (SINGLE_VAULT, "/mnt/east/cad/secret"),
        (SINGLE_VAULT, "cad/secret"),
        (TWO_VAULTS, "/cad/secret/"),
        (TWO_VAULTS, "*/secret/"),
        (TWO_VAULTS, "/mnt/east/cad/secret"),
        (DEEP_PREFIXES, "east\\cad\\secret"),
        (DEEP_PREFIXES, "east/**/secret"),
    ],
)
def test_stored_pattern_excludes_after_the_vaults_change(vaults, pattern, later_vaults):
    stored_pattern = normalise_pattern(pattern, vaults, {})
    prefix = next(iter(later_vaults))
    paths = [f"{prefix}secret/a.stl", f"{prefix}open/a.stl"]
    assert list_excluded([stored_pattern], paths, later_vaults) == paths[:1]


@pytest.mark.parametrize("later_vaults", LAYOUTS)
@pytest.mark.parametrize(
    ("vaults", "pattern"),
    [(TWO_VAULTS, "cad/"), (TWO_VAULTS, "**/"), (TWO_VAULTS, "/mnt/east/cad"), (DEEP_PREFIXES, "/east/")],
)
def test_stored_pattern_for_a_whole_vault_excludes_after_the_vaults_change(vaults, pattern, later_vaults):
    path = next(iter(later_vaults)) + "a.stl"
    assert list_excluded([normalise_pattern(pattern, vaults, {})], [path], later_vaults) == [path]


def test_stored_pattern_for_a_removed_whole_vault_excludes_nothing():
    assert list_excluded([normalise_pattern("/bought/", TWO_VAULTS, {})], ["a.stl", "x/a.stl"]) == []


def test_pattern_with_prefix_does_not_match_another_vault():
    paths = ["east/cad/secret/a.stl", "west/cad/secret/a.stl"]
    assert list_excluded(["/east/cad/secret/"], paths, DEEP_PREFIXES) == paths[:1]


def test_equivalent_spellings_have_one_stored_form():
    spellings = ["Secret\\X\\", "./secret//x/", "'/mnt/east/cad/secret/x/'", "P:\\secret\\x\\"]
    assert {normalise_pattern(pattern, SINGLE_VAULT, {"": "P:\\"}) for pattern in spellings} == {"secret/x/"}


@pytest.mark.parametrize("pattern", ["", " ", '""', "!", "/", "./", "../secret", "a\\..\\b", "[[:digit:]]"])
def test_pattern_without_interpretation_is_rejected(pattern):
    with pytest.raises(InputError, match=re.escape(f"the pattern '{pattern}'")):
        validate_pattern(pattern)


@pytest.mark.parametrize(
    "pattern", ["Q:\\secret", "\\\\files\\cad\\secret", "s3://other/secret", "/mnt/east/cad2/secret", "/usr/lib/secret"]
)
def test_absolute_pattern_outside_every_vault_is_rejected(pattern):
    validate_pattern(pattern)
    with pytest.raises(InputError, match=re.escape(f"'{pattern}' is an absolute path outside every vault")):
        normalise_pattern(pattern, SINGLE_VAULT, {})


NAMES = ["cad", "east", "mnt", "a", "[a]", "#a", "!a"]
FRAGMENTS = [*NAMES, "/", "/", "/", "\\", "*", "**", "?", "./", " ", "[", "]", "-", "'"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=6).map("".join), st.sampled_from(LAYOUTS))
def test_stored_pattern_never_excludes_less_after_the_vaults_change(pattern, vaults):
    try:
        stored_pattern = normalise_pattern(pattern, vaults, {})
    except InputError:
        return
    names = [*NAMES, *(f"{directory}/{name}" for directory in NAMES for name in NAMES)]
    prefix = next(iter(vaults))
    excluded = list_excluded([pattern], [prefix + name for name in names], vaults)
    if stored_pattern.startswith("!"):
        return
    for later_vaults in LAYOUTS:
        paths = [next(iter(later_vaults)) + path.removeprefix(prefix) for path in excluded]
        assert list_excluded([stored_pattern], paths, later_vaults) == paths


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        (r"Top\ Secret\ \(old\)/", "Top Secret (old)/a.stl"),
        (r"R\&D/", "projects/R&D/a.stl"),
        (r"Bob\'s\,\ \$1/", "Bob's, $1/a.stl"),
        (r"projects\(old)", "projects/(old)/a.stl"),
        (r"projects\$archive\a.stl", "projects/$archive/a.stl"),
    ],
)
def test_backslash_before_a_shell_metacharacter_is_an_escape_or_a_separator(pattern, path):
    vaults = {"": "/mnt/cad"}
    paths = pa.chunked_array([[path, "public/a.stl"]])
    aliases = pa.chunked_array([[None, None]], pa.list_(pa.string()))
    for spelling in (pattern, normalise_pattern(pattern, vaults, {})):
        assert find_excluded(paths, aliases, vaults, {}, [spelling]).tolist() == [True, False]
