import gzip
import json
from random import Random

import msgspec
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from engine.autoplay.simulation import Simulation
from engine.model.campaign import Actor
from engine.model.copying import copied
from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.gang import Fortification, Secrets
from engine.model.history import INCOME
from engine.model.limits import MAX_NAME, clean_name
from engine.model.refusal import Refusal
from engine.model.standing_orders import StandingOrders
from engine.model.story import Line, Record
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.kernel.play import play
from engine.rules.kernel.privacy import is_private
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.gangs.territories import add_hq
from engine.rules.necromunda.trade.goods import Goods
from engine.rules.necromunda.trade.offers import ConsiderOffer
from engine.rules.running.imported_campaign import ResumeImported
from engine.rules.running.pace.obeying import DECLARED_UNASKED
from engine.rules.running.starting import StartCampaign
from engine.rules.underhive.people.pit_boss import PlaceBet
from engine.store.entries import Entry
from engine.transfer import document
from engine.transfer.document import PublicCampaign
from engine.transfer.exporting import export, public_records, write
from engine.transfer.importing import bring_up, prepare
from engine.transfer.public import public_game
from engine.transfer.reading import read
from tests.club import ARBITRATOR, NOW, Club
from tests.cycle import begin_cycle, club_with_land, declare, open_battle
from tests.journalled import Journalled, referee_at


@pytest.fixture
async def referee(tmp_path):
    async with referee_at(tmp_path) as opened:
        yield opened


def public(campaign):
    return PublicCampaign(campaign.gangs_founded, public_game(campaign.game))


def file_of(campaign):
    return write(public(campaign), [], []).body


def arrived(body, importer=ARBITRATOR):
    campaign = prepare(body, 1, 2, importer).campaign
    play(campaign, importer, ResumeImported(), NOW)
    return campaign


def for_all_to_see(game):
    """Written apart from the exporter, so that it cannot drop something unnoticed."""
    game = copied(game)
    asked = [each for each in game.flow.decisions.values() if not is_private(each)]
    asked = sorted(
        repr((each.pending, each.lane)) for each in asked if each.pending.kind not in ("Declare", "WishList")
    )
    game.flow.decisions, game.dice_thrown = {}, {}
    game.flow.lanes = {name: lane for name, lane in game.flow.lanes.items() if lane.steps or lane.story}
    for gang in game.gangs.values():
        gang.secrets, gang.news, gang.orders = Secrets(), [], StandingOrders()
    for battle in game.battles.values():
        battle.surprise, battle.guests = None, []
    return game, asked


@pytest.mark.parametrize("seed", [3, 4])
def test_a_game_exported_at_any_point_comes_back_whole_and_plays_on(seed):
    simulation, chance, tried = Simulation(3, seed, fighters=5), Random(seed), set()
    list(simulation.set_up())
    for _ in simulation.play_until(3):
        game = simulation.campaign.game
        kinds = {decision.pending.kind for decision in game.flow.decisions.values()}
        if kinds <= tried and chance.random() > 0.02:
            continue
        tried |= kinds
        ahead = Simulation(3, seed)
        importer = ahead.player_of(0)
        ahead.campaign = arrived(file_of(simulation.campaign), importer)
        assert for_all_to_see(ahead.campaign.game) == for_all_to_see(game)
        if chance.random() < 0.3:
            ahead.campaign.seats, ahead.campaign.dice_key = dict(simulation.campaign.seats), b"seeded"
            list(ahead.play_until(game.cycle))
    assert len(tried) > 10


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 60), st.text("e \n\x00\u0301\u00a0\u202e\u200d😀", min_size=1, max_size=9))
@example(55, " and more")
@example(60, " a b")
@example(1, " \x00 e\x00\u0301")
def test_any_name_that_can_be_typed_and_every_name_made_from_it_imports(length, ending):
    typed = ("x" * length + ending)[:MAX_NAME]
    assume(any(map(str.isalpha, typed)))
    name, club = clean_name(typed), open_battle()

    def use_it(turn):
        gang = turn.game.gangs[1]
        turn.game.name = gang.name = name
        for _ in range(2):
            add_hq(turn, gang)
            enlist(gang, name, Rank.GANGER, 50)

    club.do(use_it)
    game = read(file_of(club.campaign)).campaign.game
    for named in (game, *game.territories.values(), *game.gangs[1].fighters.values()):
        assert clean_name(named.name) == named.name


def test_an_export_keeps_to_the_bulk_that_import_allows():
    log = [Entry(n, NOW, 1, "Someone", lines=[Line("{" * 2_000)]) for n in range(1, 101)]
    cut = write(public(open_battle().campaign), log, [])
    assert 0 < len(read(cut.body).log) == 100 - cut.left_out


