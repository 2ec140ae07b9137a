"""Whatever is seen, pressed or corrected, each invariant of `device/referee/__init__.py` holds."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from itertools import islice
from random import Random

import pytest

from device.games import FOLDERS
from device.journal.match import Equipment, Match
from device.match import events
from device.match.recorder import Recorder
from device.referee.evidence import Ended, Pressed, Told, Waited
from device.referee.follower import Preferences
from device.referee.history import Rematch
from device.referee.layout import counted
from device.sim import matches
from device.sim.camera import Camera, Errors
from rules import moves
from rules.dice import in_order
from rules.rulings import Refused
from tests.helpers import setup_of

MOMENTS = 90
BAD_CAMERA = Errors(missed_or_doubtful=0.1, misread=0.1, wrong_arm=0.2)
pytestmark = [pytest.mark.parametrize("game", FOLDERS), pytest.mark.parametrize("seed", range(4))]


def meddle(rng, recorder):
    def taking(evidence):
        return lambda: recorder.following(recorder.follower.take(evidence), "")

    score = tuple(rng.choice((0, 1, 3, 10)) for _ in recorder.match.game.score)
    told = rng.choice([moves.SetRight(score), moves.Void(), moves.Award(0), moves.Decide(), moves.Leave(1)])
    ways = [taking(Pressed(rng.randrange(2))), taking(Told(told)), taking(Ended()), recorder.undo]
    return rng.choice([*ways, recorder.taken_up, lambda: recorder.correct(events.Insert(told, None))])()


@cache
def followed(game, seed):
    """The recorder after each table of a badly seen match. Odd seeds are cut up and meddled in."""
    rng, setup = Random(seed), setup_of(game, seats=2 if FOLDERS[game].sided else 3)
    equipment, wild = Equipment("pips", rng.choice(("auto", "1", "2"))), seed % 2
    moments = list(islice(matches.players(setup, equipment, seed, 0.5, 0.3).match(), MOMENTS))
    moments = [rng.choice(moments) if rng.random() < 0.2 * wild else moment for moment in moments]
    recorder, after = Recorder.begin(Match("", "", setup, equipment, False), Preferences()), []
    for table in Camera(rng, BAD_CAMERA, sees_arms=seed < 3).tables(moments):
        meddled = rng.random() < 0.15 * wild
        with suppress(Refused):
            recorder = meddle(rng, recorder) if meddled else recorder
        recorder = replace(recorder, match=replace(recorder.match, lying=table))
        recorder = recorder.following(recorder.follower.take(Waited(table.time)).take(table), "")
        after.append(recorder)
    return after


def histories(game, seed):
    return [
        (recorder, history) for recorder in followed(game, seed) for history in recorder.follower.histories
    ]


def test_there_is_always_a_history_and_the_record_is_the_one_on_show(game, seed):
    for recorder in followed(game, seed):
        assert recorder.follower.histories
        shown = [step.move for step in recorder.follower.steps]
        if not any(isinstance(move, Rematch) for move in shown):
            assert [one.move for one in recorder.match.played[recorder.settled :]] == shown


def test_every_history_is_lawful(game, seed):
    for recorder, history in histories(game, seed)[::9]:
        played = [step.move for step in history.steps]
        if not any(isinstance(move, Rematch) for move in played):
            start = recorder.match.after(recorder.settled)
            assert reduce(lambda game, move: game.play(move)[0], played, start) == history.game


def test_each_die_that_shows_is_in_just_one_place(game, seed):
    for recorder, history in histories(game, seed):
        placed = [one.die.id for hand in history.layout.hands for one in hand]
        placed += [die.id for die in history.layout.loose]
        assert len(placed) == len(set(placed))
        table = recorder.follower.observed.table
        assert not table.settled or {die.id for die in table.dice} <= set(placed)


def test_a_hand_counts_as_the_board_shows_it_and_has_no_doubtful_die(game, seed):
    for recorder, history in histories(game, seed):
        for side, hand in enumerate(history.layout.hands):
            assert all(one.die.sure for one in hand)
            assert not hand or in_order(counted(hand)) == recorder.follower.gestures.dice_on(
                history.game, side
            )


def test_an_old_result_is_the_same_in_every_history(game, seed):
    for recorder in followed(game, seed):
        best, *others = recorder.follower.histories
        standing = best.game.results[: -recorder.follower.gestures.revisable_hands]
        assert all(other.game.results[: len(standing)] == standing for other in others)
