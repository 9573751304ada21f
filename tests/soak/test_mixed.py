import pytest

from tests.soak.mixed import play_mixed

EVERY_UPSET = {
    "undo",
    "reimport",
    "restart",
    "export",
    "carry_over",
    "check_undo",
    "check_secrets",
    "check_deadlines",
    "check_record",
}


@pytest.mark.parametrize(("seed", "ruleset", "cycles"), [(0, "Underhive", 2), (3, "Underhive", 2), (3, "Dominion", 4)])
def test_play_mixed_with_everything_else_keeps_every_property(seed, ruleset, cycles):
    done, _ = play_mixed(seed, cycles, ruleset=ruleset)
    assert EVERY_UPSET | {"override"} <= set(done)
