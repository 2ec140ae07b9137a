"""A small seeded part of benchmarks/following.py, and of benchmarks/pixels.py."""

import pytest

from device.journal.match import Equipment
from device.sim import trial
from tests.helpers import setup_of


@pytest.mark.parametrize(
    ("setup", "equipment"),
    [
        (setup_of(rules="goals=2"), Equipment("pips", "2")),
        (setup_of(rules="goals=2"), Equipment("pips", "1")),
        (setup_of("cubilete", seats=3), Equipment("poker")),
        (setup_of("alalay"), Equipment("pips")),
        (setup_of("generala", seats=3), Equipment("pips")),
        (setup_of("generala"), Equipment("pips")),
    ],
    ids=["two sets", "one set", "cubilete", "alalay", "generala", "generala for two"],
)
def test_an_untidy_match_is_followed(setup, equipment):
    counts = trial.follow(setup, equipment, seed=1)
    assert counts["hands"] >= 8
    assert (counts["wrong"], counts["false fouls"], counts["stalls"], counts["questions"]) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("setup", "equipment"),
    [
        (setup_of(rules="goals=1"), Equipment("pips", "2")),
        (setup_of("cubilete", "patas=1"), Equipment("poker")),
    ],
    ids=["futbol", "cubilete"],
)
def test_an_untidy_match_is_followed_from_rendered_frames(setup, equipment):
    counts = trial.follow(setup, equipment, 7, trial.through_pixels(7, equipment.dice))
    assert sum(name.startswith("habit") for name in +counts) >= 5
    assert (counts["wrong"], counts["false fouls"], counts["questions"]) == (0, 0, 0)
