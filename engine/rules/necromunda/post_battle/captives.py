"""Manage Captives: what a gang may do with those it holds, once their own gang has had its chance of a rescue."""

from functools import partial
from math import ceil
from typing import NamedTuple

from engine.model.bends import Bend
from engine.model.dice import outcomes
from engine.model.fighter import Captivity, Fighter, Proceeds
from engine.model.gang import Alignment, Gang
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone, confirm, nothing
from engine.model.tables import Influence
from engine.model.territory import Territory
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.disguise import deals_as, disguise_options, is_outlaw
from engine.rules.necromunda.gangs.fighters import gear_left_by, remove_fighter
from engine.rules.necromunda.gangs.holdings import boon_for, held_by, type_of
from engine.rules.necromunda.gangs.influences import bend_value, bender
from engine.rules.necromunda.post_battle.actions import lacks_an_action, use_an_action

FATES_LANE = "captives"


class Captive(NamedTuple):
    owner: Gang
    fighter: Fighter
    captivity: Captivity


def captives_of(scene: Scene, captor: Gang) -> list[Captive]:
    return [
        Captive(owner, fighter, fighter.captivity)
        for owner in scene.game.gangs.values()
        for fighter in owner.fighters.values()
        if fighter.captivity and fighter.captivity.captor == captor.id and not fighter.captivity.fate
    ]


def _mines(scene: Scene, gang: Gang) -> list[Territory]:
    return [territory for territory in held_by(scene, gang) if boon_for(scene, territory, gang).earning == "mine"]


def is_at_work(scene: Scene, captor: Gang, captive: Captive) -> bool:
    """Whether a captive is working a mine. They are not if the mine has been swapped for another territory."""
    return any(mine.id == captive.captivity.mine for mine in _mines(scene, captor))


def set_free(turn: Turn, captor: Gang, captive: Captive) -> None:
    captive.fighter.captivity = None
    turn.tell(captive.owner, f"is set free by {captor.name}.", lead=captive.fighter.name, headline=True)


def _proxy(scene: Scene, gang: Gang) -> Influence | None:
    """Who sells for a gang that only its alignment keeps from the Guilders."""
    needed = _cannot_sell(scene, gang) and type_of(scene, gang).sells_captives
    return bender(scene, gang, Bend.PROXY_FAILS_ON) if needed else None


def _turned_down(captive: Captive) -> str:
    return f"no sale of {captive.owner.id} {captive.fighter.id}"


def _cannot_sell_this(scene: Scene, gang: Gang, captive: Captive) -> str:
    if not _proxy(scene, gang):
        return _cannot_sell(scene, gang)
    return "The Guilders have turned this sale down. Try next cycle." if _turned_down(captive) in gang.used else ""


def _cannot_sell(scene: Scene, gang: Gang) -> str:
    if scene.game.settings.anyone_sells_captives or bender(scene, gang, Bend.ANYONE_SELLS_CAPTIVES):
        return ""
    if not type_of(scene, gang).sells_captives:
        return "The Guilders will not deal with your kind of gang."
    return "" if deals_as(scene, gang, Alignment.LAW_ABIDING) else "The Guilders buy only from Law-Abiding gangs."


def half_cost(fighter: Fighter) -> int:
    """Rounded up to 5."""
    return ceil(fighter.cost / 10) * 5


def _sale_price(scene: Scene, gang: Gang, captive: Captive, bonus: int) -> int:
    cost = captive.fighter.cost
    in_full = type_of(scene, gang).sells_at_full_value or type_of(scene, captive.owner).fetches_full_value
    usual = (cost if in_full else half_cost(captive.fighter)) + bonus
    return ceil(usual * bend_value(scene, gang, Bend.CAPTIVE_PRICE_PERCENT, 100) / 100)


def _seal_fate(turn: Turn, captive: Captive, fate: str, proceeds: Proceeds | None = None) -> None:
    """Record the captor's choice. The captive's own roster changes later, in `LandFates`."""
    captive.captivity.fate, captive.fighter.proceeds = fate, proceeds
    captive.captivity.rescue_from = turn.game.cycle + 1
    with turn.in_lane(FATES_LANE) as lane:
        lane.detached = not ruleset_of(turn.game).is_wrapping_up(turn)  # nobody waits for a gang that has gone ahead
        turn.then(LandFates())


class LandFates(Step, frozen=True):
    """Captives leave or come home when the campaign says, so that the order of clicks need change nothing."""

    def ready(self, turn: Turn) -> bool:
        return not ruleset_of(turn.game).fates_wait(turn)

    def run(self, turn: Turn) -> None:
        for owner in turn.game.gangs.values():
            for fighter in list(owner.fighters.values()):
                held = fighter.captivity
                if held and held.released:
                    fighter.captivity = None
                    turn.tell(owner, f"{held.fate}.", lead=fighter.name, headline=True)
                elif held and held.fate:
                    remove_fighter(turn, owner, fighter, held.fate)
                fighter.proceeds = None  # also for one whom an Arbitrator has freed meanwhile


def _release(turn: Turn, gang: Gang, captive: Captive) -> None:
    captive.captivity.released = True
    _seal_fate(turn, captive, f"is set free by {gang.name}")
    turn.tell(gang, f"goes back to {captive.owner.name} {ruleset_of(turn.game).fates_fall}.", lead=captive.fighter.name)


