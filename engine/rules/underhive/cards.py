"""The Underhive's parts of the board and a gang's sheet, and /declare show."""

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.odds import percent
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.rules.kernel.ruleset import require_own
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.running_order import running_order
from engine.rules.necromunda.battle.waiting import gangs_involved
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.influences import event_in_force
from engine.rules.underhive.actions.declaration import Declare, in_words
from engine.rules.underhive.actions.order import ClubNight, in_club_night_order
from engine.rules.underhive.heat import REPUTATION_PER_HEAT, SAFE_HEAT
from engine.rules.underhive.raid import raid_chance
from engine.rules.underhive.setup.moving_in import is_moving_in
from engine.rules.underhive.titles import title_gaps


def board_part(scene: Scene, awaited: list[int]) -> Card:
    game = scene.game
    card = Card(Kind.BOARD, "Moving in" if is_moving_in(scene) else game.phase)
    if event := event_in_force(scene):
        card.lines.append(Line(event.text, lead=f"{event.name}:"))
    card.add("Draft order" if game.phase is Phase.DRAFT else "Initiative", _order(scene, awaited))
    if game.phase is Phase.ACTIONS and len(game.actions) > 1 and not in_club_night_order(scene):
        card.links.append(Link("Club-night order", ClubNight().ref))
    return card


def sheet_part(scene: Scene, gang: Gang) -> Card:
    game, card = scene.game, Card(Kind.GANG, gang.name, [Line(str(gang.heat), lead="Heat")])
    if gang.heat_due:
        card.lines.append(Line(", ".join(f"+{due.amount} {due.why}" for due in gang.heat_due), lead="Heat due"))
    if game.cycle and game.phase is not Phase.ENDED and gang.plays_from <= game.cycle:
        card.add("Raids", _raid_forecast(scene, gang, reputation_of(scene, gang)))
        card.add("If titles were awarded now", [*title_gaps(scene, gang)])
    card.add("People", [", ".join(person.name for person in gang.people)])
    return card


def _order(scene: Scene, waiting: list[int]) -> Lines:
    game = scene.game
    acting = {action.gang for action in game.actions}
    acting.update(*(gangs_involved(scene, battle) for battle in running_order(scene).ranked(scene)))
    lines: Lines = []
    for place, id in enumerate((id for id in game.order if id in game.gangs), 1):
        gang = game.gangs[id]
        if game.phase is Phase.DECLARATIONS:
            mark = "✅ declared" if gang.secrets.declaration else "⏳"
        elif game.phase is Phase.DRAFT:
            mark = "⏳" if id in waiting else ""
        else:
            busy = id in acting or f"gang {id}" in game.flow.lanes
            mark = "⏳" if id in waiting else "" if busy else "✅"
        lines.append(Line(mark, lead=f"{place}. {gang.name}", user=scene.campaign.seats.get(id, 0)))
    return lines


def declaration(scene: Scene) -> Card:
    """/declare show."""
    require_own(scene.game, Declare)
    gang = scene.acting_gang()
    if not gang.secrets.declaration:
        said = "Nothing yet." if scene.game.phase is Phase.DECLARATIONS else "Declarations are not open just now."
    elif scene.sees_secrets_of(gang):
        said = in_words(scene, gang.secrets.declaration)
    else:
        said = "It has declared. Only its own player can see what."
    return Card(Kind.PROMPT, f"{gang.name}: declaration", [Line(said)], links=[Link("My move")])


def _raid_forecast(scene: Scene, gang: Gang, reputation: int) -> Lines:
    excess = gang.heat - SAFE_HEAT
    if excess > 0:
        now = f"a raid, unless the gang loses {excess} Heat."
    else:
        now = f"safe, unless the gang gains {1 - excess} Heat."
    lines: Lines = [
        Line(now, lead="This cycle:"),
        Line(f"{percent(raid_chance(scene, gang))} as things stand.", lead="Next cycle:"),
    ]
    if (for_reputation := reputation // REPUTATION_PER_HEAT) > SAFE_HEAT:
        text = f"reputation alone brings {for_reputation} Heat, and so a raid, every cycle. Only Lying Low can help."
        lines.append(Line(text, lead="Warning:"))
    return lines
