import json
from random import Random

import pytest

from engine.model import effects as fx
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.inventions import HouseRule, InventedEvent, InventedResource, Inventions, Workshop
from engine.model.pictures import PICTURE, Picture
from engine.model.refusal import Refusal
from engine.model.tables import shipped_tables
from engine.model.tales import MAX_TALE_PICTURE_BYTES, MAX_TALE_PICTURES, MAX_TALES, Tale
from engine.model.trade import Ware
from engine.rules.running.membership.emblem import SetEmblem
from engine.rules.running.storytelling import TellTale
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from engine.transfer.starting_from import from_campaign, from_file, house_rules_file, start_from
from engine.views.history import history
from tests.club import ARBITRATOR, Club
from tests.journalled import Journalled, referee_at

SCRAP = InventedResource(name="Scrap", title="Scrap King")
SALVAGE = HouseRule(name="Salvage", when="loser", effects=(fx.Resource(name="Scrap", amount=1),))
NOISE = HouseRule(name="Noise", when="cycle", effects=(fx.Heat(amount=1),))
AMBUSH = InventedEvent(name="The Ambush", first_cycle=3, secret=True)


def last_season():
    club = Club()
    game, feud = club.game, InventedEvent(name="Feud", first_cycle=1, gangs=(1,))
    game.settings.starting_credits, game.settings.anyone_sells_captives, game.settings.minor_territories = 1250, True, 3
    game.wares, game.tables = (
        {"sumpgin": Ware("Sump Gin", 35)},
        {id: shipped_tables()[id] for id in ("events", "injuries")},
    )
    game.inventions = Inventions((SALVAGE, SCRAP, NOISE, feud, AMBUSH, HouseRule(name="Old", retired=True)))
    club.campaign.workshop = Workshop(Inventions((HouseRule(name="A draft"),)), Inventions((AMBUSH,)))
    return club


async def started(referee, source, **options):
    id = await start_from(referee, source, 10, 1, ARBITRATOR, "Next", **options)
    return await referee.read(id, ARBITRATOR, lambda scene: copied(scene.campaign))


async def test_the_file_holds_the_house_rules_and_nothing_of_the_play(tmp_path):
    club = last_season()
    body = house_rules_file(club.scene()).body
    filled = {field for field, value in json.loads(body)["campaign"]["game"].items() if value}
    assert filled == {"name", "ruleset", "settings", "tables", "wares", "inventions"}
    async with referee_at(tmp_path) as referee:
        new = await started(referee, await from_file(body))
    assert (new.game.settings, new.game.tables, new.game.wares) == (
        club.game.settings,
        club.game.tables,
        club.game.wares,
    )
    assert (new.game.inventions.made, new.workshop) == ((SALVAGE, SCRAP, NOISE), Workshop())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"starting_credits":1250', '"starting_credits":-5', "Starting credits must be"),
        ('"minor_territories":3', '"minor_territories":900', "Minor territories"),
        ('"cost":35', '"cost":-35', "price of Sump Gin"),
        ('"name":"Scrap","title"', '"name":"Meat","title"', "no resource called “Scrap”"),
        ('"ruleset":"Underhive"', '"ruleset":"Ash Wastes"', r"unknown kind \(Ash Wastes\)"),
        ('"version":1', '"version":9', "newer Underhive"),
    ],
)
async def test_an_edited_file_is_refused_with_the_cause(old, new, cause):
    body = house_rules_file(last_season().scene()).body.decode()
    assert old in body
    with pytest.raises(Refusal, match=cause):
        await from_file(body.replace(old, new).encode())


async def test_only_its_arbitrator_starts_from_a_campaign_and_emblems_come_along(tmp_path):
    club, sign = Club(3), Picture(b"a sign")
    del club.game.gangs[1]
    async with referee_at(tmp_path) as referee:
        kept = await Journalled.of(referee, club)
        club.play(SetEmblem(sign), club.c)
        await kept.sync()
        with pytest.raises(Refusal, match="Only an Arbitrator"):
            await from_campaign(referee, kept.id, club.actor(club.b), 10, with_gangs=False)
        new = await started(referee, await from_campaign(referee, kept.id, ARBITRATOR, 10, with_gangs=True))
        assert (new.seats, new.game.gangs[2].emblem) == ({1: 2, 2: 3}, sign.digest)
        assert [record.key for record in await referee.history.records(new.id, PICTURE)] == ["emblem 2"]


async def test_the_longest_story_allowed_survives_an_export(tmp_path):
    club, chance = Club(), Random(1)
    pictures = [Picture(chance.randbytes(MAX_TALE_PICTURE_BYTES)) for _ in range(MAX_TALE_PICTURES)]
    async with referee_at(tmp_path) as referee:
        club.game.cycle, club.game.phase = 0, Phase.SETUP
        club.game.tales = [Tale("Part", "x" * 2_000, "Sam", 0, at) for at in range(MAX_TALES - MAX_TALE_PICTURES - 1)]
        id = await referee.adopt(club.campaign, ARBITRATOR)

        async def tell(*parts):
            await referee.run(id, ARBITRATOR, TellTale(*parts), None, lambda *_: None)

        for picture in pictures:
            await tell("A picture", "", picture)
        with pytest.raises(Refusal, match="30 pictures at most"):
            await tell("Another", "", pictures[0])
        await tell("The last", "x" * 2_000)
        with pytest.raises(Refusal, match="100 pieces of story at most"):
            await tell("Another", "The end.")
        made = await export(referee, id, ARBITRATOR)
        copy = await bring_up(referee, made.body, 1, 1, ARBITRATOR)
        records = await referee.history.records(copy)
        chronicle = await referee.read(copy, ARBITRATOR, lambda scene: history(scene, records))
    assert (made.left_out, len(chronicle.chapters[0].tales)) == (0, MAX_TALES)
    assert list(chronicle.pictures.values()) == [picture.image for picture in pictures]