async def test_the_log_and_records_come_too_and_only_the_importer_is_seated(referee):
    kept = await Journalled.of(referee, simulation := Simulation(3, 5, fighters=5))
    list(simulation.set_up())
    list(simulation.play_until(1))
    await kept.undo()
    body = (await export(referee, kept.id, kept.arbitrator)).body
    assert b'"user"' not in body and b"dice_key" not in body and b"seats" not in body
    new = await bring_up(referee, body, 7, 8, importer := Actor(77, "Newcomer"))
    campaign = await referee.read(new, importer, lambda scene: scene.campaign)
    assert referee.listing(new).users == (77,) and campaign.dice_key != simulation.campaign.dice_key
    assert campaign.gangs_founded == 3
    history = referee.history
    before, after = [{e.number: e.lines for e in await history.log(id, limit=None)} for id in (kept.id, new)]
    assert len(before) > 20 and before.items() <= after.items()
    assert await history.records(new) == await history.records(kept.id) != []
    with pytest.raises(Refusal, match="Only this campaign's Arbitrator"):
        await export(referee, kept.id, importer)


async def test_campaigns_that_differ_only_in_secrets_give_the_same_bytes(referee):
    files = []
    for schemes in (False, True):
        kept = await Journalled.of(referee, club := club_with_land(3))
        begin_cycle(club)
        declare(club, club.a, *(("Skirmish", "Blades") if schemes else ("Develop", "Recover")))
        declare(club, club.b, "Develop", "Recover")

        def scheme(turn):
            gang = turn.game.gangs[1]
            gang.secrets.tactics, gang.secrets.standing = ["Ambush"], gang.secrets.declaration
            gang.orders, gang.used = StandingOrders(doc=True), [DECLARED_UNASKED]
            turn.open(turn.game.gangs[2], ConsiderOffer(1, Goods(5), Goods()))
            turn.tell(gang, "A plot", turn.roll(gang, "D6", "plotting", secret=True), secret=True)

        if schemes:
            declare(club, club.a, "Skirmish", "Cinders")
            club.do(scheme)
        club.do(lambda turn: turn.open(turn.game.gangs[2], PlaceBet()))
        await kept.sync()
        files.append((await export(referee, kept.id, ARBITRATOR)).body)
    assert files[0] == files[1]
    club.campaign = arrived(files[0])
    assert all("Declare" in club.asked(gang) and not gang.secrets.declaration for gang in club.game.gangs.values())


def test_wish_lists_stay_behind_and_are_asked_for_again():
    club = Club(2, 0, Phase.SETUP)
    club.play(StartCampaign())
    before = file_of(club.campaign)
    club.answer(club.a, club.game.territories[4].name, ref="WishList")
    club.answer(club.b, "I will pick each turn", ref="WishList")
    assert club.a.secrets.wishes == [4] and file_of(club.campaign) == before
    club.campaign = arrived(before)
    assert "WishList" in club.asked(club.a)


def test_a_surprise_horror_leaves_no_trace():
    club = open_battle()
    before = file_of(club.campaign)
    club.answer(ARBITRATOR, "Roll a surprise", ref="HorrorMenu-1")
    club.game.battles[1].guests = [123456789012345678]
    assert club.game.battles[1].surprise and file_of(club.campaign) == before


def test_real_traps_are_drawn_again_but_for_those_already_turned_over():
    club = club_with_land()
    club.b.fortification = Fortification.TRAPPED
    open_battle(club, takeover=True)
    club.game.battles[1].tracker.marks = [Mark(Deed.TRAP, number=1), Mark(Deed.TRAP, number=12)]
    files = set()
    for real in ([1, 2, 3, 4, 5, 6], [1, 7, 8, 9, 10, 11]):
        club.b.secrets.traps[1] = real
        files.add(file_of(club.campaign))
    [body] = files
    for _ in range(5):
        real = arrived(body).game.gangs[2].secrets.traps[1]
        assert len(set(real)) == 6 and 1 in real and 12 not in real


def test_a_large_campaign_is_packed_and_at_last_loses_its_oldest_entries(monkeypatch):
    campaign, chance = public(open_battle().campaign), Random(1)
    log = [Entry(n, NOW, 1, "Someone", lines=[Line(chance.randbytes(50).hex())]) for n in range(1, 501)]
    plain = write(campaign, log, [])
    assert plain.name == "test-campaign-cycle-1.json" and len(json.loads(plain.body)["log"]) == 500
    monkeypatch.setattr(document, "MAX_FILE_BYTES", len(plain.body) - 1)
    packed = write(campaign, log, [])
    assert packed.name.endswith(".json.gz") and gzip.decompress(packed.body) == plain.body
    assert msgspec.json.encode(read(packed.body)) == plain.body
    monkeypatch.setattr(document, "MAX_FILE_BYTES", len(packed.body) // 2)
    cut = write(campaign, log, [])
    assert 0 < cut.left_out < 500 and [entry.number for entry in read(cut.body).log] == [*range(cut.left_out + 1, 501)]
    monkeypatch.setattr(document, "MAX_FILE_BYTES", 100)
    with pytest.raises(Refusal, match="too large"):
        write(campaign, log, [])


def test_records_too_many_for_any_file_are_refused_before_they_are_all_read(monkeypatch):
    monkeypatch.setattr(document, "MAX_UNPACKED_BYTES", 10)
    records = iter([Record(INCOME, str(number), msgspec.Raw(b"[]")) for number in range(100)])
    with pytest.raises(Refusal, match="too large"):
        public_records(records)
    assert len(list(records)) == 94
