"""The optional parts of one side's report. Each says how it is asked, how it reads, and what it does to the books."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from engine.model.battle import Battle, Rewards, SideReport
from engine.model.dice import parse
from engine.model.effects import Subject
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, clean_note, read_number
from engine.model.names import find, listed
from engine.model.questions import Field, Form, Option, PickOne, Question, Select, Tone
from engine.model.refusal import Refusal
from engine.rules.kernel.ruleset import Ruleset, ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.deeds import Rescuers, Takedowns
from engine.rules.necromunda.battle.details.extras import Extras
from engine.rules.necromunda.battle.details.favours import SavedFavour, Unrewarded
from engine.rules.necromunda.battle.details.feats import Feats, ScenarioFeats
from engine.rules.necromunda.battle.details.shapes import LONGEST_FORM, Detail, FighterList, Save, YesOrNo
from engine.rules.necromunda.battle.details.supplements import Crystals, DefenderBottled, KilledHorror, WoundedHorror
from engine.rules.necromunda.battle.details.used_up import UsedUp
from engine.rules.necromunda.battle.sides import gang_sides, opponents, scenario_of, won
from engine.rules.necromunda.battle.supplements.gate import largest_crew
from engine.rules.necromunda.gangs.abilities import collect_battle_income, collect_victory_income
from engine.rules.necromunda.gangs.books import add_credits, add_reputation
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option, picked
from engine.rules.necromunda.tables.effects import apply

TOOK_PART = "took part."

_MOST_XP = 100


def took_part(turn: Turn, battle: Battle, gang: Gang, fighters: Iterable[Fighter]) -> None:
    """Participation XP, and any old injury that a battle can aggravate."""
    injuries = turn.tables["injuries"]
    for fighter in fighters:
        fighter.record = fighter.record.plus("battles")
        if fighter.member:
            roll = turn.roll(gang, turn.game.settings.participation_xp, f"participation {fighter.id}")
            add_xp(turn, gang, fighter, roll.total, TOOK_PART, roll)
            ScenarioFeats(turn, battle, battle.side_of(gang.id), gang).reward_the_crew([fighter])
        for row in filter(None, map(injuries.named, dict.fromkeys(fighter.injuries))):
            apply(turn, gang, row.after_battle, Subject(row.name, fighter=fighter.id))


def named_in(report: SideReport) -> set[int]:
    """The fighters, other than casualties, whom the report credits with a deed, and who so must have fought."""
    lists = (report.bonus_xp, report.wounded_horror, report.killed_horror, report.vanished, [report.mvp or 0])
    deeds = (list(each.values()) for each in (report.takedowns, report.rescuers) if each)
    feats = (doers for each in (report.feats, report.scenario_feats) if each for doers in each.values())
    return {fighter for fighters in (*lists, *deeds, *feats) for fighter in fighters or [] if fighter}


class Crew(FighterList):
    field, label, question = "crew", "Who fought", "who fought?"
    worth_a_button = True

    def candidates(self) -> list[Fighter]:
        return self.present()

    def _with_the_named(self, crew: list[int]) -> list[int]:
        return [*crew, *sorted(named_in(self.report).difference(crew))]

    def fill(self, value: list[int]) -> None:
        super().fill(self._with_the_named(value))

    def _too_many(self, crew: list[int]) -> str:
        """Why this crew is too large, if it is. Beasts do not count towards the limit."""
        counted = {*self.hurt(), *named_in(self.report)}
        size = sum(fighter.rank is not Rank.BEAST for fighter in picked(self.gang, {*crew, *counted}))
        most = largest_crew(self.battle, self.side)
        if most is None or size <= most or counted.issuperset(crew):
            return ""
        return f"{self.gang.name} fielded {most} at most. With those whom the report names, that makes {size}."

    @property
    def overfull(self) -> bool:
        """A casualty added to the report since may have taken the crew over its limit."""
        return bool(self._too_many(self.report.crew or []))

    def ask(self, save: Save) -> Question:
        def name(crew: list[int]) -> None:
            if too_many := self._too_many(crew):
                raise Refusal(too_many)
            save(self._with_the_named(crew))

        question = super().ask(name)
        xp = self.turn.game.settings.participation_xp
        question.lines = [f"Each earns {xp} XP. Casualties, and others whom the report names, are counted already."]
        everyone = [fighter.id for fighter in self.candidates()]
        if self._too_many(everyone):
            question.lines.append(f"The crew was {largest_crew(self.battle, self.side)} at most, so pick them.")
            question.options = []
        else:
            question.options = [Option("all", "Everyone who was fit", partial(save, everyone))]
        return question

    def settle(self) -> None:
        standing = picked(self.gang, (f for f in self.report.crew or [] if f not in self.hurt()))
        took_part(self.turn, self.battle, self.gang, standing)
        collect_battle_income(self.turn, self.gang, standing)
        if won(self.battle, self.side):
            collect_victory_income(self.turn, self.gang, self.in_the_crew())


class BonusXp(Detail):
    field, label = "bonus_xp", "Other XP"
    worth_a_button = is_a_gain = True

    def applies(self) -> bool:
        return bool(self.fought())

    def ask(self, save: Save) -> Question:
        def read(values: list[str]) -> None:
            earned = {}
            for line in filter(str.strip, values[0].splitlines()):
                name, _, amount = line.rpartition(":") if ":" in line else line.strip().rpartition(" ")
                fighter = find(name or line, self.fought(), lambda fighter: fighter.name, "fighter in that crew")
                if xp := read_number(amount.strip() or "0", f"{fighter.name}'s XP", most=_MOST_XP):
                    earned[fighter.id] = xp
            save(earned)

        so_far = self.report.bonus_xp or {}
        lines = [f"{fighter.name}: {so_far.get(fighter.id, 0)}" for fighter in self.fought()]
        initial = "\n".join(lines)
        asked = Field("Other XP", f"{self.fought()[0].name}: 2", longest=LONGEST_FORM)
        asked.hint = "Type each fighter's XP after their name."
        asked.initial = initial if len(initial) <= LONGEST_FORM else ""
        return Question(
            self.titled("other XP"),
            ["Only for what the rest of the report does not cover, such as a wrecked vehicle or a house rule."],
            entry=Form("Other XP", [asked], read),
        )

    def describe(self) -> str:
        earned = self.report.bonus_xp or {}
        return ", ".join(f"{fighter.name} {earned[fighter.id]}" for fighter in picked(self.gang, earned)) or "none"

    def settle(self) -> None:
        earned = self.report.bonus_xp or {}
        for fighter in picked(self.gang, earned):
            add_xp(self.turn, self.gang, fighter, earned[fighter.id], "earned XP in the fight.")


class Mvp(Detail):
    field, label = "mvp", "MVP"
    worth_a_button = True

    def applies(self) -> bool:
        return bool(self.fought())

    def select(self) -> Select:
        choices, hint = [*map(fighter_option, self.fought())], "The other side picks. The MVP earns D3 more XP."
        return Select(f"MVP of {self.gang.name}", choices, most=1, hint=hint)

    def give(self, value: str) -> None:
        self.fill(int(value) if value else None)

    def ask(self, save: Save) -> Question:
        choices = [fighter_option(fighter, partial(save, fighter.id)) for fighter in self.fought()]
        return Question(self.titled("who was its MVP?"), [self.select().hint], entry=PickOne("fighter", choices))

    def describe(self) -> str:
        return listed(fighter.name for fighter in picked(self.gang, [self.report.mvp or 0]))

    def settle(self) -> None:
        for fighter in picked(self.gang, [self.report.mvp or 0]):
            fighter.record = fighter.record.plus("mvps")
            roll = self.turn.roll(self.gang, "D3", "mvp")
            add_xp(self.turn, self.gang, fighter, roll.total, "is named MVP.", roll)


class ScenarioRewards(Detail):
    field, label = "rewards", "Scenario rewards"
    worth_a_button = is_a_gain = True

    def applies(self) -> bool:
        return ruleset_of(self.turn.game).pays_rewards(self.turn, self.battle)

    def suggested(self) -> Rewards:
        if not self.applies():
            return Rewards()
        scenario, result = scenario_of(self.turn, self.battle), self.battle.result
        column = 0 if won(self.battle, self.side) else 1 if result and result.winners else 2
        credits, reputation = (payout[column] for payout in scenario.payouts(self.side.role))
        applied = self.battle.applied.get(self.gang.id)
        met = set(self.gang.fought_against) - set(applied.first_met if applied else [])
        if scenario.first_meeting_pays and any(g.id not in met for g in opponents(self.turn, self.battle, self.gang)):
            reputation = f"{reputation}+1" if "D" in reputation else str(int(reputation) + 1)
        return Rewards(credits, reputation)

    def ask(self, save: Save) -> Question:
        shown = self.report.rewards or self.suggested()
        fields = [
            Field("Credits: a number, or dice for me to roll", "D6x10", shown.credits, required=False),
            Field("Reputation: a number, or dice", "1", shown.reputation, required=False),
        ]
        scenario = scenario_of(self.turn, self.battle)
        apart = "Leave out the scenario's extras: they are counted, and I roll them." if scenario.extras else ""
        suggested = Option("suggested", "Use the suggestion", partial(save, self.suggested()), tone=Tone.MAIN)
        return Question(
            self.titled("scenario rewards"),
            [f"Suggested: {in_words(self.suggested())}.", scenario.also, apart],
            [suggested],
            Form("Enter rewards", fields, lambda values: save(read_rewards(*values))),
        )

    def describe(self) -> str:
        return in_words(self.report.rewards or Rewards())

    def settle(self) -> None:
        rewards = self.report.rewards or Rewards()
        for dice, what, add in (
            (rewards.credits, "credits", add_credits),
            (rewards.reputation, "reputation", add_reputation),
        ):
            roll = self.turn.roll(self.gang, dice, f"scenario {what}")
            if roll.total:
                add(self.turn, self.gang, roll.total, "Scenario reward", roll)


def rewards_due(turn: Turn, battle: Battle) -> list[ScenarioRewards]:
    """Each side's, unless the scenario pays nobody."""
    sides = [ScenarioRewards(turn, battle, *each) for each in gang_sides(turn, battle)]
    return sides if any(each.suggested() != Rewards() for each in sides) else []


