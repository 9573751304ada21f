import asyncio

import pytest
from discord import InteractionResponseType as Response

from bot import exchange, reply
from engine.model.campaign import Actor
from engine.model.fighter import Item
from engine.model.gang import Alignment
from engine.rules.kernel.answers import Answer
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.running.starting import StartCampaign


async def books(server, gang=1):
    return await server.read(lambda scene: scene.game.gangs[gang])


async def at_the_post(server):
    a, _ = await server.open_campaign(2)
    await server.arrange(lambda turn: turn.game.gangs[1].stash.append(Item("Old boot", 50)))
    await server.arrange(lambda turn: turn.open(turn.game.gangs[1], TradingPost()))
    return a


async def test_creating_needs_manage_channels_and_a_free_channel(server):
    stranger = server.person("Stranger")
    assert "no campaign in this channel" in (await stranger.slash("todo")).text
    assert "Manage Channels" in (await stranger.slash("campaign create", name="Mine")).text
    assert "lack permissions" not in (await server.arbitrator.slash("campaign create", name="One")).text
    assert "already being played" in (await server.arbitrator.slash("campaign create", name="Two")).text


async def test_arbitrators_commands_and_the_for_option_are_refused_to_players(server):
    a, _ = await server.open_campaign(2)
    for command in ("campaign start", "campaign settings", "campaign end", "arbitrator advance", "arbitrator battle"):
        assert "Only this campaign's Arbitrator" in (await a.slash(command)).text
    assert "Only this" in (await a.slash("arbitrator adjust", gang="Ashes", stat="credits", amount=9)).text
    assert "Only this" in (await a.looking_at(server.posted()[0]).click("Settings")).text
    assert "not your gang" in (await a.slash("declare show", **{"for": "Blades"})).text
    assert await a.suggestions("todo", "for") == []
    assert (await books(server)).credits == 1000


async def test_an_arbitrator_declares_for_a_gang_without_seeing_its_secret(server):
    a, *_ = await server.open_campaign(3, start=True)
    await a.slash("declare develop", action="Fortify")
    assert "Fortify" in (await a.slash("declare show")).text
    for command in ("declare show", "todo"):
        assert "Fortify" not in (await server.arbitrator.slash(command, **{"for": "ashes"})).text
    assert await server.arbitrator.suggestions("declare skirmish", "opponent", "", **{"for": "Ashes"}) == [
        "Blades",
        "Cinders",
    ]
    await server.arbitrator.slash("declare skirmish", opponent="Cinders", **{"for": "Ashes"})
    assert (await books(server)).secrets.declaration.opponent == 3


async def test_a_near_miss_gets_did_you_mean(server):
    a, _ = await server.open_campaign(2, start=True)
    assert "Did you mean Blades?" in (await a.slash("declare skirmish", opponent="Bladez")).text


async def test_suggestions_follow_the_campaign(server):
    a, _ = await server.open_campaign(2, start=True)
    assert await a.suggestions("declare skirmish", "opponent") == ["Blades"]
    await server.arrange(lambda turn: setattr(turn.game.gangs[2], "name", "Knives"))
    assert await a.suggestions("declare skirmish", "opponent") == ["Knives"]


async def test_advance_asks_first_and_an_old_button_explains_itself(server):
    a, _ = await server.open_campaign(2, start=True)
    old = await (await a.slash("todo")).click("Skirmish")
    asked = await server.arbitrator.slash("arbitrator advance")
    assert "It Develops with Recover." in asked.text
    assert "Declarations" in (await a.slash("campaign status")).text
    await asked.click("Confirm")
    late = await old.pick("Blades")
    assert late.private and "already been settled" in late.text
    assert late.title == (await a.slash("todo")).title


async def test_a_command_works_in_a_thread_of_the_channel(server):
    a, _ = await server.open_campaign(2, start=True)
    await server.posted()[0].create_thread(name="Banter")
    await server.env.settle()
    assert (await a.slash("todo", channel=server.channel.threads[0])).title == "Declare your action"


