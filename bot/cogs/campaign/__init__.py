"""/campaign"""

import discord
from discord import app_commands

from bot.arbitrating import arbitrates
from bot.cogs import CommandGroup, Words, command
from bot.cogs.campaign.chronicle import ChronicleCommands
from bot.cogs.campaign.membership import MembershipCommands
from bot.cogs.campaign.records import RecordCommands
from bot.delivery.access import PERMISSIONS
from bot.exchange import Exchange
from bot.finding import Interaction, actor_of, home_for_a_campaign
from bot.options import Name, option
from bot.records.starting_from import earlier_campaigns, source_of
from bot.reply import Reply
from engine.model.game import DEFAULT_RULESET
from engine.model.names import listed
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.scene import Scene
from engine.rules.running.ending import EndCampaign
from engine.rules.running.settings import SettingsMenu
from engine.rules.running.starting import StartCampaign
from engine.rules.underhive.standing_orders import EventVote
from engine.transfer.starting_from import start_from
from engine.views.board import status

_TYPES = Words("type of campaign", sorted(rulesets(), key=lambda name: name != DEFAULT_RULESET))


class CampaignCommands(ChronicleCommands, MembershipCommands, RecordCommands, CommandGroup, name="campaign"):
    """Start a campaign, and see where it stands"""

    @command(description="Open a campaign in this channel, with you as its Arbitrator")
    @option("name", "What the campaign is called")
    @option("type", "Underhive, unless you choose Dominion", complete=_TYPES.complete)
    @option(
        "earlier",
        "An earlier campaign of yours, whose settings and inventions it starts with",
        complete=earlier_campaigns,
    )
    @option("gangs", "Carry that campaign's gangs over too, with their players")
    @option("budget", "Carry its gangs over, each cut to this many credits")
    @option("file", "Or start with house rules that another club has shared")
    @app_commands.rename(earlier="from")
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        type: str = "",
        earlier: str = "",
        gangs: bool = False,
        budget: int | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        ruleset = type and _TYPES.read(type)
        (guild, channel), referee, actor = home_for_a_campaign(interaction), self.bot.referee, actor_of(interaction)
        if source := await source_of(interaction, guild, earlier, file, with_gangs=gangs or budget is not None):
            campaign = await start_from(
                referee, source, guild, channel, actor, name, ruleset=ruleset, budget=budget, request=interaction.id
            )
        else:
            campaign = await referee.create(guild, channel, actor, name, interaction.id, ruleset or DEFAULT_RULESET)
        await Exchange(interaction, campaign).show_card(lambda scene: _created(scene, interaction.app_permissions))

    @command(description="Arbitrators: close the founding of gangs and deal out territory")
    @option("deal_at_random", "Underhive: deal the territories at random instead of drafting them")
    async def start(self, interaction: Interaction, deal_at_random: bool = False) -> None:
        await (await Exchange.begin(interaction, applies=arbitrates)).run(StartCampaign(deal_at_random))

    @command(description="The cycle, the phase and who is being waited for")
    @option("share", "Show it to everyone in the channel")
    async def status(self, interaction: Interaction, share: bool = False) -> None:
        Reply.to(interaction).shared = share
        await (await Exchange.begin(interaction)).show_card(status)

    @command(description="Arbitrators: choose the house rules")
    async def settings(self, interaction: Interaction) -> None:
        await Exchange.take(interaction, SettingsMenu().ref)

    @command(description="Arbitrators: end the campaign and post the final standings")
    async def end(self, interaction: Interaction) -> None:
        await Exchange.take(interaction, EndCampaign().ref)

    @command(description="Underhive: say whether you want Random Events")
    async def vote(self, interaction: Interaction, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, EventVote().ref, for_gang=for_gang)


def _created(scene: Scene, granted: discord.Permissions) -> Card:
    ready = "any newcomers have" if scene.game.gangs else "every player has"
    lines = [Line(f"You are its Arbitrator. Once {ready} used /gang found, type /campaign start.")]
    card = Card(Kind.CAMPAIGN, f"{scene.game.name} is open", lines, links=[Link("Settings", SettingsMenu().ref)])
    missing = [name.replace("read_messages", "view_channel") for name, needed in PERMISSIONS & ~granted if needed]
    if missing:
        card.add("I lack permissions here", [f"Please give me {listed(missing).replace('_', ' ')} in this channel."])
    return card
