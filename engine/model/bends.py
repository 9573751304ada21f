"""The ways in which an event, title, person, hanger-on or territory can bend another rule.

The source declares a bend in data/. The bent rule asks for the bend, and never names the source.
"""

from enum import StrEnum


class Bend(StrEnum):
    HEAT_PERCENT = "heat_percent"
    PSYKER_HEAT = "psyker_heat"
    PSYKER_REDRAW = "psyker_redraw"
    CONFISCATION = "confiscation"
    DISAPPEARANCES = "disappearances"
    NO_NEW_PEOPLE = "no_new_people"
    ACTS_LAST = "acts_last"
    SCENARIO_VETO = "scenario_veto"
    SCENARIO_SHIFT = "scenario_shift"
    AMBUSH = "ambush"  # may be sprung by a gang that defends a territory
    PICKS_STAKE = "picks_stake"  # when challenged for unclaimed ground
    PRIORITY_TOLL = "priority_toll"  # what other gangs pay for Priority in a battle's first round
    UNDERDOG_TABLE = "underdog_table"
    RISKS_LIFE = "risks_life"  # a person who can be lost in a battle
    BATTLE_DOSES = "battle_doses"
    INJURY_REROLL = "injury_reroll"  # the highest D66 that may be re-rolled
    INJURY_CURE = "injury_cure"
    NETWORK_PATRON = "network_patron"
    TERRITORY_REDRAW = "territory_redraw"
    BOON_REROLL = "boon_reroll"
    RUINS_GUIDE = "ruins_guide"  # credits added to the income of ruins
    FREE_DOC_VISITS = "free_doc_visits"
    ANYONE_SELLS_CAPTIVES = "anyone_sells_captives"
    CAPTIVE_PRICE_PERCENT = "captive_price_percent"
    EITHER_ALIGNMENT = "either_alignment"
    SEEK_BONUS = "seek_bonus"
    SEEK_COOL_REROLL = "seek_cool_reroll"
    RARITY_CEILING = "rarity_ceiling"  # the highest rating still on sale
    RARITY_RELIEF = "rarity_relief"  # taken off every rating
    COMMON_PRICE_PERCENT = "common_price_percent"
    CHEM_PRICE_PERCENT = "chem_price_percent"
    SMOOTH_TALK = "smooth_talk"
    DRILL = "drill"
    HAGGLE = "haggle"  # the percentage paid for one item
    COMMON_AMMO = "common_ammo"
    COMMON_CHEMS = "common_chems"
    COMMON_BELOW = "common_below"  # a rating that the same source's relief brings under this is Common
    TRADE_DISCOUNT = "trade_discount"  # the lowest price that a rolled discount on one item can reach
    MASTER_CRAFTING = "master_crafting"  # ranged weapons a cycle
    DOUBLED_SALES = "doubled_sales"  # a cycle
    FENCES_ILLEGAL_GOODS = "fences_illegal_goods"
    CONSIGNMENT = "consignment"
    PROXY_FAILS_ON = "proxy_fails_on"
    BUYS_BODIES = "buys_bodies"
    BOAST = "boast"
    JUVE_FOLLOWS_ON = "juve_follows_on"
    SECOND_RECRUIT_ROLL = "second_recruit_roll"
    SCAPEGOAT = "scapegoat"
    USEFUL_LIES = "useful_lies"  # how many one fee pays for
