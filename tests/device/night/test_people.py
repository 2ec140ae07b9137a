"""A person is an id, and his name a label."""

from device.journal import facts
from device.match import events
from device.night import league
from device.night.people import People
from rules.rulings import say
from tests.evening import id_of, night_of, points, refusal, start, waiting, wins


def test_the_enye_is_a_letter_and_an_accent_is_not(rig):
    start(rig, "Peña Pena")
    wins(rig, "Peña")
    for spelling in ("José", "JOSE"):
        start(rig, f"{spelling} Pena")
        wins(rig, spelling)
    assert points(rig) == {"JOSE": 6, "Peña": 3, "Pena": 0}


def test_a_merge_shows_on_the_board_and_can_be_undone(rig):
    for names in ("Ana Beto", "Anna Beto"):
        start(rig, names)
        wins(rig, names.split()[0])
    anna = id_of(rig, "Anna")
    rig.do(events.Rename("anna", "ANA"))
    assert (points(rig), rig.session.match.players) == ({"Ana": 6, "Beto": 0}, ("Ana", "Beto"))
    record = league.head_to_head(id_of(rig, "Ana"), night_of(rig).results())
    assert [(row.name, row.won, row.lost) for row in record] == [("Beto", 2, 0)]
    rig.do(events.Unmerge(anna))
    assert (points(rig), rig.session.match.players) == ({"Ana": 3, "Anna": 3, "Beto": 0}, ("Anna", "Beto"))


def test_two_who_have_met_are_not_merged_even_while_their_match_is_removed(rig):
    start(rig, "Ana Anita")
    wins(rig, "Ana")
    key = rig.session.match.key
    start(rig, "Beto Caro")
    rig.do(events.Mark(key, "removed"))
    assert "two people" in refusal(rig, events.Rename("Anita", "Ana"))
    rig.do(events.Mark(key, "league"))
    assert points(rig) == {"Ana": 3, "Anita": 0}


def test_a_seated_player_does_not_swallow_one_who_waits(rig):
    start(rig, others="Caro")
    assert (
        refusal(rig, events.Rename("Ana", "Caro")) == "Ana and Caro are both here now, so they are two people"
    )
    assert (rig.session.match.players, waiting(rig)) == (("Ana", "Beto"), ("Caro",))


def test_a_rename_keeps_a_place_in_the_queue(rig):
    start(rig, others="Caro Dani")
    rig.do(events.Rename("Caro", "Carolina"))
    assert waiting(rig) == ("Carolina", "Dani")


def test_namesakes_are_told_apart_by_a_nickname(rig):
    start(rig)
    wins(rig, "Ana")
    rig.do(events.Rename("Ana", "Ana", "flaca"), events.Meet("Ana", "rubia"))
    assert refusal(rig, events.Wait("Ana", "last")) == (
        "Several are called Ana; choose from Ana (flaca), Ana (rubia)"
    )
    start(rig, f"{id_of(rig, 'Ana (flaca)')} {id_of(rig, 'Ana (rubia)')}")
    wins(rig, "Ana (rubia)")
    assert points(rig) == {"Ana (flaca)": 3, "Ana (rubia)": 3, "Beto": 0}


def test_a_newcomer_may_take_a_name_that_another_once_had(rig):
    start(rig)
    wins(rig, "Ana")
    rig.do(events.Rename("Ana", "Anita"), events.Meet("Ana"))
    start(rig, "Ana Anita")
    wins(rig, "Ana")
    assert points(rig) == {"Ana": 3, "Anita": 3, "Beto": 0}


def test_a_former_name_still_finds_its_person_and_the_table_is_told(rig):
    start(rig)
    wins(rig, "Ana")
    rig.do(events.Rename("Ana", "Anita"))
    start(rig, "Beto Ana")
    assert (rig.session.match.players, rig.told[-1]["text"]) == (("Beto", "Anita"), "Ana is now called Anita")
    start(rig, "Ana Anita")
    wins(rig, "Ana")
    assert points(rig) == {"Ana": 3, "Anita": 3, "Beto": 0}


def test_typing_a_label_leaves_its_nickname_as_it_is(rig):
    rig.do(events.Meet("Caro", "flaca"), events.Wait("caro (FLACA)", "last"))
    assert night_of(rig).people.by_id[id_of(rig, "Caro (flaca)")].nickname == "flaca"


def test_a_merge_keeps_a_place_in_the_queue_and_a_wish_to_go_home(rig):
    start(rig, others="Caro Dani")
    rig.do(events.Meet("Carolina"), events.Meet("Anita"), events.Wait("Ana", "out"))
    rig.do(events.Rename("Caro", id_of(rig, "Carolina")), events.Rename("Ana", "Anita"))
    night = night_of(rig)
    assert (night.queue, night.going_home) == (
        (id_of(rig, "Carolina"), id_of(rig, "Dani")),
        {id_of(rig, "Anita")},
    )


def test_a_merge_is_not_undone_while_another_has_the_name(rig):
    rig.do(events.Meet("Caro"), events.Meet("Carolina"))
    caro = id_of(rig, "Caro")
    assert refusal(rig, events.Unmerge(caro)) == rig.session.snapshot.say(say("record-changed"))
    rig.do(events.Rename("Caro", "Carolina"), events.Meet("Caro"))
    assert refusal(rig, events.Unmerge(caro)) == rig.session.snapshot.say(say("name-taken", name="Caro"))


def test_stored_merges_never_make_a_circle_or_point_at_nobody():
    met = People().plus([facts.Met("a", "Ana"), facts.Met("b", "Beto")])
    merged = met.plus([facts.Merged("a", "b"), facts.Merged("b", "a"), facts.Merged("b", "lost")])
    assert [merged.label(id_) for id_ in "ab"] == ["Beto", "Beto"]


def test_a_player_whose_meeting_was_damaged_is_known_from_his_match():
    assert People().plus([facts.Seated("match", {"Ana": "a"})]).label("a") == "Ana"
