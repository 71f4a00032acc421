"""The options of `index` and `submit`, which are generated from `IndexSettings`."""

import pytest

from partseek.cli.index_options import format_index_options
from partseek_indexer.settings import IndexSettings

REQUIRED_ARGUMENTS = {"vaults": ["vault"], "store": "store"}
ALL_SETTINGS = {
    "include": ["*.stl", "*.step"],
    "exclude": ["it's $(old)/", "--leading-dashes"],
    "remove_exclude": ["*"],
    "files_from": "files.csv",
    "converter": "convert {input} {output}.step",
    "unit": ["legacy/**=in"],
    "map_root": ["P:\\cad"],
    "metadata": "export.csv",
    "groups_column": "Security Groups",
    "encoding": "cp1252",
    "labels": "labels.csv",
    "synonyms": "synonyms.txt",
    "classes_from_folders": False,
    "encoder": "deep",
    "renderer": "gl",
    "bof": True,
    "lle": False,
    "synthetic_views": 6,
    "anchors": 10,
    "neighbours": 11,
    "dimensions": 12,
    "words": 100,
    "views_per_part": 3,
    "amce_delta": 0.5,
    "add_formats": True,
    "refit": True,
    "rebuild": True,
    "retry_failed": True,
    "allow_removal": True,
    "allow_failures": True,
    "read_timeout": 1.5,
    "shard_parts": 13,
    "address": "head:6379",
    "workers": 4,
    "gpus": 0,
}


@pytest.fixture
def parse_options(parse_index_command):
    def parse_settings(*options):
        arguments = parse_index_command("index", "vault", "--store", "store", *options)
        return {name: value for name, value in arguments.items() if name not in REQUIRED_ARGUMENTS}

    return parse_settings


def test_every_setting_survives_formatting_and_parsing(parse_options):
    assert ALL_SETTINGS.keys() == IndexSettings.model_fields.keys()
    assert parse_options(*format_index_options(ALL_SETTINGS)) == ALL_SETTINGS


def test_options_that_are_not_given_are_not_passed(parse_options):
    assert parse_options() == {}


@pytest.mark.parametrize(
    ("option", "expected_settings"),
    [
        ("--converter", {"converter": ""}),
        ("--metadata", {"metadata": ""}),
        ("--files-from", {"files_from": ""}),
        ("--exclude", {"exclude": [""]}),
        ("--include", {"include": [""]}),
    ],
)
def test_empty_string_is_passed_as_given(parse_options, option, expected_settings):
    assert parse_options(option, "") == expected_settings


def test_empty_list_is_formatted_as_an_empty_string():
    assert format_index_options({"include": []}) == ["--include="]


@pytest.mark.parametrize(
    ("options", "expected_bof", "expected_lle"),
    [(["--with", "bof"], True, None), (["--with", "lle"], True, True), (["--without", "bof"], False, False)],
)
def test_with_and_without_select_the_optional_features(parse_options, options, expected_bof, expected_lle):
    settings = IndexSettings(**parse_options(*options))

    assert (settings.bof, settings.lle) == (expected_bof, expected_lle)
