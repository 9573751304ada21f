from random import Random

import pytest

from engine.autoplay.simulation import Simulation
from engine.model.battle import Result, Stage
from engine.model.campaign import CLOCK, Actor
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.gang import Secrets
from engine.model.refusal import Refusal, Stale
from engine.model.standing_orders import StandingOrders
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.privacy import is_private
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.trade.goods import Goods
from engine.rules.necromunda.trade.offers import ConsiderOffer
from engine.rules.running.corrections.reopening import ReopenBattle, _apply
from engine.rules.running.ending import end_campaign
from engine.rules.running.starting import StartCampaign
from engine.rules.underhive.actions.declaration import Declare
from engine.undoing import MovedOn, Undoing
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import advance, begin_cycle, club_with_land, declare, declare_all, fight
from tests.journalled import Journalled, referee_at


@pytest.fixture
async def referee(tmp_path):
    async with referee_at(tmp_path) as opened:
        yield opened


async def declaring(referee, gangs=3):
    kept = await Journalled.of(referee, club := club_with_land(gangs))
    begin_cycle(club)
    return club, kept


def pay(club, amount):
    club.do(lambda turn: add_credits(turn, turn.game.gangs[1], amount, "A windfall"))


def announced(outcome, key=""):
    return "\n".join(text_of(post.card) for post in outcome.announcements if post.key == key)


def apart_from_reissues(game):
    """Declarations, wish lists and private decisions follow rules of their own, which are tested one by one."""
    game = copied(game)
    reasked = ("Declare", "WishList")
    asked = [each for each in game.flow.decisions.values() if each.pending.kind not in reasked and not is_private(each)]
    game.flow.decisions, game.dice_salt = {}, ""
    game.flow.lanes = {name: lane for name, lane in game.flow.lanes.items() if lane.steps or lane.story}
    for gang in game.gangs.values():
        gang.secrets, gang.orders = Secrets(traps=gang.secrets.traps), StandingOrders()
    for battle in game.battles.values():
        battle.surprise = None
    return game, sorted(repr((each.pending, each.lane, each.quiet)) for each in asked)


@pytest.mark.parametrize("seed", [1, 2])
async def test_an_undo_to_any_point_restores_that_game_and_play_goes_on(referee, seed):
    simulation, chance, games = Simulation(3, seed, fighters=5), Random(seed), {}
    kept = await Journalled.of(referee, simulation)

    async def note(outcomes):
        for outcome in outcomes:
            if outcome.public:
                games[await kept.sync()] = copied(simulation.campaign.game)

    await note(simulation.set_up())
    await note(simulation.play_until(2))
    for _ in range(8):
        *points, _ = (entry for entry, game in games.items() if game.phase is not Phase.SETUP)
        entry, ids = chance.choice(points), set(simulation.campaign.game.flow.decisions)
        await kept.undo(entry)
        game = games[await kept.sync()] = copied(simulation.campaign.game)
        assert apart_from_reissues(game) == apart_from_reissues(games[entry])
        assert game.flow.decisions.keys().isdisjoint({*ids, *games[entry].flow.decisions})
        ahead = Simulation(3, seed)
        ahead.campaign = copied(simulation.campaign)
        list(ahead.play_until(game.cycle))
        await note(simulation.move() for _ in range(4))


async def test_one_entry_is_undone_in_the_open_and_so_is_the_undo(referee):
    club, kept = await declaring(referee)
    pay(club, 40)
    told = announced(await kept.undo(reason="Wrong gang"))
    assert club.a.credits == 100
    assert "Arbitrator: Wrong gang" in told and "A windfall (Credits 100 → 140)" in told
    assert "Brought back" in announced(await kept.undo())
    assert club.a.credits == 140


async def test_old_buttons_no_longer_answer(referee):
    club, kept = await declaring(referee)
    old = next(id for id, decision in club.game.flow.decisions.items() if decision.pending.gang == 1)
    pay(club, 40)
    await kept.undo()
    with pytest.raises(Stale):
        club.play(Answer(old, ("develop", "recover")), club.a)
    assert club.asked(club.a) == ["Declare"]


def try_luck(club, by):
    club.do(lambda turn: turn.tell(None, "Luck", turn.roll(None, "20D20", "luck")), by)
    return club.history.rolls[-1].faces


