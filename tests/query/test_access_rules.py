import pyarrow as pa
import pytest

from partseek_core.utils.errors import InputError
from partseek_core.utils.path_patterns import ALIASES_TYPE, FilePaths
from partseek_query.catalogue.access_rules import (
    RuleVerdict,
    compile_rules,
    find_unmatched_patterns,
    find_visible_paths,
)

SINGLE_VAULT = {"": "/mnt/east/cad"}
TWO_VAULTS = {"cad/": "/mnt/east/cad", "more/": "/mnt/more"}
DEEP_PREFIXES = {"east/cad/": "/mnt/east/cad", "west/cad/": "/mnt/west/cad"}


def grant_paths(*patterns):
    return RuleVerdict(patterns, admits=True)


def restrict_paths(*patterns):
    return RuleVerdict(patterns, admits=False)


def create_columns(paths, aliases=None):
    alias_lists = [(aliases or {}).get(path) for path in paths]
    return pa.chunked_array([paths], pa.string()), pa.chunked_array([alias_lists], ALIASES_TYPE)


def list_visible(verdicts, paths, vaults=SINGLE_VAULT, *, aliases=None, roots=None):
    files = FilePaths(*create_columns(paths, aliases))
    is_visible = find_visible_paths(files, compile_rules(verdicts, vaults, roots or {}, files.has_match))
    return [path for path, is_path_visible in zip(paths, is_visible, strict=True) if is_path_visible]


@pytest.mark.parametrize("order", [1, -1])
def test_restriction_overrides_grant_in_any_order(order):
    verdicts = [grant_paths("*", "!/drafts/"), restrict_paths("/Projets/Défense (2)/")]
    paths = [
        "a.stl",
        "drafts/a.stl",
        "projets/DÉFENSE (2)/a.stl",
        "Projets/De\u0301fense (2)/b\n/a.stl",
        "Projets/Défense (2) old/a.stl",
    ]
    assert list_visible(verdicts[::order], paths) == [paths[0], paths[4]]


def test_second_vault_reveals_nothing():
    verdicts = [grant_paths("*", "!/drafts/"), restrict_paths("/Projets/Défense (2)/")]
    paths = ["cad/projets/DÉFENSE (2)/a.stl", "cad/drafts/a.stl", "cad/a.stl"]
    assert list_visible(verdicts, paths, TWO_VAULTS) == ["cad/a.stl"]


def test_path_that_no_rule_matches_is_hidden():
    assert list_visible([grant_paths("/open/")], ["open/a.stl", "b.stl"]) == ["open/a.stl"]


def test_empty_catalogue_has_no_visible_paths():
    assert list_visible([grant_paths("*"), restrict_paths("/secret/")], []) == []


@pytest.mark.parametrize(
    "pattern",
    ["secret\\x", "./secret", " secret", "/mnt/east/cad/secret", "P:\\cad\\secret", "/cad/secret/", "*/secret"],
)
@pytest.mark.parametrize("vaults", [SINGLE_VAULT, TWO_VAULTS, DEEP_PREFIXES])
def test_restriction_matches_any_spelling_under_any_prefix(pattern, vaults):
    prefix = next(iter(vaults))
    paths = [f"{prefix}secret/x/a.stl", f"{prefix}open/a.stl"]
    assert (
        list_visible([grant_paths("*"), restrict_paths(pattern)], paths, vaults, roots={prefix: "P:\\cad"}) == paths[1:]
    )


@pytest.mark.parametrize("name", ["#secret", "!secret", "[ITAR] Fins"])
def test_restriction_matches_special_characters_literally(name):
    assert list_visible([grant_paths("*"), restrict_paths(name)], [f"{name}/a.stl", "b.stl"]) == ["b.stl"]


@pytest.mark.parametrize("pattern", ["/east/", "/east/cad/", "cad/", "/east/**"])
@pytest.mark.parametrize("vaults", [SINGLE_VAULT, TWO_VAULTS, DEEP_PREFIXES])
def test_restriction_of_a_whole_vault_holds_under_any_prefix(pattern, vaults):
    assert list_visible([grant_paths("*"), restrict_paths(pattern)], [next(iter(vaults)) + "a.stl"], vaults) == []


