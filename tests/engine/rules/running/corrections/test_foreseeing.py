from engine.model.battle import Casualty, Result
from engine.rules.necromunda.battle.stages import void
from tests.cycle import open_battle
from tests.engine.rules.running.corrections.test_corrections import confirm, preview, reopen


def void_battle_given_casualties():
    club = open_battle()
    club.do(lambda turn: void(turn, turn.game.battles[1]))
    reopen(club)
    draft = club.game.corrections[1].draft
    draft.result = Result((0,))
    for side in draft.sides:
        side.report.casualties = [Casualty(fighter) for fighter in range(1, 6)]
    return club


def test_a_preview_shows_no_die_that_is_yet_to_be_rolled():
    club, previews = void_battle_given_casualties(), set()
    for key in (b"one", b"another", b"a third"):
        club.campaign.dice_key = key
        previews.add(preview(club))
    [shown] = previews
    assert "eputation" in shown
    assert "rolled when you confirm" in shown and " of Ashes" not in shown


def test_the_dice_are_the_campaigns_own_once_it_is_confirmed():
    faces = []
    for key in (b"one", b"another"):
        club = void_battle_given_casualties()
        club.campaign.dice_key = key
        confirm(club)
        faces.append(club.game.battles[1].faces)
    assert faces[0] != faces[1]
