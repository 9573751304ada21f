"""One thing that can be looked up, and the files that articles are written in."""

from typing import ClassVar, NamedTuple

from engine.model.story import Line
from engine.model.tables import Catalogue, Data

RULE = "Rule"
EVERY_CAMPAIGN = ""


class Article(NamedTuple):
    name: str
    kind: str
    lines: tuple[Line | str, ...]
    aliases: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()  # the campaign settings that bear on it
    campaign: str = EVERY_CAMPAIGN  # or the name of the one ruleset that has it
    incidental: bool = False  # its name, such as "Shooting" or "Dangerous", is often in a query by chance


class Topic(Data, frozen=True):
    name: str
    lines: tuple[str, ...]
    kind: str = RULE
    aliases: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    campaign: str = EVERY_CAMPAIGN

    def article(self, figures: dict[str, object]) -> Article:
        lines = tuple(line.format_map(figures) for line in self.lines)
        return Article(self.name, self.kind, lines, self.aliases, self.settings, self.campaign)


class Topics(Catalogue, frozen=True):
    file: ClassVar[str] = "topics.toml"

    topics: tuple[Topic, ...]


class SupplementTopics(Topics, frozen=True):
    file: ClassVar[str] = "articles/supplements.toml"


class SkillTexts(Catalogue, frozen=True):
    file: ClassVar[str] = "articles/skills.toml"

    skills: dict[str, str]


class Indexing(Catalogue, frozen=True):
    file: ClassVar[str] = "articles/index.toml"

    grammar: str
    filler: str
    aspects: str
    core_rules: str
    synonyms: dict[str, str]


class Aliases(Catalogue, frozen=True):
    file: ClassVar[str] = "articles/aliases.toml"

    aliases: dict[str, str]  # by an article's name, with commas between
    only_in: dict[str, dict[str, str]]  # the same, by ruleset
