import pytest

from partseek_core.text.synonyms import Synonyms, parse_synonym_rules
from partseek_core.utils.errors import InputError


def create_synonyms(*lines):
    return Synonyms(parse_synonym_rules(lines, "own.txt"))


def test_equivalence_ignores_case_plurals_and_spaces():
    synonyms = create_synonyms("# a comment", "", "Grub screw, set screw")
    assert ("set", "screw") in synonyms.list_equivalents(("grubscrews",))


def test_one_way_rule_applies_to_equivalents_of_both_sides():
    synonyms = create_synonyms("a1, b1", "b1 => c1", "c1, d1")
    assert synonyms.list_targets(("a", "1")) == [("c", "1"), ("d", "1")]


def test_one_way_rule_is_not_reversed():
    synonyms = create_synonyms("circlip => din 471")
    assert synonyms.list_targets(("din", "471")) == synonyms.list_equivalents(("din", "471")) == []


@pytest.mark.parametrize("line", ["alone", "a =>", "a => b => c", "a, b c d e f g h i j", ",".join(["a"] * 51)])
def test_invalid_rule_names_its_file_and_line(line):
    with pytest.raises(InputError, match=r"own\.txt, line 2: "):
        create_synonyms("a, b", line)
