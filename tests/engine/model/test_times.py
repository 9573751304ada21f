from contextlib import suppress
from datetime import datetime
from random import Random

import pytest

from engine.model.refusal import Refusal
from engine.model.times import in_full, read_time
from engine.model.zones import clock_of, zone_named
from engine.store.formats import upgrade

TUESDAY = "2027-01-05 10:00"
ZONES = ["UTC", "Europe/London", "America/Los_Angeles", "Pacific/Auckland", "UTC+05:30"]

# What each spelling means at 10am on Tuesday 5 January 2027.
SPELLINGS = {
    "2027-01-08 20:00": "friday 8pm|Friday 8 PM|fri 8pm|Fri. 8 p.m.|friday at 8pm|8pm friday|8pm on Friday|fri @ 8pm"
    "|every friday 8pm|fridays 8pm|Fridays at 8pm|friday's 8pm|each friday, 8pm|weekly on friday at 8pm"
    "|this friday 8pm|this coming friday 8pm|by friday 8pm|until friday 8pm|friday 20:00|friday 20.00|friday 2000"
    "|friday 20h|friday 20h00|friday 2000 hrs|friday at 20|friday 8:00pm|friday 8.00 pm|friday eight pm|fri 8p"
    "|friday evening at 8|friday night at 8|friday nights 8pm|friday 8 in the evening|friday - 8pm|Friday 8pm."
    "|8 o'clock on friday evening|friday 8th 8pm|friday 8 january 8pm|Friday 8 January 2027, 20:00|8 jan 8pm"
    "|jan 8 8pm|January 8th, 2027 at 8pm|8/1 8pm|8pm 8/1|8.1.2027 20:00|2027-01-08 20:00|2027-01-08T20:00:00"
    "|3 days at 8pm|in 3 days 8pm|8 jan 2000",
    "2027-01-07 19:00": "thurs 7pm|thur 7pm|thu 7pm|Thursdays 7pm|every thurs 19:00|day after tomorrow 7pm",
    "2027-01-07 19:30": "thurs 7:30pm|thurs 7.30pm|thurs 730pm|thurs 7 30 pm|thurs 1930|thurs 19h30"
    "|thursday half 7 in the evening|half past seven pm thursday|thursday evening 7:30",
    "2027-01-06 07:30": "weds 7:30am|wed 07:30|wednesday 0730|tomorrow morning at 7.30|7:30am|07:30",
    "2027-01-06 12:00": "wednesday noon|weds midday|wed 12pm|wed 12 noon|wed 12:00|tomorrow noon|noon tmrw",
    "2027-01-11 00:00": "sunday midnight|midnight on sunday|sunday at 12 midnight|sun 24:00|sunday night at midnight"
    "|sunday night at 12|monday 00:00|10 jan midnight",
    "2027-01-09 01:00": "friday night 1am|saturday 1am|1 at night on friday",
    "2027-01-10 23:59": "sunday|sun|sundays|sunday night|end of sunday|sunday end of day|sunday 11:59pm|the 10th",
    "2027-01-05 20:00": "8pm|20:00|today 8pm|tonight at 8|this evening at 8|tuesday 8pm|tues 8pm|daily at 8pm"
    "|every day 8pm|every night at 8|10 hours|10h|600 minutes",
    "2027-01-05 23:59": "today|tonight|tuesday|eod",
    "2027-01-06 00:00": "midnight|midnight tonight",
    "2027-01-06 23:59": "tomorrow|tommorow|tomorrow night",
    "2027-01-12 09:00": "tuesday 9am|next tuesday 9am|a week today 9am|next week 9am",
    "2027-01-11 23:59": "next monday|monday|mon",
    "2027-01-15 20:00": "a week on friday 8pm|friday week 8pm|friday next week 8pm|15th 8pm",
    "2027-03-14 23:59": "14 March|14th of March|the 14th of march|March 14|Mar 14th|march the 14th|14mar|14-mar|14/3"
    "|14/03|3/14|14.3.|14/3/27|14-03-2027|2027/03/14|Sunday 14 March|14 March 2027",
    "2027-02-03 23:59": "3/2|3rd|3 feb",
    "2027-01-08 10:00": "3 days|3d|3days|three days|in 3 days|+3 days|72 hours|72h|72 hrs|every 3 days|3 days from now"
    "|within 3 days|in three days time",
    "2027-01-06 22:00": "36 hours|1.5 days|1 day 12 hours|1 day and 12 hours|1d12h",
    "2027-01-12 10:00": "a week|1 week|one week|1w|1 wk|7 days|next week|every week",
    "2027-01-19 10:00": "a fortnight|2 weeks|two weeks|a couple of weeks",
    "2027-01-05 10:30": "half an hour|30 mins|30m",
    "2027-01-05 11:30": "1h30m|1h 30m|1.5 hours",
    "2027-02-05 10:00": "a month|1 month",
}


def at(text, zone):
    return int(datetime.fromisoformat(text).replace(tzinfo=clock_of(zone)).timestamp())


