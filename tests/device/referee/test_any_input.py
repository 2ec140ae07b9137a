"""Whatever is seen, pressed or corrected, the referee's invariants hold."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from device.games import FOLDERS
from device.journal.match import Equipment, Match
from device.match import events
from device.match.recorder import Recorder
from device.referee.follower import Preferences
from device.referee.history import Rematch
from rules import moves
from rules.rulings import Refused
from tests.helpers import setup_of
from vision.table import Die, Reach, StillTable


def point(rng):
    return rng.uniform(0, 1280), rng.uniform(0, 720)


def next_table(rng, last, ids):
    known = last.dice + last.hidden
    kept = [die for die in known if rng.random() < rng.choice((0, 0.6, 0.9, 1))][:8]
    if rng.random() < 0.4:
        kept = []
    new = [
        Die(rng.choice("123456"), *point(rng), 44, sure=rng.random() > 0.05)
        for _ in range(rng.choice((0, 1, 2, 3, 5, 5)))
    ]
    new += [
        replace(die, face=rng.choice("123456")) for die in known if die not in kept and rng.random() < 0.1
    ]
    new = [replace(die, id=next(ids)) for die in new]
    hidden = [die for die in kept if rng.random() < 0.1]
    time, brought = last.time + rng.choice((0.3, 1.5, 1.5, 20)), frozenset(die.id for die in new)
    reaches = [
        Reach(next(ids), time - 1, point(rng), (point(rng),), brought, rng.choice((brought, frozenset())))
        for _ in range(rng.randrange(3))
    ]
    dice = [die for die in kept if die not in hidden] + new
    return StillTable(time, 1280, 720, tuple(dice), tuple(hidden), reaches=tuple(reaches))


def meddle(rng, recorder, time):
    follower, seats = recorder.follower, len(recorder.match.game.score)
    score = tuple(rng.choice((0, 1, 3, 10)) for _ in range(seats))
    told = rng.choice([moves.SetRight(score), moves.Void(), moves.Award(0), moves.Decide(), moves.Leave(1)])
    return rng.choice(
        [
            lambda: recorder.following(follower.press(rng.randrange(2)), ""),
            lambda: recorder.following(follower.tell(told), ""),
            lambda: recorder.correct(events.Insert(told, None), time),
            lambda: recorder.undo(time),
            lambda: recorder.following(follower.end(), ""),
        ]
    )()


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", range(3))
def test_no_input_leaves_it_without_a_lawful_history(game, seed):
    rng, ids, table = Random(seed), count(1), StillTable(0, 1280, 720)
    setup = setup_of(game, seats=2 if FOLDERS[game].sided else 3)
    recorder = Recorder.begin(
        Match("", "", setup, Equipment("pips", rng.choice(("auto", "1", "2"))), False), Preferences()
    )
    for _ in range(30):
        if rng.random() < 0.2:
            with suppress(Refused):
                recorder = meddle(rng, recorder, table.time)
        table = next_table(rng, table, ids)
        recorder = replace(recorder, match=replace(recorder.match, lying=table))
        recorder = recorder.following(recorder.follower.tick(table.time).see(table), "")
        assert recorder.follower.histories
        for history in recorder.follower.histories:
            held = [one.die.id for hand in history.layout.hands for one in hand]
            held += [die.id for die in history.layout.loose]
            assert len(held) == len(set(held))
        shown = [step.move for step in recorder.follower.steps]
        if not any(isinstance(move, Rematch) for move in shown):
            assert [one.move for one in recorder.match.played[recorder.settled :]] == shown
