"""Whole matches, with every frame rendered and read. benchmarks/pixels.py measures many more."""

import pytest

from device.journal.match import Equipment
from device.sim import matches, trial
from rules.setup import Setup
from tests.helpers import setup_of


@pytest.mark.parametrize("game", ["futbol", "cubilete"])
def test_the_demo_plays_a_whole_match_as_it_was_simulated(cacho, game):
    end = cacho("demo", "--game", game, "--json").lines[-1]
    setup = Setup.agree(game, end["players"], rules=["goals=1" if game == "futbol" else "patas=3"])
    players = matches.players(setup, Equipment.usual(setup.game), seed=7)
    list(players.match())
    assert end["over"]
    assert end["hands"] == [
        {"dice": list(result.dice), "winner": result.winner} for result in players.game.results
    ]


@pytest.mark.parametrize(
    ("setup", "equipment", "seed"),
    [
        (setup_of(rules="goals=1"), Equipment("pips", "2"), 12),
        (setup_of("cubilete", "patas=1"), Equipment("poker"), 4),
    ],
    ids=["futbol", "cubilete"],
)
def test_an_untidy_match_is_followed_from_rendered_frames(setup, equipment, seed):
    counts = trial.follow(setup, equipment, seed, trial.through_pixels(seed, equipment.dice))
    assert sum(name.startswith("habit") for name in +counts) >= 5
    assert (counts["wrong"], counts["false fouls"], counts["questions"]) == (0, 0, 0)