async def test_in_a_dm_a_command_finds_the_campaign_where_it_applies_or_asks(server):
    a, b = await server.open_campaign(2, start=True)
    referee, boss = server.bot.referee, Actor(server.arbitrator.id, "Arbitrator")
    second = await referee.create(server.guild.id, server.guild.create_text_channel("second").id, boss, "Second")
    for person, name in ((a, "Others"), (b, "Blades")):
        founding = FoundGang(name, "Orlock", Alignment.OUTLAW)
        await referee.run(second, Actor(person.id, person.name), founding, None, lambda *_: None)
    await server.bot.delivery.finish()
    assert "Test campaign" in (await a.slash_in_dm("declare skirmish", opponent="Blades")).text

    for person in (a, b):
        await referee.run(second, Actor(person.id, ""), Answer("EventVote-", ("no",)), None, lambda *_: None)
    await referee.run(second, boss, StartCampaign(deal_at_random=True), None, lambda *_: None)
    await server.bot.delivery.finish()
    which = await a.slash_in_dm("declare develop", action="Lie Low")
    assert which.title == "Which campaign?"
    assert "Second · Cycle 1" in (await which.click("Second")).text
    assert await referee.read(second, boss, lambda scene: scene.game.gangs[1].secrets.declaration.downtime) == "lie_low"
    assert (await books(server)).secrets.declaration.opponent == 2


async def test_trading_by_command(server):
    a = await at_the_post(server)
    assert "Lasgun" in await a.suggestions("trade buy", "item", "lasg")
    await a.slash("trade buy", item="Rat on a stick", price=7, availability="Common", count=2)
    assert (await books(server)).credits == 1000 - 14
    await a.slash("trade sell", item="old boot")
    assert [item.name for item in (await books(server)).stash] == ["Rat on a stick"]
    shelf = await (await a.slash("trade buy")).pick("Pistols")
    await shelf.pick("Laspistol", "Stub Gun")
    assert [item.name for item in (await books(server)).stash][1:] == ["Laspistol", "Stub Gun"]
    leader = (await books(server)).leader.name
    await a.slash("trade buy", item="Axe", fighter=leader)
    assert (await books(server)).leader.gear[-1].name == "Axe"
    assert (await a.slash("trade hire")).menu
    await (await a.slash("trade offer", gang="Blades")).submit("25", "", "", "")
    assert "25 credits" in server.players[1].dms()[-1].text


async def test_a_refused_form_keeps_what_was_typed_and_a_form_outlives_a_restart(server):
    a = await at_the_post(server)
    form = await (await a.slash("todo")).pick("I shopped in my roster app")
    refused = await form.submit("lots", "none")
    assert "must be a whole number" in refused.text
    again = await refused.click("What did you spend")
    assert [box["value"] for box in again.boxes] == ["lots", "none"]
    await server.restart()
    done = await again.submit("30", "none")
    assert done.message.id == refused.message.id and "1,000 → 970" in done.text


async def test_a_disputed_battle_reaches_the_arbitrator(server):
    a, b = await server.open_campaign(2, start=True)
    await a.slash("declare skirmish", opponent="Blades")
    last = await b.slash("declare develop", action="Lie Low")
    assert "last to declare" in last.text and "Declarations" in (await a.slash("campaign status")).text
    await last.click("Confirm and reveal")
    assert "Ashes v Blades" in (await b.slash("battle show")).text
    screen = await (await (await a.slash("battle report")).click("Forfeit")).click("Blades forfeits")
    await screen.click("Confirm")
    await (await b.dms()[-1].click("Dispute")).submit("We never met.")
    assert "We never met." in server.arbitrator.dms()[-1].text
    await (await (await server.arbitrator.slash("arbitrator battle")).click("Void")).submit("Not played.")
    assert "Downtime" in (await a.slash("campaign status")).text


@pytest.mark.parametrize("clicked", [False, True])
async def test_slow_work_is_deferred_and_stays_private(server, monkeypatch, clicked):
    a, _ = await server.open_campaign(2, start=True)
    quick = await a.slash("todo")
    assert server.env.http_requests[-1].json["type"] == Response.channel_message.value
    read = exchange.Exchange.read

    async def slow(self, *view):
        await asyncio.sleep(0.05)
        return await read(self, *view)

    monkeypatch.setattr(reply, "_PATIENCE", 0.01)
    monkeypatch.setattr(exchange.Exchange, "read", slow)
    shown = await (quick.click("Develop") if clicked else a.slash("todo"))
    deferral = Response.deferred_message_update if clicked else Response.deferred_channel_message
    assert server.env.http_requests[-2].json["type"] == deferral.value
    assert shown.private
    assert shown.title.startswith("Develop" if clicked else "Declare")
    assert (shown.message.id == quick.message.id) is clicked


async def test_a_fault_is_owned_up_to_and_its_message_is_not_logged(server, monkeypatch, caplog):
    a, _ = await server.open_campaign(2)
    monkeypatch.setattr(exchange, "prompt", lambda *_: {}["-".join(["a", "secret"])])
    server.errors_expected = 1
    assert "went wrong on my side" in (await a.slash("todo")).text
    assert "KeyError" in caplog.text and "a-secret" not in caplog.text
