"""Reading text as terms: the stems of its words, with synonyms made one and slips put right."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import tantivy
from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from engine.model.tables import catalogue
from engine.views.rulebook.article import Indexing

Terms = frozenset[str]

_ONE_SLIP, _TWO_SLIPS = 5, 8  # the lengths from which a spelling can have them
_SHORTEST_PART = 4

_stemmer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace()).filter(tantivy.Filter.stemmer("english")).build()


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())))


def spaced(text: str) -> str:
    """In which one run of whole words can be looked for in another."""
    return f" {' '.join(words_of(text))} "


def phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


def nearest(typed: str, spellings: Iterable[str], *, any_slip: bool = False) -> list[str]:
    """The closest spellings, if they are only a slip or two away.

    People rarely get the first letter wrong. In a short word, any slip but a swap of letters may be another word.
    """
    slips = 1 + (len(typed) >= _TWO_SLIPS)
    alike = [each for each in spellings if each[:1] == typed[:1]]
    if len(typed) < _ONE_SLIP and not any_slip:
        alike = [each for each in alike if sorted(each) == sorted(typed)]
    near = process.extract(typed, sorted(alike), scorer=OSA.distance, score_cutoff=slips)
    return [spelling for spelling, distance, _ in near if distance == near[0][1]]


def is_short_for(typed: list[str], name: list[str]) -> bool:
    """Word by word, as "hvy stubber" is. One word at least is whole."""
    if len(typed) != len(name) or not set(typed) & set(name):
        return False
    pairs = zip(typed, name, strict=True)
    return all(short[0] == word[0] and LCSseq.similarity(short, word) == len(short) for short, word in pairs)


class Wording:
    """The words of these names and texts."""

    def __init__(self, names: Iterable[str], texts: Iterable[str]) -> None:
        indexing = catalogue(Indexing)
        self._grammar = frozenset(indexing.grammar.split())
        self._synonyms = {
            other: _stemmer.analyze(words)
            for words, others in indexing.synonyms.items()
            for other in _stemmer.analyze(others)
        }
        self.filler, self.aspects = frozenset(self.terms(indexing.filler)), frozenset(self.terms(indexing.aspects))
        self.core_rules = [frozenset(self.terms(phrase)) for phrase in phrases(indexing.core_rules)]
        self._named = Counter(words_of(" ".join(names)))
        listed = [indexing.grammar, indexing.filler, indexing.aspects, indexing.core_rules, *indexing.synonyms.values()]
        self._words = {*self._named, *words_of(" ".join([*texts, *listed]))}
        self._known = frozenset(self.terms(" ".join(self._words)))

    def terms(self, text: str) -> list[str]:
        stems = _stemmer.analyze(" ".join(word for word in words_of(text) if word not in self._grammar))
        return [term for stem in stems for term in self._synonyms.get(stem, [stem])]

    def knows(self, text: str) -> bool:
        return self._known.issuperset(self.terms(text))

    def corrected(self, word: str) -> str:
        """A word that the articles use is never taken for a slip: "bottle" is not "battle"."""
        if self.knows(word) or not word.isalpha():
            return word
        if near := nearest(word, self._words):
            return max(near, key=lambda each: self._named[each])
        longer = [each for each in self._named if len(word) >= _SHORTEST_PART and each.startswith(word)]
        return min(longer) if len(set(self.terms(" ".join(longer)))) == 1 else word
