import re

import pytest
from msgspec.structs import replace

from engine.model.catalogues import Skills
from engine.model.refusal import Refusal
from engine.model.settings import TitleTies
from engine.model.story import as_lines
from engine.model.tables import Row, catalogue, shipped_tables
from engine.model.trade import Ware
from engine.rules.kernel.ruleset import Ruleset, rulesets
from engine.views.rulebook.article import EVERY_CAMPAIGN, Aliases, Article, Topics
from engine.views.rulebook.articles import articles
from engine.views.rulebook.lookup import AS_PRINTED, look_up, look_up_offer, topics_like
from engine.views.rulebook.rolling import free_roll, rolls_like
from tests.club import Club, text_of
from tests.dominion import dominion_club


@pytest.mark.parametrize(
    ("typed", "title", "fact"),
    [
        ("takover", "Takeover", "lose 1 reputation"),
        ("overtime", "Clock In", "70 to 90"),
        ("EXPLORE", "Explore", "21+ · Not Meant for your Eyes"),
        ("arbites", "Adeptus Arbites Patrol", "Random Events: 2 on D20"),
        ("power failure", "Power Failure", "3 or 18 on D20"),
        ("blabermouth", "Blabbermouth", "D3 Heat"),
        ("renowned", "Renowned", "more than 400"),
        ("toll", "Toll Crossing", "For Orlock:"),
        ("brute handler", "Brute Handler", "110 credits; 55 for Goliath"),
        ("the trap", "The Trap", "win D6×10, loss D3×10"),
        ("bolter", "Boltgun", "55 credits · Rare (8)"),
        ("injuries", "Lasting Injuries", "Convalescence; +D3 XP"),
        ("heat", "Heat", "more than 10 Heat"),
        ("raid", "Raids", "half its credits"),
        ("doc", "The Doc", "2-5 · Stabilised"),
        ("captive", "Captives", "rescue"),
        ("eye injury", "Eye Injury", "BS worse by 1"),
        ("deafened", "Partially Deafened", "A second time: Ld worse by 1"),
        ("ash storm", "Ash clouds", "clear in rounds 1–3, 36″ in round 4"),
        ("mp", "Malstrain Points", "3 for each Genestealer"),
        ("", "The rules", "Initiative"),
    ],
)
def test_a_rough_name_finds_the_rule(typed, title, fact):
    card = look_up(AS_PRINTED, typed).card
    assert card.title == title
    assert fact in text_of(card)


@pytest.mark.parametrize("scene", [AS_PRINTED, dominion_club().scene()], ids=["Underhive", "Dominion"])
def test_every_article_is_found_by_its_own_name_and_says_something(scene):
    for article in (each for each in articles(scene) if each.campaign in (EVERY_CAMPAIGN, scene.game.ruleset)):
        card = look_up(scene, article.name).card
        shown = [*card.lines, *(line for section in card.sections for line in section.lines)]
        assert as_lines([*article.lines])[0] in shown, article.name
        assert "{" not in text_of(card), article.name


def test_topics_name_only_real_settings():
    settings = {each.field for ruleset in rulesets().values() for each in ruleset.settings}
    assert {name for topic in catalogue(Topics).topics for name in topic.settings} == settings


def test_aliases_are_for_real_articles():
    aliases = catalogue(Aliases)
    assert set(aliases.aliases).union(*aliases.only_in.values()) <= {each.name for each in articles(AS_PRINTED)}


def test_dominion_has_hangers_on_and_takes_no_underhive_word_for_one_of_its_own():
    scene = dominion_club().scene()
    assert "lasting injury" in text_of(look_up(scene, "hangers on").card)
    assert look_up(scene, "sloper").card.title == "Slopper"
    for word in ("heat", "draft"):
        with pytest.raises(Refusal, match="no rule about"):
            look_up(scene, word)


def test_a_core_rule_is_said_to_be_missing_unless_an_article_is_named_too():
    card, _, sure = look_up(AS_PRINTED, "charge range")
    assert not sure and "I do not hold" in text_of(card)
    assert look_up(AS_PRINTED, "bull charge range").card.title == "Bull Charge"


def test_an_unknown_name_says_where_to_look():
    with pytest.raises(Refusal, match="lists the topics"):
        look_up(AS_PRINTED, "qqqzzz")


