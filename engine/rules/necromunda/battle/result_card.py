"""A settled battle in a few lines: who won, what changed hands, and each gang's gains and casualties."""

from itertools import pairwise

from msgspec.structs import replace

from engine.model.battle import Battle, BattleKind, Side, Stage
from engine.model.brief import experience, gains_in_words, happenings, totals
from engine.model.names import listed
from engine.model.story import Card, Line, Lines, as_lines
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.details.common import Story
from engine.rules.necromunda.battle.sides import won
from engine.rules.necromunda.gangs.flavour import flavour


def has_result_card(battle: Battle) -> bool:
    return battle.stage in (Stage.SETTLING, Stage.FINISHED) and bool(battle.gangs)


def result_card(scene: Scene, battle: Battle, ledger: Card) -> Card:
    scenario = f"Scenario: {battle.scenario}." if battle.scenario not in ("", battle.kind) else ""
    lines: Lines = [Line(_stake(battle), lead=_verdict(battle)), Line(f"{scenario} {_colour(scene, battle)}".strip())]
    card = Card(ledger.kind, ledger.title, [line for line in as_lines(lines) if line.in_words], details=ledger)
    for side in battle.sides:
        card.add(side.name, _fortunes(battle, side))
    card.add("Afterwards", [*happenings(line for line in battle.aftermath if not line.gang)])
    return card


def story_of(side: Side) -> Line | str:
    return Line(f"“{side.report.story}”", lead=f"{Story.label}:") if side.report.story else ""


def _names(battle: Battle, *, winning: bool) -> list[str]:
    return [side.name for side in battle.sides if won(battle, side) == winning]


def _verdict(battle: Battle) -> str:
    winners, losers = _names(battle, winning=True), _names(battle, winning=False)
    if not winners:
        return "A draw."
    forfeit = ", by forfeit" if battle.result and battle.result.forfeit else ""
    return f"{listed(winners)} {f'beat {listed(losers)}' if losers else 'won'}{forfeit}."


def _stake(battle: Battle) -> str:
    if battle.kind is not BattleKind.TAKEOVER or not battle.stake:
        return ""
    if battle.taken_from:
        return f"{battle.stake} falls to {battle.sides[0].name}."
    return f"{battle.stake} does not change hands."


def _colour(scene: Scene, battle: Battle) -> str:
    """The players' own story is better than ours. It rests on the battle alone, so a later edit does not change it."""
    told = any(side.report.story for side in battle.sides)
    if told or battle.gateway or battle.underhells or (battle.result and battle.result.forfeit):
        return ""
    winners, losers = _names(battle, winning=True), _names(battle, winning=False)
    place = _place(battle)
    if winners and losers:
        return flavour(scene, "victory", battle.id, winner=listed(winners), loser=listed(losers), place=place).text
    return flavour(scene, "draw", battle.id, gangs=listed(losers), place=place).text if losers else ""


def _place(battle: Battle) -> str:
    """What was fought over, or else somewhere that the Defender held at the time."""
    if battle.kind is BattleKind.TAKEOVER and battle.stake:
        return battle.stake
    footing = battle.circumstances.gangs.get(battle.sides[-1].gang) if battle.circumstances else None
    held = footing.territories if footing else []
    return held[battle.id % len(held)].name if held else "the sump"


def _fortunes(battle: Battle, side: Side) -> Lines:
    own = [line for line in battle.aftermath if side.gang and line.gang == side.gang]
    # A table's row is told as its name and then its description, and here the name is enough.
    named = [replace(line, text="") if line.roll and ": " in line.lead else line for line in own]
    told = [line for line in happenings(named) if not (battle.taken_from and battle.stake in line.in_words)]
    return [gains_in_words(totals(own)), *_sentences([*told, *experience(own)]), story_of(side)]


def _sentences(lines: list[Line]) -> list[Line]:
    """Nothing in bold, so that the gangs' names stand out. What an injury does follows it in the same line."""
    sentences: list[Line] = []
    for earlier, line in pairwise([Line(""), *lines]):
        if line.lead and not line.change and earlier.lead.startswith(f"{line.lead}: ") and line.text[:1].islower():
            sentences[-1] = Line(f"{sentences[-1].text.removesuffix('.')}; {line.text.removeprefix('is ')}")
        else:
            stop = "." if line.lead and not line.text and line.lead[-1].isalnum() else ""
            sentences.append(Line(line.in_words + stop, change=line.change))
    return sentences
