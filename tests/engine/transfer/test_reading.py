import gzip
import json
import tracemalloc

import msgspec
import pytest

from engine.model.refusal import Refusal
from engine.model.tables import shipped_tables
from engine.store import formats
from engine.transfer.document import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, PublicCampaign
from engine.transfer.exporting import write
from engine.transfer.importing import prepare
from engine.transfer.public import public_game
from tests.club import ARBITRATOR
from tests.cycle import open_battle

GAME = "campaign.game"
GAPPED = msgspec.to_builtins(msgspec.structs.replace(table := shipped_tables()["events"], rows=table.rows[1:]))
RUNAWAY = {"effects": [{"do": "item", "name": "Lasgun", "count": 10**9}], "subject": {}}


@pytest.fixture(scope="module")
def body():
    return write(PublicCampaign(2, public_game(open_battle().game)), [], []).body


def edited(body, path, value):
    whole = part = json.loads(body)
    *route, last = path.split(".")
    for key in route:
        part = part[int(key) if isinstance(part, list) else key]
    part[int(last) if isinstance(part, list) else last] = value
    return json.dumps(whole).encode()


def game_in(body):
    return prepare(body, 1, 2, ARBITRATOR).campaign.game


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("kind", "roster", "not an Underhive campaign"),
        ("version", 2, "newer Underhive"),
        ("format", 99, "newer Underhive"),
        ("format", 0, "1 or more"),
        ("campaign.gangs_founded", 1, "among the gangs"),
        (f"{GAME}.name", "x" * 65, "64 characters at most"),
        (f"{GAME}.name", "\ud800", "damaged"),
        (f"{GAME}.name", "Two\nlines", "control characters"),
        (f"{GAME}.order", [1, 9], r"unknown gang \(9\)"),
        (f"{GAME}.gangs.1.credits", "lots", "credits"),
        (f"{GAME}.gangs.1.credits", -1, "below zero"),
        (f"{GAME}.gangs.1.credits", 2**70, "credits"),
        (f"{GAME}.gangs.1.credts", 5, "unknown field `credts`"),
        (f"{GAME}.gangs.1.name", "BLADES", "name of another"),
        (f"{GAME}.gangs.1.titles", ["Emperor"], "unknown title"),
        (f"{GAME}.gangs.1.stash", [{"name": "Lasgun"}] * 10_001, "too many entries"),
        (f"{GAME}.gangs.1.secrets", {"tactics": ["Ambush"]}, "holds secrets"),
        (f"{GAME}.gangs.1.heat_due", [{"why": "Riot", "amount": "plenty"}], "not a dice roll"),
        (f"{GAME}.gangs.1.fighters.1.captivity", {"captor": 9, "rescue_from": 1}, "unknown gang holds a fighter"),
        (f"{GAME}.reversals", {"i1": [{"gang": 1, "account": "xp", "amount": 1}]}, "unknown line of the books"),
        (f"{GAME}.territories.1.holder", 9, "unknown gang holds a territory"),
        (f"{GAME}.territories.1.card", "moon", "unknown territory card"),
        (f"{GAME}.battles.1.sides.1.gang", 9, "unknown gang fights"),
        (f"{GAME}.battles.1.result", {"winners": [5]}, "unknown side"),
        (f"{GAME}.battles.1.tracker", {"marks": [{"deed": "out", "side": 7}]}, "tracks an unknown side"),
        (f"{GAME}.tables", {"events": GAPPED}, "events cannot be played"),
        (f"{GAME}.tables", {"weather": GAPPED}, "unknown table"),
        (f"{GAME}.flow.lanes", {}, "do not fit its phase"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "Explode"}, r"unknown step \(Explode\)"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "EndCampaign"}, "unknown step"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "Conduct"}, "Conduct cannot be read"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "Conduct", "fields": {"battle": 9}}, "unknown battle"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "WrapUp", "gang": 9}, "unknown gang"),
        (f"{GAME}.flow.lanes.campaign.steps.0", {"kind": "ApplyEffects", "gang": 1, "fields": RUNAWAY}, "be played"),
        ("records", [{"kind": "battle", "key": "1", "body": {}}], "missing required field"),
        ("records", [{"kind": "diary", "key": "1", "body": {}}], "unknown kind"),
        ("log", [{"number": 1, "at": 1, "cycle": 2**32, "actor": "A"}], "impossible cycle"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(body, path, value, cause):
    with pytest.raises(Refusal, match=cause):
        game_in(edited(body, path, value))


def test_what_is_not_a_whole_export_is_refused(body):
    for content, cause in [
        (b"", "not an Underhive campaign"),
        (b"\x89PNG\xff\x00", "not an Underhive campaign"),
        (b"[" * 100_000, "not an Underhive campaign"),
        (body[:-50], "not whole JSON"),
        (gzip.compress(body)[:-50], "cannot be unpacked"),
        (bytes(MAX_FILE_BYTES + 1), "10 MiB at most"),
        (gzip.compress(bytes(MAX_UNPACKED_BYTES + 1), 1), "unpack to 32 MiB"),
    ]:
        with pytest.raises(Refusal, match=cause):
            game_in(content)


@pytest.mark.parametrize(("entry", "count"), [(b"{},", 11_000_000), (b"[],", 100_000), (b"0,", 1_000_000)])
def test_a_small_gzip_of_empty_entries_is_refused_before_it_is_parsed(entry, count):
    text = b'{"kind":"underhive campaign","version":1,"format":2,"log":[' + entry * count + b"{}]}"
    packed = gzip.compress(text, 1)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="far more parts"):
            game_in(packed)
        assert tracemalloc.get_traced_memory()[1] < 2 * MAX_UNPACKED_BYTES + 2**20
    finally:
        tracemalloc.stop()


def test_a_name_and_a_roster_that_earlier_versions_could_make_are_taken(body):
    name = f"{'x' * 55}  HQ"
    assert game_in(edited(body, f"{GAME}.territories.1.name", name)).territories[1].name == name
    fighters = {id: {"id": id, "name": f"Scum {id}", "rank": "ganger", "cost": 50} for id in range(1, 103)}
    body = edited(edited(body, f"{GAME}.gangs.1.fighters", fighters), f"{GAME}.gangs.1.fighters_made", 102)
    assert len(game_in(body).gangs[1].fighters) == 102


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(body, encoding):
    saved = json.dumps(json.loads(body), indent=2).replace("\n", "\r\n").encode(encoding)
    assert game_in(saved) == game_in(body)


def test_the_order_of_keys_and_the_form_of_accents_do_not_matter(body):
    gangs = json.loads(body)["campaign"]["game"]["gangs"]
    assert list(game_in(edited(body, f"{GAME}.gangs", dict(reversed(gangs.items())))).gangs) == [1, 2]
    assert game_in(edited(body, f"{GAME}.name", "Cafe\u0301")).name == "Cafe\u0301"


def test_an_older_format_goes_through_the_stores_upgrades(body, monkeypatch):
    def rename(campaign):
        campaign["game"]["name"] = campaign["game"].pop("title")

    monkeypatch.setitem(formats.UPGRADES, formats.current_format() + 1, [formats.Upgrade(rename, ())])
    assert game_in(edited(body, f"{GAME}.title", "Of old")).name == "Of old"
    with pytest.raises(Refusal, match="as it claims"):
        game_in(body)


def test_a_packed_memory_is_refused_since_it_could_hold_anything(body):
    with pytest.raises(Refusal, match=r"Expected `object`, got `str`.*memory"):
        game_in(edited(body, f"{GAME}.gangs.1.memory", "eJwDAAAAAAE="))
