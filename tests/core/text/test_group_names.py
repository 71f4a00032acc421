"""Names of groups, from the words of their members."""

from partseek_core.text.group_names import Member, name_groups

OTHER_NOUNS = ["gear", "shaft", "flange", "spring", "pulley", "housing", "lever"]


def create_group(*patterns):
    return [Member(pattern.format(number)) for pattern in patterns for number in range(4)]


def name_first_groups(*groups, prefix=""):
    others = [create_group(f"{prefix}{noun}-{{}}.stl") for noun in OTHER_NOUNS]
    return name_groups([*groups, *others])[: len(groups)]


def test_name_omits_standards_sizes_and_suffixes():
    assert name_first_groups(create_group("ISO4032_HexNuts_M{}.step")) == ["hex nut"]


def test_name_omits_a_prefix_of_all_groups():
    assert name_first_groups(create_group("acme 0{} bracket.stl"), prefix="acme 01 ") == ["bracket"]


def test_mixed_group_lists_its_kinds():
    groups = create_group("ball bearing {}.stl", "linear bearing {}.stl"), create_group("cap {}.stl", "plug {}.stl")

    assert name_first_groups(*groups) == ["ball / linear bearing", "cap / plug"]


def test_namesakes_are_distinguished_by_a_further_word():
    groups = create_group("washer {} brass.stl", "washer {}.stl"), create_group("washer {} nylon.stl", "washer {}.stl")

    assert name_first_groups(*groups) == ["washer (brass)", "washer (nylon)"]


def test_numbered_files_are_named_by_their_description_or_directory():
    described = [Member(f"10{number}.sldprt", description="Dowel pin") for number in range(4)]

    assert name_first_groups(described, create_group("Clamps/20{}.stl")) == ["dowel pin", "clamp"]


def test_identifiers_give_no_name():
    assert name_first_groups(create_group("Part{}.stl", "AB-10{}.stl", "0fadebeef{}cafe.stl")) == [None]
