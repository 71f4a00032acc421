import numpy as np
import pytest

from partseek_core.learning.vocabulary import fit_vocabulary


@pytest.mark.parametrize("word_count", [16, 30_000])
def test_vocabulary_uses_every_requested_word(word_count):
    descriptors = np.random.default_rng(0).random((60_000, 8), np.float32)

    words = fit_vocabulary(descriptors, word_count).quantise_descriptors(descriptors)

    assert len(np.unique(words)) == word_count


def test_vocabulary_has_no_more_words_than_distinct_descriptors():
    descriptors = np.random.default_rng(0).random((5, 8), np.float32).repeat(4, axis=0)

    assert fit_vocabulary(descriptors, word_count=50).size == 5
