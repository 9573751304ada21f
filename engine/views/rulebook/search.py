"""Finding articles by their names and their text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import tantivy
from rapidfuzz import fuzz, process

from engine.model.names import fold
from engine.model.story import as_lines
from engine.model.tables import catalogue
from engine.views.rulebook.article import Aliases, Article
from engine.views.rulebook.judging import Document, Judge, Name, Query
from engine.views.rulebook.wording import Terms, Wording, is_short_for, nearest, phrases, spaced, words_of

_MOST_FOUND = 40
_MOST_SEARCHES = 256
_NAME_BOOST = 3.0
_WRITER_BYTES = 15_000_000  # the least that tantivy takes
_LONG_NAME = 3  # words, which are not nearly matched by chance
_MISQUOTED = 82  # per cent alike
_MOST_WORDS = 30
_MOST_RUN_TOGETHER = 4  # words


class Found(NamedTuple):
    """Articles by their folded names."""

    sure: str  # empty unless one article is plainly what was asked for
    likely: tuple[str, ...]  # the others, best first
    core_rule: bool  # the query names a rule that no article explains


class _Spelt(NamedTuple):
    key: str
    name: str  # or alias


_NOTHING = _Spelt("", "")


class Search:
    def __init__(self, articles: Iterable[Article]) -> None:
        self.entries: dict[str, list[Article]] = defaultdict(list)  # articles with one name are shown together
        for article in articles:
            self.entries[fold(article.name)].append(article)
        names = {key: _names_of(entry) for key, entry in self.entries.items()}
        texts = {key: _text_of(entry) for key, entry in self.entries.items()}
        said = [*texts.values(), *catalogue(Aliases).aliases]  # another campaign's "draft" is no slip for "drift"
        self._wording = wording = Wording((name for each in names.values() for name in each), said)
        self._spellings = {key: _Spelt(key, entry[0].name) for key, entry in self.entries.items()}
        documents = {}
        for key, entry in self.entries.items():
            # A spelling means one article: the one that is called so, or else the first that has it as an alias.
            own = [name for name in names[key] if self._spellings.setdefault(fold(name), _Spelt(key, name)).key == key]
            named = wording.terms(" ".join([*names[key], *(article.kind for article in entry)]))
            called = [Name(frozenset(wording.terms(name)), spaced(name), name != entry[0].name) for name in own]
            documents[key] = Document(called, frozenset(named), wording.terms(texts[key]), entry[0].incidental)
        self._judge, self._index = Judge(documents, wording), _index_of(documents)
        self.find = lru_cache(_MOST_SEARCHES)(self._find)

    def starting(self, typed: str) -> list[str]:
        """The articles with a name that begins so, or else holds it, for someone who is still typing."""
        part = fold(typed)
        holding = sorted((each for each in self._spellings if part in each), key=lambda each: not each.startswith(part))
        return list(dict.fromkeys(self._spellings[spelling].key for spelling in holding))

    def _find(self, typed: str) -> Found:
        meant = " ".join(self._meant(words_of(typed)[:_MOST_WORDS]))
        query = Query(frozenset(self._wording.terms(meant)), spaced(meant))
        fits = self._judge.fits(query, self._ranked(query.terms))
        spelling, is_core_rule = fold(typed), bool(self._judge.core_rules(query))
        sure = self._spellings.get(spelling, _NOTHING).key or self._judge.answer(query, fits)
        if not (sure or is_core_rule) and len(words_of(typed)) > 1:  # a slip can make another real word: "old runs"
            sure = self._nearest(spelling).key
        misquoted = [] if spelling in self._spellings else self._misquoted(meant)
        if misquoted and misquoted != [sure]:
            sure = next((fit.key for fit in fits if fit.key in misquoted and not fit.ignored), "")
        likely = [*misquoted, *(fit.key for fit in fits), *self.starting(typed)]
        likely = likely or [self._spellings[near].key for near in nearest(spelling, self._spellings, any_slip=True)]
        return Found(sure, tuple(key for key in dict.fromkeys(likely) if key != sure), is_core_rule)

    def _misquoted(self, typed: str) -> list[str]:
        """The long name that is nearly the whole query, as "eyes of the wastes" is, though it names the Wastes."""
        near = process.extractOne(fold(typed), list(self.entries), scorer=fuzz.ratio, score_cutoff=_MISQUOTED)
        return [near[0]] if near and len(words_of(typed)) >= _LONG_NAME else []

    def _meant(self, words: list[str]) -> Iterator[str]:
        """The words, with each name spaced and spelt as the book has it."""
        while words:
            most = min(len(words), _MOST_RUN_TOGETHER)
            runs = ((count, self._name_in(words[:count])) for count in range(most, 0, -1))
            count, meant = next((run for run in runs if run[1]), (1, self._wording.corrected(words[0])))
            yield meant
            words = words[count:]

    def _name_in(self, words: list[str]) -> str:
        spelling = "".join(words)
        for form in (spelling, spelling.removesuffix("s"), f"{spelling}s"):
            if form in self._spellings:
                return self._spellings[form].name
        is_known = self._wording.knows(" ".join(words))
        if is_known and len(words) < _LONG_NAME:
            return ""
        alike = (each for spelt, each in self._spellings.items() if spelt[:1] == spelling[:1])
        in_full = [each for each in alike if is_short_for(words, words_of(each.name))]
        return ("" if is_known else self._nearest(spelling).name) or _only(in_full).name

    def _nearest(self, spelling: str) -> _Spelt:
        return _only([self._spellings[each] for each in nearest(spelling, self._spellings)])

    def _ranked(self, asked: Terms) -> list[str]:
        schema, searcher = self._index.schema, self._index.searcher()
        clauses = [
            (tantivy.Occur.Should, tantivy.Query.boost_query(tantivy.Query.term_query(schema, field, term), boost))
            for term in sorted(asked)
            for field, boost in (("name", _NAME_BOOST), ("text", 1.0))
            if field == "name" or term not in self._wording.filler
        ]
        hits = searcher.search(tantivy.Query.boolean_query(clauses), _MOST_FOUND).hits
        return [searcher.doc(address)["key"][0] for _, address in hits]


def _only(found: list[_Spelt]) -> _Spelt:
    return found[0] if len({each.key for each in found}) == 1 else _NOTHING


def _names_of(entry: list[Article]) -> list[str]:
    name, everyday = entry[0].name, catalogue(Aliases)
    lists = [everyday.aliases, *(everyday.only_in.get(each.campaign, {}) for each in entry)]
    others = phrases(",".join(each.get(name, "") for each in lists))
    return [name, *(alias for each in entry for alias in each.aliases), *dict.fromkeys(others)]


def _text_of(entry: list[Article]) -> str:
    return " ".join(f"{each.kind} {line.in_words}" for each in entry for line in as_lines([*each.lines]))


def _index_of(documents: dict[str, Document]) -> tantivy.Index:
    """In memory."""
    schema = tantivy.SchemaBuilder().add_text_field("key", stored=True, tokenizer_name="raw")
    for field in ("name", "text"):
        schema.add_text_field(field, tokenizer_name="whitespace")
    index = tantivy.Index(schema.build())
    index.config_reader("manual")
    writer = index.writer(_WRITER_BYTES, 1)
    for key, document in documents.items():
        name = " ".join(sorted(document.named))
        writer.add_document(tantivy.Document(key=key, name=name, text=" ".join(document.said)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index