def accept_rewards(turn: Turn, battle: Battle) -> None:
    """A side for which nothing was typed gets what the scenario suggests."""
    for each in rewards_due(turn, battle):
        each.report.rewards = each.report.rewards or each.suggested()


def read_rewards(credits: str, reputation: str) -> Rewards:
    rewards = Rewards(credits or "0", reputation or "0")
    parse(rewards.credits), parse(rewards.reputation)
    return rewards


def in_words(rewards: Rewards) -> str:
    parts = ((rewards.credits, "credits"), (rewards.reputation, "reputation"))
    return " and ".join(f"{amount} {what}" for amount, what in parts if amount != "0") or "nothing"


class Bottled(YesOrNo):
    field, label, question = "bottled", "Bottled out", "did it bottle out?"
    quick_to_check = easily_forgotten = True

    def applies(self) -> bool:
        paid = ruleset_of(self.turn.game).pays_rewards(self.turn, self.battle)
        return paid and scenario_of(self.turn, self.battle).bottling_costs

    def settle(self) -> None:
        if self.report.bottled:
            add_reputation(self.turn, self.gang, -1, "Bottled out")


class SeriouslyInjured(FighterList):
    field, label, question = "seriously_injured", "Seriously Injured at the end", "who ended Seriously Injured?"
    can_follow, easily_forgotten = False, True


