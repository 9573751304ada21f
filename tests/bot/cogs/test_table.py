"""Each supplement from set-up to rewards, by commands and buttons alone."""

from engine.model.battle import BattleKind
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import new_battle
from tests.bot.server import text_of


async def clicks(screen, *labels):
    for label in labels:
        screen = await screen.click(label)
    return screen


def battle_card(server, kind):
    return next(m for m in reversed(server.posted()) if m.embeds and (m.embeds[0].title or "").startswith(f"{kind}:"))


def stage_a_battle(turn):
    battle = new_battle(turn, BattleKind.EXTRA, list(turn.game.gangs.values()))
    battle.scenario = "Showdown"
    begin_battle(turn, battle)


async def test_a_surprise_horror_in_a_campaign_across_a_restart(server):
    a, b = await server.open_campaign(2, start=True)
    await server.arrange(stage_a_battle)
    surprise = await clicks(await server.arbitrator.slash("table horror"), "Choose a surprise", "Purestrain")
    assert "Purestrain" in surprise.text and surprise.private
    tracker = await (await a.looking_at(battle_card(server, "Battle")).click("Round tracker")).click("Start round 1")
    assert "Purestrain" not in tracker.text + text_of(battle_card(server, "Battle"))
    await surprise.click("It appears now")
    await server.restart()
    tracker = await tracker.click("Next round")
    assert "Round 2" in (await b.slash("table tracker")).text
    assert "Purestrain Genestealer" in text_of(battle_card(server, "Battle"))
    tracker = await (await clicks(tracker, "The Horror", "Killing wound by", "Ashes")).pick("Kid")
    before = await server.read(lambda scene: scene.game.gangs[1].earned_reputation)
    await clicks(tracker, "Report result", "Draw", "None of these", "Leave them for now", "Confirm and send")
    await (await b.slash("battle show")).click("Confirm result")
    gang = await server.read(lambda scene: scene.game.gangs[1])
    assert (gang.fighters[5].xp, gang.earned_reputation) == (3, before + 1)


async def test_a_one_off_gateway_in_a_channel_with_no_campaign(server):
    host, rival = server.person("Host"), server.person("Rival")
    form = await (await host.slash("table gateway")).click("One gang against the rest")
    tracker = await form.submit("Rats, 1200\nKings, 1900\nSaints, 1100")
    assert "Start round 1" not in tracker.buttons
    tracker = await (await tracker.click("Starting crew of Kings")).submit("2")
    await clicks(tracker, "Start round 1", "Next round", "Next round")
    joined = await clicks(
        rival.looking_at(battle_card(server, "Gateway to Hell")), "Round tracker", "Join", "Next round"
    )
    assert "36″" in joined.text
    for _ in range(2):
        joined = await joined.pick("Escaped on our own dice")
    over = await joined.click("Next round")
    assert "Won by Kings" in over.text
    done = await clicks(over, "Finish game", "No", "Confirm the end")
    for text in (done.text, text_of(battle_card(server, "Gateway to Hell"))):
        assert text.count("1 XP for each fighter who took part; 1 reputation") == 2
    assert server.campaign is None


async def test_the_underhells_in_a_campaign(server):
    a, _ = await server.open_campaign(2, start=True)
    assert "Only this campaign's Arbitrator" in (await a.slash("table underhells")).text
    await (await (await server.arbitrator.slash("table underhells")).pick("Ashes")).click("Exploration")
    malstrain = await clicks(await server.person("Visitor").slash("table tracker"), "Play the Malstrain", "Build")
    malstrain = await (await malstrain.pick("Level One")).submit("11", "6", "2", "1", "2")
    malstrain = await (await malstrain.click("Deploy")).submit("4", "1", "0")
    malstrain = await clicks(malstrain, "Start round 1", "Brood Scum down", "Next round")
    assert "1 card left" in malstrain.text and "1 × Brood Scum" in malstrain.text
    await clicks(
        await a.slash("table tracker"), "Harvest", "Harvest", "Report result", "Ashes won", "None of", "Confirm"
    )
    stash = await server.read(lambda scene: scene.game.gangs[1].stash)
    assert [(item.name, item.count) for item in stash] == [("Data Crystal", 2)]


async def test_a_one_off_beside_a_campaign_keeps_names_as_text(server):
    a, _ = await server.open_campaign(2)
    assert "one_off:True" in (await a.slash("table horror")).text
    horror = await (await a.slash("table horror", one_off=True)).submit("@everyone, 1700\n**Kings**, 1650")
    assert "Peril Extremis" in (await horror.click("Roll one")).text
    assert "Start round 1" in (await a.slash("table tracker", one_off=True)).buttons
    card = text_of(battle_card(server, "Battle"))
    assert "@everyone" not in card and "**Kings**" not in card
    assert await server.read(lambda scene: scene.game.battles) == {}
    assert "server's channel" in (await a.slash_in_dm("table gateway", one_off=True)).text


async def test_with_two_battles_open_the_commands_ask_which(server):
    a, _ = await server.open_campaign(2, start=True)
    for _ in range(2):
        await server.arrange(stage_a_battle)
    assert "Which battle?" in (await a.slash("table horror")).text
    tracker = await (await (await a.slash("table tracker")).pick("Ashes v Blades")).click("Start round 1")
    assert "Round 1: Ashes v Blades" in tracker.text
    assert "Taken back" in (await tracker.click("Take back")).text
