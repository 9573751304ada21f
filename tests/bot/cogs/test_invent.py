"""/arbitrator invent, from the first tap to the payout."""

from collections import Counter

import discord

from engine.model.battle import Result, Stage
from engine.model.dice import KeyedDice
from engine.model.questions import typed
from engine.rules.kernel.answers import Answer
from engine.rules.running.pace.advance import Advance
from tests.bot.server import text_of

MOST_TAPS = 10


class Thumb:
    """Counts a command, a button, a pick, each part of a form that is changed, and sending it, as a tap each."""

    def __init__(self, person):
        self.person, self.taps = person, 0

    async def invent(self, kind, **answers):
        self.taps += 2
        preview = await self.fill(await (await self.person.slash("arbitrator invent")).pick(kind), **answers)
        assert preview.private
        self.taps += 1
        return await preview.click("Put it in play")

    async def fill(self, form, **answers):
        """Each answer is named by a word of its label."""
        values = []
        for part in form.modal["components"]:
            box = part["component"]
            answer = next((each for word, each in answers.items() if word in part["label"].lower()), None)
            self.taps += bool(answer)
            if box["type"] == discord.ComponentType.text_input.value:
                values.append(answer or box.get("value", ""))
            else:
                wanted = (
                    each for each in box["options"] if (each["label"] == answer if answer else each.get("default"))
                )
                values.append([each["value"] for each in wanted])
        self.taps += 1
        return await form.submit(*values)

    def lifted(self):
        taps, self.taps = self.taps, 0
        return taps


async def test_four_inventions_take_ten_taps_each_and_pay_out_over_two_cycles(server, monkeypatch):
    a, b = await server.open_campaign(2, start=True)
    thumb, unscripted = Thumb(server.arbitrator), KeyedDice.face
    faces = {"income": 4, "the flood": 2, "hard lessons": 3}

    def face(dice, label, sides):
        return min(faces.get(label.purpose, 0), sides) or unscripted(dice, label, sides)

    monkeypatch.setattr(KeyedDice, "face", face)
    await thumb.invent("Resource", name="Scrap", title="Scrap King")
    taps = [thumb.lifted()]
    cistern = await thumb.invent("Territory", name="Weeping Cistern", gets="D6×10 credits and 1 Scrap")
    await cistern.pick("Ashes")
    taps.append(thumb.lifted() + 1)
    await server.arbitrator.slash("arbitrator adjust", gang="Ashes", stat="credits", amount=100)
    await server.arbitrator.slash("arbitrator adjust", gang="Blades", stat="credits", amount=100)
    await thumb.invent("Event", name="The Flood", gets="-D3x10 credits", begins="Now, in cycle 1", many="2")
    taps.append(thumb.lifted())
    await thumb.invent("House rule", name="Hard Lessons", when="After each battle, the loser", get="2D6x5 credits")
    taps.append(thumb.lifted())
    assert max(taps) <= MOST_TAPS, taps

    def lose(turn):
        battle = turn.game.battles[turn.game.battles_made]
        battle.result, battle.stage = Result((0,)), Stage.SETTLING

    async def cycle():
        return await server.read(lambda scene: scene.game.cycle)

    for number in (1, 2):
        await server.restart()
        await server.play(Answer("Declare", (typed("Develop"), typed("Recover"))), b)
        await server.play(Answer("Declare", (typed("Skirmish"), typed("Blades"), typed("Confirm and reveal"))), a)
        await server.arrange(lose)
        while await cycle() == number:
            await server.play(Answer(Advance().ref, (typed("Confirm"),)), server.arbitrator)
        sheet = (await a.slash("gang show")).text.replace("*", "")
        assert f"Scrap {number}" in sheet and await server.read(lambda s: "Scrap King" in s.game.gangs[1].titles)
    assert "Scrap\N{NBSP}+1" in "".join(map(text_of, server.posted()))

    entries = await server.bot.referee.history.log(server.campaign, limit=500)
    changes = [line for entry in entries for line in entry.lines if line.change]
    paid = Counter((line.text, line.gang, line.change.stat, line.change.after - line.change.before) for line in changes)
    assert {
        key: times for key, times in paid.items() if key[0] in ("Weeping Cistern", "The Flood", "Hard Lessons")
    } == {
        ("Weeping Cistern", 1, "Credits", 40): 2,
        ("Weeping Cistern", 1, "Scrap", 1): 2,
        ("The Flood", 1, "Credits", -20): 2,
        ("The Flood", 2, "Credits", -20): 2,
        ("Hard Lessons", 2, "Credits", 30): 2,
    }


async def test_a_refused_form_opens_again_with_what_was_typed(server):
    await server.open_campaign()
    thumb = Thumb(server.arbitrator)
    form = await server.arbitrator.slash("arbitrator invent", kind="territory")
    refused = await thumb.fill(form, name="Pump House", gets="2D credits")
    assert "“2D” is not a dice roll" in refused.text
    again = await refused.click("Fill it in")
    assert [box["value"] for box in again.boxes[:2]] == ["Pump House", "2D credits"]
