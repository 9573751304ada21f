"""Two properties, to check at any moment of a campaign. Each takes a `Journalled` over a `Simulation`, and a `Random`.

Both leave the campaign fit to play on, with the same people in the same seats.
"""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.autoplay.player import random_answer
from engine.model.actions import ActionKind, Declaration
from engine.model.campaign import Actor
from engine.model.copying import copied
from engine.model.crew import Crew
from engine.model.game import Phase
from engine.model.gang import Secrets
from engine.model.pace import DAY
from engine.model.questions import Form, PickOne, PickSome
from engine.model.refusal import Refusal
from engine.rules.kernel.play import play
from engine.rules.kernel.privacy import is_private, parties
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, rules_by_name
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.trade.goods import Goods
from engine.rules.necromunda.trade.offers import ConsiderOffer
from engine.rules.running.corrections.reopening import CorrectBattle, ReopenBattle
from engine.rules.running.membership.arbitrators import Appoint, Dismiss
from engine.rules.running.membership.seats import HandOver, unseat
from engine.rules.running.pace.absence import send_away
from engine.rules.underhive.cards import declaration
from engine.views.board import board
from engine.views.gang_sheet import gang_sheet
from engine.views.prompts import prompt
from tests.club import Do, text_of

DEPUTY = Actor(2_000, "The deputy")  # an Arbitrator with no gang, who can therefore take any seat

_OVERRIDES = ["Advance", "Advance", "BattleOverride", "GangOverride", "FighterOverride", "TerritoryOverride"]
_BY_PROXY = ["Declare", "WishList", "StandingOrdersMenu-", "Offers-", "GangMatters-"]
_OF_A_BATTLE = ("BattleMenu", "HorrorMenu", "RoundTracker")
_DEEPEST_WALK = 4
_PLAYERS_MARK, _DEPUTYS_MARK = -1, -2  # no real secret holds these, so they show whose a secret is


async def check_undo_leaves_nothing(kept, chance):
    """Whatever an Arbitrator does, an undo puts the game back, secrets and all, save for what it says was seen."""
    if not (gangs := _players_gangs(kept.table.campaign)):
        return
    point, before = await _new_entry(kept), copied(kept.table.campaign)
    kept.table.play(kept.arbitrator, Appoint(DEPUTY.user, DEPUTY.name))
    for _ in range(chance.randint(1, 5)):
        with suppress(Refusal):
            _meddle(kept.table, chance.choice(gangs), chance)
    _hand_back(kept, before.seats)
    said = text_of((await kept.undo(point)).announcements[0].card)
    kept.table.play(kept.arbitrator, Dismiss(DEPUTY.user, DEPUTY.name))
    after = kept.table.campaign
    assert after.seats == before.seats
    found, expected = _comparable(after.game, said), _comparable(before.game, said)
    assert found == expected, [name for name in found if found[name] != expected[name]]


async def check_arbitrator_sees_no_secret(kept, chance):
    """Not by looking, previewing or acting for a gang, nor by any run of seat changes and undos."""
    if not (gangs := _players_gangs(kept.table.campaign)):
        return
    _compare_with_a_twin(copied(kept.table.campaign), kept.table.now, chance)
    await _shuffle_seats(kept, chance.choice(gangs), chance)


def _players_gangs(campaign):
    if campaign.game.phase is Phase.ENDED:
        return []
    seated = (id for id in campaign.game.gangs if id in campaign.seats)
    return [id for id in seated if campaign.seats[id] not in campaign.arbitrators]


async def _new_entry(kept):
    kept.table.play(kept.arbitrator, Do(lambda turn: turn.tell(None, "A point to go back to.")))
    return await kept.sync()


def _hand_over(table, gang, user):
    if table.campaign.seats.get(gang) != user:
        table.play(DEPUTY, HandOver(table.campaign.game.gangs[gang].name, user, f"Player {user}"))


def _free_seat(table, gang):
    table.play(DEPUTY, Do(lambda turn: unseat(turn, turn.game.gangs[gang])))


def _hand_back(kept, seats):
    """Directly, since the gang may have been removed or the campaign ended."""
    kept.table.play(kept.arbitrator, _EvenAfterTheEnd(lambda turn: setattr(turn.campaign, "seats", dict(seats))))


class _EvenAfterTheEnd(Do, frozen=True):
    after_the_end = True


