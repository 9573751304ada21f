"""What the bot may do in a campaign's channel, as the gateway has told it. Asking this costs no request."""

import discord

from engine.model.names import listed
from engine.model.refusal import Refusal
from engine.store.directory import Listing

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)

_CHANNEL_GONE = 10003
_MEANWHILE = "Play goes on by DM, and I am keeping the announcements until I can post them."
_DELETED = f"The campaign's channel has been deleted. Type /campaign move in another one. {_MEANWHILE}"
_TO_POST = {"view_channel": "View Channel", "send_messages": "Send Messages", "embed_links": "Embed Links"}


class Blocked(Refusal):
    """Nothing can be posted until someone acts. The message tells the Arbitrators what to do."""

    @classmethod
    def for_want_of(cls, *permissions: str) -> "Blocked":
        return cls(f"I cannot post in the campaign's channel. Give me {listed(permissions)} there. {_MEANWHILE}")


def permissions_in(client: discord.Client, listing: Listing) -> discord.Permissions:
    """Raises `Blocked` if a post would be refused, since Discord bans an IP address after too many refusals."""
    guild = client.get_guild(listing.guild)
    if guild is None and client.is_ready():
        raise Blocked(
            "I have been removed from the campaign's server. Nothing is lost: "
            "ask the bot's host for its invite link, and I will post what you have missed."
        )
    if guild is None or guild.unavailable or not guild.me:
        return discord.Permissions.all()  # the gateway has not said yet, so Discord's answer will
    channel = guild.get_channel(listing.channel)
    if channel is None and listing.one_off:
        return discord.Permissions.all()  # perhaps a thread, which the gateway forgets once it is archived
    if channel is None:
        raise Blocked(_DELETED)
    allowed = channel.permissions_for(guild.me)
    for permission, name in _TO_POST.items():  # losing one hides the rest, so name only the first
        if not getattr(allowed, permission):
            raise Blocked.for_want_of(name)
    return allowed


def advice_on(error: Exception) -> str:
    """What an Arbitrator can do about this, if anything."""
    if isinstance(error, discord.Forbidden):
        return str(Blocked.for_want_of(*_TO_POST.values(), "Read Message History"))
    if isinstance(error, discord.NotFound) and error.code == _CHANNEL_GONE:
        return _DELETED
    return str(error) if isinstance(error, Blocked) else ""


def advice_on_handicaps(allowed: discord.Permissions) -> str:
    """For the permissions that play can do without."""
    wants = []
    if not allowed.attach_files:
        wants.append("Without Attach Files I cannot show the map.")
    if not allowed.read_message_history:
        wants.append("Without Read Message History, announcements may have to wait after I have been cut off.")
    return f"I lack a permission in the campaign's channel. {' '.join(wants)}" if wants else ""
