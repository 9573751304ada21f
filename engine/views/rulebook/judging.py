"""How much of a query each article accounts for, and whether one is plainly the answer."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log
from typing import NamedTuple

from engine.views.rulebook.wording import Terms, Wording

# A word weighs by its rarity, up to about 6, except for these. One that is a name by itself weighs `_NAMING` at least,
# and one that is in no article's own name weighs `_PLAIN` at most.
_FILLER, _ASPECT, _PLAIN, _NAMING = 1.5, 1.0, 3.0, 4.5
# How fully an article accounts for a word, by where it has it. Its own name, typed word for word, counts 1.
_AS_AN_ALIAS, _REWORDED, _IN_ANOTHER_NAME, _IN_THE_TEXT = 0.95, 0.9, 0.45, 0.4
# What is left of a fit that is not by the article's own whole name, if it ignores a word of some other article's.
_BESIDE_THE_POINT = 0.7
# A clear lead: the best accounts for this share of the query, and the next for no more than this share of that.
_ENOUGH, _ENOUGH_FOR_AN_ALIAS, _RUNNER_UP = 0.4, 0.55, 0.85
_CONTESTED = 0.75  # the same, for a rival that has its own name against an alias


class Query(NamedTuple):
    terms: Terms
    spaced: str


class Name(NamedTuple):
    terms: Terms
    spaced: str
    is_alias: bool


_NO_NAME = Name(frozenset(), "", is_alias=True)


class Document(NamedTuple):
    names: list[Name]  # its own first
    named: Terms  # in any of its names, or its kind
    said: list[str]
    incidental: bool


class Fit(NamedTuple):
    key: str
    share: float  # of the query
    name: Name  # the one that fits best
    ignored: Terms  # the query's telling words that the article does not have


class Judge:
    def __init__(self, documents: dict[str, Document], wording: Wording) -> None:
        self._documents, self._wording = documents, wording
        names = [name for document in documents.values() for name in document.names]
        self._headings = [name.terms for name in names if not name.is_alias]
        self._in_headings = frozenset[str]().union(*self._headings) - wording.aspects
        uses = Counter(term for each in documents.values() for term in {*each.named, *each.said})
        self._rarity = rarity = {term: log(1 + len(documents) / count) for term, count in uses.items()}
        self._weights = {term: min(weight, _PLAIN) for term, weight in rarity.items()}
        self._weights |= {term: rarity[term] for term in self._in_headings}
        alone = {term for name in names if len(name.terms) == 1 for term in name.terms}
        self._weights |= {term: max(rarity[term], _NAMING) for term in alone}
        self._weights |= dict.fromkeys(wording.aspects, _ASPECT) | dict.fromkeys(wording.filler, _FILLER)

    def fits(self, query: Query, ranked: list[str]) -> list[Fit]:
        """Best first, for the ranked articles and any other that the query names. The ranking breaks ties."""
        held = [(key, name) for key, each in self._documents.items() for name in each.names if _holds(query, name)]
        typed = {name.spaced for _, name in held if name.spaced in query.spaced}
        inner = {name for name in typed if any(name in longer for longer in typed - {name})}  # "out of *action*"
        fits = (self._fit(query, key, inner) for key in dict.fromkeys([*ranked, *(key for key, _ in held)]))
        return sorted(
            (fit for fit in fits if fit.share), key=lambda fit: (-fit.share, self._documents[fit.key].incidental)
        )

    def core_rules(self, query: Query) -> list[Terms]:
        """A term that is typed as two words, such as "knock back", is given as it was typed."""
        apart = (" ".join(pair) for pair in pairwise(query.spaced.split()))
        rules, terms = self._wording.core_rules, self._wording.terms
        joined = [frozenset(terms(pair)) for pair in apart if frozenset(terms(pair.replace(" ", ""))) in rules]
        return [*joined, *(rule for rule in rules if rule <= query.terms)]

    def answer(self, query: Query, fits: list[Fit]) -> str:
        """The best fit, if it is plainly what was asked for. A match in the text alone never is."""
        if not fits:
            return ""
        best, core = fits[0], self.core_rules(query)
        document, is_named = self._documents[best.key], _holds(query, best.name)
        if any(best.name.terms <= rule for rule in core):
            is_sure = False
        elif document.incidental:
            telling = query.terms - self._wording.filler - self._wording.aspects
            is_sure = is_named and bool(telling) and telling <= document.named
        elif is_named:
            is_sure = self._leads(best, fits[1:]) if best.ignored else not _is_contested(query, best, fits[1:])
        else:
            names_another = any(_holds(query, each.name) and each.name.terms - document.named for each in fits)
            is_sure = not (core or names_another) and self._is_named_in_part(query, best)
        return best.key if is_sure else ""

    def _leads(self, best: Fit, others: list[Fit]) -> bool:
        """Whether it is the answer though it lacks some of the query's words."""
        lacking = best.ignored - self._wording.aspects
        if lacking and len(best.name.terms) == 1 and sum(best.name.terms < heading for heading in self._headings) > 1:
            return False  # of a family, such as the Malstrain's articles, and those words may mean one of the others
        # An alias is weaker evidence. It can lack one word, which names nothing, if no other article has them all.
        if lacking and best.name.is_alias:
            lacks_little = len(lacking) == 1 and not lacking & self._in_headings
            if not (lacks_little and best.share >= _ENOUGH_FOR_AN_ALIAS and all(each.ignored for each in others)):
                return False
        rivals = (each for each in others if each.name.terms != best.name.terms)
        return best.share >= _ENOUGH and all(each.share <= best.share * _RUNNER_UP for each in rivals)

    def _is_named_in_part(self, query: Query, best: Fit) -> bool:
        """Such as by "spinal", which is in no other article's own name, in a query that says nothing more."""
        aspects = self._wording.aspects
        part = (best.name.terms & query.terms) - self._wording.filler - aspects
        holders = [heading for heading in self._headings if part <= heading]
        is_rare = sum(self._rarity[term] for term in part) >= _NAMING
        own = self._documents[best.key].names[0].terms
        return is_rare and holders == [own] and best.ignored <= aspects

    def _weight(self, terms: Iterable[str]) -> float:
        return sum(self._weights.get(term, _PLAIN) for term in sorted(terms))

    def _fit(self, query: Query, key: str, inner: set[str]) -> Fit:
        document, filler = self._documents[key], self._wording.filler
        telling = query.terms - filler
        in_the_text = (telling - document.named).intersection(document.said)

        def accounted(name: Name) -> float:
            """Part of a name counts for less, the more of it is missing. Filler counts only in a whole one."""
            typed = self._weight(name.terms & (query.terms if _holds(query, name) else telling))
            missing = sum(max(self._weight([term]), _PLAIN) for term in sorted(name.terms - query.terms))
            at_best = (1 if name.spaced in query.spaced else _REWORDED) * (_AS_AN_ALIAS if name.is_alias else 1)
            closeness = _IN_ANOTHER_NAME + (at_best - _IN_ANOTHER_NAME) * (typed / (typed + missing or 1)) ** 2
            return typed * closeness + _IN_ANOTHER_NAME * self._weight((telling & document.named) - name.terms)

        name = max([_NO_NAME, *(name for name in document.names if name.spaced not in inner)], key=accounted)
        share = (accounted(name) + _IN_THE_TEXT * self._weight(in_the_text)) / (self._weight(telling) or _FILLER)
        ignored = telling - document.named - in_the_text
        beside_the_point = bool(ignored & self._in_headings) and (name.is_alias or not _holds(query, name))
        return Fit(key, share * _BESIDE_THE_POINT if beside_the_point else share, name, ignored)


def _is_contested(query: Query, best: Fit, others: list[Fit]) -> bool:
    """Whether it has only an alias to go on, where the query also gives another article's own name."""
    named = (each for each in others if _holds(query, each.name) and not each.name.is_alias)
    apart = (each for each in named if each.name.terms.isdisjoint(best.name.terms))
    return best.name.is_alias and any(each.share > best.share * _CONTESTED for each in apart)


def _holds(query: Query, name: Name) -> bool:
    return bool(name.terms) and name.terms <= query.terms
