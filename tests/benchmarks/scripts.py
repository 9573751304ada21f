"""The ways to interactions that the survey cannot find or repeat by itself. Only a script's last step is timed."""

import time
from io import BytesIO

from PIL import Image

from engine.model.battle import Stage
from engine.model.territory import TerritoryKind
from tests.benchmarks.rigs import Refused, accepted, answered
from tests.loopback.calls import controls_of
from tests.loopback.people import Person, Upload

_CAMPAIGN = "Sump Bottom"
_GANG = {"name": "Rust Rats", "type": "Orlock", "alignment": "Outlaw"}
_PATIENCE_SECONDS = 120
_REWARDS_AS_SUGGESTED = {"Use these", "There are no extras", "Leave them for now"}


def adjust(club):
    gang = club.rivals[next(club.turns) % len(club.rivals)]
    return club.arbitrator.command("arbitrator adjust", gang=gang.name, stat="credits", amount=5)


def skirmish(club):
    return club.player.command("declare skirmish", opponent=club.rivals[next(club.turns) % len(club.rivals)].name)


async def pressing(person, path, *labels, **options):
    call = await answered(person.command(path, **options))
    for label in labels:
        call = await answered(person.click(call.messages[-1], label))
    return call


def _founder(club):
    return Person(club.discord, "A founder", club.discord.world.add_channel(), manages=True)


def _in_a_new_campaign(*steps):
    """Each step is a command and its options. The campaign's founder gives them in turn."""

    async def script(club):
        founder = _founder(club)
        for path, options in [("campaign create", {"name": _CAMPAIGN}), *steps]:
            given = {name: value(club) if callable(value) else value for name, value in options.items()}
            call = await answered(founder.command(path, **given))
        call.founder = founder
        return call

    return script


def _with_gangs_founded(path, **options):
    async def script(club):
        founder = (await _in_a_new_campaign()(club)).founder
        for gang in club.game.gangs.values():
            await Person(club.discord, gang.name, founder.channel).command("gang found", **_GANG | {"name": gang.name})
        return await founder.command(path, **options)

    return script


async def _in_dominion(club):
    """A Dominion Campaign of the club's own rosters. Gives its founder, its players and the answer to its start."""
    founder = _founder(club)
    await answered(founder.command("campaign create", name=_CAMPAIGN, type="Dominion"))
    players = [Person(club.discord, gang.name, founder.channel) for gang in club.game.gangs.values()]
    for player, gang in zip(players, club.game.gangs.values(), strict=True):
        rows = (f"{each.name},{each.rank},{1_000 // len(gang.fighters)}" for each in gang.fighters.values())
        founding = _GANG | {"name": gang.name, "roster": _sheet("Name,Rank,Cost", rows)}
        await answered(player.command("gang found", **founding))
    return founder, players, await answered(founder.command("campaign start"))


async def _start_dominion(club):
    return (await _in_dominion(club))[2]


async def _stage_a_gateway(club):
    """The played campaign may have one under way, and can have only one."""
    return await (await _in_dominion(club))[0].command("table gateway")


async def _challenged(club):
    """Each gang challenges the next. Gives the players, and the answer to the last challenge, which binds them all."""
    _, players, _ = await _in_dominion(club)
    for place, (player, rival) in enumerate(zip(players, [*players[1:], players[0]], strict=True)):
        free = (await player.autocomplete("challenge", "territory", opponent=rival.name)).choices
        call = await answered(
            player.command("challenge", opponent=rival.name, territory=free[place % len(free)]["value"])
        )
    return players, call


async def _challenge(club):
    _, [player, rival, *_], _ = await _in_dominion(club)
    [stake, *_] = (await player.autocomplete("challenge", "territory", opponent=rival.name)).choices
    return await player.command("challenge", opponent=rival.name, territory=stake["value"])


async def _bind_challenges(club):
    players, call = await _challenged(club)
    return await players[-1].click(call.message, "Confirm")


async def _accept_a_challenge(club):
    players, call = await _challenged(club)
    await answered(players[-1].click(call.message, "Confirm"))
    return await pressing(players[1], "todo", "Accept")


async def _dominion_standings(club):
    return await (await _in_dominion(club))[0].command("campaign standings")


async def _claim(club):
    founded = await _in_a_new_campaign(("gang found", _GANG | {"no_player": True}))(club)
    return await Person(club.discord, "A newcomer", founded.channel).command("gang claim", gang=_GANG["name"])


async def _move(club):
    founder = (await _in_a_new_campaign()(club)).founder
    channel = club.discord.world.add_channel(founder.channel.guild)
    await club.discord.invite_bot(channel.guild)
    return await Person(club.discord, founder.name, channel, manages=True, user=founder.id).command("campaign move")


async def _delete(club):
    founder = (await _in_a_new_campaign()(club)).founder
    return await founder.submit(await pressing(founder, "campaign delete", "Confirm deletion"), _CAMPAIGN)


async def _import(club):
    [file] = accepted(await club.arbitrator.command("campaign export")).message["attachments"]
    export = Upload(file["filename"], club.discord.world.files[int(file["id"])])
    return await _founder(club).command("campaign import", file=export)


