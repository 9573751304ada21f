"""Finding articles by their names and their text, and knowing when a match is sure."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import tantivy
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.model.names import fold
from engine.model.story import as_lines
from engine.model.tables import catalogue
from engine.views.rulebook.article import Article, Indexing

Terms = frozenset[str]

_MOST_FOUND = 25
_MOST_SEARCHES = 256
_NAME_WEIGHT = 3.0
_WRITER_BYTES = 15_000_000  # the least that tantivy takes
_MOST_MENTIONS = 3  # a word that more articles use is a game term, not part of one name
_ONE_SLIP, _TWO_SLIPS = 5, 9  # the lengths from which a spelling can have them
_SHORTEST_START = 4

_stemmer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace()).filter(tantivy.Filter.stemmer("english")).build()


class Found(NamedTuple):
    """Articles by their folded names."""

    sure: str  # empty unless one article is plainly what was asked for
    likely: tuple[str, ...]  # the others, best first


class Search:
    def __init__(self, articles: Iterable[Article]) -> None:
        indexing = catalogue(Indexing)
        self._filler, self._synonyms = frozenset(indexing.filler.split()), indexing.synonyms
        self._sorts = frozenset(_stems([indexing.sorts]))
        self.entries: dict[str, list[Article]] = defaultdict(list)  # articles with one name are shown together
        for article in articles:
            self.entries[fold(article.name)].append(article)
        self._spellings = {key: key for key in self.entries}
        self._names: dict[Terms, list[str]] = defaultdict(list)
        self._terms: dict[str, Terms] = {}
        self._named: dict[str, set[str]] = {}  # the words of each article's names
        self._vocabulary: set[str] = set()
        documents = {}
        for key, entry in self.entries.items():
            name = entry[0].name
            names = [name, *(alias for each in entry for alias in each.aliases), *indexing.aliases.get(name, ())]
            for spelling in names:
                self._spellings.setdefault(fold(spelling), key)
                if (terms := frozenset(_stems(self._words(spelling)))) and key not in self._names[terms]:
                    self._names[terms].append(key)
            text = " ".join(f"{each.kind} {line.in_words}" for each in entry for line in as_lines([*each.lines]))
            named, said = self._words(" ".join(names)), self._words(text)
            documents[key] = list(dict.fromkeys(_stems(named))), _stems(said)
            self._terms[key] = frozenset().union(*documents[key])
            self._named[key] = set(named)
            self._vocabulary.update(named, said)
        self._known = frozenset().union(*self._terms.values(), self._sorts)
        self._index = _index_of(documents)
        self.find = lru_cache(_MOST_SEARCHES)(self._find)

    def starting(self, typed: str) -> list[str]:
        """The articles with a name that begins so, or else holds it, for someone who is still typing."""
        part = fold(typed)
        holding = sorted((each for each in self._spellings if part in each), key=lambda each: not each.startswith(part))
        return list(dict.fromkeys(self._spellings[spelling] for spelling in holding))

    def _find(self, typed: str) -> Found:
        words = self._words(typed)
        meant = [self._corrected(word) for word in words]
        terms = frozenset(_stems(meant))
        ranked = self._ranked(terms)
        sure = self._by_spelling(typed, words) or self._by_name(terms, ranked) or self._by_part_of_a_name(meant, terms)
        likely = dict.fromkeys([*ranked, *self.starting(typed)])
        return Found(sure, tuple(key for key in likely if key != sure))

    def _words(self, text: str) -> list[str]:
        plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
        return [self._synonyms.get(word, word) for word in re.findall(r"[^\W_]+", plain) if word not in self._filler]

    def _is_known(self, word: str) -> bool:
        return self._known.issuperset(_stems([word]))

    def _corrected(self, word: str) -> str:
        """A word that the articles use is never taken for a slip: "bottle" is not "battle"."""
        if self._is_known(word):
            return word
        longer = (known for known in self._vocabulary if len(word) >= _SHORTEST_START and known.startswith(word))
        return next(iter(_near(word, self._vocabulary)), "") or _only(longer) or word

    def _by_spelling(self, typed: str, words: list[str]) -> str:
        """A whole name, however it is spaced, with a slip or two."""
        spellings = [fold(typed), "".join(words)]
        if exact := next(filter(None, map(self._spellings.get, spellings)), ""):
            return exact
        if all(map(self._is_known, words)):
            return ""
        return _only(self._spellings[near] for spelling in spellings for near in _near(spelling, self._spellings))

    def _by_name(self, terms: Terms, ranked: list[str]) -> str:
        """The fullest name in the query, if its article also speaks of the rest. Of several such, the best match.

        A name of several words is not typed by chance, so it can do without any words that name nothing else.
        """
        asked = terms - self._sorts
        naming = {term for term in asked if frozenset([term]) in self._names}
        fitting = [
            (len(name - self._sorts), -ranked.index(key), key)
            for name, keys in self._names.items()
            for key in keys
            if name <= terms and key in ranked
            if (naming if len(name - self._sorts) > 1 else asked) <= self._terms[key]
        ]
        return max(fitting)[-1] if fitting else ""

    def _by_part_of_a_name(self, words: list[str], terms: Terms) -> str:
        """Such as "spinal", which is in one name and hardly anywhere else."""
        holding = [key for key, used in self._terms.items() if terms <= used]
        if not words or len(holding) > _MOST_MENTIONS:
            return ""
        return _only(key for key in holding if set(words) <= self._named[key])

    def _ranked(self, terms: Terms) -> list[str]:
        schema, searcher = self._index.schema, self._index.searcher()
        clauses = [
            (tantivy.Occur.Should, tantivy.Query.boost_query(tantivy.Query.term_query(schema, field, term), weight))
            for term in sorted(terms - self._sorts or terms)
            for field, weight in (("name", _NAME_WEIGHT), ("text", 1.0))
        ]
        hits = searcher.search(tantivy.Query.boolean_query(clauses), _MOST_FOUND).hits
        return [searcher.doc(address)["key"][0] for _, address in hits]


def _stems(words: Iterable[str]) -> list[str]:
    return _stemmer.analyze(" ".join(words))


def _only(keys: Iterable[str]) -> str:
    distinct = set(keys)
    return distinct.pop() if len(distinct) == 1 else ""


def _near(typed: str, spellings: Iterable[str]) -> list[str]:
    """The closest spellings, if they are only a slip or two away. People rarely get the first letter wrong."""
    slips = (len(typed) >= _ONE_SLIP) + (len(typed) >= _TWO_SLIPS)
    alike = sorted(spelling for spelling in spellings if spelling[:1] == typed[:1])
    near = process.extract(typed, alike, scorer=OSA.distance, score_cutoff=slips)
    return [spelling for spelling, distance, _ in near if distance == near[0][1]]


def _index_of(documents: dict[str, tuple[list[str], list[str]]]) -> tantivy.Index:
    """In memory. Each document is the stems of its names and of its text."""
    schema = tantivy.SchemaBuilder().add_text_field("key", stored=True, tokenizer_name="raw")
    for field in ("name", "text"):
        schema.add_text_field(field, tokenizer_name="whitespace")
    index = tantivy.Index(schema.build())
    index.config_reader("manual")
    writer = index.writer(_WRITER_BYTES, 1)
    for key, (name, text) in documents.items():
        writer.add_document(tantivy.Document(key=key, name=" ".join(name), text=" ".join(text)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index
