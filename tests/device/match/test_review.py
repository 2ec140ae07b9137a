"""The review shows what was judged, and corrections hold while people play."""

from dataclasses import replace

import pytest

from device.journal.match import Equipment
from device.match import corrections, events, requests
from device.match.review import newest_first
from device.match.snapshot import version_of
from device.night import league
from device.text import Words
from device.web import review
from rules.chain import Chain
from rules.moves import Decide, Reroll, SetRight, Volteo
from rules.rulings import Refused
from tests.helpers import match_after, setup_of
from vision.table import StillTable

GOAL = "set ball 4; 1 throws 66612; 2 throws 22346; decide"


def rows(rig):
    return review.timeline(rig.session.match, Words("en"))["items"]


def hands(row):
    return [(hand["dice"], hand["index"]) for hand in row["hands"]]


def news(rig):
    return rig.session.snapshot.say(rig.session.snapshot.news)


def order(rig, command, version=None, **more):
    """The key of the refusal, or None if it was carried out."""
    answers = []
    rig.do(events.Request(command, answers.append, version, **more))
    (answer,) = answers
    return answer and answer.key


def test_a_hand_ended_by_the_next_throw_shows_its_own_dice(rig, monkeypatch):
    rig.type("Ana throws 66623; Beto throws 55124; Ana throws 11123")
    *_, verdict, throw = rows(rig)
    assert (verdict["text"], hands(verdict)) == ("Ana: Trica beats Pair", [("23666", 0), ("12455", 1)])
    assert (throw["text"], hands(throw)) == ("Ana throws 11123", [("11123", 2)])
    rig.press("MM")
    assert "Trica beats Pair" in rig.words_on_screen(monkeypatch)
    rig.press("H")
    rig.choose("Correct a die", "Beto", "1", "5")
    assert rig.game.results[0].dice == ("23666", "24555")


def test_in_cubilete_one_throw_can_end_two_rounds(rig_with):
    rig = rig_with(setup_of("cubilete"), Equipment("poker"))
    rig.type("Ana throws KKKQ9; Beto throws QQJT9; Ana throws KKKKK")
    *_, first, second = rows(rig)
    assert (first["kind"], hands(first)) == ("hand", [("KKKQ9", 0), ("QQJT9", 1)])
    assert (second["kind"], hands(second)) == ("goal", [("KKKKK", 2)])


def test_a_call_between_hands_shows_no_dice(rig):
    rig.type("1 throws 66612; 2 throws 22346; decide; 1 sits-down; 2 awarded")
    assert [hands(row) for row in rows(rig)[-2:]] == [[], []]


def test_a_goal_says_so_until_a_volteo_reverses_it(rig):
    rig.type("set ball 4; 1 throws 55346; 2 throws 44326; decide")
    assert (rows(rig)[-1]["kind"], rows(rig)[-1]["text"][:16]) == ("goal", "Goal by Ana! 1-0")
    rig.type("2 turns 3")
    assert {row["kind"] for row in rows(rig)} == {"move"}
    (revised,) = [line for line in rig.told if line["event"] == "revised"]
    undecided = dict.fromkeys(("dice", "winner", "law", "reason"))
    assert revised == {"event": "revised", "hand": 1, **undecided, "score": [0, 0], "ball": 4}
    rig.type("decide")
    assert [row["text"][:4] for row in rows(rig) if row["kind"] != "move"] == ["Beto"]


def test_a_long_match_is_sent_a_page_at_a_time(rig):
    rig.type("1 throws 12345; void;" * 3)
    page = review.timeline(rig.session.match, Words("en"), 4)
    assert ([row["index"] for row in page["items"]], page["more"]) == ([2, 3, 4, 5], 8)


def test_marks_are_on_the_very_dice_of_a_hand_and_follow_a_correction(rig):
    def marks():
        dice = review.picture(rig.session.match, 1, rig.photos)["dice"]
        return {die["id"]: (die["face"], die["read"], die["x"] > 640) for die in dice}

    rig.play("L throws 22346; R throws 22346")
    twos = [id_ for id_, (face, _, _) in marks().items() if face == "2"]
    assert [on_the_right for _, _, on_the_right in marks().values()] == [True] * 5
    for id_ in twos:
        rig.do(events.CorrectDie(1, 1, "2", "3", id_))
        assert {n: marks()[n][:2] for n in twos} == {n: ("3" if n == id_ else "2", "2") for n in twos}
        rig.do(events.Undo())


