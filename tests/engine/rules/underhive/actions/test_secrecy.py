"""Two campaigns that differ only in one gang's secret declaration look the same to everyone else."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.campaign import Actor
from engine.model.questions import PickOne
from engine.model.refusal import Refusal
from engine.rules.running.overrides.adjust import Adjust
from engine.rules.underhive.cards import declaration
from engine.views.board import board, status
from engine.views.gang_sheet import gang_sheet
from engine.views.prompts import prompt
from engine.views.standings import standings
from tests.club import ARBITRATOR
from tests.cycle import begin_cycle, club_with_land, declare

DEVELOPS = [
    ("Develop", action) for action in ("Clock In", "Network", "Explore", "Fortify", "Appeal", "Lie Low", "Recover")
]
SECRETS = [
    *DEVELOPS,
    ("Takeover", "Old Ruins 2"),
    ("Takeover", "Old Ruins 3"),
    ("Skirmish", "Blades"),
    ("Skirmish", "Dregs"),
]
OTHERS = [
    ARBITRATOR,
    Actor(99, "Arbitrator", for_gang=1),
    Actor(2, "Blades"),
    Actor(3, "Cinders"),
    Actor(77, "Onlooker"),
]
MOVES = {
    "b declares": lambda club: declare(club, club.b, "Skirmish", "Ashes"),
    "c declares": lambda club: declare(club, club.c, "Takeover", "Old Ruins"),
    "c errs": lambda club: declare(club, club.c, "Takeover", "Ashes HQ"),
    "b answers for a": lambda club: club.answer(Actor(2, "Blades"), "Develop", "Recover", ref="1.1"),
    "adjust a": lambda club: club.play(Adjust("Ashes", "heat", 3, "why not")),
    "b votes": lambda club: club.answer(club.b, "Yes, always", ref="EventVote-"),
    "advance a": lambda club: club.question(ARBITRATOR, ref="Advance-1"),
}


def whole(question):
    """All that a question and those behind it can show."""
    choices = question.entry.choices if isinstance(question.entry, PickOne) else []
    options = [
        (
            each.token,
            each.label,
            each.detail,
            each.barred,
            each.tone,
            each.more and not each.barred and whole(each.more()),
        )
        for each in (*question.options, *choices)
    ]
    return question.title, question.lines, options, question.card and question.card()


def attempt(act, *arguments):
    try:
        return act(*arguments)
    except Refusal as refusal:
        return str(refusal)


def seen_by(scene):
    def next_move(ref):
        shown = prompt(scene, ref)
        return shown.ref, shown.news, shown.others, whole(shown.question)

    cards = [attempt(view, scene) for view in (board, status, standings, declaration)]
    prompts = [attempt(next_move, ref) for ref in ("", "1.1", "Advance-", "GangMatters-")]
    return cards, prompts, gang_sheet(scene, scene.game.gangs[1])


def transcript(secrets, moves):
    club = club_with_land(4)
    club.campaign.dice_key = b"the same key"
    begin_cycle(club)
    for secret in secrets:
        declare(club, club.a, *secret)
    seen = []
    for move in moves:
        result = attempt(MOVES[move], club)
        seen += [whole(result) if hasattr(result, "title") and not isinstance(result, str) else result]
        seen += [seen_by(club.scene(viewer)) for viewer in OTHERS]
    history = club.history
    public = [line for line in history.lines if not line.secret], history.announcements, history.rolls, history.records
    return seen, msgspec.json.encode(public)


changes_of_mind = st.lists(st.sampled_from(SECRETS), min_size=1, max_size=3)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(changes_of_mind, changes_of_mind, st.lists(st.sampled_from(list(MOVES)), min_size=1, max_size=4))
def test_nobody_else_can_tell_what_was_declared_or_how_often_it_changed(one, other, moves):
    assert transcript(one, moves) == transcript(other, moves)


def test_its_own_player_can_tell():
    def own_view(secret):
        club = club_with_land(4)
        begin_cycle(club)
        declare(club, club.a, *secret)
        return seen_by(club.scene(club.a))

    assert own_view(SECRETS[0]) != own_view(SECRETS[-1])


def test_a_secret_line_pushes_no_public_one_out_of_a_gangs_news():
    club = club_with_land()
    club.do(lambda turn: [turn.tell(club.a, str(number)) for number in range(100)])
    before = list(club.a.news)
    club.do(lambda turn: [turn.tell(club.a, "Hush.", secret=True) for _ in range(100)])
    assert [line for line in club.a.news if not line.secret] == before and len(club.a.news) == 2 * len(before) < 200
