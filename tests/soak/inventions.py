"""An Arbitrator who invents at random, through the forms, and what must stay true of the result."""

from engine.autoplay.simulation import ARBITRATOR
from engine.model.catalogues import Titles
from engine.model.inventions import InventedEvent
from engine.model.questions import Field, as_picks
from engine.model.story import Audience
from engine.rules.kernel.answers import Answer
from engine.rules.running.inventions.checks import gang_tables
from engine.rules.running.inventions.menu import Invent
from engine.views.prompts import prompt

_KINDS = (
    "territory",
    "event",
    "event",
    "houserule",
    "houserule",
    "houserule",
    "resource",
    "resource",
    "item",
    "scenario",
)
_AMOUNTS = ("1", "-1", "D3", "-D3", "2D6x5", "-D3x10", "D6-3")
_PERSONAL = ("D3 XP", "skill: Fearsome", "injury", "recovery", "convalescence")


def _effect(scene, chance):
    figure = chance.choice(["credits", "credits", "reputation", "Heat", *scene.game.inventions.resources * 3])
    if chance.random() < 0.75:
        return f"{chance.choice(_AMOUNTS if figure == 'credits' else _AMOUNTS[:4])} {figure}"
    table = chance.choice([*gang_tables(scene.game).values(), "Nowhere"])
    items = ["Lasgun", *(ware.name for ware in scene.tables.wares.values())]
    personal = f"{chance.choice(['random', 'chosen', 'D3 chosen'])} fighter: {chance.choice(_PERSONAL)}"
    others = [f"item: {chance.choice(items)}", f"roll: {table}", "recruit: Juve", "gear: D6x10", "note: Wet powder"]
    return chance.choice([*others, personal, personal, "each fighter: 1 XP", "random fighter: dies"])


def _answer(scene, field, chance):
    if not isinstance(field, Field):
        choices = field.choices[:3] if field.label == "When it begins" and chance.random() < 0.8 else field.choices
        count = max(field.least, chance.random() < (0.7 if field.ticks else 0.3))
        return as_picks(option.key for option in chance.sample(choices, count))
    if field.label == "Name" or "title" in field.label:
        return f"{field.example} {chance.randrange(10_000)}"
    if field.label.endswith((" gets", " get")):
        return "\n".join(_effect(scene, chance) for _ in range(chance.randint(1, 3)))
    if field.example.isdigit():
        return str(chance.randint(1, 3))
    return field.example or chance.choice(["", "Mind the sump."])


def next_invention_move(scene, chance):
    """Puts a draft in play, or does anything else to an invention, or begins one."""
    ref, drafts = Invent().ref, scene.campaign.workshop.drafts.made
    if drafts or (scene.game.inventions.made and chance.random() < 0.25):
        listed = prompt(scene, ref, ["made"]).question.entry.choices
        entry = chance.choice([each for each in listed if not drafts or each.label == drafts[-1].name])
        path = ("made", entry.token)
        if drafts and chance.random() < 0.75:
            return ARBITRATOR, Answer(ref, (*path, chance.choice(["play"] * 9 + ["discard"])))
        if [option.key for option in entry.more().options] == ["back"]:
            return ARBITRATOR, Answer(ref, (*path, "back"))
        if (takers := entry.more().entry) and not drafts and chance.random() < 0.7:
            return ARBITRATOR, Answer(ref, (*path, chance.choice(takers.choices).token))
        if not drafts and chance.random() < 0.5:
            return ARBITRATOR, Answer(ref, (*path, "retire", "confirm"))
        path = (*path, chance.choice(["further", "further", "change"]))
    else:
        path = (chance.choice(_KINDS),)
    fields = prompt(scene, ref, path).question.entry.fields
    return ARBITRATOR, Answer(ref, path, tuple(_answer(scene, field, chance) for field in fields))


def check_invented_things(scene, outcome, resources):
    """`resources` holds what each gang had before the command, by gang and name."""
    game = scene.game
    names = {each.name for each in game.inventions.made}
    for line in outcome.lines:
        if line.change and line.change.stat in names:
            assert line.change.before == resources[line.gang, line.change.stat], f"unexplained resource before: {line}"
            resources[line.gang, line.change.stat] = line.change.after
    for gang in game.gangs.values():
        assert gang.resources == {name: n for (id, name), n in resources.items() if id == gang.id and n > 0}
        assert set(gang.titles) <= scene.tables.of(Titles).titles.keys()
    told = [each for each in outcome.announcements if each.audience is not Audience.ARBITRATORS]
    for event in scene.campaign.workshop.secrets.live(InventedEvent):
        if event.name not in names:
            assert f"{event.name}'" not in repr((outcome.lines, told)), "a secret event was told"
