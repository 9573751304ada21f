import pytest

from engine.model.actions import Action, ActionKind, Attack, Declaration
from engine.model.battle import Stage
from engine.model.sector_snapshot import sector
from tests.bot.pictures.campaigns import mapped, takeover


def test_a_secret_declaration_changes_nothing_even_for_its_author():
    club = mapped(3)
    before = sector(club.scene().game)
    club.a.secrets.declaration = Declaration(ActionKind.TAKEOVER, territory=5)
    club.a.secrets.wishes = [5]
    club.a.credits += 50
    assert {sector(club.scene().game), sector(club.scene(club.a).game)} == {before}


def test_a_snapshot_keeps_the_holder_it_saw():
    club = mapped(2)
    before = sector(club.scene().game)
    club.game.territories[3].holder = 0
    assert [site.id for site in sector(club.scene().game).held_by(0)] == [3]
    assert before.held_by(0) == []


def test_revealed_takeovers_and_skirmishes_are_attacks():
    club = mapped(3)
    club.game.actions = [
        Action(1, Declaration(ActionKind.TAKEOVER, territory=5)),
        Action(2, Declaration(ActionKind.SKIRMISH, opponent=3)),
        Action(3, Declaration(ActionKind.DEVELOP, downtime="explore")),
    ]
    assert sector(club.scene().game).attacks == (Attack(1, 2, 5), Attack(2, 3))
    del club.game.gangs[3]
    assert sector(club.scene().game).attacks == (Attack(1, 2, 5),)


@pytest.mark.parametrize("stage", Stage)
def test_a_battle_is_one_attack_until_it_is_over(stage):
    club = mapped(3)
    battle = club.game.battles[1] = takeover(club, 1, club.game.territories[5], won=False)
    battle.stage = stage
    club.game.actions = [Action(1, Declaration(ActionKind.TAKEOVER, territory=5), battle=1)]
    over = stage in (Stage.FINISHED, Stage.VOID)
    assert sector(club.scene().game).attacks == (() if over else (Attack(1, 2, 5),))
