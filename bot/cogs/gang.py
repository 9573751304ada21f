"""/gang"""

import asyncio
from functools import partial

import discord
from msgspec.structs import replace

from bot.cogs import CommandGroup, Words, command
from bot.embeds.message import Attachment, Message
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import Name, gang_names, option
from bot.pictures.album import Album
from bot.prompts.drawing import card_messages
from bot.records.template import RosterExchange, send_template
from bot.reply import Reply
from bot.uploads import read_picture_upload, read_upload
from engine.model.copying import copied
from engine.model.gang import Alignment, Gang
from engine.model.gang_types import GangTypes
from engine.model.pictures import Picture
from engine.model.refusal import Refusal
from engine.model.tables import catalogue
from engine.readers.files import read_file
from engine.readers.workbook import write_sheet
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.roster_sync.changes import checklist
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.roster_sync.pasting import RosterMenu
from engine.rules.running.membership.emblem import EMBLEM_PIXELS, SetEmblem
from engine.rules.running.membership.leaving import LeaveCampaign
from engine.rules.running.membership.seats import ClaimGang
from engine.rules.running.pace.absence import Absence
from engine.rules.running.pace.standing_orders import StandingOrdersMenu
from engine.views.gang_sheet import gang_sheet

_ROSTER = "A YakTribe or Munda Manager export, or a CSV or Excel sheet"
_TYPES = Words("type", (kind.name for kind in catalogue(GangTypes).every()))
_ALIGNMENTS = Words("alignment", Alignment)


def _gangs_with_no_player(scene: Scene) -> list[str]:
    return [gang.name for gang in scene.game.gangs.values() if gang.id not in scene.campaign.seats]


class GangCommands(CommandGroup, name="gang"):
    """Found a gang, and keep it in step with your roster"""

    @command(description="Join the campaign with a new gang")
    @option("name", "What the gang is called")
    @option("type", "Its House or kind, such as Goliath", complete=_TYPES.complete)
    @option("alignment", "Law-Abiding or Outlaw", complete=_ALIGNMENTS.complete)
    @option("roster", _ROSTER)
    @option("no_player", "Arbitrators only: found it for someone who is not on Discord")
    async def found(
        self,
        interaction: Interaction,
        name: Name,
        type: Name,
        alignment: str,
        roster: discord.Attachment | None = None,
        no_player: bool = False,
    ) -> None:
        exchange = await RosterExchange.begin(interaction)
        read = await read_upload(roster, partial(read_file, gang_name=name)) if roster else None
        await exchange.run(FoundGang(name, type, _ALIGNMENTS.read(alignment), read, no_player))

    @command(description="A gang's books, territories and fighters")
    @option("gang", "Which gang; by default, your own", gang_names)
    @option("sheet", "Attach the roster as an Excel sheet, which you can edit and import")
    @option("share", "Show it to everyone in the channel")
    async def show(self, interaction: Interaction, gang: str = "", sheet: bool = False, share: bool = False) -> None:
        def wanted(scene: Scene) -> Gang:
            return scene.gang_named(gang) if gang else scene.acting_gang()

        def drawn(scene: Scene) -> tuple[int, str, list[Message]]:
            shown = wanted(scene)
            card = replace(gang_sheet(scene, shown), gang=shown.id)
            return shown.id, shown.emblem, card_messages(card, scene.campaign.id)

        Reply.to(interaction).shared = share
        exchange = await Exchange.begin(interaction, applies=wanted)
        id, uploaded, messages = await exchange.read(drawn)
        if sheet:
            shown = await exchange.read(lambda scene: copied(wanted(scene)))
            content = await asyncio.to_thread(write_sheet, shown.name, list(shown.fighters.values()))
            messages[-1].attachments = [Attachment("roster.xlsx", content)]
        # A file slows the reply, which a badge of initials is not worth.
        elif uploaded and (emblem := await Album(exchange.referee, exchange.campaign).emblem(id)):
            messages[0].decorate(0, emblem)
        await exchange.reply.send(*messages)

    @command(name="import", description="Bring your roster in, or up to date, from a file or a paste")
    @option("roster", f"{_ROSTER}; leave it out to paste")
    async def import_(
        self, interaction: Interaction, roster: discord.Attachment | None = None, for_gang: str | None = None
    ) -> None:
        exchange = await RosterExchange.begin(interaction, for_gang, Scene.acting_gang)
        if roster is None:
            await exchange.show(RosterMenu().ref)
            return
        name = await exchange.read(lambda scene: scene.acting_gang().name)
        await exchange.run(ImportRoster(await read_upload(roster, partial(read_file, gang_name=name))))

    @command(description="Give your gang its own emblem, for its cards and the map")
    @option("picture", "A PNG, JPEG, WebP or GIF; a square one is best")
    @option("remove", "Go back to its initials")
    async def emblem(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        remove: bool = False,
        for_gang: str | None = None,
    ) -> None:
        exchange = await Exchange.begin(interaction, for_gang, Scene.acting_gang)
        await exchange.read(Scene.acting_gang)
        if remove == bool(picture):
            raise Refusal("Attach a picture, or choose remove:True to go back to the gang's initials.")
        await exchange.run(SetEmblem(await read_picture_upload(picture, EMBLEM_PIXELS) if picture else Picture()))

    @command(description="Get a roster sheet to fill in")
    async def template(self, interaction: Interaction) -> None:
        await send_template(Reply.to(interaction))

    @command(description="What the campaign has changed, to copy into your roster app")
    async def changes(self, interaction: Interaction, for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, Scene.acting_gang)
        await exchange.show_card(lambda scene: checklist(scene, scene.acting_gang()))

    @command(description="Say what your gang does when you have not answered")
    async def orders(self, interaction: Interaction, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, StandingOrdersMenu().ref, for_gang=for_gang)

    @command(description="Go away for a while without holding anybody up, or come back")
    async def away(self, interaction: Interaction, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, Absence().ref, for_gang=for_gang)

    @command(description="Ask to take on a gang that has no player")
    @option("gang", "Which gang", _gangs_with_no_player)
    async def claim(self, interaction: Interaction, gang: str) -> None:
        await (await Exchange.begin(interaction, applies=lambda scene: scene.gang_named(gang))).run(ClaimGang(gang))

    @command(description="Leave the campaign, or pass your gang on")
    async def leave(self, interaction: Interaction, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, LeaveCampaign().ref, for_gang=for_gang)
