from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from device.journal.match import Equipment, Match, Played
from device.match import corrections, events
from device.text import Words
from rules import dice, moves
from rules.notation import lines
from rules.rulings import Refused
from tests.helpers import match_after, moves_in, setup_of
from tests.rules.test_properties import SEEDS, setups, steps


def match_of(setup, played):
    return Match("", "", setup, Equipment(), False).rewritten(
        tuple(Played(move, 0) for move in played), "play"
    )


def corrected(match, command):
    return corrections.applied(match, corrections.amended(match, command), 0)


def record_of(match):
    return match.game, [(one.move, one.rulings) for one in match.played]


@given(setups(), SEEDS, st.sampled_from(["misread", "missed", "invented"]))
def test_a_corrected_match_equals_one_played_right_from_the_start(setup, seed, mistake):
    right, rng = [move for _, move, _, _ in steps(setup, seed, 80)], Random(seed)
    throws = [n for n, move in enumerate(right) if isinstance(move, moves.Throw)]
    assume(throws)
    n = rng.choice(throws)
    wrong, move = list(right), right[n]
    if mistake == "misread":
        true = rng.choice(move.dice)
        seen = rng.choice([face for face in setup.game.kinds[0] if face != true])
        wrong[n], mend = (
            replace(move, dice=dice.swapped(move.dice, true, seen)),
            events.CorrectDie(n, move.seat, seen, true),
        )
    elif mistake == "missed":
        mend = events.Insert(wrong.pop(n), n)
    else:
        wrong.insert(n, moves.Foul(move.seat, "turned", move.dice))
        mend = events.Strike(n)
    # The mistaken match goes on for as long as its laws let the true moves through.
    misfits = match_of(setup, ()).misfits(tuple(Played(move, 0) for move in wrong))
    end = misfits[0][0] if misfits else len(wrong)
    mistaken = match_of(setup, wrong[:end])
    mended = corrected(mistaken, mend)
    truth = right[: end + len(right) - len(wrong)]
    assume(
        mistake != "misread"
        or all(
            getattr(m, "kept", "").count(seen) <= move.dice.count(seen) and getattr(m, "face", "") != seen
            for m in truth[n:]
        )
    )
    assert record_of(mended) == record_of(match_of(setup, truth))
    assert record_of(corrections.undone(mended)) == record_of(mistaken)


def test_a_die_is_mended_wherever_it_was_kept_or_turned():
    setup = setup_of()
    wrong = match_of(
        setup, moves_in("1 throws 33526; 2 throws 11446; 1 keeps 335 throws 12; 1 turns 5", setup.game)
    )
    right = moves_in("1 throws 33426; 2 throws 11446; 1 keeps 334 throws 12; 1 turns 4", setup.game)
    assert [one.move for one in corrected(wrong, events.CorrectDie(0, 0, "5", "4")).played] == right
    assert [one.move for one in corrected(wrong, events.CorrectDie(2, 0, "5", "4")).played] == right


def typed(match):
    return "; ".join(lines.write(one.move, "LR") for one in match.played)


def test_a_die_of_the_opening_is_corrected():
    match = corrected(match_after("1 tosses 3; 2 tosses 5"), events.CorrectDie(1, 1, "5", "1"))
    assert (typed(match), [one.corrected for one in match.played]) == (
        "L tosses 3; R tosses 1",
        [False, True],
    )


