import pytest
from PIL import features

from bot.pictures.lettering import drawable, fitted, font, runs


@pytest.mark.parametrize(
    "name", ["Łódź Écorchés ß", "Οι Λύκοι του Άδη", "Железные Псы Їжаки", "<b>@everyone</b> **x**"]
)
def test_latin_greek_and_cyrillic_are_drawn_as_typed(name):
    assert drawable(name, "Gang 1") == name


@pytest.mark.skipif(not features.check("raqm"), reason="this system has no FriBiDi")
@pytest.mark.parametrize("name", ["ذئاب الحديد", "זאבי ברזל", "लोहे के भेड़िये", "หมาป่าเหล็ก"])
def test_other_scripts_are_drawn_in_a_font_that_has_them(name):
    assert drawable(name, "Gang 1") == name
    [(text, family)] = runs(name)
    assert text == name and family != runs("Rats")[0][1]


@pytest.mark.skipif(not features.check("raqm"), reason="this system has no FriBiDi")
def test_a_name_that_begins_from_the_right_is_laid_out_from_the_right():
    assert [text for text, _ in runs("זאבי ברזל XIII")] == ["XIII", " ", "זאבי ברזל"]
    assert [text for text, _ in runs("Clan זאב")] == ["Clan", " ", "זאב"]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("💀 Skulls 💀", "Skulls"),
        ("𝔊𝔬𝔱𝔥", "Goth"),
        ("Clan 铁狼", "Clan TieLang"),
        ("アイアン", "aian"),
        ("გველი", "gveli"),
        ("💀🔥", "Skull Fire"),
    ],
)
def test_other_letters_never_become_empty_boxes(name, drawn):
    assert drawable(name, "Gang 1") == drawn


@pytest.mark.parametrize("name", ["W" * 64, "Щ " * 32, "Stinger Mould Sprawl 12", "Generatorium 10", "X"])
def test_any_name_fits_its_plate(name):
    lines, size = fitted(name, 142, 28, 22)
    assert 1 <= len(lines) <= 2
    assert max(font(size).getlength(line) for line in lines) <= 143


@pytest.mark.parametrize("name", ["Generatorium 10", "An Uncommonly Long Name For A Tunnel 10"])
def test_a_territory_keeps_the_number_that_tells_it_apart(name):
    assert fitted(name, 142, 28, 22)[0][-1].endswith("10")