def test_a_correction_holds_through_later_play_and_earlier_changes(rig):
    rig.type("1 throws 66612; 2 throws 22346; decide; 1 throws 55512")
    seen = version_of(rig.session.match)
    rig.type("2 throws 11234")
    rig.do(events.Insert(Reroll(1, "22", "345"), 2))
    assert order(rig, events.CorrectDie(3, 0, "1", "5"), seen) is None
    assert rig.game.dice == ("25555", "11234")
    assert order(rig, events.CorrectDie(3, 0, "2", "5"), seen) == "hand-changed"


def test_a_phone_is_asked_before_later_moves_are_dropped(rig):
    rig.type("1 throws 66612; 2 throws 22346; 2 keeps 22 throws 345")
    seen, before = version_of(rig.session.match), rig.session.match.log
    assert order(rig, events.Strike(1), seen) == "drop-misfits"
    assert (rig.session.match.log, rig.session.snapshot.asking) == (before, None)
    rig.type("2 turns 3")
    assert order(rig, events.Strike(1), seen, drop=1) == "drop-misfits"  # now there are two
    assert (order(rig, events.Strike(1), seen, drop=2), len(rig.session.match.played)) == (None, 1)


def test_the_table_is_told_when_play_overtakes_its_correction(rig):
    rig.type("1 throws 66612; 2 throws 22346; 2 keeps 22 throws 345")
    rig.do(events.Strike(1))
    rig.type("2 turns 3")
    assert "the correction was not made" in news(rig)


@pytest.mark.parametrize("then", ["undo", "correction", "restart"])
def test_a_camera_that_still_sees_the_dice_scores_nothing_again(rig_with, then):
    rig = rig_with()
    rig.type("set ball 4")
    rig.watch("L throws 66612; R throws 22345; R picks 345; R throws 346")
    lying = rig.session.match.lying
    rig.wait(16)
    assert rig.game.score == (1, 0)
    rig.do(events.Strike(len(rig.session.match.played) - 1) if then == "correction" else events.Undo())
    if then == "restart":
        rig = rig_with(match=rig.journal.archive.last_live().replayed())
    for _ in range(3):
        rig.do(events.Seen(StillTable(rig.now, lying.width, lying.height, lying.dice)))
        rig.wait(16)
    assert (rig.game.score, rig.game.dice, rig.game.fouls) == ((0, 0), ("12666", "22346"), 0)
    rig.do(events.Undo() if then == "correction" else events.Redo())
    assert rig.game.score == (1, 0)


def test_after_such_a_restart_the_hand_goes_on(rig_with):
    rig = rig_with()
    rig.watch("L throws 66612; R throws 22345")
    tabletop = rig.tabletop
    rig = rig_with(match=rig.journal.archive.last_live().replayed())
    rig.tabletop = tabletop
    rig.watch("R picks 345; R throws 222; L gathers; R gathers")
    assert [(result.dice, result.winner) for result in rig.game.results] == [(("12666", "22222"), 1)]


def test_a_finished_match_is_corrected_and_the_league_follows(rig_with):
    def won():
        return [row.name for row in league.table(rig.session.snapshot.night.results()) if row.won]

    rig = rig_with(setup_of(rules="goals=1"))
    rig.type(GOAL)
    seen = version_of(rig.session.match)
    rig.type("1 throws 12345")
    live = rig.session.match
    assert (won(), live.key in seen) == (["Ana"], False)
    assert order(rig, events.Insert(SetRight(score=(0, 1)), 4), seen) is None
    assert (won(), rig.session.match) == (["Beto"], live)
    assert order(rig, events.Undo(), version_of(rig.journal.archive.numbered(1))) is None
    assert (won(), rig.journal.archive.last_live().key) == (["Ana"], live.key)


def test_an_order_is_carried_out_at_most_once(rig):
    award = events.Insert(SetRight(ball=3))
    assert [order(rig, award, id="one tap") for _ in range(2)] == [None, None]
    rig.do(events.Request(award, pytest.fail, claim=lambda: False))
    assert len(rig.session.match.played) == 1


def test_a_refusal_goes_only_to_the_phone_that_asked(rig):
    before, told = rig.session.snapshot, len(rig.told)
    assert order(rig, events.Undo()) == "nothing-to-undo"
    assert (rig.session.snapshot.news, rig.session.snapshot.cue, len(rig.told)) == (
        before.news,
        before.cue,
        told,
    )


