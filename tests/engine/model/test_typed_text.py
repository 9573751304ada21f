import pytest

from engine.model.dice import throw
from engine.model.limits import read_number
from engine.model.names import suggest
from engine.model.refusal import Refusal

READERS = [lambda text: read_number(text, "It"), lambda text: throw(text, int).total]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", ["1650", "1,650", "1.650", "1 650", "1\xa0650", "1\u202f650", "1'650", " +1’650 "])
def test_thousands_are_read_however_they_are_marked(read, text):
    assert read(text) == 1650


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", ["1.65", "1,5", "16 50", "0.650", "1,650.000", "1650.000", "1,6500"])
def test_a_number_that_could_be_read_two_ways_is_refused(read, text):
    with pytest.raises(Refusal, match="could be a fraction, two numbers"):
        read(text)


def test_an_exact_name_is_suggested_before_a_longer_one():
    assert suggest("rats", ["Sump Rats", "Rats 2", "Rats"], str) == ["Rats", "Rats 2", "Sump Rats"]
