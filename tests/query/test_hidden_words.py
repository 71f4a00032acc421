"""A search by words gives the same response as it would if the hidden files did not exist."""

import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from partseek_query.options import SearchOptions
from partseek_query.search.searching import search_parts
from tests.support.text_stores import write_text_store
from tests.support.views import open_view

# The words are prefixes, typos and synonyms of each other, so that a hidden one would change an expansion.
WORDS = ["night", "nightjar", "nightjam", "nightbar", "midnight", "circlip", "snap ring", "rotor", "M8x30", "M8x35"]
QUERY_WORDS = [*WORDS, "ni", "nig", "nightjat", "nigthjar", "rotr", "M8x3", "PN-1", "PN-12", "N-12", "secret"]

names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
part_ids = st.sampled_from("abcdefgh")
files = st.lists(st.tuples(names, part_ids, st.sampled_from([None, "PN-1", "PN-12", "PN-123"])), min_size=1, max_size=8)
queries = st.lists(st.lists(st.sampled_from(QUERY_WORDS), min_size=1, max_size=3).map(" ".join), min_size=8, max_size=8)


def write_store(directory, rows):
    paths, parts, part_numbers = zip(*rows, strict=True)
    return write_text_store(directory, {"path": paths, "part": parts, "field.part_number": part_numbers}, shard_parts=4)


def add_directory(directory, rows):
    return [(f"{directory}/{index}/{name}.stl", *values) for index, (name, *values) in enumerate(rows)]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(visible=files, hidden=files, texts=queries)
@example(
    visible=[("nightjam", "a", None), ("nightjar rotor", "b", None), ("M8x35", "c", "PN-123")],
    hidden=[("nightjar", "d", "PN-1"), ("nightjar night", "a", "PN-12"), ("M8x30 nightbar", "e", None)],
    texts=["nightjat", "nightbar", "nig", "M8x3", "PN-1", "PN-12", "night", "nightjar night rotor"],
)
def test_hidden_files_change_no_order_total_correction_or_suggestion(visible, hidden, texts):
    visible_rows = add_directory("open", visible)
    with tempfile.TemporaryDirectory() as directory:
        full_store = write_store(Path(directory, "full"), [*add_directory("secret", hidden), *visible_rows])
        restricted_view = open_view(full_store, "secret/**")
        expected_view = open_view(write_store(Path(directory, "visible"), visible_rows))
        for text in texts:
            options = SearchOptions(text=text, top=3)
            assert search_parts(restricted_view, [], options) == search_parts(expected_view, [], options)
