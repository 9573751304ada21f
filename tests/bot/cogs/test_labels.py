"""Some Discord clients send a suggestion's label in place of its value."""

from types import SimpleNamespace

import simcord

from bot.options import choice_of, take_labels_for_values
from engine.model.battle import BattleKind, Result, Stage
from engine.model.limits import clean_name
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.running.starting import StartCampaign
from tests.bot.test_arbitrators_only import every_command


def as_read(command, option, sent):
    """What the command is given, once the client has sent this."""
    given = {"name": option.display_name, "value": sent}
    take_labels_for_values(SimpleNamespace(command=command, data={"options": [{"options": [given]}]}))
    return given["value"]


async def test_every_suggestion_of_every_command_is_taken_by_its_label(server, monkeypatch):
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    await server.open_campaign(gangs=3, start=True)

    def stage(turn):
        ashes, blades, cinders = turn.game.gangs.values()
        turn.campaign.seats[ashes.id] = server.arbitrator.id
        del turn.campaign.seats[cinders.id]
        blades.name = "Red · Dead"
        begin_battle(turn, new_battle(turn, BattleKind.EXTRA, [ashes, blades]))
        fought = new_battle(turn, BattleKind.EXTRA, [ashes, cinders])
        fought.result, fought.stage = Result((0,)), Stage.FINISHED

    await server.arrange(stage)
    silent = set()
    for command in every_command(server.bot):
        for option in (each for each in command.parameters if each.autocomplete):
            name, filled = option.display_name, {}
            if (command.qualified_name, name) == ("arbitrator fighter", "fighter"):
                filled["gang"] = "Ashes"
            choices = await server.arbitrator.member.autocomplete(
                server.channel, command.qualified_name, name, "", **filled
            )
            if not choices:
                silent.add(f"{command.qualified_name} {name}")
            for choice in choices:
                assert as_read(command, option, choice["name"]) == choice["value"], (command.qualified_name, name)
                assert len(choice["name"]) <= (option.max_value or 100)
    until_downtime = {"downtime action", "trade buy fighter", "trade sell item", "trade hire fighter"}
    assert silent <= until_downtime | {"challenge opponent", "challenge territory"}


async def test_a_challenge_is_taken_by_its_labels(server):
    await server.open_campaign(gangs=2)
    await server.arrange(lambda turn: setattr(turn.game, "ruleset", "Dominion"))
    await server.play(StartCampaign(), server.arbitrator)
    command, ashes = server.bot.tree.get_command("challenge"), server.players[0].member
    for name, filled in (("opponent", {}), ("territory", {"opponent": "Blades"})):
        [choice, *_] = await ashes.autocomplete(server.channel, "challenge", name, "", **filled)
        assert as_read(command, command.get_parameter(name), choice["name"]) == choice["value"]


async def test_an_item_is_bought_and_sold_by_its_label(server):
    ashes, _ = await server.open_campaign(gangs=2, start=True)
    await server.arrange(lambda turn: turn.open(turn.game.gangs[1], TradingPost()))
    for command, done in (("trade buy", "Bought Stub Gun"), ("trade sell", "Sold Stub Gun")):
        [choice, *_] = await ashes.member.autocomplete(server.channel, command, "item", "stub gun")
        assert choice["name"] != choice["value"]
        assert done in (await ashes.slash(command, item=choice["name"])).text


async def test_a_command_runs_on_a_label_and_leaves_other_text_alone(server):
    ashes, _ = await server.open_campaign(gangs=2, start=True)
    [choice, *_] = await ashes.member.autocomplete(server.channel, "declare takeover", "territory", "")
    assert choice["name"] != choice["value"]
    await ashes.slash("declare takeover", territory=choice["name"])
    assert choice["value"] in (await ashes.slash("declare show")).text

    adjust = server.bot.tree.get_command("arbitrator").get_command("adjust")
    assert as_read(adjust, adjust.get_parameter("reason"), choice["name"]) == choice["name"]
    for name in (clean_name(choice["name"][:60]), *("x" * length for length in range(95, 103))):
        made = choice_of(name, "a few words")
        assert as_read(adjust, adjust.get_parameter("gang"), made.name) == made.value == name[:100]
