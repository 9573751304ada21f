"""/arbitrator deadline, appoint and the rest that keep a campaign moving."""

import discord

from bot.arbitrating import arbitrates, as_arbitrator
from bot.cogs import Commands, Words, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import Name, gang_names, named, option
from engine.model.pace import Stretch
from engine.model.questions import typed
from engine.model.refusal import Refusal
from engine.rules.kernel.answers import Answer
from engine.rules.running.membership.arbitrators import Appoint, Dismiss, require_authority
from engine.rules.running.membership.players import Players
from engine.rules.running.membership.seats import HandOver
from engine.rules.running.pace.deadlines import Deadlines, deadline_effects

_PARTS = Words("part", Stretch)


def _member(user: discord.User | discord.Member) -> tuple[int, str]:
    """A player or an Arbitrator gets DMs from the bot, so they must be in the campaign's server."""
    if not isinstance(user, discord.Member):
        raise Refusal("Name a member of the campaign's server, and use this command in the campaign's channel.")
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Name a person.")
    return user.id, user.display_name


class PaceCommands(Commands):
    @command(description="Set, extend or pause deadlines, and choose the time zone")
    @option("part", "Which deadline to set, such as Battles", deadline_effects)
    @option("when", "Such as 3 days or friday 8pm; none takes it away")
    async def deadline(self, interaction: Interaction, part: str = "", when: Name | None = None) -> None:
        exchange = await as_arbitrator(interaction)
        part = part and _PARTS.read(part)
        if when is None:
            await exchange.show(Deadlines().ref, named(part))
        elif part:
            await exchange.run(Answer(Deadlines().ref, (typed(part),), (when,)))
        else:
            raise Refusal("Say which deadline that is for, with the part option.")

    @command(description="Hand a gang to another player, mark it away, free its seat or remove it")
    @option("gang", "Which gang", gang_names)
    @option("player", "Who plays it from now on")
    @option("reason", "Why; everyone will see this")
    async def seat(
        self, interaction: Interaction, gang: str = "", player: discord.User | None = None, reason: str = ""
    ) -> None:
        exchange = await as_arbitrator(interaction)
        if player is None:
            await exchange.show(Players().ref, named(gang))
        elif gang:
            await exchange.run(HandOver(gang, *_member(player), reason))
        else:
            raise Refusal("Say which gang they are to play, with the gang option.")

    @command(description="Make someone an Arbitrator; a server manager can do this too")
    @option("user", "Who")
    async def appoint(self, interaction: Interaction, user: discord.User) -> None:
        exchange = await Exchange.begin(interaction, applies=arbitrates)
        await exchange.read(require_authority)
        await exchange.run(Appoint(*_member(user)))

    @command(description="Dismiss an Arbitrator, or step down; a server manager can do this too")
    @option("user", "Who; by default, you")
    async def dismiss(self, interaction: Interaction, user: discord.User | None = None) -> None:
        leaving = user or interaction.user
        await (await Exchange.begin(interaction, applies=arbitrates)).run(Dismiss(leaving.id, leaving.display_name))
