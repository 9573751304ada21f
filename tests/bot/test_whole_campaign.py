"""Four players, who know only what Discord shows them, play from founding to the third cycle."""

from random import Random

import discord

from bot.delivery.marks import marks_in
from tests.bot.server import text_of

GANGS = {"Ashes": "Orlock", "Blades": "Escher", "Cinders": "Goliath", "Dregs": "Van Saar"}
ROSTER = "Boss, Leader, 200\nChamp, Champion, 150\nGunner, Ganger, 100\nGrunt, Ganger, 80\nKid, Juve, 40"
IDLE = ("Nothing to decide", "Your declaration is in")


def _least_effort(box):
    if "options" not in box:
        return box.get("value") or box["placeholder"].split(" to ")[0]
    picked = [option for option in box["options"] if option.get("default")]
    return [option["value"] for option in picked or box["options"][: box["min_values"]]]


async def tap(screen, chance):
    """What someone in a hurry does: the highlighted button, else something from the menu."""
    if screen.modal:
        return await screen.submit(*map(_least_effort, screen.boxes))
    buttons = [control for control in screen.controls if isinstance(control, discord.Button) and not control.disabled]
    if main := [button for button in buttons if button.style is discord.ButtonStyle.primary]:
        return await screen.press(main[0])
    if screen.menu:
        labels = [
            option.label for option in screen.menu.options if not (option.description or "").startswith("Not now")
        ]
        if labels:
            return await screen.pick(*chance.sample(labels, max(1, screen.menu.min_values)))
    assert buttons, f"No way on from:\n{screen.text}"
    return await screen.press(buttons[0])


class Table:
    def __init__(self, server, players):
        self.server, self.players, self.chance = server, players, Random(1)
        self.without_dms = players[-1]

    @property
    def board(self):
        return text_of(self.server.channel.pinned_messages()[0])

    async def next_move(self, player):
        if player is not self.without_dms:
            return [dm for dm in player.dms() if dm.controls][-1]
        return await player.looking_at(self.server.channel.pinned_messages()[0]).click("My move")

    async def play_until(self, on_board, stop_at=()):
        for _ in range(30):
            for player, gang in zip(self.players, GANGS, strict=True):
                screen = None
                while on_board not in self.board and gang in self.board.partition("Waiting for")[2]:
                    screen = screen or await self.next_move(player)
                    if screen.title in stop_at:
                        return player, screen
                    if screen.title in IDLE or screen.title == "Declare your action":
                        break
                    screen = await tap(screen, self.chance)
            if on_board in self.board:
                return None
        raise AssertionError(f"Never reached {on_board}:\n{self.board}")


async def test_two_cycles_with_commands_and_clicks_across_restarts(server):
    a, b, c, d = players = [server.person(f"{gang} player") for gang in GANGS]
    d.close_dms()
    await server.arbitrator.slash("campaign create", name="Sump City")
    for player, (gang, kind) in zip(players, GANGS.items(), strict=True):
        founded = await player.slash("gang found", name=gang, type=kind, alignment="Outlaw")
        pasted = await (await founded.click("Paste")).submit(ROSTER)
        if any(label.startswith("Confirm") for label in pasted.buttons):
            await pasted.click("Confirm")
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    table = Table(server, players)

    for cycle in (1, 2):
        await table.play_until(f"Cycle {cycle} · Declarations")
        for player in players:
            screen = await table.next_move(player)
            while screen.title != "Declare your action":  # the cycle's event may ask something first
                screen = await tap(screen, table.chance)
        [target, *_] = await a.suggestions("declare takeover", "territory")
        half_way = await (await a.slash("todo")).click("Takeover")
        await c.slash_in_dm("declare develop", action="clock in")
        await server.restart()
        assert target in (await half_way.pick(target)).text
        await b.slash("declare skirmish", opponent="cinders")
        assert "Clock In" not in "".join(map(text_of, server.posted()[-1:])) + table.board
        await (await d.slash("declare develop", action="Explore")).click("Confirm and reveal")
        assert sum(f"Cycle {cycle}: the reveal" in text_of(message) for message in server.posted()) == 1

        _, reporting = await table.play_until("never", stop_at=["Who won?"])
        await server.restart()
        assert "who fell" in (await tap(reporting, table.chance)).title
        await table.play_until(f"Cycle {cycle + 1} · Declarations")

    story = [embed for message in server.posted() for embed in message.embeds]
    serials = list(marks_in({"embeds": [embed.to_dict() for embed in story]}))
    assert len(set(serials)) == len(serials) > 10
    assert sum("the reckoning" in (embed.title or "") for embed in story) == 2
    assert await server.read(lambda scene: scene.game.gangs[1].battles_fought) >= 2
    assert not d.dms()
    assert {user.id for message in server.posted() for user in message.mentions} == {d.id}
    assert len(server.posted()) <= 2 * 25