async def test_the_dice_fall_as_before_unless_rolled_anew(referee):
    club, kept = await declaring(referee)
    rolls = []
    for new_dice in (False, True, True, False):
        rolls.append(try_luck(club, club.a))
        assert ("rolled anew" in announced(await kept.undo(new_dice=new_dice))) == new_dice
    assert rolls[0] == rolls[1] and len(set(rolls)) == 3


@pytest.mark.parametrize("by", [ARBITRATOR, CLOCK])
async def test_no_way_back_brings_the_dice_that_an_arbitrator_or_a_deadline_has_shown(referee, by):
    club, kept = await declaring(referee)
    before = await kept.sync()
    seen = [try_luck(club, by)]
    for _ in range(2):
        await kept.sync()
        assert not (await kept.undoing.preview(before)).may_keep_dice
        assert "rolled anew" in announced(await kept.undo(before))
        seen.append(try_luck(club, club.a))
    assert len(set(seen)) == 3


async def test_a_changed_declaration_stays_changed_and_a_later_one_is_withdrawn_aloud(referee):
    club, kept = await declaring(referee)
    declare(club, club.a, "Skirmish", "Blades")
    point = await kept.sync()
    declare(club, club.b, "Develop", "Recover")
    declare(club, club.a, "Skirmish", "Cinders")
    told = announced(await kept.undo(point))
    assert club.a.secrets.declaration.opponent == 3
    assert club.b.secrets.declaration is None and club.asked(club.b) == ["Declare"]
    assert "Declarations withdrawn: Blades." in told and "Cinders" not in told


async def test_an_undo_across_a_reveal_says_so_and_reopens_every_declaration(referee):
    club, kept = await declaring(referee)
    declare_all(club, ("Skirmish", "Blades"))
    outcome = await kept.undo()
    assert "past a reveal" in announced(outcome) and "Undone" in announced(outcome, "battle 1 1")
    assert [gang.secrets.declaration for gang in club.game.gangs.values()] == [None] * 3
    declare(club, club.c, "Develop", "Recover")
    declare(club, club.b, "Develop", "Recover")
    assert club.game.phase is Phase.DECLARATIONS


async def test_the_preview_is_the_same_whatever_was_done_in_secret(referee):
    previews = []
    for changes in ([], ["Cinders", "Blades", "Cinders"]):
        club, kept = await declaring(referee)
        point = await kept.sync()
        declare(club, club.a, "Skirmish", "Blades")
        for rival in changes:
            declare(club, club.a, "Skirmish", rival)
            club.do(lambda turn: turn.open(turn.game.gangs[2], ConsiderOffer(1, Goods(5), Goods())))
        await kept.sync()
        previews.append(await kept.undoing.preview(point))
    assert previews[0] == previews[1] and "Ashes has declared" in text_of(previews[0].card)


async def test_decks_orders_and_offers_stay_as_their_players_last_left_them(referee):
    club, kept = await declaring(referee)

    def in_secret(turn, deck, credits):
        turn.game.gangs[1].secrets.tactics = deck
        turn.game.gangs[1].orders = StandingOrders(doc=deck == ["Old"])
        turn.close(ConsiderOffer)
        turn.open(turn.game.gangs[2], ConsiderOffer(1, Goods(credits), Goods()))

    club.do(lambda turn: in_secret(turn, ["Old"], 90))
    pay(club, 1)
    club.do(lambda turn: in_secret(turn, ["New"], 5))
    pay(club, 1)
    await kept.undo()
    assert club.a.secrets.tactics == ["New"] and not club.a.orders.doc
    offers = filter(is_private, club.game.flow.decisions.values())
    assert [offer.pending.fields["gives"] for offer in offers] == [{"credits": 5}]


async def test_a_battles_card_shows_the_restored_state(referee):
    club, kept = await declaring(referee, 2)
    club.script("scenarios", 17)
    declare_all(club, ("Skirmish", "Blades"))
    point = await kept.sync()
    fight(club, club.a, "Ashes won")
    assert "Ready to play" in announced(await kept.undo(point), "battle 1 1")
    assert club.game.battles[1].stage is Stage.OPEN
    assert "Ashes beat Blades" in announced(await kept.undo(), "battle 1 1")


async def test_the_cards_of_whole_cycles_are_withdrawn_and_brought_back(referee):
    club, kept = await declaring(referee, 2)
    point = await kept.sync()
    club.script("scenarios", 17)
    declare_all(club, ("Skirmish", "Blades"))
    fight(club, club.a, "Ashes won")
    while club.game.cycle == 1:
        advance(club)
    assert "Undone" in announced(await kept.undo(point), "battle 1 1")
    assert "Ashes beat Blades" in announced(await kept.undo(), "battle 1 1") and club.game.cycle == 2


