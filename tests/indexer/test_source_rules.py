import pyarrow as pa
import pytest

from partseek_core.utils.errors import InputError
from partseek_core.utils.path_patterns import ALIASES_TYPE
from partseek_indexer.sources.listing import assign_vault_prefixes
from partseek_indexer.sources.source_rules import compute_units, find_unmatched_unit_rules, resolve_roots

VAULTS = assign_vault_prefixes(["/mnt/cad", "/mnt/bought"])
FILES = pa.table(
    {
        "path": ["cad/legacy/a.stl", "cad/legacy/b.step", "cad/legacy/c.sldprt", "bought/d.stl"],
        "aliases": pa.nulls(4, ALIASES_TYPE),
        "is_unitless": [True, False, True, True],
    }
)


@pytest.mark.parametrize("pattern", ["legacy/**", ".\\Legacy", "cad/legacy", "/mnt/cad/legacy", "P:\\legacy"])
def test_unit_rule_applies_to_matching_unitless_files(pattern):
    assert compute_units(FILES, [f"{pattern}=in"], VAULTS, {"cad/": "P:\\"}) == pytest.approx([25.4, 1, 25.4, 1])


def test_last_matching_unit_rule_decides():
    assert compute_units(FILES, ["m", "a.stl=cm"], VAULTS, {}).tolist() == [10, 1, 1000, 1000]


def test_invalid_unit_pattern_raises():
    with pytest.raises(InputError, match=r"--unit \.\./x=in"):
        compute_units(FILES, ["../x=in"], VAULTS, {})


def test_unmatched_unit_rule_is_reported():
    assert find_unmatched_unit_rules(FILES, ["m", "legacy=in", "typo=in"], VAULTS, {}) == ["typo=in"]


def test_root_of_a_single_vault_needs_no_vault_name():
    assert resolve_roots(assign_vault_prefixes(["/mnt/cad"]), ["P:\\"]) == {"": "P:\\"}


def test_root_is_assigned_to_the_named_vault():
    assert resolve_roots(VAULTS, ["/mnt/bought/=Q:\\"]) == {"bought/": "Q:\\"}


@pytest.mark.parametrize("rule", ["P:\\", "/mnt/other=P:\\"])
def test_root_without_an_indexed_vault_raises(rule):
    with pytest.raises(InputError, match="names no indexed vault"):
        resolve_roots(VAULTS, [rule])
