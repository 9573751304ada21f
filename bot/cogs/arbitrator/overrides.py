"""The /arbitrator commands that change or invent one thing. Each opens its menu, as far in as its options say."""

import discord
from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, command
from bot.embeds.cards import embeds_of
from bot.embeds.message import Attachment, Message
from bot.finding import Interaction
from bot.options import gang_names, offered, option, suggestions
from bot.past_battles import battle_named, completing_battles, income_since
from bot.uploads import read_upload
from engine.model.questions import typed
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.readers.table_file import read_table
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Menu
from engine.rules.running.corrections.reopening import ReopenBattle
from engine.rules.running.inventions.menu import Invent
from engine.rules.running.overrides.battles import BattleOverride
from engine.rules.running.overrides.dice import DiceOverride
from engine.rules.running.overrides.fighters import FighterOverride
from engine.rules.running.overrides.gangs import GangOverride
from engine.rules.running.overrides.house_tables import HouseTables, ReplaceTable, table_file, table_names
from engine.rules.running.overrides.territories import TerritoryOverride
from engine.rules.underhive.overrides import EventOverride, InitiativeOverride
from engine.views.battles import battles_to_rule_on, ruling_ref


async def _open(interaction: Interaction, menu: Menu, *names: str) -> None:
    await (await as_arbitrator(interaction)).show(menu.ref, [typed(name) for name in names if name])


async def _fighters(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    def names(scene: Scene) -> list[str]:
        gang = scene.gang_named(interaction.namespace.gang or "")
        return [fighter.name for fighter in gang.fighters.values()] + [gone.name for gone in gang.memory.departed]

    return await suggestions(interaction, text, names)


class OverrideCommands(Commands):
    @command(description="Change a gang's name, alignment, stash, notes or anything else on its sheet")
    @option("gang", "Which gang", gang_names)
    async def gang(self, interaction: Interaction, gang: str = "") -> None:
        await _open(interaction, GangOverride(), gang)

    @command(description="Change, add, free, kill or bring back a fighter")
    @option("gang", "Whose fighter", gang_names)
    @option("fighter", "Which fighter", complete=_fighters)
    async def fighter(self, interaction: Interaction, gang: str = "", fighter: str = "") -> None:
        if fighter and not gang:
            await as_arbitrator(interaction)
            raise Refusal("Name the fighter's gang as well.")
        await _open(interaction, FighterOverride(), gang, fighter)

    @command(description="Give, take, add or rename a territory")
    @option("territory", "Which territory", offered(TerritoryOverride().ref))
    async def territory(self, interaction: Interaction, territory: str = "") -> None:
        await _open(interaction, TerritoryOverride(), territory)

    @command(description="Underhive: set, re-roll or cancel this cycle's Random Event")
    @option("event", "The event to put in force", offered(EventOverride().ref))
    async def event(self, interaction: Interaction, event: str = "") -> None:
        await _open(interaction, EventOverride(), event)

    @command(description="Underhive: set or re-roll this cycle's initiative order")
    async def initiative(self, interaction: Interaction) -> None:
        await _open(interaction, InitiativeOverride())

    @command(description="Enter dice rolled on a real table, for the bot to use next")
    @option("gang", "Whose dice", gang_names)
    async def dice(self, interaction: Interaction, gang: str = "") -> None:
        await _open(interaction, DiceOverride(), gang)

    @command(description="Rule on a battle, correct a finished one, or stage an extra one")
    @option(
        "battle",
        "Which battle, by name or number; by default, a disputed one",
        complete=completing_battles(battles_to_rule_on),
    )
    async def battle(self, interaction: Interaction, battle: str = "") -> None:
        exchange = await as_arbitrator(interaction)
        if not battle:
            await exchange.show(await exchange.read(ruling_ref))
        elif (meant := await battle_named(exchange, battle, battles_to_rule_on)).over:
            await exchange.run(ReopenBattle(meant, await income_since(exchange, meant)))
        else:
            await exchange.show(BattleOverride(str(meant.id)).ref)

    @command(description="Get a dice table to edit, or replace it for this campaign")
    @option("table", "Which table", table_names)
    @option("file", "Your edited copy")
    @option("reason", "Why; everyone will see this")
    async def table(
        self, interaction: Interaction, table: str = "", file: discord.Attachment | None = None, reason: str = ""
    ) -> None:
        exchange = await as_arbitrator(interaction)
        if file:
            name = table or file.filename.removesuffix(".toml")
            await exchange.run(ReplaceTable(name, await read_upload(file, read_table), reason))
        elif table:
            filename, content = await exchange.read(lambda scene: table_file(scene, table))
            card = Card(Kind.OVERRIDE, filename, [Line("Edit this copy, then send it with /arbitrator table.")])
            await exchange.reply.send(Message(embeds_of(card), attachments=[Attachment(filename, content)]))
        else:
            await exchange.show(HouseTables().ref)

    @command(description="Make up a territory, house rule, resource, item, scenario or turn in the story")
    @option("kind", "What to invent; leave it out to change or retire one", offered(Invent().ref))
    async def invent(self, interaction: Interaction, kind: str = "") -> None:
        await _open(interaction, Invent(), kind)
