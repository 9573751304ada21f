import pytest
from msgspec.structs import replace

from engine.model.refusal import Refusal
from engine.model.settings import TitleTies
from engine.model.story import as_lines
from engine.model.tables import Row, catalogue, shipped_tables
from engine.model.trade import Ware
from engine.rules.underhive.setup.settings import SETTINGS
from engine.views.rulebook.articles import Topics, articles
from engine.views.rulebook.lookup import AS_PRINTED, look_up, topics_like
from engine.views.rulebook.rolling import free_roll, rolls_like
from tests.club import Club, text_of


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
        ("", "The rules", "Initiative"),
    ],
)
def test_a_rough_name_finds_the_rule(typed, title, fact):
    card = look_up(AS_PRINTED, typed)
    assert card.title == title
    assert fact in text_of(card)


def test_every_article_is_found_by_its_own_name_and_says_something():
    for article in articles(AS_PRINTED):
        card = look_up(AS_PRINTED, article.name)
        shown = [*card.lines, *(line for section in card.sections for line in section.lines)]
        assert as_lines(article.lines)[0] in shown, article.name
        assert "{" not in text_of(card), article.name


def test_topics_name_only_real_settings():
    assert {name for topic in catalogue(Topics).topics for name in topic.settings} == {each.field for each in SETTINGS}


def test_an_unknown_name_says_where_to_look():
    with pytest.raises(Refusal, match="lists the topics"):
        look_up(AS_PRINTED, "qqqzzz")


def house_rules():
    club = Club()
    club.game.tables["doc"] = replace(shipped_tables()["doc"], die="D3", rows=(Row(roll="1-3", name="Leeches"),))
    club.game.wares["sumpgin"] = Ware("Sump Gin", 12, 7)
    club.game.settings.title_ties = TitleTies.SHARED
    return club.scene()


def test_a_campaigns_own_tables_wares_and_settings_are_given_there_alone():
    scene = house_rules()
    doc = text_of(look_up(scene, "doc"))
    assert "Leeches" in doc and "a house rule" in doc and "2-5 · Stabilised" not in doc
    assert "12 credits · Rare (7)" in text_of(look_up(scene, "sump gin"))
    assert "Tied titles: Shared" in text_of(look_up(scene, "warmonger"))
    assert "Leeches" not in text_of(look_up(AS_PRINTED, "doc"))
    assert "Sump Gin" not in topics_like(AS_PRINTED, "sump")


def rolled(typed, *faces, scene=AS_PRINTED):
    script = list(faces)
    card = free_roll(scene, typed, lambda _: script.pop(0))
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


def test_a_name_that_fits_several_tables_is_not_guessed_at():
    with pytest.raises(Refusal, match="Did you mean"):
        rolled("favo")


def test_suggestions_never_replace_the_dice_that_were_typed():
    assert list(rolls_like(AS_PRINTED, "2D6")) == ["2D6", "2D6x10"]
    assert rolls_like(AS_PRINTED, "scav") == {"Scavenge": "D100"}