@pytest.mark.parametrize(
    ("command", "key"),
    [
        (events.CorrectDie(0, 0, "2", "K"), "bad-faces"),
        (events.CorrectDie(0, 0, "2", "34"), "bad-faces"),
        (events.CorrectDie(0, 0, "1", "2"), "no-such-die"),
        (events.CorrectDie(0, 1, "5", "2"), "no-such-die"),
        (events.Strike(2), "no-such-move"),
        (events.Insert(moves.Decide(), 3), "no-such-move"),
        (events.Overrule(0), "not-a-foul"),
        (events.Set("volteos", 99, 0), "record-changed"),
        (events.Set("score", 1, 2), "record-changed"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(command, key):
    with pytest.raises(Refused, match=key):
        corrections.amended(match_after("1 throws 22346; 2 throws 55346"), command)


def test_of_two_dice_alike_it_is_the_one_that_changes_fewest_moves_and_only_those_are_marked():
    match = corrected(
        match_after("1 throws 22346; 2 throws 55346; 1 keeps 2 throws 1155"),
        events.CorrectDie(0, 0, "2", "1"),
    )
    assert typed(match) == "L throws 12346; R throws 34556; L keeps 2 throws 1155"
    assert [one.corrected for one in match.played] == [True, False, False]


@pytest.mark.parametrize(("die", "volteo"), [(1, "L turns 2"), (2, "L turns 3")])
def test_of_two_dice_alike_the_camera_knows_which_was_turned(die, volteo):
    match = match_after("1 throws 22456; 2 throws 55346; 1 turns 2")
    seen = (tuple(enumerate(faces, 1)) for faces in ("22456", "", "25456"))
    played = [replace(one, dice=dice) for one, dice in zip(match.played, seen, strict=True)]
    match = match_after("").rewritten(played, "play")
    assert typed(corrected(match, events.CorrectDie(0, 0, "2", "3", die))).endswith(volteo)


@pytest.mark.parametrize(
    ("command", "note"),
    [
        (events.Give(1, missed=False), "The table gives this hand to Beto"),
        (events.Give(1, missed=True), "The table gives Beto a hand that was missed"),
        (events.Strike(1), "Struck out: Beto throws 34556; later moves dropped: 2"),
        (events.Set("score", 2, 1), "Entered: score 0-2; the hand in play is void"),
    ],
)
def test_each_correction_says_what_it_did(command, note):
    match = match_after("1 throws 22346; 2 throws 55346; 2 turns 3; 2 turns 6")
    assert Words("en")(corrections.amended(match, command).note, match.players) == note


@pytest.mark.parametrize(
    "command", [events.Insert(moves.Volteo(0, "3"), 2), events.Overrule(2), events.Give(0, missed=True)]
)
def test_a_move_that_the_table_enters_is_marked_and_has_the_time_of_its_place(command):
    match = match_after("1 throws 22346; 2 throws 55346; 2 fouls turned 55546")
    timed = [replace(one, elapsed=10 * n) for n, one in enumerate(match.played, 1)]
    after = corrected(replace(match_after("").rewritten(timed, "play"), elapsed=99), command).played
    times = [one.elapsed for one in after]
    assert (sum(one.corrected for one in after), times) == (1, sorted(times))


def test_only_a_sit_down_goes_back_to_where_it_is_lawful():
    with pytest.raises(Refused):
        corrected(match_after("1 throws 22346; 2 throws 55346; void"), events.Insert(moves.Volteo(0, "3")))


def test_redo_goes_forward_a_move_at_a_time_until_something_else_is_played():
    match = match_after("")
    for move in moves_in("1 throws 22346; 2 throws 55346; 1 turns 3", match.game):
        match = match.rewritten([*match.played, Played(move, 0)], "play")
    undone = corrections.undone(corrections.undone(corrections.undone(match)))
    once = corrections.redone(undone)
    thrice = corrections.redone(corrections.redone(once))
    assert (typed(once), typed(thrice)) == ("L throws 22346", typed(match))
    assert Words("en")(thrice.log.entries[-1].note, match.players) == "Redone: Ana turns a 3"
    assert (
        Words("en")(corrections.undone(once).log.entries[-1].note, match.players)
        == "Undone: Ana throws 22346"
    )
    for ended in (thrice, corrected(once, events.Give(0, missed=True))):
        with pytest.raises(Refused, match="nothing-to-redo"):
            corrections.redone(ended)


def test_judging_dice_that_were_judged_already_repeats_the_verdict():
    match = match_after("1 throws 66623; 2 throws 55514; decide")
    hands = tuple((seat, tuple((0, face) for face in dice)) for seat, dice in enumerate(match.game.dice))
    amended = corrections.amended(match, events.Judge(hands, on_the_board=True))
    assert Words("en")(amended.note, match.players) == "Judged: Ana: Trica, 6s beat 5s"
    assert corrections.applied(match, amended, 0) is match


def test_judged_dice_keep_their_photograph_and_their_ids():
    hands = tuple(
        (seat, tuple(enumerate(dice, 1 + 5 * seat))) for seat, dice in enumerate(("66623", "55514"))
    )
    played = corrections.amended(match_after(""), events.Judge(hands), "photo").played
    assert [(one.photo, one.dice, one.corrected) for one in played] == [
        *(("photo", dice, True) for _, dice in hands),
        (None, (), True),
    ]