@pytest.mark.parametrize(("meant", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_every_spelling_means_its_moment_on_the_campaigns_own_clock(meant, spellings):
    for zone in ZONES:
        read = {typed: in_full(read_time(typed, at(TUESDAY, zone), zone, 90), zone) for typed in spellings.split("|")}
        assert read == dict.fromkeys(read, in_full(at(meant, zone), zone))


@pytest.mark.parametrize(
    ("typed", "now", "meant"),
    [
        ("friday 8pm", "2027-01-01 21:00", "2027-01-08 20:00"),  # 1 January 2027 is a Friday
        ("friday night 1am", "2027-01-02 00:30", "2027-01-02 01:00"),
        ("Monday 8pm", "2027-03-26 10:00", "2027-03-29 20:00"),  # the clocks go forward on the 28th
        ("3 days", "2027-03-26 10:00", "2027-03-29 10:00"),
        ("72 hours", "2027-03-26 10:00", "2027-03-29 11:00"),
        ("1 month", "2027-01-31 10:00", "2027-02-28 10:00"),
        ("3 January", "2026-12-20 10:00", "2027-01-03 23:59"),
        ("friday 8pm GMT+1", TUESDAY, "2027-01-08 19:00"),
        ("friday 8pm utc-5", TUESDAY, "2027-01-09 01:00"),
        ("friday 2pm EST", TUESDAY, "2027-01-08 19:00"),
        ("friday 8pm (UK time)", TUESDAY, "2027-01-08 20:00"),
        ("2027-01-08T20:00+02:00", TUESDAY, "2027-01-08 18:00"),
        ("2027-01-08T20:00Z", TUESDAY, "2027-01-08 20:00"),
    ],
)
def test_a_time_is_right_at_the_edges_of_days_years_and_zones(typed, now, meant):
    zone = "Europe/London"
    assert read_time(typed, at(now, zone), zone, 90) == at(meant, zone)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("friday 7", "morning or evening. Write 7am or 7pm"),
        ("saturday at 8", "morning or evening"),
        ("thurs 7:30", "7:30am or 7:30pm"),
        ("friday 8 o'clock", "morning or evening"),
        ("friday 19", "an hour, a date or a span"),
        ("3", "an hour, a date or a span"),
        ("14.03", "a date or a time"),
        ("sunday 12am", "start of the day or its end"),
        ("friday evening", "at what time"),
        ("next friday", "Friday 8 January or Friday 15 January"),
        ("friday 14 March", "Sunday 14 March 2027"),
        ("friday or saturday", "two days"),
        ("every other thursday 7pm", "which weeks"),
        ("2 days before friday", "counts back"),
        ("end of next week", "counts back"),
        ("-3 days", "counts back"),
        ("31 February", "no such date"),
        ("soon", "cannot read"),
        ("", "cannot read"),
        ("march", "cannot read"),
        ("friday 25:00", "cannot read"),
        ("friday 7pm-9pm", "cannot read"),
        ("friday 8pm IST", "cannot read"),
        ("99999999 days", "cannot read"),
        ("3 days ago", "too early"),
        ("today 9am", "too early"),
        ("1/1/0001", "too early|too far"),
        ("9999 years", "too far"),
        ("31 December 9999", "more than 90 days"),
        ("1 year", "more than 90 days"),
    ],
)
def test_a_time_that_is_unclear_past_or_far_off_is_refused_with_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        read_time(typed, at(TUESDAY, "America/New_York"), "America/New_York", 90)


@pytest.mark.parametrize(
    ("stored", "fell"),
    [
        ("friday 7:30", "2027-01-08 07:30"),
        ("Friday at 7.30", "2027-01-08 07:30"),
        ("friday 7:30 pm", "2027-01-08 19:30"),
        ("7:30 wednesday", "2027-01-06 07:30"),
        ("sunday 12am", "2027-01-10 00:00"),
        ("friday evening", "2027-01-08 18:00"),
        ("next friday morning", "2027-01-08 09:00"),
        ("1.02.2027", "2027-02-01 23:59"),
        ("1.25 days", "2027-01-06 16:00"),
        ("friday 8pm EET", "2027-01-08 18:00"),
        ("friday 8pm +0100", "2027-01-08 19:00"),
        ("friday; 8pm", "2027-01-08 20:00"),
        ("“about 3 days”", "2027-01-08 10:00"),
    ],
)
def test_a_deadline_stored_by_an_earlier_release_falls_when_it_did(stored, fell):
    [text] = upgrade({"game": {}, "pace": {"allowed": {"Declarations": stored}}}, 2)["pace"]["allowed"].values()
    assert read_time(text, at(TUESDAY, "UTC"), "UTC", 90) == at(fell, "UTC")


def test_any_jumble_is_refused_or_means_a_moment_whose_echo_reads_back():
    words = [*{word: 0 for spellings in SPELLINGS.values() for word in spellings.replace("|", " ").split()}]
    chance, now, understood = Random(1), at(TUESDAY, "UTC"), []
    for _ in range(1500):
        zone = chance.choice(ZONES)
        with suppress(Refusal):
            typed = " ".join(chance.choices([*words, "ago", "9999", "years", "0/0"], k=chance.randint(1, 4)))
            understood.append((read_time(typed, now, zone, 90), zone))
    assert len(understood) > 100
    for moment, zone in understood:
        assert read_time(in_full(moment, zone), now, zone, 90) == moment


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/london", "Europe/London"),
        ("New York", "America/New_York"),
        ("utc", "UTC"),
        ("GMT+1", "UTC+01:00"),
        ("utc -5", "UTC-05:00"),
        ("+05:30", "UTC+05:30"),
        ("GMT+0", "UTC"),
    ],
)
def test_a_zone_is_found_by_its_name_its_city_or_its_offset(typed, zone):
    assert zone_named(typed) == zone


def test_gmt_plus_one_is_an_hour_ahead():
    assert in_full(at(TUESDAY, "UTC"), zone_named("GMT+1")) == "Tuesday 5 January 2027, 11:00"


@pytest.mark.parametrize(
    ("typed", "why"), [("Europe/Londn", "Did you mean Europe/London"), ("BST", "clocks change"), ("GMT+20", "as far")]
)
def test_an_unclear_zone_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        zone_named(typed)
