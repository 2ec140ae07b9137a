"""People, the queue and tournaments, through the session."""

from datetime import datetime, timedelta
from itertools import combinations

import pytest

from device.journal.match import Equipment
from device.journal.writer import Journal
from device.match import events
from device.match.host import Host
from device.night import league
from device.night.night import Night
from device.web.access import Access
from rules.setup import Setup
from tests.helpers import NAMES, setup_of


def start(rig, players="Ana Beto", others="", form="league", game="futbol", rule="goals=1"):
    setup = Setup.agree(game, players.split(), rules=[rule])
    rig.do(events.NewMatch(setup, Equipment.usual(setup.game), form, tuple(others.split())))


def wins(rig, winner):
    """Begins the next match of Futbol if need be, and ends it."""
    rig.type(f"{winner} throws 11111")
    seat = rig.session.match.players.index(winner)
    rig.type(f"set ball {4 - 4 * seat}; {winner} awarded")


def night_of(rig):
    """It is the same on the disk."""
    live, stored = rig.session.snapshot.night, Night.stored(rig.journal.archive)
    assert (live.outcomes, live.waiting, live.tonight) == (stored.outcomes, stored.waiting, stored.tonight)
    return stored


def points(rig, **which):
    return {row.name: row.points for row in league.table(night_of(rig).results(**which))}


def awaited(rig):
    return rig.session.snapshot.say(rig.session.snapshot.awaited)


def refusal(rig, event):
    rig.do(event)
    assert rig.told[-1]["event"] == "refused"
    return rig.told[-1]["text"]


def test_the_winner_stays_on_and_undo_puts_the_queue_back(rig):
    start(rig, others="Caro Dani")
    wins(rig, "Beto")
    assert awaited(rig) == "Beto wins the match. Next: Caro and Beto"
    assert refusal(rig, events.Typed("Ana throws 12345")).startswith('no player is called "Ana"')
    rig.type("Caro throws 12345")
    assert (rig.session.match.players, night_of(rig).waiting) == (("Caro", "Beto"), ("Dani", "Ana"))
    rig.type("undo")
    assert (rig.session.match.players, night_of(rig).waiting) == (("Ana", "Beto"), ("Caro", "Dani"))


def test_the_next_throw_under_the_camera_starts_the_next_pairs_match(rig):
    start(rig, others="Caro")
    rig.type("set ball 4")
    rig.watch("L throws 11111; R throws 22346; L gathers; R gathers; R throws 33356; L throws 44256")
    assert (rig.session.match.players, rig.game.dice) == (("Ana", "Caro"), ("24456", "33356"))
    assert points(rig) == {"Ana": 3, "Beto": 0}


def test_under_the_camera_the_winner_of_cubilete_leads_the_newcomer(rig):
    start(rig, others="Caro", game="cubilete", rule="patas=1")
    rig.type("Ana skips")
    rig.watch("R throws KKKKK; R gathers; R throws QQJT9; R picks JT9; R throws QT9")
    assert (rig.session.match.players, rig.game.dice) == (("Caro", "Beto"), (None, "QQQT9"))


def test_in_cubilete_the_queue_takes_empty_chairs_and_then_the_lowest_scores(rig):
    start(rig, "Ana Beto Caro Dani", "Eva Fito Gabi", game="cubilete", rule="patas=5")
    rig.type("Gabi joins after Ana; Dani leaves; Ana leaves; set score 0-2-1-0-3; Beto skips")
    rig.type("Caro skips; Gabi throws AAAAA; Gabi throws QQJT9")
    assert (rig.session.match.players, night_of(rig).waiting) == (("Gabi", "Beto", "Fito", "Eva"), ("Caro",))


