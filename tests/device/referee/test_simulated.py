"""Seeded matches that are followed, and must stay so. Not all are: benchmarks/following.py counts those."""

import pytest

from device.journal.match import Equipment
from device.sim import trial
from tests.helpers import setup_of


@pytest.mark.parametrize(
    ("setup", "equipment", "seed"),
    [
        (setup_of(rules="goals=2"), Equipment("pips", "2"), 1),
        (setup_of(rules="goals=2"), Equipment("pips", "1"), 1),
        (setup_of("cubilete", seats=3), Equipment("poker"), 1),
        (setup_of("alalay"), Equipment("pips"), 1),
        (setup_of("generala", seats=3), Equipment("pips"), 1),
        (setup_of("generala"), Equipment("pips"), 2),
    ],
    ids=["two sets", "one set", "cubilete", "alalay", "generala", "generala for two"],
)
def test_an_untidy_match_is_followed(setup, equipment, seed):
    counts = trial.follow(setup, equipment, seed)
    assert counts["hands"] >= 8
    assert (counts["wrong"], counts["false fouls"], counts["stalls"], counts["questions"]) == (0, 0, 0, 0)
