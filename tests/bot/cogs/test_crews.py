from engine.model.battle import BattleKind
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import new_battle


def showdown(turn):
    turn.game.gangs[1].fighters[2].name = "<b>Champ</b>"
    battle = new_battle(turn, BattleKind.EXTRA, list(turn.game.gangs.values()))
    battle.scenario = "Showdown"
    begin_battle(turn, battle)


async def test_a_crew_is_one_pick_and_its_sheet_one_more_tap(server):
    ashes, blades = await server.open_campaign(2, start=True)
    await server.arrange(showdown)
    crew = await (await ashes.slash("battle crew")).pick("Boss", "<b>Champ</b>")
    assert crew.private and "Crew value" in crew.text
    sheet = await crew.click("Sheet to print")
    page = (await sheet.message.attachments[0].read()).decode()
    assert sheet.private and "&lt;b&gt;Champ" in page and "Gunner" not in page

    card = next(message for message in reversed(server.posted()) if "Showdown" in str(message.embeds[0].to_dict()))
    theirs = await (await blades.looking_at(card).click("Crew")).pick("Kid")
    assert "Boss" in theirs.text and "Extra tactics" in theirs.text


async def test_any_fighter_opens_by_name_or_from_the_gang_sheet(server):
    ashes, _ = await server.open_campaign(2)
    assert "Juve of Blades" in (await ashes.slash("fighter show", fighter="kid (blades)")).text
    assert "Juve of Ashes" in (await ashes.slash("fighter show", fighter="Kid (Ashes)")).text
    fighters = await (await ashes.slash("gang show", gang="Blades")).click("Fighters")
    assert "Leader of Blades" in (await fighters.pick("Boss")).text
