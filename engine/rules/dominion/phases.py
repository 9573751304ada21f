"""The three phases, and the settings that say how long each lasts."""

from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from engine.model.names import counted
from engine.model.settings import Settings
from engine.rules.kernel.ruleset import Setting
from engine.rules.kernel.scene import Scene


class CampaignPhase(StrEnum):
    OCCUPATION = "Occupation"
    DOWNTIME = "Downtime"
    TAKEOVER = "Takeover"


def phases(settings: Settings) -> list[CampaignPhase]:
    """The phase of each cycle, from the first to the last."""
    lengths = (settings.occupation_cycles, settings.downtime_cycles, settings.takeover_cycles)
    return [phase for phase, length in zip(CampaignPhase, lengths, strict=True) for _ in range(length)]


def phase_in(settings: Settings, cycle: int) -> CampaignPhase:
    if cycle <= settings.occupation_cycles:
        return CampaignPhase.OCCUPATION
    resting = cycle <= settings.occupation_cycles + settings.downtime_cycles
    return CampaignPhase.DOWNTIME if resting else CampaignPhase.TAKEOVER


def phase_now(scene: Scene) -> CampaignPhase:
    return phase_in(scene.game.settings, scene.game.cycle)


def last_cycle(settings: Settings) -> int:
    return settings.occupation_cycles + settings.downtime_cycles + settings.takeover_cycles


def _rewrites_the_past(field: str, scene: Scene, length: object) -> str:
    settings, cycle = scene.game.settings, scene.game.cycle
    if phases(replace(settings, **{field: length}))[:cycle] == phases(settings)[:cycle]:
        return ""
    return f"It is cycle {cycle}, and that would change the phase of a cycle that has begun."


def _length(field: str, phase: CampaignPhase, meaning: str, lengths: range) -> Setting:
    values: dict[object, str] = {length: counted(length, "cycle") if length else "None" for length in lengths}
    return Setting(field, f"Length of {phase}", meaning, values, barred=partial(_rewrites_the_past, field))


LENGTHS = (
    _length("occupation_cycles", CampaignPhase.OCCUPATION, "Gangs fight for unclaimed territory.", range(1, 6)),
    _length("downtime_cycles", CampaignPhase.DOWNTIME, "Gangs recover and recruit, once.", range(3)),
    _length("takeover_cycles", CampaignPhase.TAKEOVER, "Gangs fight for each other's territory.", range(1, 6)),
)