async def test_the_card_of_a_past_cycles_battle_loses_its_correction(referee):
    club, kept = await declaring(referee, 2)
    club.script("scenarios", 17)
    declare_all(club, ("Skirmish", "Blades"))
    battle = fight(club, club.a, "Ashes won")
    while club.game.cycle == 1:
        advance(club)
    point = await kept.sync()
    club.play(ReopenBattle(battle))
    club.game.corrections[1].draft.result = Result((1,))
    club.do(lambda turn: _apply(turn, turn.game.corrections[1], ()))
    assert "Blades beat Ashes" in text_of(club.posted()[-1])
    assert "Ashes beat Blades" in announced(await kept.undo(point), "battle 1 1")


async def test_a_surprise_horror_set_since_is_neither_dropped_nor_shown(referee):
    club, kept = await declaring(referee, 2)
    declare_all(club, ("Skirmish", "Blades"))
    club.answer(kept.arbitrator, "Roll a surprise", ref="HorrorMenu-1")
    horror = club.game.battles[1].surprise
    pay(club, 1)
    outcome = await kept.undo()
    assert horror and club.game.battles[1].surprise == horror
    assert [post.key for post in outcome.announcements] == [""]


async def test_the_draft_is_drawn_again_and_stale_wishes_are_cleared(referee):
    kept = await Journalled.of(referee, club := Club(2, 0, Phase.SETUP))
    club.play(StartCampaign())
    club.a.secrets.wishes = [3]
    pay(club, 1)
    point = await kept.sync()
    club.answer(kept.arbitrator, "Deal the rest at random", "Confirm")
    outcome = await kept.undo(point)
    assert "It is the pick of" in announced(outcome, "draft") and "Wish lists are cleared" in announced(outcome)
    assert club.a.secrets.wishes == [] and "WishList" in club.asked(club.a)
    assert "Undone" in announced(await kept.undo(1), "draft")


async def test_an_ended_campaign_can_be_opened_again(referee):
    club, kept = await declaring(referee)
    club.do(end_campaign)
    told = announced(await kept.undo())
    assert "open again" in told and "reveal" not in told
    assert club.asked(club.a) == ["Declare"] and not referee.listing(kept.id).ended


async def test_it_works_when_a_rule_crashes_on_the_present_game(referee, monkeypatch):
    club, kept = await declaring(referee)
    pay(club, 566)
    await kept.sync()
    ask = Declare.ask
    monkeypatch.setattr(Declare, "ask", lambda self, turn, gang: 1 / (gang.credits - 666) and ask(self, turn, gang))
    await kept.undo()
    assert club.a.credits == 100


async def test_nothing_is_undone_once_the_campaign_has_moved_on(referee):
    club, kept = await declaring(referee)
    pay(club, 1)
    await kept.sync()
    preview = await kept.undoing.preview()
    pay(club, 2)
    last = await kept.sync()
    with pytest.raises(MovedOn):
        await kept.undoing.undo(preview.entry, preview.last)
    assert await kept.sync() == last


async def test_a_secret_move_made_while_an_undo_reads_the_log_stops_it(referee, monkeypatch):
    club, kept = await declaring(referee)
    pay(club, 1)
    last, records = await kept.sync(), referee.history.records

    async def after_a_secret_move(*wanted):
        club.do(lambda turn: turn.game.gangs[1].secrets.wishes.append(1))
        assert await kept.sync() == last
        return await records(*wanted)

    monkeypatch.setattr(referee.history, "records", after_a_secret_move)
    with pytest.raises(MovedOn):
        await kept.undoing.undo(last - 1, last)


async def test_players_and_impossible_entries_are_refused(referee):
    _, kept = await declaring(referee)
    last = await kept.sync()
    player = Undoing(referee, kept.id, Actor(1, "Player"))
    for attempt in (player.preview(), player.undo(1, last), player.points("", 25)):
        with pytest.raises(Refusal, match="Only this campaign's Arbitrator"):
            await attempt
    for entry, why in ((last, "is the newest"), (last + 1, "no entry"), (0, "no entry")):
        with pytest.raises(Refusal, match=why):
            await kept.undoing.preview(entry)