def _sell(turn: Turn, gang: Gang, captive: Captive) -> None:
    if proxy := _proxy(turn, gang):
        roll = turn.roll(gang, "D6", "proxy")
        fails = roll.total >= proxy.bends[Bend.PROXY_FAILS_ON]
        turn.tell(gang, f"is {'turned away' if fails else 'let in'} by the Guilders.", roll, lead=proxy.name)
        if fails:
            gang.used.append(_turned_down(captive))
            return
    bonus = turn.roll(gang, type_of(turn, captive.owner).captive_bonus, "captive bonus")
    price = _sale_price(turn, gang, captive, bonus.total)
    books.add_credits(turn, gang, price, f"Sold {captive.fighter.name} to the Guilders", bonus)
    _seal_fate(turn, captive, f"is sold to the Guilders by {gang.name}", Proceeds(gang.id, price))


def _claim_bounty(turn: Turn, gang: Gang, captive: Captive) -> None:
    bounty = captive.fighter.cost
    books.add_credits(turn, gang, bounty, f"The bounty on {captive.fighter.name}")
    _seal_fate(turn, captive, f"is turned in for a bounty by {gang.name}", Proceeds(gang.id, bounty))


def _dispose(turn: Turn, gang: Gang, captive: Captive) -> None:
    fighter = captive.fighter
    gear = gear_left_by(turn, captive.owner, fighter)
    proceeds = Proceeds(gang.id, gear=gear) if gear else None
    _seal_fate(turn, captive, f"is disposed of by {gang.name}", proceeds)
    for item in gear:
        books.stash(gang, item)
    if gear:
        turn.tell(gang, f"To the stash, from {fighter.name}: {', '.join(item.name for item in gear)}")
    elif not fighter.gear:
        books.keep_note(turn, gang, f"Whatever {fighter.name} of {captive.owner.name} carried goes to your stash.")


def _put_to_work(turn: Turn, gang: Gang, captive: Captive, mine: Territory) -> None:
    captive.captivity.mine, captive.captivity.miner_for = mine.id, gang.id
    turn.tell(captive.owner, f"is put to work by {gang.name} in {mine.name}.", lead=captive.fighter.name, headline=True)


class ManageCaptives(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        captives = [
            captive
            for captive in captives_of(turn, gang)
            if captive.captivity.rescue_spent and not is_at_work(turn, gang, captive)
        ]
        if not captives:
            return None
        again = partial(turn.then_for, gang, self)
        choices = [
            Option(
                f"{captive.owner.id}_{captive.fighter.id}",
                captive.fighter.name,
                more=partial(self._ask_fate, turn, gang, captive),
                detail=f"{captive.owner.name}, worth {captive.fighter.cost} credits",
            )
            for captive in captives
        ]
        return Question(
            "Your captives",
            ["Pick a captive to sell, dispose of or release. To ransom one, keep them and use /trade offer."],
            [
                Option("keep", "Keep them", nothing, tone=Tone.MAIN),
                *(option.followed_by(again) for option in disguise_options(turn, gang)),
            ],
            PickOne("captive", [choice.followed_by(again) for choice in choices]),
            default=Default("It keeps its captives.", nothing),
        )

    def _ask_fate(self, turn: Turn, gang: Gang, captive: Captive) -> Question:
        owner, fighter, _ = captive

        def fate(key: str, label: str, what: str, act: Act, barred: str = "", tone: Tone = Tone.DANGER) -> Option:
            # A captive's end takes a post-battle action, and one action serves for them all.
            takes_an_action = tone is Tone.DANGER and not gang.visit.dealt_with_captives
            barred = barred or (lacks_an_action(gang) if takes_an_action else "")

            def carry_out() -> None:
                if takes_an_action and gang.visit.actions:
                    use_an_action(gang)
                    gang.visit.dealt_with_captives = True
                act()

            sure = partial(confirm, f"{fighter.name}: {label}", [what], carry_out, tone=tone)
            return Option(key, label, more=sure, barred=barred)

        bonuses = outcomes(type_of(turn, owner).captive_bonus)
        prices = dict.fromkeys(str(_sale_price(turn, gang, captive, end(bonuses))) for end in (min, max))
        gone = f"{owner.name} loses {fighter.name} for good."
        sale = f"{gone} You get {' to '.join(prices)} credits."
        if proxy := _proxy(turn, gang):
            sale += f" On a {proxy.bends[Bend.PROXY_FAILS_ON]}+ your {proxy.name} fails, and you keep them."
        barred = _cannot_sell_this(turn, gang, captive)
        options = [fate("sell", "Sell", sale, partial(_sell, turn, gang, captive), barred)]
        lines = [options[0].barred or f"The Guilders pay {' to '.join(prices)} credits."]
        if deals_as(turn, gang, Alignment.LAW_ABIDING) and (is_outlaw(turn, owner) or fighter.wanted):
            lines.append(f"The bounty on them is {fighter.cost} credits.")
            claim = partial(_claim_bounty, turn, gang, captive)
            options.append(fate("bounty", "Claim the bounty", f"{gone} You get {fighter.cost} credits.", claim))
        gear = ", ".join(item.name for item in gear_left_by(turn, owner, fighter)) or "whatever they carry"
        if ruleset_of(turn.game).anyone_disposes or gang.alignment is Alignment.OUTLAW:
            lines.append(f"Disposing of them gets you their gear: {gear}.")
            dispose = partial(_dispose, turn, gang, captive)
            options.append(fate("dispose", "Dispose", f"{gone} You get {gear}.", dispose))
        for mine in _mines(turn, gang)[:1]:
            terms = f"The mine pays {boon_for(turn, mine, gang).income} credits more, but they stay with it, unsold."
            work = partial(_put_to_work, turn, gang, captive, mine)
            options.append(fate("work", "Put to work", terms, work, tone=Tone.MAIN))
        free = partial(_release, turn, gang, captive)
        options.append(fate("release", "Release", f"They go back to {owner.name}.", free, tone=Tone.MAIN))
        return Question(f"{fighter.name} of {owner.name}", [*lines], options)