def _meddle(table, gang, chance):
    game, proxy = table.campaign.game, replace(DEPUTY, for_gang=gang)
    if gang not in game.gangs:
        return

    def answer(actor, refs):
        if refs and (command := random_answer(Scene(table.campaign, actor, table.now), chance.choice(refs), chance)):
            table.play(actor, command)

    def borrow_the_seat():
        player = table.campaign.seats.get(gang)
        _hand_over(table, gang, DEPUTY.user)
        with suppress(Refusal):
            answer(DEPUTY, _BY_PROXY)
        if player and gang in table.campaign.game.gangs:
            _hand_over(table, gang, player)

    public = [id for id, each in game.flow.decisions.items() if each.pending.gang == gang and not is_private(each)]
    acts = [
        partial(answer, proxy, _BY_PROXY),
        partial(answer, proxy, public),
        partial(answer, proxy, [f"RoundTracker-{id}" for id in game.gangs[gang].secrets.traps] or public),
        partial(answer, DEPUTY, [f"{menu}-" for menu in _OVERRIDES]),
        partial(table.play, DEPUTY, Do(lambda turn: send_away(turn, turn.game.gangs[gang], turn.now + DAY))),
        borrow_the_seat,
    ]
    chance.choice(acts)()


def _comparable(game, said):
    """Field by field, without ids of decisions, and without the kinds of secret that the undo said were seen."""
    game, asked_again = copied(game), []
    game.dice_salt = ""
    for gang in game.gangs.values():
        if "past a reveal" in said:
            gang.secrets.declaration = gang.secrets.standing = None
            gang.used, gang.news = [], []
            asked_again.append("Declare")
        if "Wish lists are cleared" in said:
            gang.secrets.wishes, gang.drafts_itself = [], False
            asked_again.append("WishList")
        if "Crews are picked or drawn anew" in said:
            gang.secrets.crews = {}
        if "Real traps fall anew" in said:
            gang.secrets.traps, gang.news, game.dice_thrown = dict.fromkeys(gang.secrets.traps), [], {}
    for battle in game.battles.values():
        battle.surprise = None  # an Arbitrator's own secret move, which no entry records
    fields = {name: getattr(game, name) for name in game.__struct_fields__}
    fields["flow"] = {name: lane for name, lane in game.flow.lanes.items() if lane.steps or lane.story}
    asked = (each for each in game.flow.decisions.values() if each.pending.kind not in asked_again)
    return fields | {"decisions": sorted(repr((each.pending, each.lane, each.quiet)) for each in asked)}


def _compare_with_a_twin(campaign, now, chance):
    """The twin has other secrets and other dice to come. An Arbitrator must not be able to tell the two apart."""
    gangs = _players_gangs(campaign)
    campaign.arbitrators.append(DEPUTY.user)
    _begin_a_correction(campaign, now, chance)
    twin = copied(campaign)
    twin.dice_key = chance.randbytes(32)
    _change_secrets(twin, gangs, now)
    actors = [DEPUTY, *(replace(DEPUTY, for_gang=gang) for gang in chance.sample(gangs, min(2, len(gangs))))]
    menus = {
        name: kind for name, kind in rules_by_name().items() if issubclass(kind, Menu) and kind.ask is not Menu.ask
    }
    decisions = campaign.game.flow.decisions | twin.game.flow.decisions
    for actor in actors:
        scenes = [Scene(each, actor, now) for each in (campaign, twin)]
        cards = [board, declaration, lambda scene: gang_sheet(scene, scene.acting_gang())]
        for view in cards:
            assert _seen(view, scenes[0]) == _seen(view, scenes[1]), view
        refs = ["", *(id for id, each in decisions.items() if each.pending.gang == actor.for_gang)]
        refs += (f"{name}-" for name, kind in menus.items() if (kind.access is Access.PLAYER) == bool(actor.for_gang))
        refs += (f"{menu}-{id}" for menu in _OF_A_BATTLE for id in campaign.game.battles)
        for ref in refs:
            _walk_both(scenes, ref, chance)
    for decision in looking(Scene(campaign, DEPUTY, now)).open_decisions(CorrectBattle):
        _walk_both([Scene(each, DEPUTY, now) for each in (campaign, twin)], decision.id, chance, ["preview"])


def _begin_a_correction(campaign, now, chance):
    """Its preview settles a report, which is where a view comes closest to rolling dice."""
    if finished := [battle for battle in campaign.game.battles.values() if battle.over]:
        battle = chance.choice(finished)
        with suppress(Refusal):
            play(campaign, DEPUTY, ReopenBattle(battle), now)
            for side in campaign.game.corrections[battle.id].draft.sides:
                fighters = campaign.game.gangs[side.gang].fighters if side.gang in campaign.game.gangs else ()
                side.report.seriously_injured = list(fighters)[:3]