def test_every_injury_and_skill_has_an_article_of_its_own():
    skills = catalogue(Skills)
    sets = [*skills.sets, *skills.gang_sets, *skills.powers]
    injuries = [row.name for row in shipped_tables()["injuries"].rows]
    for name in [*injuries, *sets, *(skill for each in sets for skill in skills.set_named(each))]:
        assert look_up(AS_PRINTED, name).card.title == name


def test_an_unsure_search_offers_articles_that_can_each_be_opened():
    _, offers, sure = look_up(AS_PRINTED, "bottle")
    assert not sure and "Iron Will" in offers.values()
    assert [look_up_offer(AS_PRINTED, token).card.title for token in offers] == list(offers.values())
    with pytest.raises(Refusal, match="no longer"):
        look_up_offer(AS_PRINTED, "0")


def test_another_campaign_has_its_own_articles_and_none_of_this_ones(monkeypatch):
    monkeypatch.setitem(rulesets(), "Another", Ruleset())
    club, extra = Club(), [Article("Sump Regatta", "Invention", ("Rafts race at dawn.",))]
    club.game.ruleset = "Another"
    other = club.scene()
    assert look_up(other, "regata", extra).card.title == "Sump Regatta"
    assert "Sump Regatta" in topics_like(other, "rafts", extra)
    assert "Sump Regatta" not in topics_like(AS_PRINTED, "sump")
    own = re.compile(r"\bHeat\b|Random Event|People of Interest|Warmonger|Downtime|Declarations")
    names = ["", *topics_like(other, "", extra)]
    assert "Hobbled" in names
    assert [name for name in names if own.search(text_of(look_up(other, name, extra).card))] == []


def house_rules():
    club = Club()
    club.game.tables["doc"] = replace(shipped_tables()["doc"], die="D3", rows=(Row(roll="1-3", name="Leeches"),))
    club.game.wares["sumpgin"] = Ware("Sump Gin", 12, 7)
    club.game.settings.title_ties = TitleTies.SHARED
    return club.scene()


def test_a_campaigns_own_tables_wares_and_settings_are_given_there_alone():
    scene = house_rules()
    doc = text_of(look_up(scene, "doc").card)
    assert "Leeches" in doc and "a house rule" in doc and "2-5 · Stabilised" not in doc
    assert "12 credits · Rare (7)" in text_of(look_up(scene, "sump gin").card)
    assert "Tied titles: Shared" in text_of(look_up(scene, "warmonger").card)
    assert "Leeches" not in text_of(look_up(AS_PRINTED, "doc").card)
    assert "Sump Gin" not in topics_like(AS_PRINTED, "sump")


def rolled(typed, *faces, scene=AS_PRINTED):
    script = list(faces)
    card = free_roll(scene, typed, lambda _: script.pop(0)).card
    assert not script
    return card


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [("D3", [2], "2"), ("d66", [4, 1], "41"), ("2D6x10", [3, 4], "70"), ("D3 + 3", [1], "4")],
)
def test_dice_are_read_as_the_game_writes_them(dice, faces, total):
    assert rolled(dice, *faces).title == total


def test_a_table_is_rolled_by_a_rough_name_and_as_the_campaign_has_it():
    assert "Lesson Learned D66 11" in text_of(rolled("lasting inj", 1, 1))
    assert "Complications D6 1" in text_of(rolled("doc", 1))
    assert "Leeches D3 1" in text_of(rolled("doc", 1, scene=house_rules()))


@pytest.mark.parametrize(
    ("typed", "why"),
    [("101D6", "100 dice"), ("D0", "one side"), ("7", "no die"), ("2D", "not a dice roll"), ("qqq", "name a table")],
)
def test_what_cannot_be_rolled_is_refused_with_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        rolled(typed)


@pytest.mark.parametrize("typed", ["favo", "bottle", "battle", "old", "power"])
def test_a_table_is_never_rolled_on_a_guess(typed):
    _, offers, sure = free_roll(AS_PRINTED, typed, pytest.fail)
    assert offers and not sure
    assert all(free_roll(AS_PRINTED, table, lambda _: 1).sure for table in offers)


def test_suggestions_never_replace_the_dice_that_were_typed():
    assert list(rolls_like(AS_PRINTED, "2D6")) == ["2D6", "2D6x10"]
    assert rolls_like(AS_PRINTED, "scav") == {"Scavenge": "D100"}