class Webbed(FighterList):
    field, label, question = "webbed", "Webbed", "which casualties were Webbed?"
    can_follow = False

    def candidates(self) -> list[Fighter]:
        return picked(self.gang, self.hurt())


class LeftTheField(YesOrNo):
    field, label = "left_the_field", "Nobody left on the table"
    question = "was nobody left on the table to save the gear of the dead?"
    can_follow = False

    def applies(self) -> bool:
        return bool(self.casualties())


class Story(Detail):
    field, label = "story", "Story"
    quick_to_check = True

    def ask(self, save: Save) -> Question:
        asked = Field("A few lines for the chronicle", "We held the gantry.", self.report.story or "", longest=MAX_NOTE)
        form = Form("Tell the story", [asked], lambda values: save(clean_note(values[0], "The story")))
        return Question(self.titled("what happened?"), entry=form)

    def describe(self) -> str:
        return self.report.story or ""


# In the order in which they are settled, which puts gains of reputation before losses. The forms, the late additions
# and the settlement all draw on this list. A campaign's own parts follow it.
_DETAILS = (
    Crew,
    Takedowns,
    Rescuers,
    Feats,
    ScenarioFeats,
    Unrewarded,
    SavedFavour,
    BonusXp,
    Mvp,
    ScenarioRewards,
    Extras,
    WoundedHorror,
    KilledHorror,
    Crystals,
    DefenderBottled,
    Bottled,
    SeriouslyInjured,
    Webbed,
    LeftTheField,
    UsedUp,
)
GAINS = {kind.field: kind for kind in _DETAILS if kind.is_a_gain}


@cache
def _asked_by(ruleset: Ruleset) -> tuple[type[Detail], ...]:
    shared = (kind for kind in _DETAILS if kind is not Mvp or ruleset.names_mvp)
    return *shared, *ruleset.own(Detail), Story


@cache
def quick_to_check(ruleset: Ruleset) -> list[type[Detail]]:
    """The story comes first, since it is the likeliest to be missing."""
    return [kind for kind in reversed(_asked_by(ruleset)) if kind.quick_to_check]


def details_of(turn: Turn, battle: Battle, gang: Gang) -> list[Detail]:
    side = battle.side_of(gang.id)
    return [kind(turn, battle, side, gang) for kind in _asked_by(ruleset_of(turn.game))]


def typed_in_already(detail: Detail) -> bool:
    """Rewards that the players typed for themselves are taken to include the extras, which must not be paid twice."""
    rewards = ScenarioRewards(detail.turn, detail.battle, detail.side, detail.gang)
    return isinstance(detail, Extras) and detail.report.rewards not in (None, rewards.suggested())


def mvps_to_name(turn: Turn, battle: Battle, gang: Gang, of: int = 0) -> Iterator[Mvp]:
    """Those of this gang's opponents, or of one of them, where nobody has named one yet."""
    if battle.was_fought and ruleset_of(turn.game).names_mvp:
        for side, rival in gang_sides(turn, battle):
            unnamed = side.report.mvp is None and rival is not gang and of in (0, rival.id)
            if unnamed and (mvp := Mvp(turn, battle, side, rival)).applies():
                yield mvp