@pytest.mark.parametrize("pattern", ["*ast*", "*/", "/west/cad/"])
def test_restriction_does_not_match_an_unrelated_vault(pattern):
    assert list_visible([grant_paths("*"), restrict_paths(pattern)], ["a.stl"]) == ["a.stl"]


def test_negation_in_a_restriction_exempts_a_subdirectory():
    verdicts = [grant_paths("*"), restrict_paths("/secret/", "!/secret/public/")]
    assert list_visible(verdicts, ["secret/a.stl", "secret/public/a.stl"]) == ["secret/public/a.stl"]


@pytest.mark.parametrize(
    ("pattern", "expected", "others"),
    [
        ("/[ITAR] Fins/", ["[ITAR] Fins/a.stl"], ["A Fins/a.stl"]),
        ("/[ITAR] Fins/", [], ["A Fins/a.stl"]),
        ("*[HR]*", [], ["shaft.stl"]),
        ("/rev[AB]/", ["revA/a.stl", "revB/a.stl"], ["revC/a.stl"]),
        ("/rev[AB]/", ["rev[AB]/a.stl"], ["revA/a.stl"]),
        ("/[0-9]*/", ["1 nuts/a.stl"], ["nuts/a.stl"]),
        ("a\\[1].stl", ["x/a[1].stl"], ["a1.stl", "a/[1].stl"]),
        ("open\\[new]", ["open/[new]/a.stl"], ["x/open/[new]/a.stl", "open/n/a.stl"]),
        ("!Public/", ["!Public/a.stl"], ["Public/a.stl", "a.stl"]),
        ("Ma\u00dfe/", ["MA\u00dfE/a.stl"], ["Masse/a.stl"]),
        ("/cad/open/", [], ["open/a.stl"]),
        ("cad/", [], ["a.stl"]),
        ("/mnt/east/cad/open", ["open/a.stl"], ["x/open/a.stl"]),
    ],
)
def test_grant_matches_only_what_it_names(pattern, expected, others):
    assert list_visible([grant_paths(pattern)], expected + others) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("/open/", []), ("/cad/open/", ["cad/open/a.stl"]), ("/mnt/more/open", ["more/open/a.stl"])],
)
def test_grant_needs_the_prefix_of_its_vault(pattern, expected):
    paths = ["cad/open/a.stl", "more/open/a.stl", "more/cad/open/a.stl"]
    assert list_visible([grant_paths(pattern)], paths, TWO_VAULTS) == expected


@pytest.mark.parametrize(
    "verdicts",
    [
        [grant_paths("*"), restrict_paths("/secret/")],
        [grant_paths("*"), restrict_paths("/secret/", "!/open/")],
        [grant_paths("*", "!/secret/")],
    ],
)
def test_restricted_alias_hides_the_file(verdicts):
    aliases = {"open/link.stl": ["other/a.stl", "secret/a.stl"]}
    assert list_visible(verdicts, ["open/a.stl", "open/link.stl"], aliases=aliases) == ["open/a.stl"]


def test_granted_alias_does_not_reveal_the_file():
    assert list_visible([grant_paths("/open/")], ["secret/a.stl"], aliases={"secret/a.stl": ["open/a.stl"]}) == []


@pytest.mark.parametrize("pattern", ["Q:\\secret", "/mnt/old/secret", "s3://other/secret"])
def test_absolute_pattern_outside_every_vault_raises(pattern):
    with pytest.raises(InputError, match="outside every vault"):
        list_visible([grant_paths("*"), restrict_paths(pattern)], ["secret/a.stl"])


def test_anchored_pattern_that_resembles_an_absolute_path_matches_an_existing_directory():
    assert list_visible([grant_paths("*"), restrict_paths("/mnt/old/")], ["mnt/old/a.stl", "a.stl"]) == ["a.stl"]


def test_unmatched_patterns_are_reported():
    columns = create_columns(["cad/a/b.stl", "cad/drafts/c.stl"], {"cad/a/b.stl": ["cad/link/b.stl"]})
    patterns = ["*", "/a/", "/link/", "!/drafts/", "/typo/", "!/missing/"]
    assert find_unmatched_patterns(patterns, TWO_VAULTS, {}, FilePaths(*columns).has_match) == ["/typo/", "!/missing/"]
