from dataclasses import replace
from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from device.journal.match import Equipment, Match, Played
from device.match import corrections, events
from rules import dice, moves
from tests.helpers import moves_in, setup_of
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
