"""The queue, friendlies and the night, through the session."""

from datetime import datetime, timedelta

import pytest

from device.journal.match import Equipment
from device.journal.writer import Journal
from device.match import events
from device.match.host import Host
from device.night import lineup
from device.web.access import Access
from rules.rulings import Refused, say
from tests.evening import (
    awaited,
    from_the_menu,
    id_of,
    next_up,
    night_of,
    points,
    refusal,
    start,
    waiting,
    wins,
)
from tests.helpers import setup_of


def test_the_winner_stays_on_and_undo_puts_the_queue_back(rig):
    start(rig, others="Caro Dani")
    wins(rig, "Beto")
    assert awaited(rig) == "Beto wins the match. Next: Caro and Beto"
    assert refusal(rig, events.Typed("Ana throws 12345")).startswith('no player is called "Ana"')
    rig.type("Caro throws 12345")
    assert (rig.session.match.players, waiting(rig)) == (("Caro", "Beto"), ("Dani", "Ana"))
    rig.type("undo")
    assert (rig.session.match.players, waiting(rig)) == (("Ana", "Beto"), ("Caro", "Dani"))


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
    assert (rig.session.match.players, waiting(rig)) == (("Gabi", "Beto", "Fito", "Eva"), ("Caro",))


def test_a_new_match_leaves_the_queue_as_it_is_and_adds_to_it(rig):
    start(rig, others="Caro")
    rig.do(events.Wait("Dani", "last"))
    start(rig, "Ana Beto", others="Eva Caro")
    assert waiting(rig) == ("Caro", "Dani", "Eva")


def test_a_winner_who_goes_home_gives_up_his_chair(rig):
    start(rig, others="Caro Dani")
    wins(rig, "Ana")
    rig.do(events.Wait("Ana", "out"))
    assert awaited(rig) == "Ana wins the match. Next: Caro and Dani"
    rig.type("Caro throws 12345")
    assert (rig.session.match.players, waiting(rig)) == (("Caro", "Dani"), ("Beto",))


def test_a_loser_who_goes_home_stays_out_of_the_queue_and_undo_gives_it_back_as_it_was(rig):
    start(rig, others="Caro Dani")
    rig.do(events.Wait("Beto", "out"))
    wins(rig, "Ana")
    rig.type("Caro throws 12345")
    assert (rig.session.match.players, waiting(rig)) == (("Ana", "Caro"), ("Dani",))
    rig.type("undo")
    assert (rig.session.match.players, waiting(rig)) == (("Ana", "Beto"), ("Caro", "Dani"))
    rig.type("Caro throws 12345")
    assert waiting(rig) == ("Dani",)


def test_with_nobody_waiting_no_match_begins_for_someone_who_has_left(rig):
    start(rig)
    wins(rig, "Ana")
    rig.do(events.Wait("Beto", "out"))
    rig.type("Ana throws 12345")
    assert "Beto" not in rig.session.match.players


def test_friendlies_their_rematches_and_removed_matches_do_not_count(rig):
    start(rig, friendly=True)
    wins(rig, "Ana")
    wins(rig, "Ana")
    start(rig, "Typo Beto")
    wins(rig, "Beto")
    rig.do(events.Mark(rig.session.match.key, "removed"))
    night = night_of(rig)
    assert (points(rig), sorted(map(night.people.label, night.known))) == ({}, ["Ana", "Beto"])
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
    assert (points(rig, tonight=True), points(rig)["Ana"], waiting(rig)) == ({}, 3, ())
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
    assert waiting(rig) == ("Dani", "Caro")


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
    assert (rig.game.due, waiting(rig)) == ((3, 2), ("Beto",))
    assert not any(one.corrected for one in rig.session.match.played)


def test_the_first_in_the_queue_is_told_to_get_ready(rig):
    start(rig)
    assert next_up(rig) is None
    rig.do(events.Wait("Caro", "last"), events.Wait("Dani", "last"))
    assert next_up(rig) == "Next: Caro"


def test_the_queue_holds_twenty_four(rig):
    start(rig, others=" ".join(f"N{n}" for n in range(23)))
    start(rig, others="Caro")
    assert "24" in refusal(rig, events.Wait("Dani", "last"))
    start(rig, others="Dani")
    assert (rig.told[-1]["event"], len(waiting(rig))) == ("refused", 24)
    rig.do(events.Wait("Caro", "first"), events.Wait("N0", "out"))
    assert waiting(rig)[:2] == ("Caro", "N1")


def test_a_player_who_was_going_home_may_stay_after_all(rig):
    start(rig, others="Caro")
    from_the_menu(rig, "People and queue", "Someone goes home", "Beto")
    assert night_of(rig).going_home == {id_of(rig, "Beto")}
    from_the_menu(rig, "People and queue", "Add to the queue", "Beto")
    wins(rig, "Ana")
    rig.type("Caro throws 12345")
    assert waiting(rig) == ("Beto",)


def test_with_no_queue_those_who_make_way_do_not_start_one(rig):
    start(rig)
    wins(rig, "Ana")
    start(rig, "Caro Dani")
    assert waiting(rig) == ()


def test_players_whom_a_resumed_match_displaces_are_first_in_the_queue(rig):
    start(rig)
    rig.type("1 throws 12345")
    key = rig.session.match.key
    start(rig, "Caro Dani", others="Eva")
    rig.do(events.TakeUp(key))
    assert waiting(rig) == ("Caro", "Dani", "Eva")


def test_a_finished_match_cannot_be_taken_up(rig):
    start(rig)
    wins(rig, "Ana")
    key = rig.session.match.key
    start(rig, "Caro Dani")
    assert refusal(rig, events.TakeUp(key)) == rig.session.snapshot.say(say("cannot-take-up"))


def test_a_winner_who_goes_home_does_not_lead_the_next_game(rig):
    start(rig, others="Caro Dani", game="cubilete", rule="patas=1")
    rig.type("Ana skips; Beto throws KKKKK")
    rig.do(events.Wait("Beto", "out"))
    assert lineup.following(night_of(rig), rig.session.match).setup.leader is None


def test_a_film_changes_nothing_in_the_night(rig):
    start(rig, others="Caro")
    wins(rig, "Ana")
    before, film = rig.journal.archive.facts(), Host(rig.journal, live=False)
    assert (film.night.queue, len(film.night.results())) == ((), 1)
    match = film.do(events.NewMatch(setup_of(seats=2), Equipment(), others=("Dani",)), None)
    rig.journal.store(match)
    with pytest.raises(Refused, match="not-at-the-table"):
        film.do(events.NewNight(), match)
    assert (match.league, rig.journal.archive.facts()) == (False, before)


def test_an_idle_device_does_not_renew_the_code_of_a_night_that_has_not_begun(rig):
    key = rig.session.snapshot.night.key
    rig.do(events.Tick(1), events.Tick(9 * 3600))
    assert rig.session.snapshot.night.key == key


def test_after_a_restart_the_menu_offers_a_new_night_first_until_somebody_plays(rig_with):
    def first_item():
        rig.press("H")
        label = rig.session.snapshot.view.items[0].label.key
        rig.press("H")
        return label

    rig = rig_with()
    rig.type("1 throws 12345")
    rig = rig_with(match=rig.journal.archive.last_live().replayed())
    assert first_item() == "menu-new-night"
    rig.type("2 throws 12345")
    assert first_item() == "menu-undo"