@pytest.mark.parametrize("count", [3, 4, 5])
def test_a_round_robin_plays_each_pair_once(rig, count):
    start(rig, others=" ".join(NAMES[2:count]), form="round-robin")
    for _ in range(count * (count - 1) // 2):
        wins(rig, min(night_of(rig).tournament.to_play[0]))
    played = sorted(tuple(sorted(one.players)) for one in night_of(rig).results())
    assert played == list(combinations(NAMES[:count], 2))
    assert awaited(rig).endswith("Ana wins the tournament")


def test_a_knock_out_has_byes_and_follows_a_correction(rig):
    start(rig, others="Caro Dani Eva", form="knock-out")
    wins(rig, "Ana")
    rig.type("undo; set ball 0; Beto awarded")
    for winner in ("Caro", "Beto", "Caro"):
        wins(rig, winner)
    rounds = [[(*tie.players, tie.winner) for tie in ties] for ties in night_of(rig).tournament.rounds]
    assert rounds == [
        [("Ana", "Beto", "Beto")],
        [("Caro", "Dani", "Caro"), ("Eva", "Beto", "Beto")],
        [("Caro", "Beto", "Caro")],
    ]


def test_renaming_merges_holds_for_the_past_only_and_shows_on_the_board(rig):
    for names in ("Ana Beto", "Anna Beto"):
        start(rig, names)
        wins(rig, names.split()[0])
    rig.do(events.Rename("anna", "ANA"))
    assert (points(rig), rig.session.match.players) == ({"Ana": 6, "Beto": 0}, ("Ana", "Beto"))
    assert "two people" in refusal(rig, events.Rename("Ana", "Beto"))
    start(rig, "Anna Ana")
    wins(rig, "Anna")
    assert points(rig) == {"Ana": 6, "Anna": 3, "Beto": 0}
    record = league.head_to_head("ana", night_of(rig).results())
    assert [(row.name, row.won, row.lost) for row in record] == [("Beto", 2, 0), ("Anna", 0, 1)]


def test_friendlies_and_removed_matches_do_not_count(rig):
    start(rig, form="friendly")
    wins(rig, "Ana")
    start(rig, "Typo Beto")
    wins(rig, "Beto")
    rig.do(events.Mark(rig.session.match.key, "removed"))
    assert (points(rig), night_of(rig).known) == ({}, ("Ana", "Beto"))
    rig.do(events.Mark(rig.session.match.key, "league"))
    assert points(rig) == {"Beto": 3, "Typo": 0}


def test_a_new_night_clears_tonight_and_renews_the_code(rig):
    def access():
        return Access(rig.journal.folder, night=lambda: rig.session.snapshot.night.key)

    start(rig, others="Caro")
    wins(rig, "Ana")
    old = access().token
    assert access().admits(old)
    rig.do(events.NewNight())
    assert (points(rig, tonight=True), points(rig)["Ana"], night_of(rig).waiting) == ({}, 3, ())
    assert not access().admits(old)


@pytest.mark.parametrize(("hours", "goes_on"), [(0, True), (-400_000, True), (7, True), (20, False)])
def test_a_start_goes_on_with_the_night_unless_the_clock_shows_a_long_gap(rig, hours, goes_on):
    start(rig)
    wins(rig, "Ana")
    host = Host(rig.journal, now=lambda: datetime.now() + timedelta(hours=hours))
    host.wake()
    assert host.has_begun == goes_on


def test_a_device_left_on_begins_a_new_night(rig):
    start(rig)
    wins(rig, "Ana")
    rig.do(events.Tick(1), events.Tick(7 * 3600))
    assert points(rig, tonight=True)
    rig.do(events.Tick(9 * 3600))
    assert not points(rig, tonight=True)


def test_facts_wait_for_a_failing_disk(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "_connect", lambda _: open("/dev/null/no"))  # noqa: PTH123, SIM115
        rig.do(events.Wait("Caro", "last"))
    assert rig.journal.fault
    rig.do(events.Wait("Dani", "first"))
    assert night_of(rig).waiting == ("Dani", "Caro")


def from_the_menu(rig, *labels):
    rig.press("H")
    rig.choose(*labels)


def test_the_buttons_ask_before_replacing_a_match_and_can_take_it_up_again(rig):
    rig.type("set score 2-1")
    same_again = ("New match", "Futbol Cacho", "Beto, Ana", "Oruro: every rule", "Notice by itself")
    from_the_menu(rig, *same_again, "Back to the match")
    assert rig.game.score == (2, 1)
    from_the_menu(rig, *same_again, "Leave it for later")
    assert (rig.game.score, rig.session.match.players) == ((0, 0), ("Beto", "Ana"))
    from_the_menu(rig, "People and queue", "Take up a match", "2-1 Ana, Beto")
    assert Host(rig.journal).last_match().game.score == rig.game.score == (2, 1)


def test_coming_going_and_queueing_by_the_buttons(rig_with):
    rig = rig_with(setup_of("cubilete", seats=3))
    rig.do(events.Wait("Dani", "last"))
    from_the_menu(rig, "People and queue", "Someone joins", "Dani", "Ana")
    from_the_menu(rig, "People and queue", "Someone skips", "Ana")
    from_the_menu(rig, "People and queue", "Someone leaves", "Beto")
    from_the_menu(rig, "People and queue", "Add to the queue", "Beto")
    assert (rig.game.due, night_of(rig).waiting) == ((3, 2), ("Beto",))
    assert not any(one.corrected for one in rig.session.match.played)
