import json

from typer import Typer
from typer.testing import CliRunner

from bot.cli import roster
from engine.readers.files import read_file
from engine.rules.necromunda.gangs.wares import ware_named

SHEET = b"Name,Rank,Cost,Cool\nGrub,Leader,245,4+\nNix,Bruiser,90,\n"
GANG = {"name": "Slags", "type": "goliath", "alignment": "Outlaw"}


async def books(server):
    return await server.read(lambda scene: [(gang.rating, gang.credits) for gang in scene.game.gangs.values()])


async def test_a_gang_is_founded_pasted_and_changed_by_hand(server):
    await server.open_campaign()
    sam = server.person("Sam")
    form = await (await sam.slash("gang found", **GANG)).click("Paste")
    assert "665 credits left" in (await form.submit("Grub - Leader - 245\nNix (Bruiser) 90cr")).text
    await sam.slash("fighter add", name="Runt", rank="Bully", cost=35)
    await sam.slash("fighter edit", fighter="runt", rename="Pip", cost=40)
    await (await sam.slash("fighter retire", fighter="Nix")).click("Confirm")
    assert await books(server) == [(285, 715)]
    assert await sam.suggestions("fighter edit", "fighter") == ["Grub", "Pip"]
    assert "Nothing has changed" in (await sam.slash("gang changes")).text


async def test_the_template_is_one_click_from_founding(server):
    await server.open_campaign()
    founded = await server.person("Sam").slash("gang found", **GANG)
    [sheet] = (await founded.click("Template sheet")).message.attachments
    assert [one.name for one in read_file(sheet.filename, await sheet.read()).fighters] == ["Grub", "Nix", "Runt"]


async def test_an_upload_waits_for_a_yes_across_a_restart_and_exports_back(server):
    await server.open_campaign()
    sam = server.person("Sam")
    assert "Row 3" in (await sam.slash("gang found", **GANG, roster=("a.csv", SHEET.replace(b"90", b"?!")))).text
    assert await books(server) == []
    await sam.slash("gang found", **GANG, roster=("a.csv", SHEET))
    preview = await sam.slash("gang import", roster=("a.csv", SHEET.replace(b"90", b"105")))
    assert "90 → 105" in preview.text and await books(server) == [(335, 665)]
    await server.restart()
    await preview.click("Confirm")
    assert await books(server) == [(350, 650)]
    [sheet] = (await sam.slash("gang show", sheet=True)).message.attachments
    assert "Nothing to change" in (await sam.slash("gang import", roster=(sheet.filename, await sheet.read()))).text
    assert (await sam.slash("gang template")).message.attachments


async def test_a_player_leaves_and_another_claims_a_gang_with_no_player(server):
    [player] = await server.open_campaign(gangs=1)
    await server.arbitrator.slash("gang found", **GANG, no_player=True)
    await server.arbitrator.slash("gang import", roster=("a.csv", SHEET), **{"for": "slags"})
    assert "Event vote" in (await player.slash("gang orders")).buttons
    assert (await player.slash("gang away")).modal
    await (await player.slash("gang leave")).click("Confirm")
    assert await books(server) == [(335, 665)]
    assert await player.suggestions("gang claim", "gang") == ["Slags"]
    await player.slash("gang claim", gang="Slags")
    assert await server.read(
        lambda scene: any(d.pending.kind == "RuleOnClaim" for d in scene.game.flow.decisions.values())
    )


async def test_only_an_arbitrator_uploads_prices(server):
    [player] = await server.open_campaign(gangs=1)
    file = ("prices.csv", b"Name,Cost,Availability\nRivet lance,30,R9\n")
    assert "Arbitrator" in (await player.slash("prices upload", file=file)).text
    await server.arbitrator.slash("prices upload", file=file)
    assert await server.read(lambda scene: ware_named(scene, "Rivet lance").availability) == "Rare (9)"


def test_the_roster_command_prints_json_or_the_cause(tmp_path):
    app = Typer()
    app.command()(roster)
    (file := tmp_path / "gang.csv").write_bytes(b"Credits,15\n" + SHEET)
    read = json.loads(CliRunner().invoke(app, [str(file), "--json"]).stdout)
    assert (read["name"], read["credits"], read["reputation"]) == (None, 15, None)
    assert [[one[key] for key in ("name", "rank", "cost", "status")] for one in read["fighters"]] == [
        ["Grub", "leader", 245, "alive"],
        ["Nix", "ganger", 90, "alive"],
    ]
    file.write_bytes(b"")
    refused = CliRunner().invoke(app, [str(file)])
    assert (refused.exit_code, refused.exception.code) == (1, "“gang.csv” is empty.")  # for standard error


async def test_a_player_is_asked_why_a_fighters_cost_moved(server):
    [ashes, _] = await server.open_campaign(gangs=2, start=True)
    await server.arrange(lambda turn: setattr(turn.game.gangs[1].fighters[2], "xp", 7))
    await server.arrange(lambda turn: setattr(turn.game.gangs[1].sync, "costed", True))
    asked = await ashes.slash("gang import", roster=("a.txt", b"Champ - Champion - 185 - XP 1"))
    assert "What did you change for Champ?" in asked.text
    preview = await asked.pick("Spent 6 XP on advances worth 20 and added gear worth 15")
    assert "Pay 15" in (await preview.click("Confirm import")).buttons