def test_undo_and_redo_name_what_they_undid(rig):
    rig.type(f"{GOAL}; undo")
    assert news(rig) == "Undone: the end of the hand; Goal by Ana! 1-0 · Ana: Trica beats Pair"
    rig.do(events.CorrectDie(2, 1, "3", "2"))
    rig.type("undo")
    assert news(rig) == "Undone: Corrected: Beto's 3 was a 2"
    rig.type("undo; redo")
    assert news(rig) == "Redone: Beto throws 22346"


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (events.Typed("set captain Beto"), "The round begins again with Beto"),
        (events.Set("captain", 1), "Beto leads; the hand in play is void"),
    ],
)
def test_a_new_leader_does_not_erase_a_round_in_silence(rig_with, event, said):
    rig = rig_with(setup_of("cubilete"), Equipment("poker"))
    rig.type("Ana throws KKKQ9")
    rig.do(event)
    assert said in news(rig)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1 throws 12346; 2 throws 12456; decide", ("12346", "12456")),
        ("1 throws 12346; 2 throws 12456; decide; 1 throws 22346", ("22346", None)),
        (
            "1 throws 12346; 2 throws 12456; 1 keeps 1246 throws 3; 2 keeps 1246 throws 5",
            ("12346", "12456"),
        ),
    ],
)
def test_a_tie_that_clears_the_dice_still_shows_them(text, dice):
    match = match_after(text, rules="volteos=0")
    assert match.dice_at(len(match.played) - 1) == dice


def test_a_match_that_todays_laws_refuse_is_reviewed_as_it_was_ruled():
    match = match_after("1 throws 22346; 2 throws 55346; 1 turns 3")
    stored = replace(match, setup=setup_of(rules="volteos=0"), states=Chain())
    assert not stored.fits_the_laws
    assert [(row.index, row.rulings) for row in newest_first(stored)] == [
        (index, match.played[index].rulings) for index in (2, 1, 0)
    ]


def test_a_verdict_that_is_reopened_twice_is_no_verdict_either_time():
    match = match_after("1 throws 55346; 2 throws 44326; decide; 2 turns 3; decide; 1 turns 4; decide")
    keys = [
        row.main.message.key
        for row in newest_first(match)
        if isinstance(match.played[row.index].move, Decide)
    ]
    assert keys == ["hand-won", "reopened", "reopened"]


@pytest.mark.parametrize(
    ("meanwhile", "index", "found"),
    [
        (events.CorrectDie(3, 0, "1", "2"), 5, "hand-changed"),
        (events.CorrectDie(4, 1, "1", "5"), 5, 5),
        (events.CorrectDie(0, 0, "1", "3"), 5, 5),
        (events.Insert(Volteo(1, "3"), 2), 4, 5),
        (events.Insert(Volteo(1, "3"), 2), 1, 1),
        (events.Strike(5), 6, -1),
    ],
)
def test_a_late_correction_finds_its_move_unless_that_players_hand_has_changed(meanwhile, index, found):
    seen = match_after(
        "1 throws 66612; 2 throws 22346; decide; 1 throws 55512; 2 throws 11234; 1 keeps 555 throws 34"
    )
    match = corrections.applied(seen, corrections.amended(seen, meanwhile), 0)
    try:
        assert requests.brought_up_to_date(events.Strike(index), match, version_of(seen)).index == found
    except Refused as refusal:
        assert refusal.message.key == found  # noqa: PT017


def test_an_order_that_is_sent_again_gets_its_first_refusal_again(rig):
    first = order(rig, events.Undo(), id="one tap")
    rig.type("1 throws 12345")
    assert (first, order(rig, events.Undo(), id="one tap")) == ("nothing-to-undo",) * 2


def test_a_version_that_the_match_never_had_is_refused(rig):
    rig.type("1 throws 12345")
    assert order(rig, events.Strike(0), f"{rig.session.match.key}/9") == "record-changed"


def test_a_move_of_an_earlier_match_cannot_be_undone_from_a_phone(rig_with):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.type(GOAL)
    seen = version_of(rig.session.match)
    rig.type("1 throws 12345")
    assert order(rig, events.Undo(), seen) == "record-changed"


def test_two_phones_that_judge_the_same_dice_judge_them_once_but_a_minute_later_they_are_another_hand(rig):
    def judge(phone, ids):
        hands = tuple(
            (seat, tuple((ids, face) for face in dice)) for seat, dice in enumerate(("66623", "55514"))
        )
        return order(rig, events.Judge(hands), phone=phone)

    assert (judge("a", 0), judge("b", 7)) == (None, "entered-already")
    rig.do(events.Tick(61))
    assert (judge("b", 0), len(rig.game.results)) == (None, 2)
