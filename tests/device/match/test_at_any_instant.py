"""A correction that changes nothing, at any instant of a simulated match, leaves the result as it was."""

from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random

import pytest

from device.journal.match import Equipment, Match
from device.match import events
from device.match.last_word import last_word_of
from device.match.scorer import Scorer
from device.referee.evidence import Ended
from device.sim import matches, trial
from device.sim.camera import Camera
from rules import moves
from rules.rulings import Refused
from tests.helpers import setup_of

TABLES = {
    "two sets": (setup_of(rules="goals=2"), Equipment("pips", "2")),
    "one set": (setup_of(rules="goals=2"), Equipment("pips", "1")),
    "cubilete": (setup_of("cubilete", seats=3), Equipment("poker")),
    "alalay": (setup_of("alalay"), Equipment()),
    "generala": (setup_of("generala", seats=3), Equipment()),
}
MOST_TABLES = 90
MARK = moves.Foul(0, "turned", "12346")


def undo_and_redo(scorer):
    scorer.undo()
    scorer.redo()


def pause_and_play_on(scorer):
    scorer.pause(True)
    scorer.pause(False)


def set_everything_to_what_it_is(scorer):
    for one in last_word_of(scorer.match.game.name).settings(scorer.match.game):
        scorer.correct(events.Set(one.what, one.now, one.seat))


def correct_a_die_and_take_it_back(scorer):
    game = scorer.match.game
    for seat, dice in [(seat, dice) for seat, dice in enumerate(game.dice) if dice][-1:]:
        other = game.kinds[0].replace(dice[0], "")[0]
        scorer.correct(events.CorrectDie(len(scorer.match.played) - 1, seat, dice[0], other), 0)
        scorer.undo()


def mark_the_past(scorer):
    """Unlike the others this stays in the record, so every history must be carried over it."""
    if len(scorer.match.game.results) > 1 and len(scorer.match.log.entries) % 3:
        scorer.correct(events.Insert(MARK, 0), 0)


def new_scorer(name):
    setup, equipment = TABLES[name]
    return Scorer(Match("", "", setup, equipment._replace(sets="auto"), False))


def show(scorer, table):
    scorer.tick(table.time)
    scorer.see(table)


def result(scorer):
    scorer.take(Ended())
    return [one.move for one in scorer.match.played if one.move != MARK], scorer.match.questions


@cache
def undisturbed(name, seed):
    """The tables, and the result."""
    setup, equipment = TABLES[name]
    players = matches.players(setup, equipment, seed, matches.UNTIDY, trial.CHEATING)
    tables = list(islice(Camera(Random(seed), trial.ERRORS).tables(players.match()), MOST_TABLES))
    scorer = new_scorer(name)
    for table in tables:
        show(scorer, table)
    return tables, result(scorer)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "stepping_in",
    [
        undo_and_redo,
        pause_and_play_on,
        set_everything_to_what_it_is,
        correct_a_die_and_take_it_back,
        mark_the_past,
    ],
)
def test_at_every_instant(name, seed, stepping_in):
    tables, expected = undisturbed(name, seed)
    scorer = new_scorer(name)
    for table in tables:
        with suppress(Refused):
            stepping_in(scorer)
        show(scorer, table)
    assert result(scorer) == expected
