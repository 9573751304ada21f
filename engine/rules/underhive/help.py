"""What /help offers in each phase of the Underhive Campaign."""

from engine.model.game import Phase

COMMANDS = {
    Phase.SETUP: {"/campaign vote": "says whether you want Random Events."},
    Phase.DRAFT: {"/todo": "lets you pick a territory, or rank them and let me pick."},
    Phase.DECLARATIONS: {
        "/declare takeover": "fights for a territory.",
        "/declare skirmish": "fights for reputation.",
        "/declare develop": "takes a Downtime action with its bonus.",
        "/declare show": "shows your choice, which is secret until the reveal.",
    },
    Phase.ACTIONS: {
        "/battle show": "gives the scenario and its special rules.",
        "/battle report": "enters the result.",
        "/battle pickup": "enters a game that nobody declared.",
    },
    Phase.DOWNTIME: {
        "/downtime": "takes your Downtime action.",
        "/trade": "buys, sells and hires, once you reach the Trading Post.",
        "/gang changes": "lists what to copy into your roster app.",
    },
}
SETUP_COMMANDS = {"/campaign move-in": "carries on a campaign begun elsewhere."}
