"""Synonyms: the packaged list, and the rules that users add to a store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from partseek_core.text.tokens import singularise_word, split_tokens
from partseek_core.utils.errors import InputError

SYNONYMS_ARTEFACT = "synonyms"  # the key in `Manifest.artefacts`; a table with the column `line`
SYNONYMS_FILENAME = "synonyms.parquet"
MAX_PHRASE_TOKENS = 8

_MAX_RULE_COUNT = 20_000
_MAX_PHRASES_PER_RULE = 50

type Phrase = tuple[str, ...]  # tokens


class SynonymRule(NamedTuple):
    """Without `targets`, the `sources` are equivalent. Otherwise each of them also finds the `targets`."""

    sources: list[Phrase]
    targets: list[Phrase]


class Synonyms:
    """The phrases that a phrase of a query also finds under `rules`."""

    def __init__(self, rules: Iterable[SynonymRule]) -> None:
        self._equivalents: dict[str, list[Phrase]] = defaultdict(list)
        self._targets: dict[str, list[Phrase]] = defaultdict(list)
        self.words: set[str] = set()  # every token of the rules
        for sources, targets in rules:
            self.words.update(*sources, *targets)
            for source in sources:
                (self._targets if targets else self._equivalents)[_compute_key(source)] += targets or sources

    def list_equivalents(self, phrase: Phrase) -> list[Phrase]:
        """Return the other phrases of the equivalence rules that contain `phrase`."""
        return [other for other in self._equivalents.get(_compute_key(phrase), ()) if other != phrase]

    def list_targets(self, phrase: Phrase) -> list[Phrase]:
        """Return the targets of the one-way rules for `phrase` or its equivalents, and their equivalents."""
        sources = [phrase, *self.list_equivalents(phrase)]
        targets = [target for source in sources for target in self._targets.get(_compute_key(source), ())]
        return list(dict.fromkeys(other for target in targets for other in (target, *self.list_equivalents(target))))

    def is_technical_term(self, phrase: Phrase) -> bool:
        """Return whether `phrase` finds a phrase of several tokens, as "wing nut", "nyloc" and "circlip" do."""
        return any(len(other) > 1 for other in (*self.list_equivalents(phrase), *self.list_targets(phrase)))


def iter_phrase_ranges(token_count: int) -> Iterator[tuple[int, int]]:
    """Yield the start and stop of each range of `token_count` tokens that is short enough to be a phrase of a rule."""
    for start in range(token_count):
        for stop in range(start + 1, min(start + MAX_PHRASE_TOKENS, token_count) + 1):
            yield start, stop


def parse_synonym_rules(lines: Sequence[str], source_name: str) -> list[SynonymRule]:
    """Parse `lines` of the form "a, b, c" or "a, b => c, d". `source_name` names their file in errors."""
    rules: list[SynonymRule] = []
    for line_number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        sides = [
            [tuple(tokens) for tokens in map(split_tokens, side.split(",")) if tokens] for side in line.split("=>")
        ]
        phrases = [phrase for side in sides for phrase in side]
        location = f"{source_name}, line {line_number}"
        if len(sides) > 2 or not all(sides) or len(phrases) < 2:
            raise InputError(f"{location}: write a rule as 'circlip, snap ring' or as 'circlip => din 471'")
        if len(phrases) > _MAX_PHRASES_PER_RULE or max(map(len, phrases)) > MAX_PHRASE_TOKENS:
            raise InputError(
                f"{location}: a rule has at most {_MAX_PHRASES_PER_RULE} phrases, each of at most "
                f"{MAX_PHRASE_TOKENS} words and numbers; shorten it"
            )
        if len(rules) == _MAX_RULE_COUNT:
            raise InputError(f"{location}: the file exceeds the limit of {_MAX_RULE_COUNT:,} rules; remove some")
        rules.append(SynonymRule(sides[0], sides[1] if len(sides) > 1 else []))
    return rules


@cache
def read_packaged_rules() -> list[SynonymRule]:
    """Return the rules for mechanical parts that every store has."""
    resource = files("partseek_core.text") / "synonyms.txt"
    return parse_synonym_rules(resource.read_text(encoding="utf-8").splitlines(), resource.name)


@cache
def read_packaged_synonyms() -> Synonyms:
    """Return the synonyms of a store without rules of its own."""
    return Synonyms(read_packaged_rules())


def _compute_key(phrase: Phrase) -> str:
    """The key ignores plurals and the spaces between words, so that "grubscrews" equals "grub screw"."""
    return "".join(f" {token} " if token[0].isdecimal() else singularise_word(token) for token in phrase)
