"""Advice on request, and the accounts as the page is given them."""

import pytest

from device.journal.cache import DiskCache
from device.journal.match import Equipment
from device.match import accounts, events, hints
from device.web import accounts as web
from tests.helpers import setup_of

SHORT = "goals=1 volteos=1"
ANA_WINS = "Ana throws 66666; Beto throws 23346; decide"
ALLOW = events.Aid("advice", True)


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(hints, "in_the_background", lambda work: work())


def hint(rig):
    return rig.session.snapshot.hint and rig.session.snapshot.say(rig.session.snapshot.hint)


def asked(rig):
    return [(one["moves"], one["text"]) for one in web.state(rig.session.snapshot)["asked"]]


@pytest.mark.parametrize(
    ("game", "rules", "typed", "answer"),
    [
        ("futbol", SHORT, "Ana throws 12346; Beto throws 66623", "Best for Beto: keep 6 6 6"),
        ("cubilete", "", "Ana throws 55523", "Ana keeps 555"),
        ("cubilete", "", "Ana throws 55555; Beto throws 66123", "Beto keeps 166"),
        ("cubilete", "opener_limits=true", "Ana throws 66662", "Ana stands"),
        ("alalay", "", "Ana throws 66661", "Best for Ana: turn a 1 for Grande"),
        ("generala", "", "Ana throws 66662; decide", "Best for Ana: keep 6666"),
    ],
)
def test_each_game_answers_until_play_moves_on(rig_with, game, rules, typed, answer):
    rig = rig_with(setup=setup_of(game, rules))
    rig.do(ALLOW)
    rig.type(typed)
    assert hint(rig) is None
    rig.do(events.WhatIsBest(), events.WhatIsBest())
    assert (answer in hint(rig), len(asked(rig))) == (True, 1), hint(rig)
    rig.type("void")
    assert hint(rig) is None


def test_advice_needs_the_tables_leave_and_a_choice(rig_with):
    rig = rig_with(setup=setup_of(rules=SHORT))
    rig.do(events.WhatIsBest())
    assert rig.session.snapshot.news.key == "advice-not-allowed"
    rig.press("H")
    rig.choose("Allow advice")
    rig.do(events.WhatIsBest())
    assert (rig.session.snapshot.news.key, asked(rig)) == ("no-choice-now", [])
    rig.type("Ana throws 12346; Beto throws 66623")
    rig.wait(2)
    rig.press("H")
    rig.choose("What is best?")
    assert asked(rig) == [(2, "Advice was asked for Ana")]


def test_play_goes_on_while_an_answer_is_worked_out(rig_with, monkeypatch):
    waiting = []
    monkeypatch.setattr(hints, "in_the_background", waiting.append)
    rig = rig_with(setup=setup_of(rules=SHORT))
    rig.type("Ana throws 12346; Beto throws 66623")
    rig.do(ALLOW, events.WhatIsBest())
    assert hint(rig) == "Working it out…"
    rig.type("Beto stands")
    waiting.pop()()
    rig.wait(1)
    assert (hint(rig), len(rig.session.match.played)) == (None, 3)


def test_the_tables_choices_outlast_a_restart_and_only_the_chance_outlasts_the_match(rig_with):
    rig = rig_with(setup=setup_of(rules=SHORT))
    rig.type("Ana throws 12346; Beto throws 66623")
    rig.do(ALLOW, events.Aid("chance", False), events.WhatIsBest())
    before = web.state(rig.session.snapshot)
    rig = rig_with(match=rig.session.match)
    assert web.state(rig.session.snapshot) == before
    assert (before["chance"], before["advice"], len(before["asked"])) == (False, True, 1)
    rig.do(events.NewMatch(setup_of(), Equipment()))
    assert web.state(rig.session.snapshot) == {
        "chance": False,
        "advice": False,
        "choosing": False,
        "asked": [],
    }


def ending(rig):
    match = rig.session.match
    return web.as_json(rig.session.snapshot, match, accounts.of(match, {}))["end"]


def test_the_amounts_on_show_add_up_and_each_turning_point_has_its_verdict(rig_with):
    rig = rig_with(setup=setup_of(rules=SHORT))
    rig.type(";".join([ANA_WINS.replace("; decide", "")] * 2 + [ANA_WINS]))
    end = ending(rig)
    *shares, result = (float(row["amount"]) for row in end["ledgers"][0]["rows"])
    assert (round(sum(shares), 1), result) == (100, 100)
    assert end["headline"] == "It was mostly the dice that won it for Ana"
    assert [point["item"]["kind"] for point in end["turning_points"]] == ["hand", "hand", "goal"]


def test_a_sheet_that_a_servida_cut_short_adds_up_too(rig_with):
    rig = rig_with(setup=setup_of("generala"))
    rig.type("Ana throws 66662; Ana scores 1; Beto throws 44444")
    end = ending(rig)
    assert [one["rows"][-1]["amount"] for one in end["ledgers"]] == ["0.0", "0.0"]
    assert "better to keep 6666 than to scratch Ones" in end["mistakes"][0]["text"]


def test_totals_read_a_match_again_only_after_a_correction(rig_with, monkeypatch):
    rig, read = rig_with(setup=setup_of(rules=SHORT)), []
    rig.type(";".join([ANA_WINS] * 3))
    archive, played = rig.journal.archive, [(rig.session.match.key, "futbol", 1)]
    monkeypatch.setattr(archive, "keyed", lambda key, keyed=archive.keyed: read.append(key) or keyed(key))
    (lost,) = accounts.totals(archive, played)
    assert (accounts.totals(archive, played), len(read)) == ([lost], 1)
    rig.type("set score 0-1")
    (won,) = accounts.totals(archive, played)
    assert [sum(lost.shares.values()), sum(won.shares.values()), won.shares["table"]] == pytest.approx(
        [0, 1, 1]
    )


def test_a_damaged_or_unwritable_cache_only_forgets(tmp_path):
    cache = DiskCache(tmp_path)
    cache["name"] = b"work"
    assert cache.get("name") == b"work"
    (tmp_path / "cache" / "name").write_bytes((tmp_path / "cache" / "name").read_bytes()[:-1])
    blocked = DiskCache(tmp_path / "cache" / "name")
    blocked["name"] = b"work"
    assert (cache.get("name"), blocked.get("name")) == (None, None)


def test_a_players_totals_add_up_his_matches_of_each_game(rig_with):
    rig = rig_with(setup=setup_of(rules=SHORT))
    played = []
    for _ in range(2):
        rig.type(f"{ANA_WINS}; {ANA_WINS}; {ANA_WINS}")
        played.append((rig.session.match.key, "futbol", 0))
    (one,), (both,) = (accounts.totals(rig.journal.archive, some) for some in (played[:1], played))
    assert (one.matches, both.matches) == (1, 2)
    assert sum(both.shares.values()) == pytest.approx(2 * sum(one.shares.values()))
