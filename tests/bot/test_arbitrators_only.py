"""Whatever is the Arbitrator's is refused to a player, and to the Arbitrator of another campaign."""

import discord
import msgspec
import pytest
import simcord
from discord.http import handle_message_parameters

from bot.prompts.control_ids import ControlId, Verb, read_control_id
from engine.model.battle import BattleKind, Result, SideReport, Stage
from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.pace import DAY
from engine.model.tabletop.gateway import Variant
from engine.readers.roster import Roster, RosterFighter
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, Ruling, rules_by_name
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.details.common import BonusXp
from engine.rules.necromunda.battle.report.late_claims import Addition
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.battle.tabletop.gateway.staging import make_gateway
from engine.rules.running.corrections.reopening import ReopenBattle
from tests.bot.server import Screen

REFUSED = ("Only this campaign's Arbitrator", "Only a campaign's Arbitrator")
OPEN_TO_ALL = {"chronicle", "create", "import", "log", "standings", "status", "vote"}  # under /campaign
GATE, DISPUTED, LATE, SETTLED = 1, 2, 3, 4  # battles
SUBJECTS = {"RetireDefender": GATE}
OF_THE_DRAFT = {"HurryDraft"}
OF_DOMINION = {"CallTime"}
DEPTH = 3
HOSTING = discord.Permissions(manage_channels=True)
OPTIONS = {
    "gang": "Blades",
    "for": "Blades",
    "stat": "credits",
    "part": "Battles",
    "when": "2 days",
    "fighter": "Kid",
    "opponent": "Cinders",
    "action": "Clock In",
    "rank": "Ganger",
    "type": "Orlock",
    "alignment": "Outlaw",
    "table": "scenarios",
}


def arbitrators_commands(bot):
    def reserved(command):
        group = command.parent and command.parent.name
        if group == "campaign":
            return command.name not in OPEN_TO_ALL
        return group in ("arbitrator", "prices") or command.description.startswith("Arbitrators")

    return [command for command in every_command(bot) if reserved(command)]


def every_command(bot):
    return [command for command in bot.tree.walk_commands() if isinstance(command, discord.app_commands.Command)]


def arbitrators_prompts():
    def reserved(kind):
        return issubclass(kind, Ruling) or (issubclass(kind, Menu) and kind.access is Access.ARBITRATOR)

    return {name for name, kind in rules_by_name().items() if kind is not Ruling and reserved(kind)}


def filled(server, parameters, person):
    by_type = {
        discord.AppCommandOptionType.string: "1",
        discord.AppCommandOptionType.integer: 1,
        discord.AppCommandOptionType.boolean: True,
        discord.AppCommandOptionType.user: person.member,
        discord.AppCommandOptionType.channel: server.spare_channel,
        discord.AppCommandOptionType.attachment: ("prices.csv", b"Name,Cost,Availability\nRivet lance,30,R9\n"),
    }
    return {each.display_name: OPTIONS.get(each.display_name, by_type[each.type]) for each in parameters}


