"""The cycle from end to end: challenges, battles, and the Arbitrator's word that it is over."""

from engine.model.game import Phase
from engine.model.names import listed
from engine.model.questions import Default, Option, Question, Tone, confirm
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.rules.dominion.challenges.answering import unanswered
from engine.rules.dominion.challenges.battles import AsGangsAreFree, call_off_needless_rescues, carry_over, unplayed
from engine.rules.dominion.challenges.issuing import BindChallenges, IssueChallenge
from engine.rules.dominion.challenges.order import challenge_order
from engine.rules.dominion.challenges.rescues import spend_chances
from engine.rules.dominion.challenges.stakes import Stakes
from engine.rules.dominion.downtime import begin_downtime
from engine.rules.dominion.phases import CampaignPhase, last_cycle, phase_in, phase_now
from engine.rules.dominion.setup import settle_newcomer
from engine.rules.dominion.triumphs import tally
from engine.rules.kernel.lanes import Gather
from engine.rules.kernel.steps import Ruling, Step
from engine.rules.kernel.turn import Turn
from engine.rules.running.cycles import finish_cycle, open_cycle
from engine.rules.running.ending import end_campaign
from engine.rules.running.standings import digest


class BeginDominionCycle(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        game = turn.game
        resting = phase_in(game.settings, game.cycle + 1) is CampaignPhase.DOWNTIME
        open_cycle(turn, Phase.RESPITE if resting else Phase.CHALLENGES, settle_newcomer)
        if not resting:
            _call_for_challenges(turn)
            turn.then(BindChallenges())
        elif phase_in(game.settings, game.cycle - 1) is CampaignPhase.OCCUPATION:
            begin_downtime(turn)
        else:
            turn.announce(Card(Kind.DOWNTIME, f"Cycle {game.cycle}: Downtime", [turn.tell(None, "Downtime goes on.")]))
        call_off_needless_rescues(turn)
        turn.then(Gather(), CallTime(), Gather(), EndDominionCycle())


def _call_for_challenges(turn: Turn) -> None:
    order = challenge_order(turn)
    turn.game.order = [gang.id for gang in order]
    with turn.story(Kind.CAMPAIGN, f"Cycle {turn.game.cycle}: {phase_now(turn)}") as card:
        stake = "an unclaimed territory" if Stakes(turn).pool else "one of their territories"
        turn.tell(None, f"Each gang may challenge a rival for {stake}.")
        turn.tell(None, ", ".join(gang.name for gang in order), lead="If two name the same, the order is:")
        card.links, card.show_map = [Link("My move")], turn.game.cycle == 1
    for gang in order:
        turn.open(gang, IssueChallenge(again=False), lane=turn.lane_name)


class CallTime(Ruling, frozen=True):
    """Asked once nothing is outstanding. Until it is answered, gangs can go on challenging."""

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        last = game.cycle >= last_cycle(game.settings)

        def end() -> None:
            turn.tell(None, f"ends cycle {game.cycle}.", lead=turn.actor.name)
            if game.phase is Phase.BATTLES:
                game.phase = Phase.CLOSING
            carry_over(turn)

        between = "stage side battles, with /arbitrator battle" if game.phase is Phase.RESPITE else "let gangs fight on"
        coming = phase_in(game.settings, game.cycle + 1)
        follows = f"{coming} {'goes on' if coming is phase_now(turn) else 'begins'} in cycle {game.cycle + 1}."
        if last:
            follows = "This is the last cycle. The Triumphs are awarded, and any unplayed battle is void."
        lines: Lines = [f"End it when the club is ready, usually after a week. Until then you can {between}.", follows]
        if not last and (waiting := [battle.title for battle in unplayed(turn)]):
            lines.append(Line(listed(waiting), lead="To be carried over:"))
        if unanswered(turn):
            lines.append("A challenge has yet to be answered, and the cycle waits for that.")
        option = Option("end", "End the cycle", end, tone=Tone.MAIN)
        if last:
            sure = confirm("End the campaign?", [follows], end, "Confirm the end")
            option.do, option.more = None, lambda: sure
        default = Default(f"Cycle {game.cycle} ends. {follows}", end, risky=last)
        return Question(f"End cycle {game.cycle}?", lines, [option], default=default)


class EndDominionCycle(AsGangsAreFree, frozen=True):
    """It waits in the campaign's lane all cycle, and so is also what orders the battles."""

    def run(self, turn: Turn) -> None:
        game = turn.game
        spend_chances(turn)
        if turn.playing():
            card = digest(turn)
            if game.cycle < last_cycle(game.settings):
                card.add("Triumphs so far", [*tally(turn)])
            turn.announce(card)
        if game.cycle < last_cycle(game.settings):
            finish_cycle(turn)
            turn.then(BeginDominionCycle())
        else:
            end_campaign(turn, "The last cycle is over.")