def _change_secrets(twin, gangs, now):
    game, turn = twin.game, looking(Scene(twin, Actor(twin.seats[gangs[0]], "A player"), now))
    for id, decision in list(game.flow.decisions.items()):
        if is_private(decision) and set(parties(decision)) <= set(gangs):
            del game.flow.decisions[id]
    for gang in (game.gangs[id] for id in gangs):
        other, was = Declaration(ActionKind.SKIRMISH, opponent=gangs[0]), gang.secrets
        gang.secrets = Secrets(
            declaration=was.declaration and other,
            standing=None if was.standing else other,
            wishes=[] if was.wishes else list(game.territories),
            tactics=["Another card"],
            traps={battle: [13 - marker for marker in real] for battle, real in was.traps.items()},
            hands={battle: ["Another card"] for battle in game.battles},
            crews={battle: Crew(list(gang.fighters)[:1]) for battle in was.crews},
        )
        turn.tell(gang, "A secret line.", secret=True)
        if gang.id != gangs[0]:
            turn.open(gang, ConsiderOffer(gangs[0], Goods(1), Goods()))


def _seen(view, scene):
    try:
        return view(scene)
    except Refusal as refusal:
        return str(refusal)


def _screen(ref, path, scene):
    shown = prompt(scene, ref, path)
    question, entry = shown.question, shown.question.entry
    options = [*question.options, *(entry.choices if isinstance(entry, PickOne | PickSome) else ())]
    return {
        "words": (question.title, question.lines, question.default and question.default.says),
        "card": question.card and question.card(),
        "options": [(each.key, each.label, each.detail, each.barred) for each in options],
        "fields": entry.fields if isinstance(entry, Form) else [],
        "around": (shown.news, shown.others),
        "further": [each.token for each in question.every_option() if each.more and not each.barred],
    }


def _walk_both(scenes, ref, chance, start=()):
    path = list(start)
    while len(path) <= _DEEPEST_WALK:
        one, other = (_seen(partial(_screen, ref, path), scene) for scene in scenes)
        assert one == other, (ref, path, scenes[0].actor, one, other)
        if isinstance(one, str) or not one["further"]:
            return
        path.append(chance.choice(one["further"]))


async def _shuffle_seats(kept, id, chance):
    table = kept.table
    player, start = table.campaign.seats[id], await _new_entry(kept)
    original = copied(table.campaign.game.gangs[id].secrets)
    table.play(kept.arbitrator, Appoint(DEPUTY.user, DEPUTY.name))
    _mark_secrets(table, id, _PLAYERS_MARK)
    first = await _new_entry(kept)
    for _ in range(8):
        step, last = chance.choice(["take", "take", "free", "return", "undo", "undo"]), await kept.sync()
        if step == "undo" and last > first:
            await kept.undo(chance.randrange(first, last))
        elif step == "free" and id in table.campaign.seats:
            _free_seat(table, id)
        elif step in ("take", "return"):
            _hand_over(table, id, DEPUTY.user if step == "take" else player)
        holder, marks = table.campaign.seats.get(id), _marks(table.campaign.game, id)
        if holder == DEPUTY.user:
            assert _PLAYERS_MARK not in marks, f"After '{step}', the Arbitrator sees the player's secrets"
            if chance.random() < 0.5:  # not always, since these would cover the player's marks
                _mark_secrets(table, id, _DEPUTYS_MARK)
                await _new_entry(kept)
        elif holder == player:
            assert _DEPUTYS_MARK not in marks, f"After '{step}', a secret that the Arbitrator saw is in force"
    _hand_over(table, id, player)
    await kept.undo(start)

    def unmark(turn):
        secrets = turn.game.gangs[id].secrets
        secrets.tactics, secrets.wishes, secrets.hands = original.tactics, original.wishes, original.hands

    table.play(table.player_of(id), Do(unmark))
    table.play(kept.arbitrator, Dismiss(DEPUTY.user, DEPUTY.name))


def _mark_secrets(table, id, mark):
    def in_secret(turn):
        secrets = turn.game.gangs[id].secrets
        secrets.tactics = [str(mark)]
        secrets.wishes = [*secrets.wishes, mark] if turn.game.phase is Phase.DRAFT else []
        secrets.traps = {battle: [*real, mark] for battle, real in secrets.traps.items()}
        battles = (battle for battle in turn.game.battles.values() if id in battle.gangs and not battle.over)
        secrets.hands = {battle.id: [str(mark)] for battle in battles}

    table.play(table.player_of(id), Do(in_secret))


def _marks(game, id):
    secrets = game.gangs[id].secrets
    held = [secrets.tactics, secrets.wishes, *secrets.traps.values(), *secrets.hands.values()]
    return {mark for mark in (_PLAYERS_MARK, _DEPUTYS_MARK) for each in held if mark in each or str(mark) in each}