async def _chronicle(club):
    """Its first answer only says that it is working."""
    call = accepted(await club.player.command("campaign chronicle"))
    await club.discord.until(lambda: call.message["attachments"], _PATIENCE_SECONDS)
    call.seconds = time.perf_counter() - call.sent_at
    return call


async def _undo(club):
    await answered(adjust(club))
    return await pressing(club.arbitrator, "arbitrator undo", "Confirm undo")


async def _preview_a_correction(club):
    """The loser of a finished battle is made its winner."""
    won = (each for each in club.game.battles.values() if each.stage is Stage.FINISHED and each.result.winners)
    if not (battle := next((each for each in won if len(each.gangs) == len(each.sides) == 2), None)):
        raise Refused("No battle has been won yet.")
    person, loser = club.arbitrator, battle.sides[1 - battle.result.winners[0]]
    call = await pressing(person, "arbitrator battle", "Edit the report", battle=str(battle.id))
    is_a_button = any(control.get("label") == "Change result" for control in controls_of(call.message))
    call = await answered((person.click if is_a_button else person.pick)(call.message, "Change result"))
    call = await answered(person.click(call.message, f"{loser.name} won"))
    while asked := _REWARDS_AS_SUGGESTED & {control.get("label") for control in controls_of(call.message)}:
        call = await answered(person.click(call.message, asked.pop()))
    return await person.click(call.message, "Preview the difference")


async def _sell(club):
    await answered(club.arbitrator.command("arbitrator adjust", gang=club.gang.name, stat="credits", amount=50))
    await answered(club.player.command("trade buy", item="Stub gun"))
    return await club.player.command("trade sell")


def _takeover(club):
    theirs = (each for each in club.game.territories.values() if each.holder not in (0, club.gang.id))
    territory = next(each for each in theirs if each.kind is not TerritoryKind.HQ)
    return club.player.command("declare takeover", territory=territory.name)


def _edit_a_fighter(club):
    fighter = next(iter(club.gang.fighters.values()))
    return club.player.command("fighter edit", fighter=fighter.name, xp=fighter.xp + 1 + next(club.turns))


def _reprice_the_roster(club):
    extra = 5 * (1 + next(club.turns))
    rows = (f"{fighter.name},{fighter.rank},{fighter.cost + extra}" for fighter in club.gang.fighters.values())
    return club.player.command("gang import", roster=_sheet("Name,Rank,Cost", rows))


def _upload_an_emblem(club):
    Image.effect_noise((512, 512), 64).save(picture := BytesIO(), "PNG")
    return club.player.command("gang emblem", picture=Upload("emblem.png", picture.getvalue()))


async def _plan_a_night(club):
    await answered(club.arbitrator.command("night schedule", when="every other thursday 7pm", zone="Europe/London"))
    return await club.player.command("night plan")


def _sheet(headings, rows):
    return Upload("sheet.csv", "\n".join([headings, *rows]).encode())


_APPOINT = "arbitrator appoint", {"user": lambda club: club.player}
_PRICES = "prices upload", {"file": _sheet("Name,Cost,Availability", (f"Curio {n},10,Rare (9)" for n in range(50)))}

SCRIPTS = {
    "/arbitrator adjust": adjust,
    "/arbitrator appoint": _in_a_new_campaign(_APPOINT),
    "/arbitrator battle › Preview the difference": _preview_a_correction,
    "/arbitrator dismiss": _in_a_new_campaign(_APPOINT, ("arbitrator dismiss", _APPOINT[1])),
    "/arbitrator story": lambda club: club.arbitrator.command("arbitrator story", title="A flood", text="It rose."),
    "/arbitrator undo › Confirm undo": _undo,
    "/campaign chronicle": _chronicle,
    "/campaign create": _in_a_new_campaign(),
    "/campaign delete › its form": _delete,
    "/campaign import": _import,
    "/campaign move": _move,
    "/campaign move-in": _with_gangs_founded("campaign move-in", cycle=5),
    "/campaign start": _with_gangs_founded("campaign start"),
    "/campaign start, in Dominion": _start_dominion,
    "/campaign standings, in Dominion": _dominion_standings,
    "/challenge": _challenge,
    "/challenge › Confirm": _bind_challenges,
    "/todo › Accept": _accept_a_challenge,
    "/declare skirmish": skirmish,
    "/declare takeover": _takeover,
    "/fighter add": _in_a_new_campaign(
        ("gang found", _GANG), ("fighter add", {"name": "Grub", "rank": "Ganger", "cost": 50})
    ),
    "/fighter edit": _edit_a_fighter,
    "/gang claim": _claim,
    "/gang emblem": _upload_an_emblem,
    "/gang found": _in_a_new_campaign(("gang found", _GANG)),
    "/gang import": _reprice_the_roster,
    "/night plan": _plan_a_night,
    "/prices clear": _in_a_new_campaign(_PRICES, ("prices clear", {})),
    "/prices upload": _in_a_new_campaign(_PRICES),
    "/roll": lambda club: club.player.command("roll", dice="2D6"),
    "/table gateway": _stage_a_gateway,
    "/trade sell": _sell,
}
