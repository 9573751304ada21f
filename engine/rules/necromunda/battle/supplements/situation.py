"""The present round in a few lines, for the tracker and the battle card alike."""

from engine.model.battle import Battle
from engine.model.names import listed
from engine.model.story import Line, Lines
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.supplements.gate import gate_status
from engine.rules.necromunda.battle.supplements.horror_card import horror_status
from engine.rules.necromunda.battle.supplements.underhells_briefing import underhells_status

_MOST_RECENT = 6  # marks from earlier taps, each shown whole; the last tap's are all shown


def round_in_words(battle: Battle) -> str:
    if battle.tracker.has(Deed.ENDED):
        return f"Over after round {battle.tracker.round}"
    return f"Round {battle.tracker.round}" if battle.tracker.round else "Before the first round"


def standing(scene: Scene, battle: Battle) -> Lines:
    tracker = battle.tracker
    lines = gate_status(scene, battle, battle.gateway) if battle.gateway else []
    if battle.underhells:
        lines += underhells_status(battle, battle.underhells)
    if markers := sorted(mark.number for mark in tracker.of(Deed.TRAP)):
        lines.append(Line(listed(map(str, markers)), lead="Trap markers gone:"))
    if peeked := [marker for marker in tracker.peeked if marker not in markers]:
        lines.append(Line(listed(map(str, peeked)), lead="Looked at, then taken back:"))
    return [*lines, *horror_status(battle)]


def lately(battle: Battle) -> list[Line]:
    """What has happened since the last round ended, that End phase included."""
    marks = battle.tracker.marks
    turned = max((mark.tap for mark in battle.tracker.of(Deed.ROUND, Deed.ENDED)), default=0)
    opening = [line for mark in marks if mark.tap == turned for line in mark.lines]
    later = [mark for mark in marks if mark.tap > turned]
    before_last = [mark for mark in later if mark.tap != later[-1].tap and mark.lines]
    earlier = [line for mark in before_last[-_MOST_RECENT:] for line in mark.lines]
    latest = [line for mark in later if mark.tap == later[-1].tap for line in mark.lines]
    taken_back = [Line(battle.tracker.taken_back, lead="Taken back:")] if battle.tracker.taken_back else []
    return [*opening, *earlier, *latest, *taken_back]
