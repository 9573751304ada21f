import pytest

from engine.model.questions import typed
from engine.rules.kernel.answers import Answer
from engine.rules.necromunda.gangs.holdings import reputation_of


async def test_a_fighter_is_changed_from_the_command_with_a_reason(server):
    await server.open_campaign(2, start=True)
    assert await server.arbitrator.suggestions("arbitrator fighter", "fighter", "ki", gang="ashes") == ["Kid"]
    menu = await server.arbitrator.slash("arbitrator fighter", gang="ashes", fighter="kid")
    await (await menu.click("Send to Recovery")).submit("Fell off a gantry")
    assert await server.read(lambda scene: scene.game.gangs[1].fighters[5].unfit) == "in Recovery"
    assert "Fell off a gantry" in server.posted()[-1].embeds[-1].description


async def test_naming_an_event_goes_straight_to_the_reason(server):
    await server.open_campaign(2, start=True)
    await (await server.arbitrator.slash("arbitrator event", event="caravan")).submit("")
    assert await server.read(lambda scene: scene.game.event) == "Caravan"


async def test_the_arbitrator_answers_for_a_gang_that_is_being_waited_for(server):
    await server.open_campaign(2, start=True)
    await (await (await server.arbitrator.slash("arbitrator answer")).click("Skirmish")).pick("Blades")
    assert await server.read(lambda scene: scene.game.gangs[1].secrets.declaration.opponent) == 2


async def scenarios_file(server):
    shown = await server.arbitrator.slash("arbitrator table", table="scenarios")
    return await shown.message.attachments[0].read()


async def test_a_table_is_fetched_edited_in_notepad_and_sent_back(server):
    await server.open_campaign(2)
    text = (await scenarios_file(server)).decode().replace("Showdown", "Café Brawl").replace("\n", "\r\n")
    await server.arbitrator.slash("arbitrator table", file=("scenarios.toml", text.encode("utf-8-sig")))
    assert await server.read(lambda scene: scene.tables["scenarios"].row(17).name) == "Café Brawl"


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (b'"Showdown", effects = [{ do = "explode" }]', "Row 17: there is no effect called 'explode'"),
        (b'"Showdown', "is not a TOML table"),
    ],
)
async def test_a_faulty_table_is_refused_with_its_place(server, new, cause):
    await server.open_campaign(2)
    edited = (await scenarios_file(server)).replace(b'"Showdown"', new)
    assert cause in (await server.arbitrator.slash("arbitrator table", table="Scenarios", file=("x.toml", edited))).text
    assert await server.read(lambda scene: scene.game.tables) == {}


async def test_a_battle_of_an_earlier_cycle_is_found_and_corrected(server):
    ashes, blades = await server.open_campaign(2, start=True)
    arbitrator = server.arbitrator

    async def answer(by, ref, *labels):
        await server.play(Answer(ref, tuple(map(typed, labels))), by)

    await answer(ashes, "Declare", "Skirmish", "Blades")
    await answer(blades, "Declare", "Develop", "Recover", "Confirm and reveal")
    scenarios = await (await arbitrator.slash("arbitrator battle", battle="ashes v blades")).click(
        "Change the scenario"
    )
    await (await scenarios.pick("Showdown")).submit("")
    for label in ("Ashes won", "None of these", "Leave them for now", "Confirm and send"):
        await answer(ashes, "Fight", "Report result", label)
    await answer(blades, "ConfirmReport", "Confirm result")
    await answer(arbitrator, "Advance-", "Confirm")
    before = await server.read(lambda scene: [reputation_of(scene, gang) for gang in scene.game.gangs.values()])

    [name] = await arbitrator.suggestions("arbitrator battle", "battle")
    screen = await arbitrator.slash("arbitrator battle", battle=name)
    for label in ("Edit the report", "Change result", "Blades won", "Preview the difference"):
        screen = await screen.click(label)
    assert "Blades: +1 reputation" in screen.text
    await (await screen.click("Confirm")).submit("They swapped the names.")
    after = await server.read(lambda scene: [reputation_of(scene, gang) for gang in scene.game.gangs.values()])
    assert after == [before[0] - 1, before[1] + 1]
