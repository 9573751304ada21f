"""What Discord stores: servers, channels and messages."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import Permissions
from discord.utils import DISCORD_EPOCH

APPLICATION = 900_000_000_000_000_001
BOT_USER = {"id": str(APPLICATION), "username": "Underhive", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64

_MOST_PINS = 250
_PIN_NOTICE = 6
_EDITABLE = ("content", "embeds", "components")


class Rejected(Exception):
    """An error response, with Discord's own code."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


@dataclass
class Channel:
    id: int
    guild: int = 0
    recipient: int = 0  # of a DM
    messages: dict[int, dict] = field(default_factory=dict)  # oldest first; private replies are not here
    denied: set[str] = field(default_factory=set)  # named as in discord.Permissions

    @property
    def pins(self):
        return [message for message in self.messages.values() if message["pinned"]]

    def require(self, permission):
        if permission in self.denied:
            raise Rejected(403, 50013, "Missing Permissions")

    def permitted(self, body):
        """Without Embed Links, Discord drops the embeds and says nothing."""
        return body | {"embeds": []} if "embed_links" in self.denied and "embeds" in body else body

    def message(self, message_id):
        if message_id not in self.messages:
            raise Rejected(404, 10008, "Unknown Message")
        return self.messages[message_id]

    def bot_permissions(self):
        return Permissions.all().value & ~Permissions(administrator=True, **dict.fromkeys(self.denied, True)).value

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [user_payload(self.recipient, "Someone")]}
        own = {"id": str(self.id), "guild_id": str(self.guild), "type": 0, "name": "campaign", "position": 0}
        denied = Permissions(**dict.fromkeys(self.denied, True)).value
        everyone = {"id": str(self.guild), "type": 0, "allow": "0", "deny": str(denied)}
        return own | {"permission_overwrites": [everyone]}


class World:
    def __init__(self):
        self.guilds: set[int] = set()  # those the bot is in
        self.channels: dict[int, Channel] = {}
        self.closed_dms: set[int] = set()  # users
        self.departed: set[int] = set()  # users who have left every server
        self.logins_left = 1_000
        self.commands: list[dict] = []  # as last synced
        self.files: dict[int, bytes] = {}  # by attachment id
        self.nonce_seconds = 300.0
        self.deadline_seconds = 3.0  # for an interaction's first response
        self.notices_of_pins = False  # whether "pinned a message" appears in the channel, as it does in Discord
        self.url = ""
        self._dms: dict[int, Channel] = {}
        self._nonces: dict[str, tuple[float, dict]] = {}
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        return self._last_id

    def add_channel(self, guild=0, channel=0):
        """Give ids to match a database that was made beforehand."""
        made = Channel(channel or self.new_id(), guild or self.new_id())
        self.guilds.add(made.guild)
        self.channels[made.id] = made
        return made

    def dm(self, user):
        if user not in self._dms:
            made = self._dms[user] = Channel(self.new_id(), recipient=user)
            self.channels[made.id] = made
        return self._dms[user]

    def reach(self, channel_id):
        """The channel, if the bot can see it."""
        channel = self.channels.get(channel_id)
        if channel is None:
            raise Rejected(404, 10003, "Unknown Channel")
        if "view_channel" in channel.denied or (channel.guild and channel.guild not in self.guilds):
            raise Rejected(403, 50001, "Missing Access")
        return channel

    def post(self, channel, body, files):
        if channel.recipient in self.closed_dms:
            raise Rejected(403, 50007, "Cannot send messages to this user")
        channel.require("send_messages")
        if body.get("embeds") and not (body.get("content") or body.get("components")):
            channel.require("embed_links")
        if files:
            channel.require("attach_files")
        nonce = body.get("nonce")
        if body.get("enforce_nonce") and nonce in self._nonces:
            sent_at, earlier = self._nonces[nonce]
            if time.monotonic() - sent_at < self.nonce_seconds:
                return earlier
        message = self.compose(channel, channel.permitted(body), files)
        if nonce:
            self._nonces[nonce] = time.monotonic(), message
        return message

    def expire_nonces(self, channel=None):
        """In one channel, or in all."""
        kept = self._nonces.items() if channel else ()
        self._nonces = {nonce: sent for nonce, sent in kept if sent[1]["channel_id"] != str(channel.id)}

    def compose(self, channel, body, files):
        message = {
            **{"id": str(self.new_id()), "channel_id": str(channel.id), "author": BOT_USER, "type": 0},
            **{"content": "", "embeds": [], "components": [], "attachments": [], "flags": body.get("flags") or 0},
            **{"mentions": [], "mention_roles": [], "mention_everyone": False, "tts": False, "pinned": False},
            "timestamp": _now(),
        }
        self.edit(message, body, files)["edited_timestamp"] = None
        if not message["flags"] & EPHEMERAL:
            channel.messages[int(message["id"])] = message
        return message

    def edit(self, message, body, files):
        message.update((key, body[key] or type(message[key])()) for key in _EDITABLE if key in body)
        if "attachments" in body:
            kept = {str(each["id"]) for each in body["attachments"] or ()}
            message["attachments"] = [each for each in message["attachments"] if each["id"] in kept]
        message["attachments"] += [self.attach(name, content) for name, content in files]
        message["edited_timestamp"] = _now()
        return message

    def pin(self, channel, message_id):
        channel.require("pin_messages")
        message = channel.message(message_id)
        if len(channel.pins) >= _MOST_PINS:
            raise Rejected(400, 30003, "Maximum number of pins reached")
        message["pinned"] = True
        if self.notices_of_pins:
            self.compose(channel, {}, ()).update(type=_PIN_NOTICE, message_reference={"message_id": message["id"]})

    def attach(self, name, content):
        file = self.new_id()
        self.files[file] = content
        url = f"{self.url}/attachments/{file}"
        return {"id": str(file), "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def guild_payload(self, guild):
        everyone = {"id": str(guild), "name": "@everyone", "permissions": str(Channel(0).bot_permissions())}
        channels = [channel.payload() for channel in self.channels.values() if channel.guild == guild]
        me = member_payload(BOT_USER, 0)
        return {"id": str(guild), "name": "The club", "roles": [everyone], "channels": channels, "members": [me]}


def user_payload(user, name):
    return {"id": str(user), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


def member_payload(user, permissions):
    return {"user": user, "roles": [], "flags": 0, "joined_at": "2020-01-01T00:00:00Z", "permissions": str(permissions)}


def _now():
    return datetime.now(UTC).isoformat()