@pytest.fixture(autouse=True)
def quick_polling(monkeypatch):
    """After an answer that writes nothing, simcord waits out its polling interval, and there are hundreds here."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)


@pytest.fixture
async def outsiders(server):
    """The player of Ashes, and someone who arbitrates next door and may manage channels."""
    [player, *_] = await server.open_campaign(3)
    neighbour = server.person("Neighbour", roles=[server.guild.create_role("Host", permissions=HOSTING)])
    await neighbour.slash("campaign create", server.guild.create_text_channel("next-door"), name="Next door")
    await server.bot.remove_cog("Timekeeping")  # so that nothing changes by the clock
    server.spare_channel = server.guild.create_text_channel("spare")
    return player, neighbour


async def everything(server):
    """All that a refusal must leave alone."""
    stored = await server.read(lambda scene: msgspec.json.encode(scene.campaign))
    return stored, len(server.posted()), [len(person.dms()) for person in (server.arbitrator, *server.players)]


def assert_refused(screen, what, *also):
    assert not screen.modal and screen.private and not screen.message.attachments, what
    assert any(words in screen.text for words in (*REFUSED, *also)), f"{what}:\n{screen.text}"


async def test_every_arbitrator_command_is_refused(server, outsiders):
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    commands, before = arbitrators_commands(server.bot), await everything(server)
    assert {"arbitrator undo", "campaign delete", "prices clear"} <= {command.qualified_name for command in commands}
    for person in outsiders:
        for command in commands:
            name, required = command.qualified_name, [each for each in command.parameters if each.required]
            for parameters in (required, command.parameters):
                if (name, parameters, person) == ("campaign move", [], outsiders[1]):
                    screen = await person.slash(name)  # which asks to bring their own campaign here
                    assert "already being played" in screen.text
                else:
                    assert_refused(await person.slash(name, **filled(server, parameters, person)), name)
        for name in ("table gateway", "table underhells"):
            assert_refused(await person.slash(name), name)
    assert await everything(server) == before


async def test_nobody_else_acts_for_a_gang(server, outsiders):
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    await server.players[1].slash("declare skirmish", opponent="Cinders")
    before, tried = await everything(server), set()
    for person in outsiders:
        for command in every_command(server.bot):
            if reserved := [each for each in command.parameters if each.description.startswith("Arbitrators only")]:
                parameters = [each for each in command.parameters if each.required] + reserved
                screen = await person.slash(command.qualified_name, **filled(server, parameters, person))
                assert_refused(screen, command.qualified_name, "That is not your gang")
                assert "Skirmish" not in screen.text
                tried.add(command.qualified_name)
    assert {"todo", "declare show", "gang found"} <= tried and await everything(server) == before


async def test_autocomplete_tells_them_only_what_is_public(server, outsiders):
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    names_on_show = {"gang", "fighter", "table", "battle", "part", "stat"}
    for command in (*arbitrators_commands(server.bot), server.bot.tree.get_command("todo")):
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            if option not in names_on_show:
                assert await server.arbitrator.suggestions(command.qualified_name, option)
                for person in outsiders:
                    assert await person.suggestions(command.qualified_name, option) == [], (command.name, option)


async def copy_to_the_channel(server, components):
    """So that anyone can press what only the Arbitrator was shown."""
    with server.env.time_context(), handle_message_parameters(content="A copy") as message:
        message.payload["components"] = components
        sent = await server.bot.http.send_message(server.channel.id, params=message)
    return next(message for message in reversed(server.channel.history()) if message.id == int(sent["id"]))


async def use(person, message, control):
    screen = person.looking_at(message)
    if isinstance(control, discord.Button):
        return await screen.press(control)
    values = [option.value for option in control.options[: max(1, control.min_values)]]
    return Screen.of(person, person.member, await person.member.select(message, values, custom_id=control.custom_id))


class Tour:
    """The Arbitrator looks through a prompt without acting, and keeps each control that is found."""

    def __init__(self, server):
        self.server, self.controls, self.forms = server, {}, []

    async def begin(self, ref):
        link = {
            "type": 2,
            "style": 2,
            "label": "Open",
            "custom_id": ControlId(self.server.campaign, 0, ref).id(Verb.LINK),
        }
        found = len(self.controls)
        await self.look(ref, [{"type": 1, "components": [link]}], DEPTH)
        assert len(self.controls) > found + 1 or self.forms[-1][1].custom_id == link["custom_id"], ref

    async def look(self, ref, components, depth):
        copy = await copy_to_the_channel(self.server, components)
        for control in self.server.arbitrator.looking_at(copy).controls:
            verb, control_id = read_control_id(control.custom_id)
            if control.disabled or control_id.ref != ref or control.custom_id in self.controls:
                continue
            self.controls[control.custom_id] = copy, control
            deeper = verb is Verb.PICK_ONE and control.options[0].value.startswith(Verb.OPEN)
            if depth and (deeper or verb in (Verb.LINK, Verb.OPEN, Verb.FORM)):
                screen = await use(self.server.arbitrator, copy, control)
                if screen.modal:
                    self.forms.append((copy, control))
                else:
                    await self.look(ref, [row.to_dict() for row in screen.message.components], depth - 1)

    async def begin_at(self, screen):
        copy = await copy_to_the_channel(self.server, [row.to_dict() for row in screen.message.components])
        self.controls |= {control.custom_id: (copy, control) for control in screen.controls}
        return copy, screen.controls[0]

    async def is_refused_to(self, outsiders):
        """Discord lets only whoever opened a form send it, so they open each during a spell as Arbitrator."""
        server = self.server
        for person in outsiders:
            await server.arbitrator.slash("arbitrator appoint", user=person.member)
            forms = [await use(person, *form) for form in self.forms]
            await server.arbitrator.slash("arbitrator dismiss", user=person.member)
            before = await everything(server)
            for form in forms:
                assert_refused(await form.submit(*map(filled_in, form.boxes)), form.title)
            for id, (copy, control) in self.controls.items():
                assert_refused(await use(person, copy, control), id)
            assert await everything(server) == before


def stage_battles(turn):
    gangs = list(turn.game.gangs.values())
    gate = new_battle(turn, BattleKind.GATEWAY, gangs)
    make_gateway(turn, gate, Variant.STANDARD, finale=False)
    for battle in (gate, *(new_battle(turn, BattleKind.EXTRA, gangs[1:]) for _ in (DISPUTED, LATE, SETTLED))):
        begin_battle(turn, battle)


def report_battles(turn):
    for id, stage in ((GATE, Stage.SETTLING), (DISPUTED, Stage.DISPUTED), (SETTLED, Stage.SETTLING)):
        turn.game.battles[id].result, turn.game.battles[id].stage = Result((0,)), stage


def filled_in(box):
    if "options" in box:
        return [box["options"][0]["value"]]
    return box.get("value") or box.get("placeholder") or "Test campaign"


def call_for_rulings(turn):
    rule = rules_by_name()
    new_battle(turn, BattleKind.SKIRMISH, list(turn.game.gangs.values())[:2])  # one to carry over
    ReopenBattle(turn.game.battles[GATE]).run(turn)
    del turn.campaign.seats[3]
    for ruling in (
        rule["AcceptRoster"](2, Roster([RosterFighter("Boss", Rank.LEADER, 2000)]), "It is over budget."),
        rule["ApprovePickUp"](1, 2, "Last Stand"),
        rule["ConsentToAbsence"](2, turn.now + DAY),
        rule["CopyIn"](5),
        rule["RuleOnAddition"](Addition(SETTLED, 2, BonusXp.field, SideReport())),
        rule["RuleOnClaim"](3, 1, "A newcomer"),
        rule["RuleOnDeparture"](2, turn.campaign.seats[2]),
        rule["RuleOnLateBattle"](LATE),
        rule["RuleOnRetinue"](2),
        rule["RuleOnPetition"](2, Alignment.OUTLAW, ""),
    ):
        turn.open(None, ruling)


async def open_rulings(server):
    return await server.read(
        lambda scene: {each.pending.kind: id for id, each in scene.game.flow.decisions.items() if not each.pending.gang}
    )


async def test_every_arbitrator_button_menu_and_form_is_refused(server, outsiders):
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    for act in (stage_battles, report_battles, call_for_rulings):
        await server.arrange(act)
    [table] = (await server.arbitrator.slash("arbitrator table", table="scenarios")).message.attachments
    edited = (await table.read()).replace(b"Showdown", b"Brawl")
    await server.arbitrator.slash("arbitrator table", file=(table.filename, edited))
    tour, rulings = Tour(server), await open_rulings(server)
    for name in sorted(arbitrators_prompts() - OF_THE_DRAFT - OF_DOMINION):
        is_menu = issubclass(rules_by_name()[name], Menu)
        assert is_menu or name in rulings, f"Open a {name} in call_for_rulings"
        await tour.begin(f"{name}-{SUBJECTS.get(name, '')}" if is_menu else rulings[name])
    await tour.is_refused_to(outsiders)


async def test_the_drafts_rulings_undo_and_deletion_are_refused(server, outsiders):
    await server.arbitrator.slash("campaign start")
    tour, rulings = Tour(server), await open_rulings(server)
    for name in OF_THE_DRAFT:
        await tour.begin(rulings[name])
    undo = await server.arbitrator.slash("arbitrator undo")
    assert len(undo.buttons) == len(undo.controls)
    await tour.begin_at(undo)
    tour.forms.append(await tour.begin_at(await server.arbitrator.slash("campaign delete")))
    await tour.is_refused_to(outsiders)


async def test_dominions_rulings_are_refused(server, outsiders):
    def call_for_them(turn):
        turn.game.ruleset, turn.game.cycle, turn.game.phase = "Dominion", 1, Phase.BATTLES
        for name in OF_DOMINION:
            turn.open(None, rules_by_name()[name]())

    await server.arrange(call_for_them)
    tour, rulings = Tour(server), await open_rulings(server)
    for name in OF_DOMINION:
        await tour.begin(rulings[name])
    await tour.is_refused_to(outsiders)


async def test_a_button_from_an_earlier_release_explains_itself_privately(server):
    await server.open_campaign()
    old = {"type": 2, "style": 2, "label": "Confirm undo", "custom_id": f"h|undo|{server.campaign}|1|2|3"}
    copy = await copy_to_the_channel(server, [{"type": 1, "components": [old]}])
    screen = await server.arbitrator.looking_at(copy).click("Confirm undo")
    assert "no longer works" in screen.text and screen.private
