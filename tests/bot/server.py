"""A club's Discord server for tests of the bot: people who type commands and click, and what they see."""

import discord

from bot import create_bot
from bot.prompts.control_ids import read_control_id
from engine.model.campaign import CLOCK, Actor
from engine.model.gang import Alignment
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.rules.running.starting import StartCampaign
from engine.views.prompts import MORE
from tests.bot.limits import check_commands, check_message, check_modal
from tests.club import NAMES, ROSTER


class Arrange(Command, frozen=True):
    access = Access.ANYONE
    act: object

    def run(self, turn):
        self.act(turn)


class Server:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild("The Club")
        self.channel = self.guild.create_text_channel("campaign")
        self.errors_expected = 0
        organiser = self.guild.create_role("Organiser", permissions=discord.Permissions(manage_channels=True))
        self.arbitrator = self.person("Arbitrator", roles=[organiser])
        self.players = []

    bot = property(lambda self: self.env.bot)
    campaign = property(lambda self: self.bot.referee.campaign_in(self.channel.id))

    def person(self, name, **member):
        return Person(self, self.guild.add_member(self.env.create_user(name), **member))

    async def open_campaign(self, gangs=0, start=False):
        """A campaign and its `players`, whose gangs are Ashes, Blades… with five fighters each and no events."""
        await self.arbitrator.slash("campaign create", name="Test campaign")
        for name in NAMES[:gangs]:
            self.players.append(player := self.person(f"{name} player"))
            await self.play(FoundGang(name, "Orlock", Alignment.LAW_ABIDING), player)
        await self.arrange(lambda turn: [enlist(gang, *f) for gang in turn.game.gangs.values() for f in ROSTER])
        await self.arrange(lambda turn: [setattr(gang, "event_vote", False) for gang in turn.game.gangs.values()])
        if start:
            await self.play(StartCampaign(deal_at_random=True), self.arbitrator)
        return self.players

    async def play(self, command, by):
        """Give the referee a command directly, and wait for its delivery."""
        with self.env.time_context():
            await self.bot.referee.run(self.campaign, Actor(by.id, by.name), command, None, lambda *_: None)
            await self.bot.delivery.finish()

    async def arrange(self, act):
        """Call `act(turn)` as a command."""
        await self.play(Arrange(act), self.arbitrator)

    async def read(self, view):
        return await self.bot.referee.read(self.campaign, CLOCK, view)

    async def restart(self):
        """As after a crash: the old bot is not closed."""
        await self.env.restart_bot(create_bot())

    def posted(self):
        """The channel's public messages, oldest first."""
        return [
            message for message in self.channel.history() if not message.flags.ephemeral and not message.is_system()
        ]

    def check_requests(self):
        for request in self.env.http_requests:
            body = request.json
            if request.path.endswith("/commands") and body:
                check_commands(body)
            elif request.path.endswith("/callback"):
                if body["type"] == discord.InteractionResponseType.modal.value:
                    check_modal(body["data"])
                elif body["type"] == discord.InteractionResponseType.autocomplete_result.value:
                    choices = body["data"]["choices"]
                    assert len(choices) <= 25 and all(1 <= len(choice["name"]) <= 100 for choice in choices)
                else:
                    check_message(body.get("data") or {})
                    assert not (body.get("data") or {}).get("attachments"), "A reply with a file must defer first"
            elif isinstance(body, dict):
                check_message(body)


class Person:
    """Each action returns a `Screen`, and fails unless the bot answered it."""

    def __init__(self, server, member):
        self.server, self.member, self.user = server, member, member.user
        self.id, self.name = member.id, member.name

    async def slash(self, command, /, channel=None, **options):
        return Screen.of(self, self.member, await self.member.slash(channel or self.server.channel, command, **options))

    async def slash_in_dm(self, command, /, **options):
        return Screen.of(self, self.user, await self.user.slash(command, **options))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.server.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def dms(self):
        return [Screen(self, self.user, message) for message in self.user.dm_channel.history()]

    def looking_at(self, message):
        return Screen(self, self.member, message)

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.server.env.inject_error("POST", path, status=403, code=50007, times=None)


class Screen:
    """A message or a form in front of one person."""

    def __init__(self, person, actor, message, result=None):
        self.person, self._actor, self.message, self.result = person, actor, message, result
        self.modal = result.modal if result else None

    @classmethod
    def of(cls, person, actor, result):
        assert result.acknowledged
        messages = [shown.message for shown in (result.response, *result.followups) if shown]
        with_controls = [message for message in messages if message.components]
        return cls(person, actor, (with_controls or messages or [None])[-1], result)

    @property
    def text(self):
        """Of every message in the answer."""
        shown = [self.result.response, *self.result.followups] if self.result else [self.message]
        return "\n".join(text_of(message) for message in shown if message)

    @property
    def title(self):
        return self.modal["title"] if self.modal else self.message.embeds[-1].title

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def controls(self):
        return [control for row in self.message.components for control in row.children]

    @property
    def buttons(self):
        """With those that are under More."""
        shown = [c.label for c in self.controls if isinstance(c, discord.Button) and not c.disabled]
        return shown + list(self.under_more)

    @property
    def under_more(self):
        """By label, the menu and the value that stand in for a button."""
        menus = (control for control in self.controls if isinstance(control, discord.SelectMenu))
        return {o.label: (menu, o.value) for menu in menus for o in menu.options if read_control_id(o.value)}

    @property
    def menu(self):
        return next((c for c in self.controls if isinstance(c, discord.SelectMenu) and c.placeholder != MORE), None)

    async def click(self, label):
        """The first button whose label starts so."""
        found = [c for c in self.controls if isinstance(c, discord.Button) and c.label.startswith(label)]
        for name, (menu, value) in () if found else self.under_more.items():
            if name.startswith(label):
                result = await self._actor.select(self.message, [value], custom_id=menu.custom_id)
                return Screen.of(self.person, self._actor, result)
        assert found, f"No {label!r} among {self.buttons} under:\n{self.text}"
        return await self.press(found[0])

    async def press(self, button):
        return Screen.of(self.person, self._actor, await self._actor.click(self.message, custom_id=button.custom_id))

    async def pick(self, *labels):
        values = [next(option.value for option in self.menu.options if option.label == label) for label in labels]
        result = await self._actor.select(self.message, values, custom_id=self.menu.custom_id)
        return Screen.of(self.person, self._actor, result)

    @property
    def boxes(self):
        return [part["component"] for part in self.modal["components"] if "component" in part]

    async def submit(self, *values):
        """Fill in the form's boxes in order."""
        filled = {box["custom_id"]: value for box, value in zip(self.boxes, values, strict=False)}
        return Screen.of(self.person, self._actor, await self._actor.submit_modal(self.result, filled))


def text_of(message):
    texts = [message.content]
    for embed in message.embeds:
        texts += [embed.title, embed.description, *(f"{f.name}\n{f.value}" for f in embed.fields), embed.footer.text]
    return "\n".join(filter(None, texts))
