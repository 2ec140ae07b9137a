"""Whatever is seen, pressed or corrected, each invariant of `device/referee/__init__.py` holds."""

from contextlib import suppress
from copy import copy
from functools import cache, partial, reduce
from itertools import islice
from random import Random

import pytest

from device.folders import folder_of
from device.journal.match import Equipment, Match
from device.match import events
from device.match.judging import Reading
from device.match.scorer import Scorer
from device.referee.evidence import Ended, NewCamera, Unseen
from device.referee.layout import counted
from device.sim import matches
from device.sim.camera import Camera, Errors
from rules import moves
from rules.dice import in_order
from rules.rulings import Refused
from rules.setup import GAMES
from tests.helpers import setup_of

MOMENTS = 90
BAD_CAMERA = Errors(missed_or_doubtful=0.1, misread=0.1, wrong_arm=0.2)
pytestmark = [pytest.mark.parametrize("game", GAMES), pytest.mark.parametrize("seed", range(4))]


def meddle(rng, scorer):
    game = scorer.match.game
    score = tuple(rng.choice((0, 1, 3, 10)) for _ in game.score)
    told = rng.choice([moves.SetRight(score), moves.Void(), moves.Award(0), moves.Decide(), moves.Leave(1)])
    told = rng.choice([told, moves.Throw(game.to_move or 0, "12346")])
    last, held = len(scorer.match.played) - 1, game.dice[0] or "1"
    rng.choice(
        [
            partial(scorer.call, rng.randrange(2)),
            partial(scorer.tell, told),
            partial(scorer.take, rng.choice([Ended(), Unseen(scorer.time, 20), NewCamera(20)])),
            rng.choice([scorer.undo, scorer.redo]),
            partial(scorer.pause, not scorer.match.paused and rng.random() < 0.5),
            partial(scorer.correct, events.Insert(told), 0),
            partial(scorer.correct, events.Strike(last - rng.randrange(3)), 0),
            partial(scorer.correct, events.CorrectDie(last, 0, rng.choice(held), "6"), 0),
            partial(scorer.correct, events.Give(1, rng.random() < 0.5), 0),
            partial(scorer.correct, Reading.of(scorer.follower, game).agreed(), 0),
        ]
    )()


@cache
def followed(game, seed):
    """The match and the referee after each table, badly seen. Odd seeds are cut up and meddled in."""
    rng, setup = Random(seed), setup_of(game, seats=2 if folder_of(game).sided else 3)
    equipment, wild = Equipment("pips", rng.choice(("auto", "1", "2"))), seed % 2
    moments = list(islice(matches.players(setup, equipment, seed, 0.5, 0.3).match(), MOMENTS))
    moments = [rng.choice(moments) if rng.random() < 0.2 * wild else moment for moment in moments]
    scorer, after = Scorer(Match("", "", setup, equipment, False)), []
    for table in Camera(rng, BAD_CAMERA, sees_arms=seed % 4 < 3).tables(moments):
        with suppress(Refused):
            if rng.random() < 0.3 * wild:
                meddle(rng, scorer)
            elif rng.random() < 0.3 and scorer.match.paused:
                scorer.pause(False)
        scorer.tick(table.time)
        scorer.see(table)
        after.append(copy(scorer))
    return after


def histories(game, seed):
    return [(scorer, history) for scorer in followed(game, seed) for history in scorer.follower.histories]


def test_there_is_always_a_history_and_the_record_is_the_one_on_show(game, seed):
    for scorer in followed(game, seed):
        assert scorer.follower.histories
        assert [one.move for one in scorer.match.played] == [step.move for step in scorer.follower.steps]


def test_every_history_is_lawful(game, seed):
    for scorer, history in histories(game, seed)[::9]:
        played, start = [step.move for step in history.steps[: history.full_time]], scorer.match.setup.start()
        assert reduce(lambda game, move: game.play(move)[0], played, start) == history.game_after(len(played))


def test_each_die_that_shows_is_in_just_one_place(game, seed):
    for scorer, history in histories(game, seed):
        placed = [one.die.id for hand in history.layout.hands for one in hand]
        placed += [die.id for die in history.layout.loose]
        assert len(placed) == len(set(placed))
        table = scorer.follower.observed.table
        assert scorer.match.paused or not table.settled or {die.id for die in table.dice} <= set(placed)


def test_a_hand_counts_as_the_board_shows_it_and_has_no_doubtful_die(game, seed):
    for scorer, history in histories(game, seed):
        for side, hand in enumerate(history.layout.hands):
            assert all(one.die.sure for one in hand)
            assert not hand or in_order(counted(hand)) == scorer.follower.gestures.dice_on(history.game, side)


def test_an_old_result_is_the_same_in_every_history(game, seed):
    for scorer in followed(game, seed):
        best, *others = scorer.follower.histories
        standing = best.game.results[: -scorer.follower.gestures.revisable_hands]
        assert all(other.game.results[: len(standing)] == standing for other in others)
