from itertools import islice

import pytest

from engine.model.nights import Calendar
from engine.model.recurrences import local_time, nights_after, read_schedule
from engine.model.refusal import Refusal
from tests.club import NOW  # Friday 15 January 2027, 08:00 UTC


@pytest.mark.parametrize(
    ("typed", "nights"),
    [
        ("every other thursday 7pm", "21 Jan 19:00, 04 Feb 19:00, 18 Feb 19:00"),
        ("Fortnightly on Thursdays at 18:30 from 28 January", "28 Jan 18:30, 11 Feb 18:30, 25 Feb 18:30"),
        ("alternate thursdays from 7pm", "21 Jan 19:00, 04 Feb 19:00, 18 Feb 19:00"),
        ("fridays 7.30pm", "15 Jan 19:30, 22 Jan 19:30, 29 Jan 19:30"),
        ("friday 7am", "22 Jan 07:00, 29 Jan 07:00, 05 Feb 07:00"),
        ("every tuesday and thursday, 6pm", "19 Jan 18:00, 21 Jan 18:00, 26 Jan 18:00"),
        ("every 3 weeks on sunday at noon", "17 Jan 12:00, 07 Feb 12:00, 28 Feb 12:00"),
        ("first monday of the month", "01 Feb 19:00, 01 Mar 19:00, 05 Apr 19:00"),
        ("1st and 3rd Wednesday of every month 8pm", "20 Jan 20:00, 03 Feb 20:00, 17 Feb 20:00"),
        ("2nd and 4th thursday", "28 Jan 19:00, 11 Feb 19:00, 25 Feb 19:00"),
        ("last friday in the month at 6pm", "29 Jan 18:00, 26 Feb 18:00, 26 Mar 18:00"),
        ("4 april, 14 March 6pm and 2/5 at 2pm", "14 Mar 18:00, 04 Apr 18:00, 02 May 14:00"),
        ("Thursday, 21 January 2027, 19:30", "21 Jan 19:30"),
        ("2027-01-21; 2027-02-04", "21 Jan 19:00, 04 Feb 19:00"),
        ("tomorrow", "16 Jan 19:00"),
    ],
)
def test_a_schedule_gives_its_nights(typed, nights):
    found = nights_after(Calendar(*read_schedule(typed, NOW, "UTC")), local_time(NOW, "UTC"))
    assert ", ".join(f"{night:%d %b %H:%M}" for night in islice(found, 3)) == nights


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("whenever", "cannot read “whenever” as club nights"),
        ("every other thursday 7", "morning or evening"),
        ("fortnightly on thursday at 7", "“Thursday at 7” could be morning"),
        ("3rd thursday", "could count weeks"),
        ("every second thursday", "could count weeks"),
        ("monthly on mondays", "which Monday"),
        ("every 99 weeks on monday", "1 to 8 weeks"),
        ("every thursday 7pm EST", "zone option"),
        ("every thursday 21 january", "Put “from”"),
        ("1 january 2027", "too early"),
        ("21 jan 2pm, 21 jan 7pm", "one day"),
        ("thursday " * 60, "400 characters"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_schedule(typed, NOW, "UTC")
